// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/ring.h"

#include <inttypes.h>
#include <string.h>
#include <sys/ioctl.h>

#include "conformance/record/events.h"
#include "conformance/record/perf_file.h"

#define LONGEST_RECORD 64

struct area {
	uint8_t **pages;
	uint64_t size;
};

struct ring {
	struct recording *recording;
	struct perf_event_mmap_page *control;
	struct area records;
	struct area aux;
	int tid;
	unsigned int queue;
	uint64_t counted; /* the end of the records that are counted */
	bool truncated;	  /* since the last drain */
	uint64_t samples, lost, truncations, throttles, snapshots, trace_bytes;
};

/* From @start to @end, in the bytes that have ever been written to an area. */
struct span {
	uint64_t start;
	uint64_t end;
};

static uint8_t **map_pages(struct recording *recording, uint64_t first, uint64_t count,
			   bool writable)
{
	g_autofree uint64_t *physical = g_new(uint64_t, count);
	const struct linux_mmap request = { events_owner(recording)->fd, first, count, writable,
					    .pages = physical };
	struct linux_mapping *mapping;
	const long error = recording->kernel->mmap(RECORDING_PERF_CPU, &request, &mapping);
	uint8_t **pages = g_new(uint8_t *, count);

	if (error)
		recording_end(RECORD_REFUSED,
			      "on %s the kernel refuses %s of %" PRIu64 " pages: %s",
			      recording->request.cpu, first ? "an AUX area" : "a buffer",
			      count - !first, g_strerror(-error));
	for (uint64_t i = 0; i < count; i++)
		pages[i] = sim_memory_at(&recording->machine.memory, physical[i], SIM_PAGE_SIZE);
	return pages;
}

/* The kernel overwrites an AUX area that its reader cannot write to. */
static bool is_overwritten(const struct record_request *request)
{
	return request->snapshot || request->aux_sample_size;
}

struct ring *ring_map(struct recording *recording)
{
	const struct record_request *request = &recording->request;
	uint8_t **pages = map_pages(recording, 0, 1 + request->data_pages, true);
	struct ring *ring = g_new0(struct ring, 1);

	ring->recording = recording;
	ring->control = (struct perf_event_mmap_page *)pages[0];
	ring->records = (struct area){ pages + 1, request->data_pages * SIM_PAGE_SIZE };
	if (recording->trace) {
		ring->aux.size = request->aux_pages * SIM_PAGE_SIZE;
		ring->control->aux_offset = SIM_PAGE_SIZE + ring->records.size;
		ring->control->aux_size = ring->aux.size;
		ring->aux.pages = map_pages(recording, 1 + request->data_pages, request->aux_pages,
					    !is_overwritten(request));
	}
	recording->kernel->poll(RECORDING_PERF_CPU, events_owner(recording)->fd);
	return ring;
}

struct perf_event_mmap_page *ring_control_page(const struct ring *ring)
{
	return ring->control;
}

void ring_set_thread(struct ring *ring, int tid, unsigned int queue)
{
	ring->tid = tid;
	ring->queue = queue;
}

static const uint8_t *byte_at(const struct area *area, uint64_t position)
{
	return area->pages[position % area->size / SIM_PAGE_SIZE] + position % SIM_PAGE_SIZE;
}

static uint64_t word_at(const struct area *area, uint64_t position)
{
	uint64_t word;

	memcpy(&word, byte_at(area, position), sizeof(word));
	return word;
}

static void save(const struct ring *ring, const struct area *area, struct span span)
{
	while (span.start < span.end) {
		const uint64_t size =
			MIN(span.end - span.start, SIM_PAGE_SIZE - span.start % SIM_PAGE_SIZE);

		perf_file_write(ring->recording->file, byte_at(area, span.start), size);
		span.start += size;
	}
}

/* Records lie at multiples of their size, which leaves a rest at the end of the area. */
static struct span whole_records(const struct area *aux, struct span span, unsigned int size)
{
	const uint64_t base = span.start - span.start % aux->size;

	span.start += (size - (span.start - base) % size) % size;
	span.end -= (span.end - base) % size;
	span.end = MAX(span.start, span.end);
	return span;
}

static void save_edited(const struct ring *ring, struct span span, const struct pmu *pmu)
{
	const unsigned int size = pmu->tracing->record_size;
	uint64_t record[LONGEST_RECORD / sizeof(uint64_t)];

	for (; span.start < span.end; span.start += size) {
		for (size_t i = 0; i < size / sizeof(*record); i++)
			record[i] = word_at(&ring->aux, span.start + i * sizeof(*record));
		pmu->recording->edit_record(record);
		perf_file_write(ring->recording->file, record, size);
	}
}

/* -1 leaves perf to follow the switch records. */
static int tid_of_trace(const struct ring *ring)
{
	const struct recording *recording = ring->recording;

	if (recording->first_thread_only || recording_merges_threads(recording))
		return recording->first_pid;
	return recording_is_by_thread(recording) ? ring->tid : -1;
}

