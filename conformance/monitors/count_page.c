// SPDX-License-Identifier: GPL-2.0-only
/* A task that reads its own counter from the control page gets what read() would give. */
#include <inttypes.h>

#include "conformance/harness/monitor.h"
#include "conformance/monitors/counted.h"

struct absence {
	bool has_left;	  /* the PMU since the event was mapped, and has stayed off it */
	bool before_read; /* or else read() may have taken its count before it left */
};

static struct absence *absence_of(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(struct absence));
}

static void see_kernel(G_GNUC_UNUSED struct harness *harness, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;
	const struct counted *counted;

	if (event->kind != LINUX_RETURN ||
	    (call->callback != LINUX_ADD && call->callback != LINUX_DEL))
		return;
	counted = counted_with_id(call->id);
	if (counted)
		*absence_of(counted->opened) = (struct absence){
			.has_left = call->callback == LINUX_DEL && counted->opened->records.handle,
		};
}

/* Children add to what read() gives, but have no page. A shared page is of whichever event wrote
 * last. */
static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct opened *opened = event->opened;
	const struct perf_event_mmap_page *page;

	if (event->kind == USER_READS)
		absence_of(opened)->before_read = absence_of(opened)->has_left;
	if (event->kind != USER_COUNT || opened->attr.inherit || !opened->records.handle ||
	    opened->writers->len > 1 || harness->disturbed || !absence_of(opened)->before_read)
		return;
	page = reader_control_page(harness, opened);
	if (page->index || (uint64_t)page->offset != event->count)
		harness_fail(
			harness,
			(struct failed_check){ "count-page", harness->cpu, .rule = "PERF-CNT-06" },
			"%s is off the PMU and reads %" PRIu64
			", but its control page has index %u and offset %" PRId64,
			opened->event, event->count, page->index, (int64_t)page->offset);
}

const struct monitor monitor_count_page = {
	.kernel = see_kernel,
	.user = see_user,
};
