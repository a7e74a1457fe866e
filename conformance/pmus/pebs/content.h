/* SPDX-License-Identifier: GPL-2.0-only */
/* A precise sample describes the instruction for which the hardware wrote a record. */
#ifndef DRYPMU_CONFORMANCE_PMUS_PEBS_CONTENT_H
#define DRYPMU_CONFORMANCE_PMUS_PEBS_CONTENT_H

#include "conformance/harness/sample.h"
#include "conformance/pmus/lbr/history.h"

/* What was so when the hardware wrote a record. */
struct taken {
	struct dry_instruction instruction;
	const struct sim_cpu *cpu;
	const struct task *task;
	struct branch_view *branches; /* NULL unless they are known, and asked for */
	uint64_t time;
	uint64_t period;      /* 0 if it is not known */
	bool interrupts;      /* so that the driver may give it what the interrupt finds */
	bool has_last_branch; /* for as long as it takes the handler to read that */
	bool task_is_known;
	bool in_workload;
	bool sure; /* to become a sample */
	bool due;  /* by the end of this interval */
};

bool pebs_ip_is_wrong_guess(const struct sample *sample, const struct taken *taken);
/* Returns what is wrong with all but that and its branch stack, or NULL. */
const char *pebs_sample_problem(const struct harness *harness, const struct opened *opened,
				const struct sample *sample, const struct taken *taken);

#endif
