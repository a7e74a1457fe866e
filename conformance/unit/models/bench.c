// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/models/bench.h"

#include <string.h>

struct bench bench;

static uint8_t *bytes_at(uint64_t address, size_t size)
{
	const uint64_t offset = address - BENCH_MEMORY;

	return offset <= sizeof(bench.memory) - size ? bench.memory + offset : NULL;
}

static bool read_memory(void *context, uint64_t address, void *data, size_t size)
{
	const uint8_t *bytes = bytes_at(address, size);

	(void)context;
	if (bytes)
		memcpy(data, bytes, size);
	return bytes;
}

static bool write_memory(void *context, uint64_t address, const void *data, size_t size)
{
	uint8_t *bytes = bytes_at(address, size);

	(void)context;
	if (bytes)
		memcpy(bytes, data, size);
	return bytes;
}

static void note_interrupt(void *context)
{
	(void)context;
	bench.interrupts++;
}

static void note_violation(void *context, const struct dry_violation *violation)
{
	(void)context;
	bench.violations++;
	bench.violation = *violation;
}

static void note_mark(void *context, enum dry_trace_mark mark, uint64_t position)
{
	(void)context;
	(void)position;
	ck_assert_int_eq(mark, DRY_MARK_RECORD_DROPPED);
	bench.dropped_records++;
}

static void expect_no_violation(void)
{
	ck_assert_msg(!bench.violations, "unexpected: %s", bench.violation.reason);
}

/* Every test on these models fails if it ends with a violation that it did not expect. */
TEST_FIXTURE(NULL, expect_no_violation);

void bench_start(void)
{
	expect_no_violation();
	bench = (struct bench){
		.clock = { .cycle = 1000, .core_ratio = 30, .tsc_ratio = 20 },
		.core = { .clock = &bench.clock },
		.port = { .read = read_memory,
			  .write = write_memory,
			  .interrupt = note_interrupt,
			  .violation = note_violation,
			  .mark = note_mark },
	};
}

void bench_set(enum dry_capability_id id, uint64_t value)
{
	ck_assert(dry_capability_set(&bench.identity, id, value));
}

void bench_expect(enum dry_violation_kind kind, const char *rule)
{
	ck_assert_uint_eq(bench.violations, 1);
	ck_assert_int_eq(bench.violation.kind, kind);
	ck_assert_pstr_eq(bench.violation.rule, rule);
	bench.violations = 0;
}
