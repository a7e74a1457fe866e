// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/lost.h"

#include <inttypes.h>

#include "conformance/harness/monitor.h"
#include "conformance/monitors/tally.h"

struct buffer {
	struct tally dropped;
	uint64_t told; /* by LOST records */
	bool had_gaps;

	/* Of the current interval. */
	uint64_t dropped_before; /* at least */
	uint64_t written;
	bool cramped; /* it was paused, or may have had no room for some record */
};

static struct buffer *buffer_of(const struct opened *owner)
{
	static GPtrArray *table;

	return monitor_state(&table, owner, sizeof(struct buffer));
}

static struct tally *dropped_of(const struct opened *writer)
{
	static GPtrArray *table;

	return monitor_state(&table, writer, sizeof(struct tally));
}

bool lost_nothing(const struct opened *owner)
{
	return !buffer_of(owner)->had_gaps;
}

static uint64_t largest_record(const struct opened *owner)
{
	uint64_t largest = 0;

	for (guint i = 0; i < owner->writers->len; i++)
		largest = MAX(largest,
			      sample_largest_record(
				      &((const struct opened *)owner->writers->pdata[i])->attr));
	return largest;
}

void lost_see_buffer(struct harness *harness, const struct opened *owner)
{
	struct buffer *buffer = buffer_of(owner);

	if (!owner->records.handle)
		return;
	buffer->cramped |= owner->output_paused ||
			   (owner->was_paused && harness->interval.overlaps) ||
			   reader_room(harness, owner) < largest_record(owner);
	buffer->had_gaps |= buffer->cramped;
}

/* The kernel may have gone round such a buffer before the monitors looked. */
static bool may_have_wrapped(const struct opened *owner)
{
	return owner->record_reading == RECORDS_OVERWRITE &&
	       buffer_of(owner)->written + largest_record(owner) >
		       owner->records.size - SIM_PAGE_SIZE;
}

static void count(struct tally *tally, bool surely)
{
	tally->least += surely;
	tally->most += tally->most < UINT64_MAX;
}

/* In a shared buffer, a record that came may have been taken for that of another event. */
bool lost_take_missing(const struct opened *owner, const struct opened *writer, bool was_due)
{
	if (!owner->writers)
		return true;
	if (!buffer_of(owner)->cramped)
		return may_have_wrapped(owner);
	was_due &= !may_have_wrapped(owner);
	count(&buffer_of(owner)->dropped, was_due);
	count(dropped_of(writer), was_due && owner->writers->len == 1);
	if (owner->writers->len > 1)
		dropped_of(writer)->most = UINT64_MAX;
	return true;
}

/* Only side-band records and the samples of software events are known to be due one by one. */
static bool writes_unannounced(const struct harness *harness, const struct opened *writer)
{
	return harness->interval.overlaps || opened_is_trace(writer) ||
	       (writer->attr.sample_period && (!opened_is_software(writer) ||
					       opened_is_clock(writer) || writer->beside_hardware));
}

static void fail(struct harness *harness, const struct opened *opened, const char *source,
		 uint64_t told, struct tally dropped)
{
	g_autofree char *symptom =
		g_strconcat(source, told < dropped.least ? " too low" : " too high", NULL);
	g_autofree char *range = tally_text(dropped);

	harness_fail(harness,
		     (struct failed_check){ "lost", harness->cpu, .rule = "PERF-REC-04",
					    .symptom = symptom },
		     "by %s, %s has lost %" PRIu64 " records, but its buffer has dropped %s",
		     source, opened->event, told, range);
}

static void settle(struct harness *harness, const struct opened *owner)
{
	struct buffer *buffer = buffer_of(owner);
	struct tally bounds;

	lost_see_buffer(harness, owner);
	for (guint i = 0; buffer->cramped && i < owner->writers->len; i++)
		if (writes_unannounced(harness, owner->writers->pdata[i]))
			buffer->dropped.most = dropped_of(owner->writers->pdata[i])->most =
				UINT64_MAX;
	if (may_have_wrapped(owner)) {
		buffer->dropped.least = buffer->dropped_before = 0;
		buffer->had_gaps = true;
	}
	/* A LOST record comes ahead of the next one for which there is room. */
	bounds = (struct tally){ buffer->dropped_before, buffer->dropped.most };
	if (buffer->written && !tally_admits(bounds, buffer->told)) {
		fail(harness, owner, "LOST records", buffer->told, bounds);
		buffer->dropped = (struct tally){ 0, UINT64_MAX };
	}
	buffer->dropped_before = buffer->dropped.least;
	buffer->written = 0;
	buffer->cramped = owner->output_paused;
}

static void end_interval(struct harness *harness)
{
	if (!harness->interval.in_kernel)
		return;
	for_each_live(owner, harness)
		if (owner->writers)
			settle(harness, owner);
}

static void check_read(struct harness *harness, const struct user_event *event)
{
	const struct opened *opened = event->opened;
	struct tally dropped = *dropped_of(opened);

	lost_see_buffer(harness, opened->output);
	if (buffer_of(opened->output)->cramped &&
	    (writes_unannounced(harness, opened) || harness->interval.switches))
		dropped.most = UINT64_MAX;
	if (!tally_admits(dropped, event->lost))
		fail(harness, opened, "read()", event->lost, dropped);
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	if (event->kind == USER_NEW_RECORDS) {
		*buffer_of(event->opened) = (struct buffer){ 0 };
	} else if (event->kind == USER_RECORD) {
		const uint64_t *words = (const uint64_t *)(event->header + 1);
		struct buffer *buffer = buffer_of(event->opened);

		lost_see_buffer(harness, event->opened);
		buffer->written += event->header->size;
		if (event->header->type == PERF_RECORD_LOST &&
		    event->header->size >= 3 * sizeof(*words))
			buffer->told += words[1];
	} else if (event->kind == USER_COUNT && event->reading->format & PERF_FORMAT_LOST) {
		check_read(harness, event);
	}
}

const struct monitor monitor_lost = { .user = see_user, .interval = end_interval };
