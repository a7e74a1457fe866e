// SPDX-License-Identifier: GPL-2.0-only
#include "sim/msr.h"

#include "sim/execute.h"

static const struct dry_register enumeration_registers[] = {
	{ "MSR_PLATFORM_INFO", DRY_MSR_PLATFORM_INFO, NULL },
	{ "IA32_MISC_ENABLE", 0x1a0, NULL },
	{ "IA32_PERF_CAPABILITIES", 0x345, NULL },
	{ "IA32_VMX_MISC", DRY_MSR_VMX_MISC, NULL },
	{ 0 },
};

const struct dry_register *const sim_register_tables[] = {
	dry_pt_registers, dry_lvt_registers, dry_counters_registers, enumeration_registers, NULL,
};

const struct dry_register *sim_register_at(uint32_t msr)
{
	const struct dry_register *found = NULL;

	for (size_t i = 0; !found && sim_register_tables[i]; i++)
		found = dry_register_at(sim_register_tables[i], msr);
	return found;
}

const struct dry_register *sim_register_named(const char *name)
{
	const struct dry_register *found = NULL;

	for (size_t i = 0; !found && sim_register_tables[i]; i++)
		found = dry_register_named(sim_register_tables[i], name);
	return found;
}

static bool finish(struct sim_cpu *cpu, struct sim_event *event, enum dry_access result)
{
	if (result == DRY_ACCESS_NOT_MINE)
		dry_port_report(&cpu->port, DRY_VIOLATION_UNMODELLED, NULL, "%s MSR %#x",
				event->kind == SIM_READ ? "a read of" : "a write to",
				event->access.msr);
	if (result == DRY_ACCESS_FAULT)
		event->access.fault = &cpu->fault;
	sim_cpu_changed(cpu);
	sim_emit(event);
	return result != DRY_ACCESS_FAULT;
}

bool sim_rdmsr(struct sim_cpu *cpu, uint32_t msr, uint64_t *value)
{
	enum dry_access result;

	*value = 0;
	sim_execute(cpu, SIM_RDMSR, 0);
	result = dry_pt_read(&cpu->pt, msr, value);
	if (result == DRY_ACCESS_NOT_MINE)
		result = dry_lvt_read(&cpu->lvt, msr, value);
	if (result == DRY_ACCESS_NOT_MINE)
		result = dry_counters_read(&cpu->counters, msr, value);
	if (result == DRY_ACCESS_NOT_MINE && dry_identity_msr(cpu->identity, msr, value))
		result = DRY_ACCESS_OK;
	return finish(cpu, &(struct sim_event){ SIM_READ, cpu, .access = { .msr = msr, .value = *value } }, result);
}

bool sim_wrmsr(struct sim_cpu *cpu, uint32_t msr, uint64_t value)
{
	struct sim_event event = { SIM_WRITE, cpu, .access = { .msr = msr, .value = value } };
	enum dry_access result;

	sim_execute(cpu, SIM_WRMSR, 0);
	if (dry_register_at(dry_pt_registers, msr))
		event.access.old_value = dry_pt_peek(&cpu->pt, msr);
	result = dry_pt_write(&cpu->pt, msr, value);
	if (result == DRY_ACCESS_NOT_MINE)
		result = dry_lvt_write(&cpu->lvt, msr, value);
	if (result == DRY_ACCESS_NOT_MINE)
		result = dry_counters_write(&cpu->counters, msr, value);
	return finish(cpu, &event, result);
}
