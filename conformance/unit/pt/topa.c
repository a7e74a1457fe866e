// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "conformance/unit/pt/rig.h"

#define SEEDS 16
#define TABLE (MOCK_MEMORY + 0x1e000)
#define OTHER_TABLE (MOCK_MEMORY + 0x1f000)
#define PAGE(n) (MOCK_MEMORY + 0x1000 * (n))
#define SIZE_8K FIELD(DRY_TOPA_SIZE, 1)
#define LOOP (TABLE | DRY_TOPA_END)
#define POINTERS(index, offset) \
	(FIELD(DRY_PTRS_OUTPUT_OFFSET, offset) | FIELD(DRY_PTRS_MASK_OR_INDEX, index) | 0x7f)
#define CTL (ALL_BRANCHES | DRY_CTL_TOPA)

static void store(uint64_t table, size_t index, uint64_t entry)
{
	for (size_t i = 0; i < 8; i++)
		mock.memory[table - MOCK_MEMORY + 8 * index + i] = entry >> 8 * i;
}

static void set_table(uint64_t first, uint64_t second, uint64_t third)
{
	store(TABLE, 0, first);
	store(TABLE, 1, second);
	store(TABLE, 2, third);
	rig_write(DRY_RTIT_OUTPUT_BASE, TABLE);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, 0);
}

/* PT-TOPA-02, PT-TOPA-03. */
TEST_RANGE(regions_and_tables_form_one_stream, 0, SEEDS)
{
	rig_start(_i);
	set_table(PAGE(5), PAGE(2) | SIZE_8K, OTHER_TABLE | DRY_TOPA_END | SIZE_8K);
	store(OTHER_TABLE, 0, PAGE(0));
	store(OTHER_TABLE, 1, PAGE(7));
	rig_enable(CTL);
	rig_fill(0x4100);
	rig_disable();
	rig_wait(1000);
	ck_assert_mem_eq(mock.memory + 0x5000, rig.stream, 0x1000);
	ck_assert_mem_eq(mock.memory + 0x2000, rig.stream + 0x1000, 0x2000);
	ck_assert_mem_eq(mock.memory, rig.stream + 0x3000, 0x1000);
	ck_assert_mem_eq(mock.memory + 0x7000, rig.stream + 0x4000, rig.size - 0x4000);
	ck_assert_uint_eq(rig_read(DRY_RTIT_OUTPUT_BASE), OTHER_TABLE);
	ck_assert_uint_eq(rig_read(DRY_RTIT_OUTPUT_MASK_PTRS), POINTERS(1, rig.size - 0x4000));
	ck_assert_uint_eq(mock.interrupts + mock.violations, 0);
}

/* Every entry names the page at address 0, and none is an END. */
static bool read_endless_table(void *context, uint64_t address, void *data, size_t size)
{
	(void)context;
	(void)address;
	memset(data, 0, size);
	return true;
}

/* PT-TOPA-03. */
TEST(the_largest_index_wraps_to_zero)
{
	const uint64_t last = 0x1ffffff;

	rig_start(1);
	mock.port.read = read_endless_table;
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, POINTERS(last, 0xff0));
	rig_enable(CTL);
	rig_disable();
	ck_assert_uint_eq(rig_read(DRY_RTIT_OUTPUT_MASK_PTRS), POINTERS(0, rig.size - 0x10));
	ck_assert_uint_eq(rig_read(DRY_RTIT_OUTPUT_BASE), MOCK_MEMORY);
}

/* PT-TOPA-04. */
TEST(the_current_entry_is_cached)
{
	rig_start(1);
	set_table(PAGE(0), PAGE(1), LOOP);
	rig_enable(CTL);
	store(TABLE, 0, PAGE(0) | DRY_TOPA_STOP);
	rig_fill(0x1100);
	ck_assert(!(rig_read(DRY_RTIT_STATUS) & DRY_STATUS_STOPPED));
}

