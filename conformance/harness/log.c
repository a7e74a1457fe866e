// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/log.h"

#include "conformance/harness/pmu.h"
#include "sim/msr.h"

const char *const log_callback_names[] = {
	[LINUX_ADD] = "add",
	[LINUX_DEL] = "del",
	[LINUX_START] = "start",
	[LINUX_STOP] = "stop",
	[LINUX_READ] = "read",
	[LINUX_SNAPSHOT_AUX] = "snapshot_aux",
	NULL,
};

const char *const log_callback_flag_names[] = {
	"START", "RELOAD", "UPDATE", "PAUSE", "RESUME", NULL,
};

const char *log_fault_name(const struct sim_machine *machine)
{
	return machine->architecture == SIM_ARCH_ARC ? "an exception" : "#GP";
}

char *log_describe_access_of(const struct sim_event *event, const char *value)
{
	static const char *const mnemonics[][2] = {
		[SIM_ARCH_X86] = { "RDMSR", "WRMSR" }, [SIM_ARCH_ARC] = { "LR", "SR" }
	};
	const struct sim_machine *machine = event->cpu->machine;
	const struct sim_access *access = &event->access;
	const struct dry_register *known = sim_register_at(access->msr);
	g_autofree char *number = g_strdup_printf("%#x", access->msr);

	return g_strdup_printf(
		"%s %s%s%s%s%s", mnemonics[machine->architecture][event->kind == SIM_WRITE],
		known ? known->name : number, *value ? " " : "", value,
		access->fault ? " raised " : "", access->fault ? log_fault_name(machine) : "");
}

char *log_describe_access(const struct sim_event *event)
{
	const struct dry_register *known = sim_register_at(event->access.msr);
	char value[DRY_FIELDS_TEXT_SIZE] = "";

	if (event->kind == SIM_WRITE || !event->access.fault)
		dry_fields_format(known ? known->fields : NULL, event->access.value, value);
	return log_describe_access_of(event, value);
}

char *log_describe_call(const struct linux_call *call)
{
	GString *text = g_string_new(NULL);

	g_string_printf(text, "%s %s(", call->pmu, log_callback_names[call->callback]);
	for (int bit = 0; log_callback_flag_names[bit]; bit++)
		if (call->flags & 1 << bit)
			g_string_append_printf(text, "%s%s", call->flags % (1 << bit) ? "|" : "",
					       log_callback_flag_names[bit]);
	return g_string_free(g_string_append_c(text, ')'), FALSE);
}

void log_hardware(struct harness *harness, const struct sim_event *event)
{
	const unsigned int cpu = event->cpu->number;
	const struct failed_check interrupt = { TAG_INTERRUPT, .cpu = cpu };
	g_autofree char *text = NULL;

	switch (event->kind) {
	case SIM_READ:
	case SIM_WRITE:
		text = log_describe_access(event);
		harness_tell(harness, &(struct failed_check){ TAG_ACCESS, .cpu = cpu }, text);
		break;
	case SIM_INTERRUPT:
		text = g_strconcat("interrupt: ", sim_vector_name(event->vector), NULL);
		harness_tell(harness, &interrupt, text);
		break;
	case SIM_PMI:
		text = g_strconcat(pmu_of_unit(event->unit)->interrupt_name,
				   event->masked ? ", masked in the LVT" : "", NULL);
		harness_tell(harness, &interrupt, text);
		break;
	case SIM_MARK:
		if (pmu_of_unit(event->unit)->log_mark)
			pmu_of_unit(event->unit)->log_mark(harness, event);
		break;
	case SIM_VIOLATION:
		harness_log(harness, cpu, "%s: %s",
			    event->violation->rule ? event->violation->rule : "not modelled",
			    event->violation->reason);
		break;
	case SIM_RETIRE:
	case SIM_INSTRUCTION:
	case SIM_OUTPUT:
		break;
	}
}

void log_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct task *task = harness->running[event->cpu];
	g_autofree char *call = NULL;
	g_autofree char *text = NULL;

	switch (event->kind) {
	case LINUX_CALL:
		call = log_describe_call(&event->call);
		harness_log(harness, event->cpu, "%s", call);
		break;
	case LINUX_RETURN:
		call = log_describe_call(&event->call);
		if (event->call.result)
			harness_log(harness, event->cpu, "%s returns %ld", call,
				    event->call.result);
		break;
	case LINUX_SWITCH:
		harness_log(harness, event->cpu, "switch to %s", task ? task->name : "idle");
		break;
	case LINUX_WAKEUP:
		harness_log(harness, event->cpu, "wakeup of the reader");
		break;
	case LINUX_SIGNAL:
		harness_log(harness, event->cpu, "SIG%s with si_code %d",
			    sigabbrev_np(event->signal.number), event->signal.code);
		break;
	case LINUX_ALLOCATION_FAILED:
		harness_log(harness, event->cpu, "(this allocation fails)");
		break;
	case LINUX_MESSAGE:
		text = g_strconcat("printk: ", event->text, NULL);
		if (*event->text)
			harness_tell(
				harness,
				&(struct failed_check){ .cpu = event->cpu, .site = event->site },
				text);
		break;
	default:
		break;
	}
}
