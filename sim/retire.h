/* SPDX-License-Identifier: GPL-2.0-only */
/* What execute.c and entry.c share: an instruction retires, then the blocks hear what it did. */
#ifndef DRYPMU_SIM_RETIRE_H
#define DRYPMU_SIM_RETIRE_H

#include "sim/machine.h"

/* Runs on to @routine's instruction and retires it. The caller gives it effect and announces it. */
struct dry_flow sim_retire_routine(struct sim_cpu *cpu, enum sim_routine routine);

/* Brings the core's ip and privilege up to date, then tells the blocks how they came about. */
static inline void sim_announce(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	cpu->core.ip = sim_thread_ip(sim_cpu_thread(cpu));
	cpu->core.cpl = cpu->depth || cpu->task == &cpu->idle ? 0 : 3;
	if (flow->kind != DRY_FLOW_NONE)
		sim_flow(cpu, flow);
}

static inline void sim_announce_event(struct sim_cpu *cpu, enum dry_flow_kind kind, uint64_t value)
{
	sim_announce(cpu, &(struct dry_flow){ .kind = kind, .from = cpu->core.ip, .value = value });
}

static inline void sim_wake(struct sim_cpu *cpu)
{
	if (!cpu->asleep)
		return;
	cpu->asleep = false;
	sim_announce_event(cpu, DRY_FLOW_WAKE, 0);
}

#endif
