// SPDX-License-Identifier: GPL-2.0-only
#include "sim/msr.h"

#include "sim/execute.h"

static const struct dry_register enumeration_registers[] = {
	{ "MSR_PLATFORM_INFO", DRY_MSR_PLATFORM_INFO, NULL },
	{ "IA32_MISC_ENABLE", DRY_MSR_MISC_ENABLE, NULL },
	{ "IA32_PERF_CAPABILITIES", DRY_PERF_CAPABILITIES, NULL },
	{ "IA32_VMX_MISC", DRY_MSR_VMX_MISC, NULL },
	{ 0 },
};

const struct dry_register *sim_register_table(unsigned int index)
{
	if (index < SIM_UNITS)
		return sim_units[index]->registers;
	return index == SIM_UNITS ? enumeration_registers : NULL;
}

const struct dry_register *sim_register_at(uint32_t msr)
{
	const struct dry_register *found = NULL;

	for (unsigned int i = 0; !found && sim_register_table(i); i++)
		found = dry_register_at(sim_register_table(i), msr);
	return found;
}

const struct dry_register *sim_register_named(const char *name)
{
	const struct dry_register *found = NULL;

	for (unsigned int i = 0; !found && sim_register_table(i); i++)
		found = dry_register_named(sim_register_table(i), name);
	return found;
}

static enum dry_access offer(struct sim_cpu *cpu, const struct sim_unit *unit,
			     struct sim_event *event)
{
	struct sim_access *access = &event->access;

	if (event->kind == SIM_READ)
		return unit->read(cpu, access->msr, &access->value);
	if (unit->peek && dry_register_at(unit->registers, access->msr))
		access->old_value = unit->peek(cpu, access->msr);
	return unit->write(cpu, access->msr, access->value);
}

/* Of the registers that no block owns, only the identity's can be read, and none written. */
static void access_unowned(const struct sim_cpu *cpu, bool is_read, struct sim_access *access)
{
	const struct dry_port *port = &cpu->sockets[SIM_APIC].port;
	const bool is_arc = cpu->machine->architecture == SIM_ARCH_ARC;

	if (!access->msr && !is_arc)
		dry_port_report(port, DRY_VIOLATION_UNDEFINED, "CNT-REG-09",
				"MSR 0 is no register of a PMU");
	else if (!is_read || !dry_identity_msr(cpu->identity, access->msr, &access->value))
		dry_port_report(port, DRY_VIOLATION_UNMODELLED, NULL, "%s %s %#x",
				is_read ? "a read of" : "a write to",
				is_arc ? "auxiliary register" : "MSR", access->msr);
}

static bool perform(struct sim_cpu *cpu, struct sim_event *event)
{
	struct sim_access *access = &event->access;
	enum dry_access result = DRY_ACCESS_NOT_MINE;

	sim_execute(cpu, event->kind == SIM_READ ? SIM_RDMSR : SIM_WRMSR, 0);
	sim_for_each_unit(id, cpu->units) {
		result = offer(cpu, sim_units[id], event);
		if (result != DRY_ACCESS_NOT_MINE) {
			event->unit = id;
			sim_for_each_unit(changed, DRY_BIT(id) | sim_units[id]->affects)
				sim_unit_changed(cpu, changed);
			break;
		}
	}
	if (result == DRY_ACCESS_NOT_MINE && cpu->units >> SIM_COUNTERS & 1 &&
	    dry_register_at(dry_counters_registers, access->msr)) {
		dry_port_report(&cpu->sockets[SIM_COUNTERS].port, DRY_VIOLATION_FAULT, "CNT-GP-03",
				"it is a register of the other vendor's counters");
		result = DRY_ACCESS_FAULT;
	}
	if (result == DRY_ACCESS_NOT_MINE)
		access_unowned(cpu, event->kind == SIM_READ, access);
	access->fault = result == DRY_ACCESS_FAULT ? &cpu->fault : NULL;
	sim_emit(event);
	return !access->fault;
}

bool sim_rdmsr(struct sim_cpu *cpu, uint32_t msr, uint64_t *value)
{
	struct sim_event event = { SIM_READ, cpu, SIM_UNITS, .access = { .msr = msr } };
	const bool done = perform(cpu, &event);

	*value = event.access.value;
	return done;
}

bool sim_rdpmc(struct sim_cpu *cpu, uint32_t ecx, uint64_t *value)
{
	if (dry_counters_rdpmc(&cpu->counters, ecx, value) != DRY_ACCESS_OK)
		return false;
	dry_counters_finish_rdpmc(&cpu->counters, ecx);
	return true;
}

bool sim_wrmsr(struct sim_cpu *cpu, uint32_t msr, uint64_t value)
{
	return perform(cpu, &(struct sim_event){ SIM_WRITE, cpu, SIM_UNITS,
						 .access = { .msr = msr, .value = value } });
}
