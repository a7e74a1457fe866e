/* SPDX-License-Identifier: GPL-2.0-only */
/* The trace from one PSB to the next, and two ways to compare it with what ran. */
#ifndef DRYPMU_CONFORMANCE_MONITORS_STRETCH_H
#define DRYPMU_CONFORMANCE_MONITORS_STRETCH_H

#include <glib.h>
#include <intel-pt.h>

#include "sim/program.h"

/* Where its trace ends, a decoder goes on as far as the next branch that needs a packet. */
#define MAX_RUN_AHEAD (4 * SIM_BLOCK_INSTRUCTIONS)

struct stretch {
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
char *stretch_decode(const struct sim_program *program, const struct stretch *stretch,
		     const struct pt_config *trace, bool complete, uint64_t *decoded);

struct stretch_skimmer;

/*
 * For a process whose memory is put back. All skimmers of the first program then share one file,
 * which is mapped from now on. That program must not change.
 */
bool stretch_skimmer_reserve(void);
struct stretch_skimmer *stretch_skimmer_new(const struct sim_program *program);
void stretch_skimmer_free(struct stretch_skimmer *skimmer);

/* With its faster block decoder. False, with @decoded as it was, unless all is plainly right. */
bool stretch_skim(struct stretch_skimmer *skimmer, const struct stretch *stretch,
		  const struct pt_config *trace, bool complete, uint64_t *decoded);

#endif
