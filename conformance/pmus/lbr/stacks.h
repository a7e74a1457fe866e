/* SPDX-License-Identifier: GPL-2.0-only */
/* A branch stack is the last taken branches, or the open calls, that its event asks for. */
#ifndef DRYPMU_CONFORMANCE_PMUS_LBR_STACKS_H
#define DRYPMU_CONFORMANCE_PMUS_LBR_STACKS_H

#include "conformance/harness/sample.h"
#include "conformance/pmus/lbr/history.h"

/* For a sample that was taken when the hardware held @view. */
void branch_stack_check(struct harness *harness, const struct opened *opened,
			const struct sample *sample, unsigned int cpu,
			const struct branch_view *view);
/* For one that the handler of the latest NMI has read from the hardware. */
void branch_stack_check_latest(struct harness *harness, const struct opened *opened,
			       const struct sample *sample, unsigned int cpu);

#endif
