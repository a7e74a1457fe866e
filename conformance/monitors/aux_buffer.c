// SPDX-License-Identifier: GPL-2.0-only
/* Hardware writes only where it may, and the reader gets exactly what it wrote. */
#include <inttypes.h>

#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"

struct buffer {
	const struct opened *opened;
	unsigned int record_size;
	uint8_t *expected;   /* what hardware wrote and the reader has not consumed; else zeros */
	uint8_t *unreported; /* of long records: 1 for each byte that no AUX record covers yet */
	uint64_t written;  /* the position of hardware's next byte; like the head, it never wraps */
	uint64_t reported; /* how far AUX records reach */
	uint64_t live_pages;
	bool is_new; /* and follows another in the same control page, so a snapshot starts anywhere
		      */
	bool broken; /* positions mean nothing after the first failure */
};

struct page {
	struct buffer *buffer;
	uint64_t offset;
};

static GPtrArray *buffers;
static GHashTable *live_pages; /* physical address to struct page */
static bool strayed;

/* An unknown term may have the driver drop or rewrite part of the trace. */
#define FAIL(harness, buffer, cpu, check, rule_id, ...) \
	FAIL_AS(harness, buffer, cpu, check, rule_id, NULL, __VA_ARGS__)
#define FAIL_AS(harness, buffer, cpu, check, rule_id, name, ...)                         \
	do {                                                                             \
		if (!(buffer)->broken && !(buffer)->opened->has_unknown_term)            \
			harness_fail(harness,                                            \
				     (struct failed_check){ check, cpu, .rule = rule_id, \
							    .symptom = name },           \
				     __VA_ARGS__);                                       \
		(buffer)->broken = true;                                                 \
	} while (0)

/* So that a case's memory does not grow with the number of buffers that it has had. */
static void forget_closed_buffers(void)
{
	for (guint i = 0; i < buffers->len; i++) {
		struct buffer *buffer = buffers->pdata[i];

		if (buffer && buffer->expected && buffer->opened->fd < 0 && !buffer->live_pages) {
			g_clear_pointer(&buffer->expected, g_free);
			g_clear_pointer(&buffer->unreported, g_free);
		}
	}
}

static void free_page(void *page)
{
	((struct page *)page)->buffer->live_pages--;
	g_free(page);
}

static void add_buffer(struct buffer *buffer, const struct opened *opened)
{
	if (!live_pages)
		live_pages = g_hash_table_new_full(NULL, NULL, NULL, free_page);
	forget_closed_buffers();
	buffer->live_pages += opened->aux.size / SIM_PAGE_SIZE;
	g_free(buffer->expected);
	g_free(buffer->unreported);
	buffer->expected = g_malloc0(opened->aux.size);
	if (buffer->record_size > 1 && !opened->snapshot)
		buffer->unreported = g_malloc0(opened->aux.size);
	for (uint64_t offset = 0; offset < opened->aux.size; offset += SIM_PAGE_SIZE)
		g_hash_table_insert(
			live_pages, GSIZE_TO_POINTER(opened->aux.pages[offset / SIM_PAGE_SIZE]),
			g_memdup2(&(struct page){ buffer, offset }, sizeof(struct page)));
}

/* Does a snapshot's trace go on at @position? An end that holds no whole record stays empty. */
static bool follows_on(const struct buffer *buffer, uint64_t position)
{
	const uint64_t size = buffer->opened->aux.size;
	const uint64_t gap = (position - buffer->written) % size;

	return !gap || buffer->is_new || (!(position % size) && gap < buffer->record_size);
}

/* Hardware may resume further on than it stopped: a driver may pad with zeros. */
static void record_output(struct harness *harness, unsigned int cpu, struct buffer *buffer,
			  uint64_t offset, const uint8_t *data, size_t size)
{
	const struct opened *opened = buffer->opened;
	const uint64_t skipped = (offset - buffer->written) % opened->aux.size;

	if (opened->snapshot && !follows_on(buffer, offset))
		FAIL_AS(harness, buffer, cpu, "aux-data", "PERF-AUX-03", "jump",
			"the trace goes on at offset %" PRIu64 ", not where it left off", offset);
	buffer->written += skipped + size;
	buffer->is_new = false;
	memcpy(buffer->expected + offset, data, size);
	if (buffer->unreported)
		memset(buffer->unreported + offset, 1, size);
	if (!opened->snapshot && opened->records.handle &&
	    buffer->written > reader_control_page(harness, opened)->aux_tail + opened->aux.size)
		FAIL(harness, buffer, cpu, "overwrite", "PERF-AUX-02",
		     "hardware writes over unread trace at offset %" PRIu64, offset);
}

static void check_alignment(struct harness *harness, unsigned int cpu, struct buffer *buffer,
			    uint64_t offset)
{
	if (offset % buffer->record_size)
		FAIL(harness, buffer, cpu, "aux-alignment",
		     pmu_of_unit(buffer->opened->unit)->tracing->alignment_rule,
		     "a branch record starts at offset %" PRIu64 ", which is no multiple of %u",
		     offset, buffer->record_size);
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	const unsigned int cpu = event->cpu->number;

	for (size_t done = 0, size; event->kind == SIM_OUTPUT && done < event->output.size;
	     done += size) {
		const uint64_t address = event->output.address + done;
		const uint64_t within = address % SIM_PAGE_SIZE;
		const struct page *page =
			live_pages ? g_hash_table_lookup(live_pages,
							 GSIZE_TO_POINTER(address - within))
				   : NULL;

		size = MIN(event->output.size - done, SIM_PAGE_SIZE - within);
		if (page) {
			if (page->buffer->record_size > 1 && !done)
				check_alignment(harness, cpu, page->buffer, page->offset + within);
			record_output(harness, cpu, page->buffer, page->offset + within,
				      event->output.data + done, size);
		} else if (!strayed && (harness->kernel ||
					!sim_memory_at(&harness->machine.memory, address, size))) {
			strayed = true;
			harness_fail(
				harness,
				(struct failed_check){ "stray-write", cpu, .rule = "PERF-AUX-01" },
				"hardware writes trace to %#" PRIx64 ", which is in no live buffer",
				address);
		}
	}
}

