/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a case tells a review, in messages of the kind MESSAGE_LOG.
 *
 * A kernel action is something that the kernel does and that a harmless clean-up would leave alone:
 * a register access, the result of a system call, or a record. Its text is a name and then
 * "{Flag Field=value}" or one plain value, and holds no address that the kernel chose.
 */
#ifndef DRYPMU_CONFORMANCE_PROTOCOL_OBSERVATION_H
#define DRYPMU_CONFORMANCE_PROTOCOL_OBSERVATION_H

#include <stdbool.h>
#include <stdint.h>

enum observation_kind {
	OBSERVE_NOTHING,
	OBSERVE_DIGEST,
	OBSERVE_ACTIONS,
	OBSERVE_TIMELINE, /* the log, with results, records and the fill of a buffer */
};

struct observation {
	enum observation_kind kind;
	/*
	 * For OBSERVE_ACTIONS, which counts from 0. The case ends after @last, unless @all_results.
	 */
	uint64_t first, last;
	bool all_results;
};

/* The "check" of such a message. The first three are kernel actions. */
#define TAG_ACCESS "access"
#define TAG_RESULT "result" /* its "reason" names the event that the call is about */
#define TAG_RECORD "record"
#define TAG_OTHER_RESULT "other-result" /* outside the kernel actions that were asked for */
#define TAG_INTERRUPT "interrupt"
#define TAG_FILL "fill" /* "FILL CAPACITY NAME" */
#define TAG_DIGEST "digest"
#define TAG_POINTS "points" /* begins with how many the sweeps have tried so far */

#endif
