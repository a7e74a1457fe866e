/* SPDX-License-Identifier: GPL-2.0-only */
/* The trace from one PSB to the next, and two ways to compare it with what ran. */
#ifndef DRYPMU_CONFORMANCE_PMUS_PT_PSB_SEGMENT_H
#define DRYPMU_CONFORMANCE_PMUS_PT_PSB_SEGMENT_H

#include <glib.h>
#include <intel-pt.h>

#include "sim/program.h"

/* Where its trace ends, a decoder goes on as far as the next branch that needs a packet. */
#define MAX_RUN_AHEAD (4 * SIM_BLOCK_INSTRUCTIONS)

struct psb_segment {
	uint64_t position;
	uint64_t *ran; /* addresses; a GArray would divide at each append */
	guint count, room;
	GArray *resumes; /* for each OVF, the index in @ran at which the trace goes on */
	bool skipped;
};

/*
 * With libipt's instruction decoder, whose verdict is final. Returns what is wrong, or NULL, and
 * adds the instructions that matched to @decoded. Unless @complete, some of @trace is missing.
 */
char *psb_segment_decode(const struct sim_program *program, const struct psb_segment *psb_segment,
			 const struct pt_config *trace, bool complete, uint64_t *decoded);

struct psb_segment_skimmer;

/*
 * Call it before a checkpoint is taken. All skimmers of the first program then share one file,
 * which is mapped from now on. That program must not change.
 */
bool psb_segment_skimmer_reserve(void);
struct psb_segment_skimmer *psb_segment_skimmer_new(const struct sim_program *program);
void psb_segment_skimmer_free(struct psb_segment_skimmer *skimmer);

/* With its faster block decoder. False, with @decoded as it was, unless all is plainly right. */
bool psb_segment_skim(struct psb_segment_skimmer *skimmer, const struct psb_segment *psb_segment,
		      const struct pt_config *trace, bool complete, uint64_t *decoded);

#endif
