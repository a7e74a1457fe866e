// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/sample.h"

#define ID_FIELDS                                                                      \
	(PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | \
	 PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER)
#define LARGEST_PLAIN_RECORD 512
/* 32 entries, each with its counts. */
#define LARGEST_BRANCH_STACK 1024
/* Of a reading with 64 members. */
#define LARGEST_READING 1536

/* These two take a field of the current @sample at the current @cursor. */
#define WORD(field) cursor_word(cursor, sample->type &PERF_SAMPLE_##field)
#define HALF(field) cursor_number(cursor, sample->type &PERF_SAMPLE_##field, sizeof(uint32_t))

static uint64_t register_in(const struct sample_registers *registers, unsigned int number)
{
	if (!registers->values || !(registers->mask >> number & 1))
		return 0;
	return registers->values[__builtin_popcountll(registers->mask % (UINT64_C(1) << number))];
}

static struct sample_registers take_registers(struct cursor *cursor, uint64_t abi, uint64_t mask)
{
	struct sample_registers registers = { abi, .mask = abi ? mask : 0 };

	registers.values =
		cursor_take(cursor, __builtin_popcountll(registers.mask), sizeof(uint64_t));
	registers.ip = register_in(&registers, PERF_REG_X86_IP);
	registers.cs = register_in(&registers, PERF_REG_X86_CS);
	return registers;
}

static void take_origin(struct sample *sample, struct cursor *cursor)
{
	sample->pid = HALF(TID);
	sample->tid = HALF(TID);
	sample->time = WORD(TIME);
	sample->addr = WORD(ADDR);
	sample->id = WORD(ID);
	sample->stream_id = WORD(STREAM_ID);
	sample->cpu = HALF(CPU);
	sample->reserved = HALF(CPU);
}

static void take_branches(struct sample *sample, struct cursor *cursor,
			  const struct perf_event_attr *attr, bool with_counts)
{
	sample->branches = WORD(BRANCH_STACK);
	if (attr->branch_sample_type & PERF_SAMPLE_BRANCH_HW_INDEX)
		WORD(BRANCH_STACK);
	sample->branch_stack =
		cursor_take(cursor, sample->branches, sizeof(struct perf_branch_entry));
	if (sample->branches && with_counts)
		sample->branch_counts = cursor_take(cursor, sample->branches, sizeof(uint64_t));
}

static bool parse(struct sample *sample, const struct perf_event_header *record,
		  const struct perf_event_attr *attr, bool with_counts)
{
	struct cursor *cursor = &(struct cursor){ (const uint8_t *)(record + 1),
						  record->size - sizeof(*record), false };

	*sample = (struct sample){ attr->sample_type, .misc = record->misc };
	sample->identifier = WORD(IDENTIFIER);
	sample->ip = WORD(IP);
	take_origin(sample, cursor);
	sample->period = WORD(PERIOD);
	if (sample->type & PERF_SAMPLE_READ)
		sample->reading = reading_take(cursor, attr->read_format);
	sample->callchain_length = WORD(CALLCHAIN);
	sample->callchain = cursor_take(cursor, sample->callchain_length, sizeof(uint64_t));
	sample->raw_size = HALF(RAW);
	sample->raw = cursor_take(cursor, sample->raw_size, 1);
	take_branches(sample, cursor, attr, with_counts);
	sample->user = take_registers(cursor, WORD(REGS_USER), attr->sample_regs_user);
	sample->stack_size = WORD(STACK_USER);
	sample->stack = cursor_take(cursor, sample->stack_size, 1);
	sample->stack_filled = cursor_word(cursor, sample->stack_size);
	sample->weight = WORD(WEIGHT_TYPE);
	sample->data_src = WORD(DATA_SRC);
	sample->transaction = WORD(TRANSACTION);
	sample->interrupt = take_registers(cursor, WORD(REGS_INTR), attr->sample_regs_intr);
	sample->phys_addr = WORD(PHYS_ADDR);
	sample->data_page_size = WORD(DATA_PAGE_SIZE);
	sample->code_page_size = WORD(CODE_PAGE_SIZE);
	sample->aux_size = WORD(AUX);
	sample->aux = cursor_take(cursor, sample->aux_size, 1);
	return cursor_is_at_end(cursor);
}

/* Branches have counts if any event of the group asks for them, which is for a monitor to judge. */
bool sample_parse(struct sample *sample, const struct perf_event_header *record,
		  const struct perf_event_attr *attr)
{
	const bool asks = attr->branch_sample_type & SAMPLE_BRANCH_COUNTERS;

	return parse(sample, record, attr, asks) || parse(sample, record, attr, !asks);
}

void sample_parse_id(struct sample *sample, struct cursor *body, const struct perf_event_attr *attr)
{
	const uint64_t type = attr->sample_id_all ? attr->sample_type & ID_FIELDS : 0;
	const size_t size = __builtin_popcountll(type) * sizeof(uint64_t);
	struct cursor *cursor = &(struct cursor){ .left = size };

	*sample = (struct sample){ .type = type };
	body->overrun |= size > body->left;
	if (body->overrun)
		return;
	body->left -= size;
	cursor->next = body->next + body->left;
	take_origin(sample, cursor);
	sample->identifier = WORD(IDENTIFIER);
}

uint64_t sample_largest_record(const struct perf_event_attr *attr)
{
	const int registers = __builtin_popcountll(attr->sample_regs_user) +
			      __builtin_popcountll(attr->sample_regs_intr);

	return LARGEST_PLAIN_RECORD + attr->aux_sample_size + attr->sample_stack_user +
	       registers * sizeof(uint64_t) +
	       (attr->sample_type & PERF_SAMPLE_BRANCH_STACK ? LARGEST_BRANCH_STACK : 0) +
	       (attr->sample_type & PERF_SAMPLE_READ && attr->read_format & PERF_FORMAT_GROUP
			? LARGEST_READING
			: 0);
}
