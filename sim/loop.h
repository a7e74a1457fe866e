/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Hot loops, for runs of billions of cycles. A lap leads from the dispatcher back to it, and is
 * repeated with the same outcomes for a while. The laps in which no block does more than count are
 * then retired all at once.
 */
#ifndef DRYPMU_SIM_LOOP_H
#define DRYPMU_SIM_LOOP_H

#include "sim/execute.h"

/* Long enough to be worth finding a lap, and short enough to have a thousand in a second. */
#define SIM_CYCLES_A_LOOP (1 << 21)

/* For a thread at the dispatcher: chooses its next lap, and retires as many as are uneventful. */
void sim_loop(struct sim_cpu *cpu, struct sim_budget *budget);

/* Retires @lap, which takes @cycles, up to @most times. Returns how many were uneventful. */
uint64_t sim_retire_laps(struct sim_cpu *cpu, const struct dry_lap *lap, uint64_t cycles,
			 uint64_t most);

#endif
