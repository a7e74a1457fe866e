// SPDX-License-Identifier: GPL-2.0-only
/* The reader is woken when the head passes a watermark, and when trace is lost. */
#include "conformance/harness/monitor.h"

/* Their values at the last USER_IDLE. */
struct books {
	uint64_t head;
	uint64_t truncations;
	uint64_t wakeups;
	/* Until the first wakeup: nothing says where the marks of an area that follows another lie.
	 */
	uint64_t unsure_until;
};

static GPtrArray *states;

static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct failed_check failed = { "wakeup", harness->cpu, .rule = "PERF-AUX-07" };
	const struct opened *opened = event->opened;
	struct books *before, now;
	uint64_t watermark;

	if ((event->kind != USER_IDLE && event->kind != USER_MAPPED) || opened->snapshot ||
	    !opened->records.handle)
		return;
	before = monitor_state(&states, opened, sizeof(*before));
	now = (struct books){ reader_control_page(harness, opened)->aux_head, opened->truncations,
			      opened->wakeups,
			      opened->wakeups == before->wakeups ? before->unsure_until : 0 };
	watermark = opened_aux_watermark(opened);

	if (event->kind == USER_MAPPED) {
		now.unsure_until = now.head + watermark;
		*before = now;
	}
	if (now.wakeups == before->wakeups && now.truncations != before->truncations)
		harness_fail(harness, failed, "trace was lost, and the reader was not woken");
	else if (now.wakeups == before->wakeups && now.head >= now.unsure_until &&
		 now.head / watermark != before->head / watermark)
		harness_fail(harness, failed,
			     "aux_head passed a watermark, and the reader was not woken");
	*before = now;
}

const struct monitor monitor_wakeups = { .user = see_user };
