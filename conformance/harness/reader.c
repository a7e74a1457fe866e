// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/reader.h"

#include "conformance/harness/monitor.h"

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

bool reader_aux_is_full(struct harness *harness, const struct opened *opened)
{
	const struct perf_event_mmap_page *control = reader_control_page(harness, opened);

	return !opened->snapshot && control->aux_head - control->aux_tail == opened->aux.size;
}

static void copy_record(struct harness *harness, const struct opened *opened, uint64_t position,
			void *record, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		const uint64_t offset =
			SIM_PAGE_SIZE + (position + i) % (opened->records.size - SIM_PAGE_SIZE);

		((uint8_t *)record)[i] =
			page_at(harness, &opened->records, offset)[offset % SIM_PAGE_SIZE];
	}
}

static void fail_record(struct harness *harness, const struct perf_event_header *header)
{
	harness_fail(harness,
		     (struct failed_check){ "record", harness->cpu, .rule = "PERF-REC-01" },
		     "a record of type %u has size %u", header->type, header->size);
	case_end();
}

static void take_aux_record(struct harness *harness, struct opened *opened, uint64_t position)
{
	struct aux_record record;

	copy_record(harness, opened, position, &record, sizeof(record));
	opened->truncations += !!(record.flags & PERF_AUX_FLAG_TRUNCATED);
	opened->partials += !!(record.flags & PERF_AUX_FLAG_PARTIAL);
	monitors_see_user(harness,
			  &(struct user_event){ USER_AUX_RECORD, opened, .record = &record });
}

static void take_sample(struct harness *harness, struct opened *opened, uint64_t position,
			size_t size)
{
	g_autofree struct perf_event_header *record = g_malloc(size);
	struct sample sample;

	copy_record(harness, opened, position, record, size);
	if (!sample_parse(&sample, record, opened->attr.sample_type))
		fail_record(harness, record);
	monitors_see_user(harness, &(struct user_event){ USER_SAMPLE, opened, .sample = &sample });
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

static void take_record(struct harness *harness, struct opened *opened, uint64_t position,
			const struct perf_event_header *header)
{
	struct {
		struct perf_event_header header;
		uint64_t id;
		uint64_t count;
	} lost;

	harness->see_record(harness, opened, position);
	opened->record_counts[header->type % OPENED_RECORD_TYPES]++;
	if (header->type == PERF_RECORD_AUX) {
		take_aux_record(harness, opened, position);
	} else if (header->type == PERF_RECORD_SAMPLE) {
		take_sample(harness, opened, position, header->size);
	} else if (header->type == PERF_RECORD_LOST) {
		copy_record(harness, opened, position, &lost, sizeof(lost));
		opened->lost += lost.count;
	}
}

/* If @cut_off, newer records have taken the end of the last one. */
static void take_records(struct harness *harness, struct opened *opened, uint64_t position,
			 uint64_t size, bool cut_off)
{
	struct perf_event_header header;

	for (; size; position += header.size, size -= header.size) {
		copy_record(harness, opened, position, &header, sizeof(header));
		if (header.size > size && cut_off)
			return;
		if (header.size < sizeof(header) || header.size % sizeof(uint64_t) ||
		    header.size > size)
			fail_record(harness, &header);
		take_record(harness, opened, position, &header);
	}
}

void reader_read_records(struct harness *harness, struct opened *opened)
{
	const bool overwrites = opened->record_reading == RECORDS_OVERWRITE;
	const uint64_t room = opened->records.size - SIM_PAGE_SIZE;
	struct perf_event_mmap_page *control;
	uint64_t from, unread;

	if (!opened->records.handle)
		return;
	control = reader_control_page(harness, opened);
	from = opened->attr.write_backward ? control->data_head : opened->data_tail;
	unread = (opened->attr.write_backward ? opened->data_tail : control->data_head) - from;
	if (unread > room && !overwrites) {
		harness_fail(harness,
			     (struct failed_check){ "record", harness->cpu, .rule = "PERF-REC-04" },
			     "records are written over others that are unread");
		case_end();
	}
	opened->data_tail = control->data_head;
	take_records(harness, opened, from, MIN(unread, room), unread > room);
	if (!overwrites)
		control->data_tail = opened->data_tail;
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
	for (guint i = 0; i < harness->events->len; i++) {
		struct opened *opened = harness->events->pdata[i];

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

const char *reader_record_name(uint32_t type)
{
#define NAME(record) [PERF_RECORD_##record] = #record
	static const char *const names[] = {
		NAME(MMAP),	      NAME(LOST),	  NAME(COMM),
		NAME(EXIT),	      NAME(THROTTLE),	  NAME(UNTHROTTLE),
		NAME(FORK),	      NAME(SAMPLE),	  NAME(AUX),
		NAME(ITRACE_START),   NAME(LOST_SAMPLES), NAME(SWITCH),
		NAME(SWITCH_CPU_WIDE)
	};

	return type < G_N_ELEMENTS(names) ? names[type] : NULL;
}
