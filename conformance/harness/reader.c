// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/reader.h"

#include "conformance/harness/monitor.h"

/* In bytes, of a sample beside its stack and its AUX data. */
#define MOST_OTHER_FIELDS 1024

static uint8_t *page_at(struct harness *harness, const struct mapping *mapping, uint64_t offset)
{
	return sim_memory_at(&harness->machine.memory, mapping->pages[offset / SIM_PAGE_SIZE],
			     SIM_PAGE_SIZE);
}

struct perf_event_mmap_page *reader_control_page(struct harness *harness,
						 const struct opened *opened)
{
	return (struct perf_event_mmap_page *)page_at(harness, &opened->records, 0);
}

const uint8_t *reader_aux_page(struct harness *harness, const struct opened *opened,
			       uint64_t offset)
{
	return page_at(harness, &opened->aux, offset);
}

uint64_t reader_room(struct harness *harness, const struct opened *opened)
{
	const uint64_t size = opened->records.size - SIM_PAGE_SIZE;
	const uint64_t unread = reader_control_page(harness, opened)->data_head - opened->data_tail;

	if (opened->record_reading == RECORDS_OVERWRITE)
		return size;
	return size - MIN(size, opened->attr.write_backward ? -unread : unread);
}

bool reader_aux_is_full(struct harness *harness, const struct opened *opened)
{
	const struct perf_event_mmap_page *control = reader_control_page(harness, opened);

	return !opened->snapshot && control->aux_head - control->aux_tail == opened->aux.size;
}

static void copy_record(struct harness *harness, const struct opened *opened, uint64_t position,
			void *record, size_t size)
{
	for (size_t done = 0, part; done < size; done += part) {
		const uint64_t offset =
			SIM_PAGE_SIZE + (position + done) % (opened->records.size - SIM_PAGE_SIZE);

		part = MIN(size - done, SIM_PAGE_SIZE - offset % SIM_PAGE_SIZE);
		memcpy((uint8_t *)record + done,
		       page_at(harness, &opened->records, offset) + offset % SIM_PAGE_SIZE, part);
	}
}

static void fail_record(struct harness *harness, const struct perf_event_header *header)
{
	harness_fail(harness,
		     (struct failed_check){ "record", harness->cpu, .rule = "PERF-REC-01" },
		     "a record of type %u has size %u", header->type, header->size);
	case_end();
}

struct perf_event_header *reader_peek(struct harness *harness, const struct opened *opened,
				      uint64_t position)
{
	const uint64_t head = reader_control_page(harness, opened)->data_head;
	struct perf_event_header header, *record;

	if (position >= head)
		return NULL;
	copy_record(harness, opened, position, &header, sizeof(header));
	if (header.size < sizeof(header) || header.size > head - position)
		return NULL;
	record = g_malloc(header.size);
	copy_record(harness, opened, position, record, header.size);
	return record;
}

/* A record with the id of no writer is left to the monitors. */
static bool names_another(const struct opened *owner, const struct opened *writer,
			  const struct record *record)
{
	uint64_t id = record->sample.identifier ?: record->sample.id;

	if (record->type == PERF_RECORD_THROTTLE || record->type == PERF_RECORD_UNTHROTTLE ||
	    record->type == PERF_RECORD_LOST)
		id = record->values[FIELD_id];
	for (guint i = 0; id != writer->id && i < owner->writers->len; i++)
		if (((const struct opened *)owner->writers->pdata[i])->id == id)
			return true;
	return false;
}

/* A sampling engine may take its period from config. */
static bool may_sample(const struct opened *opened)
{
	return opened->attr.sample_period ||
	       (!opened_may_hide_records(opened) && !opened_is_trace(opened));
}

struct opened *reader_parse(const struct opened *owner, const struct perf_event_header *header,
			    const struct opened *previous, struct record *record)
{
	guint next = 0;

	if (previous && g_ptr_array_find(owner->writers, previous, &next))
		next++;
	for (; next < owner->writers->len; next++) {
		struct opened *writer = owner->writers->pdata[next];

		if ((header->type != PERF_RECORD_SAMPLE || may_sample(writer)) &&
		    record_parse(record, header, &writer->attr) &&
		    !names_another(owner, writer, record))
			return writer;
	}
	return NULL;
}

/* Takes @header. */
static void keep_as_last(struct opened *opened, struct perf_event_header *header)
{
	struct perf_event_header **last;

	if (!opened->last_records)
		opened->last_records = g_new0(struct perf_event_header *, OPENED_RECORD_TYPES);
	last = &opened->last_records[header->type % OPENED_RECORD_TYPES];
	g_free(*last);
	*last = header;
}

static void take_record(struct harness *harness, struct opened *opened, uint64_t position,
			struct perf_event_header *header)
{
	const struct aux_record *aux = (const struct aux_record *)header;
	struct opened *writer;
	struct record record;

