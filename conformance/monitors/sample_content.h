/* SPDX-License-Identifier: GPL-2.0-only */
/* A counter's sample describes the code that its interrupt stopped. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_SAMPLE_CONTENT_H
#define DRYPMU_CONFORMANCE_MONITORS_SAMPLE_CONTENT_H

#include "conformance/bench/sample.h"
#include "conformance/monitors/counted.h"

struct interrupted {
	uint64_t ip;
	unsigned int cpu;
	bool in_user;
	uint64_t callers[SIM_FUNCTIONS]; /* return addresses, innermost first */
	unsigned int caller_count;
};

struct interrupted sample_note_interrupted(const struct sim_cpu *cpu);

void sample_check_content(struct bench *bench, const struct counted *counted,
			  const struct sample *sample, const struct interrupted *interrupted);

#endif
