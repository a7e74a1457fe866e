// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/records.h"

#include "conformance/harness/monitor.h"
#include "conformance/monitors/lost.h"
#include "conformance/monitors/record_origin.h"
#include "conformance/monitors/sample_fields.h"

struct pending {
	struct due_record due;
	const struct opened *owner; /* of the buffer */
	bool came;
};

struct written {
	const struct opened *owner;
	struct perf_event_header *header;
};

/* Both are of the current interval. */
static GArray *pending, *written;

static void make_lists(void)
{
	if (pending)
		return;
	pending = g_array_new(FALSE, FALSE, sizeof(struct pending));
	written = g_array_new(FALSE, FALSE, sizeof(struct written));
}

void records_expect(struct harness *harness, const struct due_record *due)
{
	const struct opened *owner = due->opened->output;
	struct pending entry = { *due, owner, false };

	/* A buffer that is being mapped or unmapped has no handle yet, or no longer. */
	entry.due.sure &= owner->records.handle && owner->records.size > SIM_PAGE_SIZE;
	make_lists();
	g_array_append_val(pending, entry);
	lost_see_buffer(harness, owner);
}

static void see_user(G_GNUC_UNUSED struct harness *harness, const struct user_event *event)
{
	struct written entry;

	if (event->kind != USER_RECORD)
		return;
	entry = (struct written){ event->opened, g_memdup2(event->header, event->header->size) };
	make_lists();
	g_array_append_val(written, entry);
}

static bool has_tail(const struct record *record, const struct record *expected)
{
	const size_t size = expected->tail_size;

	if (record->tail_size < size || record->tail_size - size >= sizeof(uint64_t) ||
	    (size && memcmp(record->tail, expected->tail, size) != 0))
		return false;
	for (size_t i = size; i < record->tail_size; i++)
		if (record->tail[i])
			return false;
	return true;
}

/* The name of a part that is not as @due has it, or NULL. */
static const char *wrong_part(const struct harness *harness, const struct due_record *due,
			      const struct record *record)
{
	for (enum record_field field = 0; field < FIELD_COUNT; field++) {
		const uint64_t known =
			field == FIELD_misc ? (uint16_t)~due->unknown_misc : UINT64_MAX;

		if (record_has(&due->record, field) &&
		    (!record_has(record, field) ||
		     (record->values[field] ^ due->record.values[field]) & known))
			return record_field_names[field];
	}
	if (!has_tail(record, &due->record))
		return "name or code";
	return record_origin_differs(&record->sample, due->task, due->cpu)
		       ?: record_origin_problem(harness, due->opened, record);
}

/* The other records come from a driver or a timer, whose own monitors know when. */
static bool needs_to_be_due(const struct opened *writer, uint32_t type)
{
	switch (type) {
	case PERF_RECORD_SAMPLE:
		return opened_is_software(writer) && !opened_is_clock(writer);
	case PERF_RECORD_AUX:
	case PERF_RECORD_AUX_OUTPUT_HW_ID:
	case PERF_RECORD_ITRACE_START:
	case PERF_RECORD_LOST:
	case PERF_RECORD_LOST_SAMPLES:
	case PERF_RECORD_THROTTLE:
	case PERF_RECORD_UNTHROTTLE:
		return false;
	default:
		return record_name(type);
	}
}

/* Why the record is not that of the last event that was tried. */
struct doubt {
	const struct opened *writer;
	const char *part;
};

static bool is_a_due_one(struct harness *harness, const struct written *entry, bool sure,
			 struct doubt *doubt)
{
	for (guint i = 0; i < pending->len; i++) {
		struct pending *candidate = &g_array_index(pending, struct pending, i);
		const struct due_record *due = &candidate->due;
		struct record record;

		if (candidate->came || due->sure != sure ||
		    (candidate->owner != entry->owner &&
		     due->opened->last_output != entry->owner) ||
		    due->record.type != entry->header->type ||
		    !record_parse(&record, entry->header, &due->opened->attr))
			continue;
		*doubt = (struct doubt){ due->opened, wrong_part(harness, due, &record) };
		if (doubt->part)
			continue;
		candidate->came = true;
		if (record.type == PERF_RECORD_SAMPLE)
			sample_check_fields(harness, due->opened, &record.sample);
		if (due->check)
			due->check(harness, due->opened, &record.sample);
		return true;
	}
	return false;
}

/* While two calls overlap, there is no telling what is due. */
static bool needs_no_cause(struct harness *harness, const struct written *entry,
			   struct doubt *doubt)
{
	struct record record;

	for (const struct opened *writer = NULL;
	     (writer = reader_parse(entry->owner, entry->header, writer, &record));) {
		if (needs_to_be_due(writer, record.type) && !harness->interval.overlaps) {
			doubt->writer = doubt->writer ?: writer;
			continue;
		}
		*doubt = (struct doubt){ writer, record_origin_problem(harness, writer, &record) };
		if (doubt->part)
			continue;
		if (record.type == PERF_RECORD_SAMPLE)
			sample_check_fields(harness, writer, &record.sample);
		return true;
	}
	return false;
}

/* One that has no event's layout is the reader's to report. */
static void explain(struct harness *harness, const struct written *entry)
{
	const char *type = record_name(entry->header->type);
	g_autofree char *symptom = NULL;
	struct doubt doubt = { 0 };

	if (!type || is_a_due_one(harness, entry, true, &doubt) ||
	    is_a_due_one(harness, entry, false, &doubt) || needs_no_cause(harness, entry, &doubt) ||
	    !doubt.writer)
		return;
	if (doubt.part) {
		symptom = g_strconcat(type, " ", doubt.part, NULL);
		harness_fail(harness,
			     (struct failed_check){ "record-content", harness->cpu,
						    .rule = "PERF-REC-09", .symptom = symptom },
			     "a %s record of %s has the wrong %s", type, doubt.writer->event,
			     doubt.part);
	} else {
		harness_fail(harness,
			     (struct failed_check){ "extra-record", harness->cpu,
						    .rule = "PERF-REC-02", .symptom = type },
			     "%s gets a %s record for which there is no cause", doubt.writer->event,
			     type);
	}
}

static void miss(struct harness *harness, const struct pending *entry)
{
	const struct due_record *due = &entry->due;
	const bool sure = due->sure && !harness->interval.overlaps;

	if (!lost_take_missing(entry->owner, due->opened, sure) && sure)
		harness_fail(harness,
			     (struct failed_check){ "missing-record", due->cpu,
						    .rule = "PERF-REC-02",
						    .symptom = record_name(due->record.type) },
			     "%s gets no %s record, although its buffer has room",
			     due->opened->event, record_name(due->record.type));
}

static void end_interval(struct harness *harness)
{
	if (!pending)
		return;
	for (guint i = 0; i < written->len; i++) {
		explain(harness, &g_array_index(written, struct written, i));
		g_free(g_array_index(written, struct written, i).header);
	}
	for (guint i = 0; i < pending->len; i++)
		if (!g_array_index(pending, struct pending, i).came)
			miss(harness, &g_array_index(pending, struct pending, i));
	g_array_set_size(written, 0);
	g_array_set_size(pending, 0);
}

const struct monitor monitor_records = { .user = see_user, .interval = end_interval };