static void save_trace(struct ring *ring, struct span span)
{
	static const uint8_t zeros[LONGEST_RECORD];
	struct recording *recording = ring->recording;
	const struct dry_clock *clock = &recording->machine.clock;
	const struct pmu *pmu = recording->trace->pmu;
	const unsigned int record_size = pmu->tracing->record_size;
	const bool of_thread = pmu->recording->by_thread || recording->first_thread_only;
	const uint64_t wrap =
		MIN(span.end, span.start - span.start % ring->aux.size + ring->aux.size);
	struct span parts[] = { { span.start, wrap }, { wrap, span.end } };
	uint64_t size = 0, padding;

	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
		parts[i] = whole_records(&ring->aux, parts[i], record_size);
		size += parts[i].end - parts[i].start;
	}
	if (!size)
		return;
	/* perf does not decode the last record of a block, so that is an empty one. */
	padding = record_size > 1 ? record_size : -size % sizeof(uint64_t);
	perf_file_add_trace(
		recording->file,
		&(struct perf_file_trace){
			.size = size + padding,
			.offset = span.start,
			.tsc = dry_clock_tsc_at(clock, clock->cycle),
			.queue = recording->first_thread_only || !of_thread ? 0 : ring->queue,
			.tid = tid_of_trace(ring),
			.cpu = of_thread ? -1 : RECORDING_CPU,
		});
	for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
		if (pmu->recording->edit_record)
			save_edited(ring, parts[i], pmu);
		else
			save(ring, &ring->aux, parts[i]);
	}
	perf_file_write(recording->file, zeros, padding);
	ring->trace_bytes += size;
}

/* Returns the size of the record. */
static uint64_t count_record(struct ring *ring, uint64_t position, struct stalls *stalls)
{
	enum {
		LOST_COUNT = 16,
		AUX_FLAGS = 24
	};
	struct perf_event_header header;

	memcpy(&header, byte_at(&ring->records, position), sizeof(header));
	if (!header.size || header.size % sizeof(uint64_t))
		recording_end(RECORD_ERROR, "the kernel has written a record of %u bytes",
			      header.size);
	ring->samples += header.type == PERF_RECORD_SAMPLE;
	ring->throttles += header.type == PERF_RECORD_THROTTLE;
	if (header.type == PERF_RECORD_LOST)
		ring->lost += word_at(&ring->records, position + LOST_COUNT);
	if (header.type == PERF_RECORD_AUX &&
	    word_at(&ring->records, position + AUX_FLAGS) & PERF_AUX_FLAG_TRUNCATED) {
		ring->truncations++;
		ring->truncated = true;
	}
	if (stalls) {
		uint64_t body[STALLS_WORDS];

		for (size_t i = 0; i < G_N_ELEMENTS(body); i++)
			body[i] = word_at(&ring->records, position + (1 + i) * sizeof(*body));
		stalls_see_record(ring->recording, stalls, header.type, body);
	}
	return header.size;
}

void ring_count(struct ring *ring, struct stalls *stalls)
{
	while (ring->counted < ring->control->data_head)
		ring->counted += count_record(ring, ring->counted, stalls);
}

static void switch_trace(const struct ring *ring, unsigned int request)
{
	events_ioctl(ring->recording, ring->recording->trace, request, 0);
}

void ring_drain(struct ring *ring)
{
	struct recording *recording = ring->recording;
	struct perf_event_mmap_page *control = ring->control;
	const struct span records = { control->data_tail, control->data_head };

	recording->woken = false;
	ring_count(ring, NULL);
	save(ring, &ring->records, records);
	control->data_tail = records.end;
	if (recording->trace && !is_overwritten(&recording->request)) {
		save_trace(ring, (struct span){ control->aux_tail, control->aux_head });
		control->aux_tail = control->aux_head;
	}
	if (records.start != records.end)
		perf_file_add_record(recording->file, PERF_FILE_FINISHED_ROUND, NULL, 0);
	/* The kernel has disabled an event whose area was full. */
	if (ring->truncated)
		switch_trace(ring, PERF_EVENT_IOC_ENABLE);
	ring->truncated = false;
}

/* aux_head does not show a wrap, but the area began as zeros. */
static bool has_wrapped(const struct area *aux, uint64_t head)
{
	for (uint64_t at = MAX(aux->size - SIM_PAGE_SIZE, head); at < aux->size; at++)
		if (*byte_at(aux, at))
			return true;
	return false;
}

void ring_take_snapshot(struct ring *ring)
{
	const uint64_t most = ring->recording->request.snapshot_size;
	struct span span = { 0 };

	switch_trace(ring, PERF_EVENT_IOC_DISABLE);
	ring_drain(ring);
	span.end = ring->control->aux_head % ring->aux.size;
	if (has_wrapped(&ring->aux, span.end))
		span = (struct span){ span.end, span.end + ring->aux.size };
	if (most && span.end - span.start > most)
		span.start = span.end - most;
	save_trace(ring, span);
	ring->snapshots++;
	switch_trace(ring, PERF_EVENT_IOC_ENABLE);
}

char *ring_sum_up(const struct ring *ring)
{
	const struct recording *recording = ring->recording;
	GString *text = g_string_new(NULL);

	if (ring->lost)
		recording_say(RECORD_LOSS, "%" PRIu64 " records were lost; raise -m", ring->lost);
	if (ring->truncations)
		recording_say(RECORD_LOSS,
			      "the AUX area was full %" PRIu64
			      " times, and the trace has gaps there; raise the second size of -m",
			      ring->truncations);
	if (ring->throttles)
		recording_say(RECORD_LOSS,
			      "the kernel throttled sampling %" PRIu64 " times; raise the period",
			      ring->throttles);
	/* Lost samples would look like a stall. */
	if (!ring->lost)
		stalls_warn(recording);
	if (recording->request.snapshot && !ring->snapshots)
		recording_say(RECORD_LOSS, "no snapshot was taken; send SIGUSR2, or use -Se");
	if (recording->samples)
		g_string_append_printf(text, ", %" PRIu64 " samples", ring->samples);
	if (recording->trace && !recording->request.aux_sample_size)
		g_string_append_printf(text, ", %" PRIu64 " bytes of trace", ring->trace_bytes);
	return g_string_free(text, false);
}
