// SPDX-License-Identifier: GPL-2.0-only
/* The records that the reader gets, as kernel actions. */
#include <inttypes.h>

#include "conformance/harness/reader.h"
#include "conformance/observe/actions.h"
#include "conformance/protocol/digest.h"

static void add_number(GString *text, const char *name, uint64_t value)
{
	if (value)
		g_string_append_printf(text, " %s=%" PRIu64, name, value);
}

static void add_hex(GString *text, const char *name, uint64_t value)
{
	if (value)
		g_string_append_printf(text, " %s=%#" PRIx64, name, value);
}

static void add_checksum(GString *text, const char *name, const void *bytes, size_t size)
{
	const uint64_t hash = digest_hash(0, bytes, size);

	if (size)
		g_string_append_printf(text, " %s_size=%zu %s_checksum=%08x", name, size, name,
				       (uint32_t)(hash ^ hash >> 32));
}

/* These samples have the address of the kernel's own code, which any patch moves. */
static bool samples_scheduler(const struct opened *opened)
{
	return opened_is_software(opened) &&
	       (opened->attr.config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
		opened->attr.config == PERF_COUNT_SW_CPU_MIGRATIONS);
}

static void add_sample(GString *text, const struct opened *writer, struct sample *sample)
{
	if (samples_scheduler(writer))
		sample->ip = sample->interrupt.ip = sample->callchain_length = 0;
	add_hex(text, "ip", sample->ip);
	add_number(text, "pid", sample->pid);
	add_number(text, "time", sample->time);
	add_hex(text, "addr", sample->addr);
	add_number(text, "cpu", sample->cpu);
	add_number(text, "period", sample->period);
	add_checksum(text, "callchain", sample->callchain,
		     sample->callchain_length * sizeof(*sample->callchain));
	add_checksum(text, "raw", sample->raw, sample->raw_size);
	add_hex(text, "weight", sample->weight);
	add_hex(text, "data_src", sample->data_src);
	add_hex(text, "user_ip", sample->user.ip);
	add_hex(text, "intr_ip", sample->interrupt.ip);
	add_hex(text, "phys_addr", sample->phys_addr);
	add_checksum(text, "aux", sample->aux, sample->aux_size);
}

static void add_aux(GString *text, const struct aux_record *record)
{
	add_number(text, "aux_offset", record->offset);
	add_number(text, "aux_size", record->size);
	add_hex(text, "flags", record->flags);
}

void actions_see_record(struct harness *harness, const struct opened *opened, uint64_t position)
{
	g_autofree struct perf_event_header *record = NULL;
	g_autoptr(GString) text = NULL;
	const struct opened *writer;
	struct record parsed;

	record = harness->job->observation.kind ? reader_peek(harness, opened, position) : NULL;
	if (!record)
		return;
	writer = reader_parse(opened, record, NULL, &parsed);
	text = g_string_new("PERF_RECORD_");
	if (record_name(record->type))
		g_string_append(text, record_name(record->type));
	else
		g_string_append_printf(text, "%u", record->type);
	g_string_append_printf(text, " {size=%u", record->size);
	add_hex(text, "misc", record->misc);
	if (record->type == PERF_RECORD_AUX && record->size >= sizeof(struct aux_record))
		add_aux(text, (const struct aux_record *)record);
	else if (record->type == PERF_RECORD_SAMPLE && writer)
		add_sample(text, writer, &parsed.sample);
	else
		add_checksum(text, "body", record + 1, record->size - sizeof(*record));
	g_string_append_c(text, '}');
	actions_add(harness, TAG_RECORD, harness->cpu, text->str, opened->event);
}
