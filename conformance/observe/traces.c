// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/observe/traces.h"

#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"

/* In base64 this fits the text of a message. */
#define PIECE_SIZE 1320
_Static_assert((PIECE_SIZE + 2) / 3 * 4 <= MESSAGE_LOG_ROOM, "a piece in base64 is one message");
/* So does a description with names of this length, even if each byte is escaped. */
#define MAX_NAME 64
#define MAX_EVENT 200

struct trace {
	bool begun;
	unsigned int number;
	uint8_t piece[PIECE_SIZE]; /* not yet told */
	size_t size;
};

/* What a reader drains from one event. */
struct stream {
	struct trace trace;
	GQueue losses; /* positions that the reader has still to pass */
};

static struct harness *watched;
static GPtrArray *streams;
static struct trace outputs[SIM_CPUS][SIM_TRACE_UNITS]; /* of a register case */

static void tell(const char *check, unsigned int number, const char *text)
{
	watched->report(&(struct message){ MESSAGE_LOG, check, text, .cpu = number });
}

static void flush(struct trace *trace, const char *check)
{
	g_autofree char *text = g_base64_encode(trace->piece, trace->size);

	if (trace->size)
		tell(check, trace->number, text);
	trace->size = 0;
}

static void append(struct trace *trace, const char *check, const uint8_t *data, size_t size)
{
	for (size_t done = 0, part; done < size; done += part) {
		part = MIN(size - done, PIECE_SIZE - trace->size);
		memcpy(trace->piece + trace->size, data + done, part);
		trace->size += part;
		if (trace->size == PIECE_SIZE)
			flush(trace, check);
	}
}

static void tell_loss(struct trace *trace)
{
	flush(trace, TAG_TRACE_BYTES);
	if (trace->begun)
		tell(TAG_TRACE_LOSS, trace->number, "");
}

static void tell_code(void)
{
	struct trace code = { 0 };

	append(&code, TAG_TRACE_CODE, watched->machine.program.code, SIM_PROGRAM_SIZE);
	flush(&code, TAG_TRACE_CODE);
}

/* @opened is NULL in a register case, and @cpu in a driver case. */
static void begin(struct trace *trace, const char *title, const char *kind, const struct pmu *pmu,
		  const struct opened *opened, const struct sim_cpu *cpu)
{
	static unsigned int count;
	g_autofree char *name = g_strndup(title, MAX_NAME);
	g_autofree char *event = g_strndup(opened ? opened->event : NULL, MAX_EVENT);
	cJSON *description = cJSON_CreateObject();
	char *text;

	if (!count)
		tell_code();
	trace->begun = true;
	trace->number = count++;
	cJSON_AddStringToObject(description, "name", name);
	cJSON_AddStringToObject(description, "unit", pmu->id);
	cJSON_AddStringToObject(description, "kind", kind);
	if (event)
		cJSON_AddStringToObject(description, "event", event);
	if (pmu->tracing->describe)
		pmu->tracing->describe(description, opened, cpu);
	text = cJSON_PrintUnformatted(description);
	tell(TAG_TRACE_BEGIN, trace->number, text);
	cJSON_free(text);
	cJSON_Delete(description);
}

static void begin_for_event(struct trace *trace, const char *name, const char *kind,
			    const struct opened *opened)
{
	begin(trace, name, kind, pmu_of_unit(opened->unit), opened, NULL);
}

/* Bytes at the buffer's end that hold no whole record would put the next lap out of step. */
static void append_aux(struct trace *trace, const struct opened *opened, uint64_t from, uint64_t to)
{
	const uint64_t unit = pmu_of_unit(opened->unit)->tracing->record_size;
	const uint64_t used = opened->aux.size - opened->aux.size % unit;

	for (uint64_t size; from != to; from += size) {
		const uint64_t offset = from % opened->aux.size;

		size = MIN(to - from, SIM_PAGE_SIZE - offset % SIM_PAGE_SIZE);
		if (offset < used)
			append(trace, TAG_TRACE_BYTES,
			       reader_aux_page(watched, opened, offset) + offset % SIM_PAGE_SIZE,
			       MIN(size, used - offset));
	}
	flush(trace, TAG_TRACE_BYTES);
}

static void read_stream(struct stream *stream, const struct opened *opened)
{
	const struct perf_event_mmap_page *control = reader_control_page(watched, opened);
	uint64_t from = control->aux_tail;

	/* Pointers that lie further apart than the buffer is long have failed a monitor. */
	if (from == control->aux_head || control->aux_head - from > opened->aux.size)
		return;
	if (!stream->trace.begun)
		begin_for_event(&stream->trace, opened->name, "stream", opened);
	while (stream->losses.length &&
	       GPOINTER_TO_SIZE(g_queue_peek_head(&stream->losses)) <= control->aux_head) {
		const uint64_t loss = GPOINTER_TO_SIZE(g_queue_pop_head(&stream->losses));

		append_aux(&stream->trace, opened, from, MAX(from, loss));
		from = MAX(from, loss);
		tell_loss(&stream->trace);
	}
	append_aux(&stream->trace, opened, from, control->aux_head);
}

