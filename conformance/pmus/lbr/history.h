/* SPDX-License-Identifier: GPL-2.0-only */
/* The workload's branches that the hardware has recorded on each CPU, and each task's calls. */
#ifndef DRYPMU_CONFORMANCE_PMUS_LBR_HISTORY_H
#define DRYPMU_CONFORMANCE_PMUS_LBR_HISTORY_H

#include "conformance/pmus/lbr/branch.h"

/* What the hardware can have held at one moment, newest first. */
struct branch_view {
	struct branch branches[DRY_LBR_MOST_ENTRIES];
	unsigned int count;
	unsigned int fresh; /* the first so many came after the driver could last have cleared it */
	/* The first so many came after the last switch. The others are of tasks that must not show.
	 */
	unsigned int own;
	bool may_be_rewritten; /* in whole or in part, so that what is not fresh may be anything */

	/* The running task's open calls that were recorded, innermost first. */
	struct branch calls[SIM_FUNCTIONS];
	unsigned int call_count;
	bool has_no_other_calls;
};

/* Counts the records of @cpu. */
uint64_t branch_history_position(unsigned int cpu);
/* As of @position, which is recent. The calls are as of now. */
void branch_history_view(const struct harness *harness, const struct opened *opened,
			 unsigned int cpu, uint64_t position, struct branch_view *view);
/* The earliest position that the latest NMI's handler may have read. */
uint64_t branch_history_at_nmi(unsigned int cpu);
/* Did the latest overflow and its NMI both fall in the workload, with nothing else between? */
bool branch_history_is_undisturbed(unsigned int cpu);
/* The latest branch that the CPU has taken, if the hardware has not recorded it; or NULL. */
const struct branch *branch_history_unrecorded(unsigned int cpu);

#endif