/* PT-TOPA-05, PT-TOPA-06, PT-TOPA-09. */
TEST_RANGE(stop_ends_output_at_the_last_byte, 0, SEEDS)
{
	rig_start(_i);
	set_table(PAGE(0), PAGE(1) | DRY_TOPA_STOP | DRY_TOPA_INT, PAGE(2));
	rig_enable(CTL);
	rig_jumps(4000);
	ck_assert_uint_eq(rig_read(DRY_RTIT_STATUS) & (DRY_STATUS_STOPPED | DRY_STATUS_TRIGGER_EN),
			  DRY_STATUS_STOPPED);
	rig_disable();
	rig_wait(1000);
	ck_assert_uint_eq(rig.size, 0x2000);
	ck_assert_uint_eq(mock.interrupts, 1);
	ck_assert_uint_eq(rig_count_marks(DRY_MARK_CUT), 1);
	ck_assert_uint_eq(rig_mark(DRY_MARK_CUT)->position, 0x2000);
	ck_assert_uint_eq(rig_read(DRY_RTIT_OUTPUT_MASK_PTRS), POINTERS(1, 0x1000));

	rig_enable(CTL);
	rig_disable();
	ck_assert_uint_eq(mock.violations, 0);
	rig_write(DRY_RTIT_STATUS, 0);
	rig_enable(CTL);
	mock_expect(DRY_VIOLATION_OPERATIONAL, "PT-ERR-06");
	rig_disable();

	rig_write(DRY_RTIT_STATUS, 0);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, 0);
	rig_enable(CTL);
	ck_assert_uint_eq(rig.marks[rig.mark_count - 1].position, 0x2000);
	ck_assert_int_eq(rig.marks[rig.mark_count - 1].kind, DRY_MARK_SYNC);
}

/* PT-TOPA-07, PT-TOPA-08. */
TEST(the_seed_varies_the_skid)
{
	uint64_t least = DRY_NEVER, most = 0;

	for (uint64_t seed = 0; seed < 64; seed++) {
		rig_start(seed);
		set_table(PAGE(0) | DRY_TOPA_INT, PAGE(1), LOOP);
		rig_enable(CTL);
		rig_fill(0x1000 - 200);
		ck_assert_uint_eq(dry_pt_next_event(&rig.pt), DRY_NEVER);
		rig_fill(0x1100);
		rig_wait(1000);
		ck_assert_uint_eq(mock.interrupts, 1);
		least = mock.interrupt_cycle < least ? mock.interrupt_cycle : least;
		most = mock.interrupt_cycle > most ? mock.interrupt_cycle : most;
	}
	ck_assert_uint_lt(least, 100);
	ck_assert_uint_gt(most, 200);
	ck_assert_uint_le(most, 300);
}

/* PT-TOPA-08. */
TEST_RANGE(pmis_merge_and_outlive_the_disable, 0, 2)
{
	const uint64_t skid = 5000 * _i;

	rig_start(1);
	dry_pt_set_skid(&rig.pt, skid);
	set_table(PAGE(0) | DRY_TOPA_INT, PAGE(1) | DRY_TOPA_INT, LOOP);
	rig_wait(70);
	rig_enable(CTL);
	rig_fill(0x2000);
	rig_disable();
	ck_assert_uint_eq(mock.interrupts, 0);
	ck_assert_uint_eq(dry_pt_next_event(&rig.pt), 70 + skid);
	rig_wait(100000);
	ck_assert_uint_eq(mock.interrupts, 1);
	ck_assert_uint_eq(mock.interrupt_cycle, 70 + skid);
}

/* PT-PSB-10. */
TEST_RANGE(an_unacknowledged_pmi_returns_with_injection, 0, 2)
{
	const uint64_t ctl = CTL | (_i ? DRY_CTL_INJECT_PSB_PMI : 0);

	rig_start(1);
	set_table(PAGE(0) | DRY_TOPA_INT, PAGE(1), LOOP);
	rig_enable(ctl);
	rig_fill(0x1000);
	rig_wait(1000);
	rig_disable();
	ck_assert_uint_eq(rig_read(DRY_RTIT_STATUS) & DRY_STATUS_PEND_TOPA_PMI,
			  _i ? DRY_STATUS_PEND_TOPA_PMI : 0);
	rig_write(DRY_RTIT_STATUS, DRY_STATUS_PEND_TOPA_PMI);
	rig_enable(ctl);
	rig_wait(1000);
	ck_assert_uint_eq(mock.interrupts, 1 + _i);
}

