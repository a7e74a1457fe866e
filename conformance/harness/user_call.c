// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/user_call.h"

#include "conformance/harness/enablement.h"
#include "conformance/harness/interval.h"
#include "conformance/harness/monitor.h"

static uint64_t last_serial;

bool user_call_names(const struct user_call *call, const struct opened *opened)
{
	if (!call->opened)
		return opened->owner == call->task;
	return opened == call->opened ||
	       (call->group && opened_leader(opened) == opened_leader(call->opened));
}

void user_call_begin(struct harness *harness, struct user_call *call)
{
	interval_enter_kernel(harness);
	call->serial = ++last_serial;
	call->returned = false;
	harness->interval.changes_events |=
		call->kind == CALL_OPEN || call->kind == CALL_CLOSE || call->kind == CALL_RESET;
	for_each_live(opened, harness)
		if (call->kind == CALL_ENABLE && user_call_names(call, opened) &&
		    opened->output->aux.handle)
			monitors_see_user(harness,
					  &(struct user_event){ USER_ENABLED, .opened = opened });
	monitors_see_call(harness, call);
	enablement_begin_call(harness, call);
}

void user_call_end(struct harness *harness, struct user_call *call, long result)
{
	call->returned = true;
	call->failed = result < 0;
	enablement_end_call(harness, call, ++last_serial);
	monitors_see_call(harness, call);
}

void user_call_fail_result(struct harness *harness, const char *name, long result)
{
	harness_fail(harness,
		     (struct failed_check){ "result", harness->cpu, .rule = "PERF-CTL-02" },
		     "%s() returns %ld in place of 0", name, result);
}