	harness->see_record(harness, opened, position);
	writer = reader_parse(opened, header, NULL, &record);
	if (!writer)
		fail_record(harness, header);
	opened->record_counts[header->type % OPENED_RECORD_TYPES]++;
	if (header->type == PERF_RECORD_AUX) {
		opened->truncations += !!(aux->flags & PERF_AUX_FLAG_TRUNCATED);
		opened->partials += !!(aux->flags & PERF_AUX_FLAG_PARTIAL);
		monitors_see_user(harness,
				  &(struct user_event){ USER_AUX_RECORD, opened, .record = aux });
	} else if (header->type == PERF_RECORD_SAMPLE) {
		monitors_see_user(harness, &(struct user_event){ USER_SAMPLE, writer,
								 .sample = &record.sample });
	} else if (header->type == PERF_RECORD_LOST) {
		opened->lost += record.values[FIELD_lost];
	}
	keep_as_last(opened, header);
}

static void show_record(struct harness *harness, struct opened *opened,
			G_GNUC_UNUSED uint64_t position, struct perf_event_header *header)
{
	monitors_see_user(harness, &(struct user_event){ USER_RECORD, opened, .header = header });
	g_free(header);
}

/* A record that is larger than a buffer which is overwritten writes over its own header. */
static bool may_lap_itself(const struct opened *owner, uint64_t room)
{
	for (guint i = 0; i < owner->writers->len; i++) {
		const struct perf_event_attr *attr =
			&((struct opened *)owner->writers->pdata[i])->attr;

		if (attr->aux_sample_size + attr->sample_stack_user + MOST_OTHER_FIELDS > room)
			return true;
	}
	return false;
}

/* Gives @take a copy of each record since the head was at @*mark, oldest first, and moves the mark.
 */
static void for_each_record(struct harness *harness, struct opened *opened, uint64_t *mark,
			    void (*take)(struct harness *harness, struct opened *opened,
					 uint64_t position, struct perf_event_header *header))
{
	const uint64_t head = reader_control_page(harness, opened)->data_head;
	const uint64_t room = opened->records.size - SIM_PAGE_SIZE;
	const bool backward = opened->attr.write_backward;
	const uint64_t written = backward ? *mark - head : head - *mark;
	uint64_t position = backward ? head : *mark, left = MIN(written, room);
	g_autoptr(GArray) positions = NULL;
	struct perf_event_header header;

	if (!written)
		return;
	if ((int64_t)written < 0) {
		harness_fail(harness,
			     (struct failed_check){ "record", harness->cpu, .rule = "PERF-REC-01" },
			     "data_head goes back");
		case_end();
	}
	if (written > room && opened->record_reading != RECORDS_OVERWRITE) {
		harness_fail(harness,
			     (struct failed_check){ "record", harness->cpu, .rule = "PERF-REC-04" },
			     "records are written over others that are unread");
		case_end();
	}
	*mark = head;
	/* Written forward, the oldest whole record cannot be found. */
	if (written > room && !backward)
		return;
	positions = g_array_new(FALSE, FALSE, sizeof(position));
	for (; left; position += header.size, left -= header.size) {
		copy_record(harness, opened, position, &header, sizeof(header));
		/* Newer records have taken the end of this one. */
		if (written > room && (header.size > left || may_lap_itself(opened, room)))
			break;
		if (header.size < sizeof(header) || header.size % sizeof(uint64_t) ||
		    header.size > left)
			fail_record(harness, &header);
		g_array_append_val(positions, position);
	}
	for (guint i = 0; i < positions->len; i++) {
		struct perf_event_header *copy;

		position =
			g_array_index(positions, uint64_t, backward ? positions->len - 1 - i : i);
		copy_record(harness, opened, position, &header, sizeof(header));
		copy = g_malloc(header.size);
		copy_record(harness, opened, position, copy, header.size);
		take(harness, opened, position, copy);
	}
}

void reader_watch_records(struct harness *harness, struct opened *opened)
{
	if (opened->records.handle && !harness->unmonitored)
		for_each_record(harness, opened, &opened->watched_head, show_record);
}

void reader_read_records(struct harness *harness, struct opened *opened)
{
	if (!opened->records.handle)
		return;
	reader_watch_records(harness, opened);
	for_each_record(harness, opened, &opened->data_tail, take_record);
	if (opened->record_reading != RECORDS_OVERWRITE)
		reader_control_page(harness, opened)->data_tail = opened->data_tail;
}

void reader_read_aux(struct harness *harness, struct opened *opened)
{
	struct perf_event_mmap_page *control;

	if (!opened->aux.handle)
		return;
	control = reader_control_page(harness, opened);
	monitors_see_user(harness, &(struct user_event){ USER_READS_AUX, .opened = opened });
	if (!opened->snapshot) {
		opened->aux_bytes += control->aux_head - control->aux_tail;
		control->aux_tail = control->aux_head;
	}
}

void reader_catch_up(struct harness *harness)
{
	if (harness->disturbed)
		return;
	for_each_live(opened, harness) {

		if (!opened->records.handle || opened->record_reading != RECORDS_PROMPT)
			continue;
		reader_read_records(harness, opened);
		if (opened->aux.handle)
			monitors_see_user(harness,
					  &(struct user_event){ USER_IDLE, .opened = opened });
		if (opened->prompt_reader && !opened->snapshot &&
		    opened->wakeups != opened->wakeups_served)
			reader_read_aux(harness, opened);
		opened->wakeups_served = opened->wakeups;
	}
}