/* PT-TOPA-10, PT-TOPA-11. */
TEST_RANGE(a_single_entry_interrupts_early_and_then_wraps, 0, SEEDS)
{
	rig_start(_i);
	rig_alter(DRY_CAP_PT_TOPA_MULTI, 0);
	set_table(PAGE(0) | SIZE_8K | DRY_TOPA_INT, LOOP, 0);
	rig_enable(CTL);
	for (size_t lap = 1; lap <= 2; lap++) {
		while (dry_pt_next_event(&rig.pt) == DRY_NEVER)
			rig_fill(rig.size + 1);
		ck_assert_uint_ge(rig.size, lap * 0x2000 - 512);
		ck_assert_uint_lt(rig.size, lap * 0x2000 - 256);
		rig_wait(1000);
		rig_fill(lap * 0x2000 + 0x100);
		rig_wait(1000);
		ck_assert_uint_eq(mock.interrupts, lap);
	}
}

static const struct bad_table {
	const char *rule;
	uint64_t entries[3];
	uint64_t base; /* 0 for TABLE */
	uint64_t pointers;
	size_t written; /* before the error */
	bool single_entry;
} bad_tables[] = {
	{ "PT-ERR-03", .entries = { PAGE(0) | DRY_BIT(1) } },
	{ "PT-ERR-03", .entries = { PAGE(0) | DRY_BIT(3) } },
	{ "PT-ERR-03", .entries = { PAGE(0) | DRY_BIT(5) } },
	{ "PT-ERR-03", .entries = { PAGE(0) | DRY_BIT(10) } },
	{ "PT-ERR-03", .entries = { PAGE(0), PAGE(1) | DRY_BIT(39) }, .written = 0x1000 },
	{ "PT-ERR-03", .entries = { PAGE(0), LOOP | DRY_BIT(63) }, .written = 0x1000 },
	{ "PT-ERR-04", .entries = { PAGE(0) }, .base = TABLE + 0x80 },
	{ "PT-ERR-04", .entries = { PAGE(0), LOOP + 0x800 }, .written = 0x1000 },
	{ "PT-ERR-05", .entries = { PAGE(1) | SIZE_8K } },
	{ "PT-ERR-06", .entries = { PAGE(0) }, .pointers = POINTERS(0, 0x1000) },
	{ "PT-ERR-07", .entries = { LOOP } },
	{ "PT-ERR-07", .entries = { PAGE(0), LOOP | DRY_TOPA_INT }, .written = 0x1000 },
	{ "PT-ERR-07", .entries = { PAGE(0), LOOP | DRY_TOPA_STOP }, .written = 0x1000 },
	{ "PT-ERR-08", .entries = { PAGE(0), PAGE(1), LOOP }, .single_entry = true },
	{ "PT-ERR-08", .entries = { PAGE(0), LOOP + 0x1000 }, .single_entry = true },
	{ "PT-ERR-08", .entries = { PAGE(0), LOOP, PAGE(1) }, .pointers = POINTERS(2, 0),
	  .single_entry = true },
	{ "PT-ERR-09", .base = 0x1000 },
	{ "PT-ERR-09", .entries = { PAGE(0), 0x1000 | DRY_TOPA_END }, .written = 0x1000 },
};

/* PT-ERR-01. */
TEST_EACH(a_bad_table_is_an_operational_error, bad_tables)
{
	const struct bad_table *bad = &bad_tables[_i];

	rig_start(1);
	rig_alter(DRY_CAP_PT_TOPA_MULTI, !bad->single_entry);
	set_table(bad->entries[0], bad->entries[1], bad->entries[2]);
	rig_write(DRY_RTIT_OUTPUT_BASE, bad->base ? bad->base : TABLE);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, bad->pointers);
	rig_enable(CTL);
	rig_jumps(4000);
	rig_wait(1000);
	mock_expect(DRY_VIOLATION_OPERATIONAL, bad->rule);
	ck_assert_uint_eq(rig_read(DRY_RTIT_STATUS) & DRY_MASK(5, 2), DRY_STATUS_ERROR);
	ck_assert_uint_eq(rig_read(DRY_RTIT_CTL), CTL | DRY_CTL_TRACE_EN);
	rig_disable();
	ck_assert_uint_eq(rig.size, bad->written);
	ck_assert_uint_eq(rig_mark(DRY_MARK_CUT)->position, bad->written);
	ck_assert_uint_eq(mock.interrupts, 0);
}
