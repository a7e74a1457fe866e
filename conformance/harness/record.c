// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/record.h"

#include <glib.h>

#define AS_NAME(name) #name,

const char *const record_field_names[] = { RECORD_FIELDS(AS_NAME) NULL };

/* A list of these ends with a size of 0. */
struct part {
	enum record_field field;
	size_t size;
};

#define U16(name)               \
	{                       \
		FIELD_##name, 2 \
	}
#define U32(name)               \
	{                       \
		FIELD_##name, 4 \
	}
#define U64(name)               \
	{                       \
		FIELD_##name, 8 \
	}
#define PARTS(...) ((const struct part[]){ __VA_ARGS__, { 0 } })
#define MAPPING U32(pid), U32(tid), U64(addr), U64(len), U64(pgoff)
#define LAYOUT(type, tail, ...) [PERF_RECORD_##type] = { #type, tail, PARTS(__VA_ARGS__) }

static const struct layout {
	const char *name;
	bool has_tail;
	const struct part *parts;
} layouts[] = {
	LAYOUT(MMAP, true, MAPPING),
	LAYOUT(LOST, false, U64(id), U64(lost)),
	LAYOUT(COMM, true, U32(pid), U32(tid)),
	LAYOUT(EXIT, false, U32(pid), U32(ppid), U32(tid), U32(ptid), U64(time)),
	LAYOUT(THROTTLE, false, U64(time), U64(id), U64(stream_id)),
	LAYOUT(UNTHROTTLE, false, U64(time), U64(id), U64(stream_id)),
	LAYOUT(FORK, false, U32(pid), U32(ppid), U32(tid), U32(ptid), U64(time)),
	LAYOUT(READ, false, U32(pid), U32(tid)),
	LAYOUT(SAMPLE, false, { 0 }),
	LAYOUT(MMAP2, true, MAPPING),
	LAYOUT(AUX, false, U64(aux_offset), U64(aux_size), U64(flags)),
	LAYOUT(ITRACE_START, false, U32(pid), U32(tid)),
	LAYOUT(LOST_SAMPLES, false, U64(lost)),
	LAYOUT(SWITCH, false, { 0 }),
	LAYOUT(SWITCH_CPU_WIDE, false, U32(next_prev_pid), U32(next_prev_tid)),
	LAYOUT(NAMESPACES, false, U32(pid), U32(tid), U64(nr_namespaces)),
	LAYOUT(KSYMBOL, true, U64(addr), U32(len), U16(ksym_type), U16(flags)),
	LAYOUT(BPF_EVENT, false, U16(bpf_type), U16(flags), U32(prog_id), U64(tag)),
	LAYOUT(TEXT_POKE, true, U64(addr), U16(old_len), U16(new_len)),
	LAYOUT(AUX_OUTPUT_HW_ID, false, U64(hw_id)),
};

const char *record_name(uint32_t type)
{
	return type < G_N_ELEMENTS(layouts) ? layouts[type].name : NULL;
}

static void take_parts(struct record *record, struct cursor *cursor, const struct part *part)
{
	for (; part->size; part++)
		record_set(record, part->field, cursor_number(cursor, true, part->size));
}

/* Of a build id's 20 bytes, the field is the first 8. */
static void take_file(struct record *record, struct cursor *cursor)
{
	if (record->values[FIELD_misc] & PERF_RECORD_MISC_MMAP_BUILD_ID) {
		take_parts(record, cursor, PARTS(U32(build_id_size), U64(build_id)));
		cursor_take(cursor, 12, 1);
	} else {
		take_parts(record, cursor,
			   PARTS(U32(maj), U32(min), U64(ino), U64(ino_generation)));
	}
	take_parts(record, cursor, PARTS(U32(prot), U32(flags)));
}

static void take_namespaces(struct record *record, struct cursor *cursor)
{
	const uint64_t count = record->values[FIELD_nr_namespaces];
	const struct perf_ns_link_info *links = cursor_take(cursor, count, sizeof(*links));

	if (!links || count <= MNT_NS_INDEX)
		return;
	record_set(record, FIELD_mnt_dev, links[MNT_NS_INDEX].dev);
	record_set(record, FIELD_mnt_ino, links[MNT_NS_INDEX].ino);
}

bool record_parse(struct record *record, const struct perf_event_header *header,
		  const struct perf_event_attr *attr)
{
	struct cursor cursor = { (const uint8_t *)(header + 1), header->size - sizeof(*header),
				 false };

	record->type = header->type;
	record->present = 0;
	record->tail_size = 0;
	record_set(record, FIELD_misc, header->misc);
	record_set(record, FIELD_size, header->size);
	if (header->type == PERF_RECORD_SAMPLE)
		return sample_parse(&record->sample, header, attr);
	sample_parse_id(&record->sample, &cursor, attr);
	if (!record_name(header->type))
		return true;
	take_parts(record, &cursor, layouts[header->type].parts);
	if (header->type == PERF_RECORD_MMAP2)
		take_file(record, &cursor);
	else if (header->type == PERF_RECORD_NAMESPACES)
		take_namespaces(record, &cursor);
	else if (header->type == PERF_RECORD_READ)
		record->sample.reading = reading_take(&cursor, attr->read_format);
	if (layouts[header->type].has_tail) {
		record->tail_size = cursor.left;
		record->tail = cursor_take(&cursor, cursor.left, 1);
	}
	return cursor_is_at_end(&cursor);
}

void record_add_sample_fields(struct record *record)
{
	const struct sample *sample = &record->sample;
#define FROM(bit, field, value)                         \
	{                                               \
		PERF_SAMPLE_##bit, FIELD_##field, value \
	}
	const struct {
		uint64_t bit;
		enum record_field field;
		uint64_t value;
	} fields[] = {
		FROM(IDENTIFIER, id, sample->identifier),
		FROM(IP, ip, sample->ip),
		FROM(TID, pid, sample->pid),
		FROM(TID, tid, sample->tid),
		FROM(TIME, time, sample->time),
		FROM(ADDR, addr, sample->addr),
		FROM(ID, id, sample->id),
		FROM(STREAM_ID, stream_id, sample->stream_id),
		FROM(CPU, cpu, sample->cpu),
		FROM(PERIOD, period, sample->period),
		FROM(CALLCHAIN, callchain_length, sample->callchain_length),
		FROM(RAW, raw_size, sample->raw_size),
		FROM(BRANCH_STACK, branches, sample->branches),
		FROM(REGS_USER, user_abi, sample->user.abi),
		FROM(STACK_USER, stack_size, sample->stack_size),
		FROM(STACK_USER, dyn_size, sample->stack_filled),
		FROM(WEIGHT_TYPE, weight, sample->weight),
		FROM(DATA_SRC, data_src, sample->data_src),
		FROM(TRANSACTION, transaction, sample->transaction),
		FROM(REGS_INTR, intr_abi, sample->interrupt.abi),
		FROM(PHYS_ADDR, phys_addr, sample->phys_addr),
		FROM(DATA_PAGE_SIZE, data_page_size, sample->data_page_size),
		FROM(CODE_PAGE_SIZE, code_page_size, sample->code_page_size),
		FROM(AUX, aux_size, sample->aux_size),
	};

	for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
		if (sample->type & fields[i].bit && !record_has(record, fields[i].field))
			record_set(record, fields[i].field, fields[i].value);
	if (!sample->reading.count)
		return;
	record_set(record, FIELD_members, sample->reading.count);
	record_set(record, FIELD_value, reading_entry(&sample->reading, 0).value);
}
