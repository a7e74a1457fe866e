/* SPDX-License-Identifier: GPL-2.0-only */
/* A system call of the case, as the monitors hear of it: before it is made, and when it returns. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_USER_CALL_H
#define DRYPMU_CONFORMANCE_HARNESS_USER_CALL_H

#include "conformance/harness/opened.h"

enum call_kind {
	CALL_OTHER,
	CALL_OPEN,
	CALL_ENABLE, /* this and the next are for @opened, or else for all that @task has opened */
	CALL_DISABLE,
	CALL_RESET,
	CALL_CLOSE,
	CALL_FORK,
	CALL_EXEC,
	CALL_EXIT,
	CALL_RENAME,
	CALL_UNSHARE,
	CALL_MAP,
	CALL_FAULT,
	CALL_CHANGE_TEXT,
};

struct user_call {
	enum call_kind kind;
	unsigned int cpu;
	const struct task *task; /* that makes it; may be NULL in a call on an event */
	struct opened *opened;
	bool group; /* PERF_IOC_FLAG_GROUP */
	bool thread, setuid;
	const struct task *child; /* once a fork has returned */
	const char *name;	  /* the task's new one */
	const struct linux_map *map;
	const struct linux_fault *fault;
	const struct linux_text_change *text;
	uint64_t serial;
	bool returned, failed;
};

void user_call_begin(struct harness *harness, struct user_call *call);
/* @result is negative if it has failed. */
void user_call_end(struct harness *harness, struct user_call *call, long result);
/* Is this enable, disable or reset meant for @opened? */
bool user_call_names(const struct user_call *call, const struct opened *opened);

/* For a result that perf_event_open(2) does not allow @name to have. */
void user_call_fail_result(struct harness *harness, const char *name, long result);

#endif