static void see_kernel(G_GNUC_UNUSED struct harness *harness, const struct linux_event *event)
{
	if (event->kind == LINUX_PAGE_FREED && live_pages)
		g_hash_table_remove(live_pages, GSIZE_TO_POINTER(event->page));
}

static void compare(struct harness *harness, struct buffer *buffer, uint64_t from, uint64_t to)
{
	const struct opened *opened = buffer->opened;

	if (to - from > opened->aux.size) {
		FAIL(harness, buffer, harness->cpu, "aux-data", "PERF-AUX-03",
		     "aux_head is %" PRId64 " bytes past aux_tail", (int64_t)(to - from));
		return;
	}
	for (uint64_t size; from < to; from += size) {
		const uint64_t offset = from % opened->aux.size;
		const uint8_t *seen =
			reader_aux_page(harness, opened, offset) + offset % SIM_PAGE_SIZE;
		uint8_t *expected = buffer->expected + offset;
		uint64_t same = 0;

		size = MIN(to - from, SIM_PAGE_SIZE - offset % SIM_PAGE_SIZE);
		if (!memcmp(seen, expected, size))
			same = size;
		while (same < size && seen[same] == expected[same])
			same++;
		if (same < size)
			FAIL_AS(harness, buffer, harness->cpu, "aux-data", "PERF-AUX-03",
				expected[same] ? "wrong byte" : "extra byte",
				"the reader gets %#04x at byte %" PRIu64
				", where the trace has %#04x",
				seen[same], from + same, expected[same]);
		if (!opened->snapshot)
			memset(expected, 0, size);
	}
}

static bool is_scheduled_in(const struct harness *harness, const struct opened *opened)
{
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		if (opened_output_of(harness, cpu, opened->unit) == opened)
			return true;
	return false;
}

/* Records may be read so late that hardware has been over this position again. */
static bool is_lapped(const struct buffer *buffer, uint64_t position)
{
	return position + buffer->opened->aux.size < buffer->written;
}

/* A driver may pad with perf_aux_output_skip(), which sends no record. It must skip no trace. */
static bool is_reported_up_to(const struct buffer *buffer, uint64_t position)
{
	const uint64_t size = buffer->opened->aux.size;

	if (!buffer->unreported || position - buffer->reported > size)
		return position == buffer->reported;
	for (uint64_t at = buffer->reported; at < position; at++)
		if (buffer->unreported[at % size] && !is_lapped(buffer, at))
			return false;
	return true;
}

static void take_record(struct harness *harness, struct buffer *buffer,
			const struct aux_record *record)
{
	const uint64_t size = buffer->opened->aux.size;

	if (!is_reported_up_to(buffer, record->offset))
		FAIL(harness, buffer, harness->cpu, "aux-records", "PERF-AUX-05",
		     "an AUX record starts at %" PRIu64 ", but the last ended at %" PRIu64,
		     record->offset, buffer->reported);
	for (uint64_t i = 0; buffer->unreported && i < MIN(record->size, size); i++)
		if (!is_lapped(buffer, record->offset + i))
			buffer->unreported[(record->offset + i) % size] = 0;
	buffer->reported = record->offset + record->size;
}

static void check_head(struct harness *harness, struct buffer *buffer, uint64_t head)
{
	const struct opened *opened = buffer->opened;
	const bool lags = opened->snapshot ? !follows_on(buffer, head) : head < buffer->written;

	if (lags && !is_scheduled_in(harness, opened))
		FAIL(harness, buffer, harness->cpu, "aux-head", "PERF-AUX-04",
		     "the event is off with aux_head at %" PRIu64
		     ", but the trace ends at %" PRIu64,
		     head, buffer->written);
	if (!opened->snapshot && !is_reported_up_to(buffer, head))
		FAIL(harness, buffer, harness->cpu, "aux-records", "PERF-AUX-05",
		     "aux_head is at %" PRIu64 ", but AUX records reach %" PRIu64, head,
		     buffer->reported);
	buffer->reported = head;
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct opened *opened = event->opened;
	struct buffer *buffer = monitor_state(&buffers, opened, sizeof(*buffer));
	const struct perf_event_mmap_page *control;

	if (!opened->records.handle)
		return;
	buffer->opened = opened;
	if (!buffer->record_size)
		buffer->record_size = opened_is_trace(opened)
					      ? pmu_of_unit(opened->unit)->tracing->record_size
					      : 1;
	control = reader_control_page(harness, opened);
	if (event->kind == USER_MAPPED) {
		add_buffer(buffer, opened);
		buffer->is_new = control->aux_head;
		buffer->written = buffer->reported = control->aux_head;
	} else if (event->kind == USER_IDLE) {
		check_head(harness, buffer, control->aux_head);
	} else if (event->kind == USER_READS_AUX && opened->snapshot) {
		compare(harness, buffer, 0, opened->aux.size);
	} else if (event->kind == USER_READS_AUX) {
		compare(harness, buffer, control->aux_tail, control->aux_head);
	} else if (event->kind == USER_AUX_RECORD && !opened->snapshot) {
		take_record(harness, buffer, event->record);
	}
}

const struct monitor monitor_aux = {
	.hardware = see_hardware,
	.kernel = see_kernel,
	.user = see_user,
};
