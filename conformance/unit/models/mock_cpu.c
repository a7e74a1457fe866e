// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/models/mock_cpu.h"

#include <string.h>

struct mock_cpu mock;

static uint8_t *bytes_at(uint64_t address, size_t size)
{
	const uint64_t offset = address - MOCK_MEMORY;

	return offset <= sizeof(mock.memory) - size ? mock.memory + offset : NULL;
}

static bool read_memory(void *context CK_ATTRIBUTE_UNUSED, uint64_t address, void *data,
			size_t size)
{
	const uint8_t *bytes = bytes_at(address, size);

	if (bytes)
		memcpy(data, bytes, size);
	return bytes;
}

static bool write_memory(void *context CK_ATTRIBUTE_UNUSED, uint64_t address, const void *data,
			 size_t size)
{
	uint8_t *bytes = bytes_at(address, size);

	if (bytes)
		memcpy(bytes, data, size);
	return bytes;
}

static void note_interrupt(void *context CK_ATTRIBUTE_UNUSED)
{
	mock.interrupts++;
	mock.interrupt_cycle = mock.clock.cycle;
}

static void note_violation(void *context CK_ATTRIBUTE_UNUSED, const struct dry_violation *violation)
{
	mock.violations++;
	mock.violation = *violation;
}

static void note_mark(void *context CK_ATTRIBUTE_UNUSED, enum dry_trace_mark mark,
		      uint64_t position)
{
	(void)position;
	ck_assert_int_eq(mark, DRY_MARK_RECORD_DROPPED);
	mock.dropped_records++;
}

static void expect_no_violation(void)
{
	ck_assert_msg(!mock.violations, "unexpected: %s", mock.violation.reason);
}

/* Every test on these models fails if it ends with a violation that it did not expect. */
TEST_FIXTURE(NULL, expect_no_violation);

void mock_start(void)
{
	expect_no_violation();
	mock = (struct mock_cpu){
		.clock = { .cycle = 1000, .core_ratio = 30, .tsc_ratio = 20 },
		.core = { .clock = &mock.clock },
		.port = { .read = read_memory,
			  .write = write_memory,
			  .interrupt = note_interrupt,
			  .violation = note_violation,
			  .mark = note_mark },
	};
}

void mock_set(enum dry_capability_id id, uint64_t value)
{
	ck_assert(dry_capability_set(&mock.identity, id, value));
}

void mock_expect(enum dry_violation_kind kind, const char *rule)
{
	ck_assert_msg(mock.violations == 1, "%u violations, not one", mock.violations);
	ck_assert_int_eq(mock.violation.kind, kind);
	ck_assert_pstr_eq(mock.violation.rule, rule);
	mock.violations = 0;
}

void mock_expect_fault(enum dry_access result, const char *rule)
{
	ck_assert_int_eq(result, DRY_ACCESS_FAULT);
	mock_expect(DRY_VIOLATION_FAULT, rule);
}
