// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/ibs/skid.h"

#include "conformance/harness/callback.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/opened.h"
#include "models/capability.h"

/* IBS-CTL2-06, for a driver that waits in some way that is not seen here. */
#define LONGEST_WAIT_MICROSECONDS 50
/* A callback may read a control MSR twice without waiting for it to change. */
#define POLLING_READS 3

static unsigned int callbacks[SIM_CPUS]; /* under way; an NMI's may nest in another */
static unsigned int polls[SIM_CPUS]; /* reads that showed Val, since the last write or callback */

static void deliver_what_is_due(struct sim_cpu *cpu)
{
	sim_unit_changed(cpu, SIM_IBS);
	sim_pass_time(cpu->machine, 0);
}

static uint64_t end_of_wait(const struct dry_clock *clock)
{
	return clock->cycle + (uint64_t)LONGEST_WAIT_MICROSECONDS * DRY_BUS_MHZ * clock->core_ratio;
}

/* Those that are on their way arrive as the next cycle passes. Later ones are held again. */
static void end_wait(struct sim_cpu *cpu)
{
	dry_ibs_set_deadline(&cpu->ibs, cpu->machine->clock.cycle);
	sim_unit_changed(cpu, SIM_IBS);
}

static bool has_disable_bit(const struct sim_cpu *cpu)
{
	return dry_capability_get(cpu->identity, DRY_CAP_IBS_DISABLE_BIT);
}

static bool shows_sample(const struct sim_access *read)
{
	return (read->msr == DRY_IBS_OP_CTL && read->value & DRY_IBS_OP_VAL) ||
	       (read->msr == DRY_IBS_FETCH_CTL && read->value & DRY_IBS_FETCH_VAL);
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	const unsigned int cpu = event->cpu->number;

	if (event->unit != SIM_IBS)
		return;
	if (event->kind == SIM_WRITE)
		polls[cpu] = 0;
	else if (event->kind == SIM_READ && callbacks[cpu] && shows_sample(&event->access) &&
		 ++polls[cpu] >= POLLING_READS)
		end_wait(&harness->machine.cpus[cpu]);
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	struct sim_cpu *cpu = &harness->machine.cpus[event->cpu];

	/* Without the disable bit, a delay that has not looked at Val may be for something else. */
	if (event->kind == LINUX_DELAY && callbacks[event->cpu] &&
	    (has_disable_bit(cpu) || polls[event->cpu]))
		end_wait(cpu);
	if (!is_callback(event) || unit_of_pmu(event->call.pmu) != SIM_IBS)
		return;
	polls[event->cpu] = 0;
	callbacks[event->cpu] += event->kind == LINUX_CALL ? 1 : -1;
	dry_ibs_hold_interrupts(&cpu->ibs, callbacks[event->cpu]);
	if (!callbacks[event->cpu])
		dry_ibs_set_deadline(&cpu->ibs, DRY_NEVER);
	else if (has_disable_bit(cpu))
		dry_ibs_set_deadline(&cpu->ibs, end_of_wait(&harness->machine.clock));
	deliver_what_is_due(cpu);
}

void ibs_skid_end(struct sim_cpu *cpu)
{
	dry_ibs_hasten_interrupts(&cpu->ibs);
	deliver_what_is_due(cpu);
}

const struct monitor monitor_ibs_skid = {
	.units = 1 << SIM_IBS,
	.essential = true,
	.hardware = see_hardware,
	.kernel = see_kernel,
};
