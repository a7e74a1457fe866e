// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/bench/ibs_skid.h"

#include "conformance/bench/callback.h"
#include "conformance/bench/opened.h"

static unsigned int callbacks[SIM_CPUS]; /* under way; an NMI's may nest in another */

static void deliver_what_is_due(struct sim_cpu *cpu)
{
	sim_unit_changed(cpu, SIM_IBS);
	sim_pass_time(cpu->machine, 0);
}

void ibs_skid_see_kernel(struct bench *bench, const struct linux_event *event)
{
	struct sim_cpu *cpu = &bench->machine.cpus[event->cpu];

	if (!is_callback(event) || unit_of_pmu(event->call.pmu) != SIM_IBS)
		return;
	callbacks[event->cpu] += event->kind == LINUX_CALL ? 1 : -1;
	dry_ibs_hold_interrupts(&cpu->ibs, callbacks[event->cpu]);
	deliver_what_is_due(cpu);
}

void ibs_skid_end(struct sim_cpu *cpu)
{
	dry_ibs_hasten_interrupts(&cpu->ibs);
	deliver_what_is_due(cpu);
}
