// SPDX-License-Identifier: GPL-2.0-only
/* Faults that need no context: #GP, invalid programming, and the kernel's WARNs and BUGs. */
#include "conformance/harness/log.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"

static const struct alarm {
	const char *check;
	const char *rule;
	const char *prefix;
	enum blame blame;
	bool fatal;
} alarms[] = {
	[LINUX_WARNING] = { "warning", "KERNEL-01", "WARNING", BLAME_PLACE, false },
	[LINUX_BUG] = { "bug", "KERNEL-01", "BUG", BLAME_PLACE, true },
	[LINUX_CRASH] = { "crash", "KERNEL-01", "crash", BLAME_PLACE, true },
	[LINUX_BAD_ACCESS] = { "asan", "KERNEL-07", "ASan", BLAME_STACK, true },
	[LINUX_UNDEFINED_C] = { "ubsan", "KERNEL-07", "UBSan", BLAME_STACK, false },
	[LINUX_LOCKDEP] = { "lockdep", "KERNEL-LOCK-01", "lockdep", BLAME_STACK, false },
	[LINUX_BAD_PROBE] = { "probe", "ARC-ABI-01", "driver model", BLAME_NONE, false },
	[LINUX_HANG] = { "hang", "KERNEL-02", "hang", BLAME_PLACE, true },
	[LINUX_STORM] = { "storm", "KERNEL-02", "interrupt storm", BLAME_NONE, true },
	[LINUX_ATOMIC_SLEEP] = { "atomic-sleep", "KERNEL-03", "atomic context", BLAME_PLACE,
				 false },
	[LINUX_WRONG_CPU] = { "wrong-cpu", "KERNEL-04", "wrong CPU", BLAME_PLACE, false },
	[LINUX_LEAK] = { "leak", "KERNEL-05", "left after the last close", BLAME_PLACE, false },
};

static struct sim_event last_fault;
/* When the NMI came; a handler moves the index, and clears the status bit. */
static bool interrupt_was_due[SIM_CPUS];

static void judge_violation(struct harness *harness, unsigned int cpu,
			    const struct dry_violation *violation)
{
	const bool undefined = violation->kind == DRY_VIOLATION_UNDEFINED;

	if (violation->kind == DRY_VIOLATION_UNMODELLED)
		harness_give_up(harness, MESSAGE_ERROR, "not modelled: %s", violation->reason);
	harness_fail(harness,
		     (struct failed_check){ undefined ? "undefined" : "operational-error", cpu,
					    .rule = violation->rule, .reason = violation->reason,
					    .blame = undefined ? BLAME_PLACE : BLAME_NONE },
		     undefined ? "the hardware promises nothing when programmed like this"
			       : "the hardware gives up tracing with an operational error");
}

static bool trace_interrupt_is_due(const struct sim_cpu *cpu)
{
	for_each_pmu(pmu)
		if (pmu->tracing && pmu->tracing->interrupt_is_due(cpu))
			return true;
	return false;
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	if (event->kind == SIM_VIOLATION) {
		judge_violation(harness, event->cpu->number, event->violation);
	} else if ((event->kind == SIM_READ || event->kind == SIM_WRITE) && event->access.fault) {
		last_fault = *event;
	} else if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_NMI) {
		interrupt_was_due[event->cpu->number] = trace_interrupt_is_due(event->cpu);
	}
}

static bool is_tolerated(const struct harness *harness, const struct linux_event *event)
{
	return event->kind == LINUX_WARNING &&
	       json_get_bool(harness_options(harness), "may_warn", false);
}

static void raise_alarm(struct harness *harness, const struct alarm *alarm,
			const struct linux_event *event)
{
	struct failed_check failed = {
		alarm->check,
		event->cpu,
		alarm->rule,
		.site = event->site,
		.blame = alarm->blame,
		.history = event->kind == LINUX_BAD_ACCESS || event->kind == LINUX_LEAK
				   ? event->history
				   : NULL,
	};

	/* It is caught at any line of the loop. */
	if (event->kind == LINUX_HANG && g_str_equal(event->text, LINUX_ENDLESS_LOOP)) {
		failed.symptom = LINUX_ENDLESS_LOOP;
		failed.blame = BLAME_NONE;
	}
	harness_fail(harness, failed, "%s%s%s", alarm->prefix, *event->text ? ": " : "",
		     event->text);
	if (alarm->fatal)
		case_end();
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct alarm *alarm =
		event->kind < G_N_ELEMENTS(alarms) ? &alarms[event->kind] : NULL;

	if (event->kind == LINUX_UNSUPPORTED) {
		harness->cpu = event->cpu;
		harness_give_up(harness, MESSAGE_ERROR,
				"%s; see docs/adding-a-service.md (installed in share/drypmu)",
				event->text);
	} else if (event->kind == LINUX_UNCHECKED_GP) {
		const struct dry_violation *fault = last_fault.access.fault;
		g_autofree char *access = log_describe_access(&last_fault);

		harness_fail(harness,
			     (struct failed_check){ "unchecked-gp", event->cpu, .rule = fault->rule,
						    .reason = fault->reason, .blame = BLAME_PLACE },
			     "%s", access);
	} else if (event->kind == LINUX_UNCLAIMED_NMI) {
		if (interrupt_was_due[event->cpu])
			harness_fail(harness,
				     (struct failed_check){ "unclaimed-nmi", event->cpu,
							    .rule = "KERNEL-06" },
				     "no handler claims an NMI while the trace is on");
	} else if (alarm && alarm->check && !is_tolerated(harness, event)) {
		raise_alarm(harness, alarm, event);
	}
}

const struct monitor monitor_faults = {
	.hardware = see_hardware,
	.kernel = see_kernel,
};