static bool is_blank(const struct opened *opened)
{
	static const uint8_t zeros[SIM_PAGE_SIZE];

	for (uint64_t offset = 0; offset < opened->aux.size; offset += SIM_PAGE_SIZE)
		if (memcmp(reader_aux_page(watched, opened, offset), zeros, SIM_PAGE_SIZE) != 0)
			return false;
	return true;
}

/* The oldest byte is the one at the head. */
static void read_snapshot(const struct opened *opened)
{
	const uint64_t head = reader_control_page(watched, opened)->aux_head % opened->aux.size;
	struct trace trace = { 0 };

	if (is_blank(opened))
		return;
	begin_for_event(&trace, opened->name, "snapshot", opened);
	append_aux(&trace, opened, head, head + opened->aux.size);
}

static void read_sample(const struct opened *opened, const struct sample *sample)
{
	struct trace trace = { 0 };

	if (!sample->aux_size || !opened->leader || !opened_is_trace(opened->leader))
		return;
	begin_for_event(&trace, opened->name, "sample", opened->leader);
	append(&trace, TAG_TRACE_BYTES, sample->aux, sample->aux_size);
	flush(&trace, TAG_TRACE_BYTES);
}

static void follow_stream(const struct user_event *event)
{
	struct stream *stream = monitor_state(&streams, event->opened, sizeof(*stream));

	if (event->kind == USER_READS_AUX) {
		read_stream(stream, event->opened);
	} else if (event->kind == USER_AUX_RECORD &&
		   event->record->flags & PERF_AUX_FLAG_TRUNCATED) {
		g_queue_push_tail(&stream->losses,
				  GSIZE_TO_POINTER(event->record->offset + event->record->size));
	} else if (event->kind == USER_MAPPED) {
		/* What was unread has gone with the earlier mapping. */
		g_queue_clear(&stream->losses);
		tell_loss(&stream->trace);
	}
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct opened *opened = event->opened;

	if (!harness->job->traces || !opened->records.handle)
		return;
	watched = harness;
	if (event->kind == USER_SAMPLE)
		read_sample(opened, event->sample);
	else if (opened_is_trace(opened) && !opened->snapshot)
		follow_stream(event);
	else if (opened_is_trace(opened) && event->kind == USER_READS_AUX)
		read_snapshot(opened);
}

static void flush_outputs(void)
{
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		for (unsigned int unit = 0; unit < SIM_TRACE_UNITS; unit++)
			flush(&outputs[cpu][unit], TAG_TRACE_BYTES);
}

static void begin_output(struct trace *trace, const struct sim_event *event)
{
	g_autofree char *name = g_strdup_printf("cpu%u", event->cpu->number);

	begin(trace, name, "output", pmu_of_unit(event->unit), NULL, event->cpu);
	case_before_end(flush_outputs);
}

/* A register case has no reader, so its trace is what goes to memory. */
static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	const unsigned int cpu = event->cpu->number;

	if (!harness->job->traces || harness->kernel || event->unit >= SIM_TRACE_UNITS)
		return;
	watched = harness;
	if (event->kind == SIM_OUTPUT) {
		struct trace *trace = &outputs[cpu][event->unit];

		if (!trace->begun)
			begin_output(trace, event);
		append(trace, TAG_TRACE_BYTES, event->output.data, event->output.size);
	} else if (event->kind == SIM_MARK && (event->mark.kind == DRY_MARK_RECORD_DROPPED ||
					       event->mark.kind == DRY_MARK_CUT)) {
		tell_loss(&outputs[cpu][event->unit]);
	}
}

/* Each exec loads the program somewhere else. */
static bool see_retire(struct harness *harness, const struct sim_event *event)
{
	static GHashTable *addresses;
	const uint64_t address =
		event->retired.address - event->retired.address % SIM_PROGRAM_ALIGNMENT;

	if (!harness->job->traces)
		return false;
	if (!addresses)
		addresses = g_hash_table_new(NULL, NULL);
	if (g_hash_table_add(addresses, GSIZE_TO_POINTER(address)))
		harness->report(
			&(struct message){ MESSAGE_LOG, TAG_TRACE_ADDRESS, "", .cycle = address });
	return false;
}

static void finish(struct harness *harness)
{
	if (!harness->job->traces)
		return;
	watched = harness;
	flush_outputs();
	tell(TAG_TRACE_END, 0, "");
}

const struct monitor monitor_traces = {
	.retire = see_retire,
	.hardware = see_hardware,
	.user = see_user,
	.finish = finish,
};
