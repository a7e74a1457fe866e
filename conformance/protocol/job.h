/* SPDX-License-Identifier: GPL-2.0-only */
/* What drypmu asks of a runner, and the messages with which the runner answers. */
#ifndef DRYPMU_CONFORMANCE_PROTOCOL_JOB_H
#define DRYPMU_CONFORMANCE_PROTOCOL_JOB_H

#include <limits.h>

#include <cJSON.h>
#include <string.h>

#include "conformance/protocol/observation.h"
#include "models/identity.h"
#include "conformance/input/circumstance.h"

struct job {
	const cJSON *vector; /* one member of "cases", already checked */
	/* With the assumed values and the case's "alter". The same twice, but for a hybrid. */
	struct dry_identity core_types[2];
	uint64_t seed;
	uint64_t point; /* the only one of its sweeps to try, with no fork; or 0 */
	bool log;
	bool edges;  /* see observe/edges.h; not together with an observation */
	bool traces; /* see observe/traces.h; not together with edges */
	struct observation observation;
};

static inline bool job_is_hybrid(const struct job *job)
{
	/* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst, a false yes */
	return memcmp(&job->core_types[0], &job->core_types[1], sizeof(*job->core_types)) != 0;
}

enum message_kind {
	MESSAGE_FAILURE, /* judging goes on, so there may be several */
	MESSAGE_ERROR,	 /* the harness cannot judge */
	MESSAGE_SKIP,
	MESSAGE_UNCHECKED, /* what the monitors leave out; the verdict stays as it is */
	MESSAGE_LOG,	   /* TAG_POINTS; others only if the job asks for them */
};

/* The check by which the driver differs from an event list, either of which may be wrong. */
#define CHECK_EVENT_LIST "event-list"

/* A longer text of a MESSAGE_LOG is cut short. */
#define MESSAGE_LOG_ROOM 1800
#define STACK_MAX_FRAMES 32
/* The "cpu" of a message that was made outside the machine, and so has no cycle either. */
#define MESSAGE_NO_CPU UINT_MAX

/* Return addresses in the runner, innermost first. Those in the kernel's files give places. */
struct stack {
	uintptr_t frames[STACK_MAX_FRAMES];
	unsigned int count;
};

enum message_stack {
	STACK_HERE,
	STACK_POINT,	  /* where the disturbance of a sweep fell */
	STACK_ALLOCATION, /* these two are of the object that ASan reports */
	STACK_FREE,
	MESSAGE_STACKS,
};

/* How much the kernel code that is running has to do with a failure. */
enum blame {
	BLAME_NONE,  /* it happens to run when a monitor notices */
	BLAME_PLACE, /* it warns, crashes or faults, or has allocated what leaks */
	BLAME_STACK, /* likewise, and the report shows its callers too */
};

struct message {
	enum message_kind kind;
	const char *check;  /* the monitor or expectation that failed, such as "unchecked-gp" */
	const char *text;   /* one line for people: what happened */
	const char *rule;   /* an id from vectors/rules/, or NULL */
	const char *reason; /* one line: what the rule says here; NULL for the rule's summary */
	const char *step;   /* "3", or "3.2" inside a nested list; NULL at boot and at the end */
	circumstance_set circumstances;
	uint64_t cycle;
	unsigned int cpu;
	enum blame blame;
	/*
	 * Which of the ways to fail that check it is. It holds no value and no name from the case.
	 */
	const char *symptom;
	uint64_t point; /* of a sweep: from 1, through all the sweeps of the case; or 0 */
	struct stack stacks[MESSAGE_STACKS];
};

#endif
