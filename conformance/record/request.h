/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * How `drypmu record` talks to a runner that it has started with RECORD_OPTION. It sends one job,
 * whose case is a request. The runner reads the stream and writes the file, and answers with
 * messages.
 */
#ifndef DRYPMU_CONFORMANCE_RECORD_REQUEST_H
#define DRYPMU_CONFORMANCE_RECORD_REQUEST_H

#include "conformance/input/json.h"

#define RECORD_OPTION "--record"
#define RECORD_STREAM_FD 3
#define RECORD_OUTPUT_FD 4
#define RECORD_JIT_FD 5 /* for code that is in no file */
#define RECORD_MAX_EVENTS 16

/* The "check" of a message. */
#define RECORD_REFUSED "refused"		     /* the request is at fault; nothing follows */
#define RECORD_READY "ready"			     /* the program may start */
#define RECORD_READY_FOR_DETAILS "ready-for-details" /* and the stream must have them */
#define RECORD_WARNING "warning"
#define RECORD_LOSS "loss" /* a warning at the end, which is printed however many came before */
#define RECORD_ERROR "error"
#define RECORD_DONE "done" /* the file is whole */

/* A number that is 0 leaves the choice to the recorder. */
struct record_request {
	GStrv events;
	uint64_t group_members; /* a bit for each event that is in the group of the one before */
	uint64_t period;
	uint64_t frequency;
	uint64_t data_pages;
	uint64_t aux_pages;
	uint64_t snapshot_size;
	uint64_t aux_sample_size;
	uint64_t branch_filter; /* PERF_SAMPLE_BRANCH_*; 0 for no branch stacks */
	gboolean call_graph;	/* from the branch records */
	gboolean snapshot;
	gboolean snapshot_on_exit;
	gboolean per_thread;
	gboolean data_addresses;
	gboolean weights;
	gboolean raw_samples;
	char *filter; /* as the kernel takes it; may be NULL */
	GStrv filter_files;
	char *jit_path; /* where perf will find that file; NULL if nowhere */

	/* For messages and the file's header. */
	char *cpu;
	char *release;
	char *version;
	GStrv command_line;
};

cJSON *record_request_write(const struct record_request *request);
void record_request_read(struct record_request *request, const cJSON *object);
void record_request_clear(struct record_request *request);

#endif
