// SPDX-License-Identifier: GPL-2.0-only
/* The debug store, the architectural buffer and PT. */
#include <string.h>

#include "conformance/unit/pebs/store.h"

#define BASIC 32
#define TRACE 0x10000

/* PEBS-INT-01, PEBS-INT-02. */
TEST(the_threshold_interrupts_and_a_full_buffer_waits_for_software)
{
	store_start("sapphire-rapids");
	store_set(STORE_THRESHOLD, STORE_BUFFER + 2 * BASIC);
	store_set(STORE_MAXIMUM, STORE_BUFFER + 4 * BASIC - 1);
	store_sample(0, 0x3c, 1);
	rig_run(1);
	ck_assert(!rig_interrupts());
	rig_run(1);
	ck_assert(rig_interrupts());
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), DRY_GLOBAL_PEBS_BUFFER);
	rig_run(3);
	ck_assert_uint_eq(store_get(STORE_INDEX), STORE_BUFFER + 3 * BASIC);
	ck_assert_uint_eq(mock.dropped_records, 2);
	store_set(STORE_INDEX, STORE_BUFFER);
	rig_run(1);
	ck_assert_uint_eq(store_word(1), RIG_IP + 5 * 4);
}

/* PEBS-DS-01. */
TEST(an_unmapped_area_is_reported_once)
{
	store_start("sapphire-rapids");
	rig_write(DRY_DS_AREA, 0);
	store_sample(0, 0x3c, 1);
	rig_run(3);
	mock_expect(DRY_VIOLATION_UNDEFINED, "PEBS-DS-01");
	ck_assert_uint_eq(rig.records, 0);
}

/* A record of 64 bytes for each cycle. */
static void start_architectural(uint64_t base, uint64_t index)
{
	rig_start("panther-lake");
	rig_write(DRY_PEBS_BASE, base);
	rig_write(DRY_PEBS_INDEX, index);
	rig_write(DRY_PMC_GP_CFG_A(0), COUNTING | 0x3c);
	rig_write(DRY_PMC_GP_CFG_C(0), DRY_ARCH_PEBS_ENABLE | UINT32_MAX);
	rig_write(DRY_PMC_GP_CTR(0), SHORT_OF(1));
}

/* PEBS-ARCH-01. */
TEST(the_architectural_buffer_interrupts_and_fills)
{
	start_architectural(STORE_BUFFER,
			    dry_set_bits(DRY_PEBS_INDEX_INTERRUPT, DRY_PEBS_INDEX_THRESHOLD, 8));
	rig_run(1);
	ck_assert(!rig_interrupts());
	rig_run(1);
	ck_assert(rig_interrupts());
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), DRY_GLOBAL_ARCH_PEBS);
	rig_run(62);
	ck_assert_uint_eq((uint32_t)rig_read(DRY_PEBS_INDEX), 4096);
	rig_run(1);
	ck_assert_uint_eq((uint32_t)rig_read(DRY_PEBS_INDEX), 4096 | DRY_PEBS_INDEX_FULL);
}

/* PEBS-ARCH-01. */
TEST(the_offset_does_not_wrap_in_the_largest_buffer)
{
	const uint64_t last = DRY_BIT(27) - 64;

	start_architectural(DRY_PEBS_BASE_ORDER, last);
	rig_run(1);
	ck_assert_uint_eq(rig_read(DRY_PEBS_INDEX), last | DRY_PEBS_INDEX_FULL);
}

static void start_to_pt(uint64_t groups, uint64_t enable)
{
	rig_write(DRY_RTIT_OUTPUT_BASE, MOCK_MEMORY + TRACE);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, 0xfff);
	rig_write(DRY_RELOAD_PMC(1), SHORT_OF(9));
	rig_write(DRY_PEBS_DATA_CFG, groups);
	rig_write(DRY_PEBS_ENABLE, DRY_PEBS_OUTPUT_PT | enable);
	store_sample(1, DRY_EVTSEL_ADAPTIVE | 0xc0, 1);
}

/* Checks a BBP and its BIPs, the first of which must hold @first. Returns what follows them. */
static const uint8_t *expect_block(const uint8_t *bytes, uint8_t type, unsigned int items,
				   uint64_t first)
{
	ck_assert_mem_eq(bytes, ((uint8_t[]){ 0x02, 0x63, type }), 3);
	bytes += 3;
	ck_assert_mem_eq(bytes + 1, &first, sizeof(first));
	for (unsigned int id = 0; id < items; id++, bytes += 9)
		ck_assert_uint_eq(*bytes, id << 3 | 4);
	return bytes;
}

static const uint8_t *trace_one_record(uint64_t rings)
{
	const uint8_t *bytes;

	rig_write(DRY_DEBUGCTL, DRY_DEBUGCTL_LBR);
	rig_write(DRY_RTIT_CTL, DRY_CTL_TRACE_EN | rings);
	RETIRE(.kind = DRY_FLOW_JUMP, .target = 0x5000);
	RETIRE(.access = DRY_LOAD, .data.address = 0x7000);
	rig_write(DRY_RTIT_CTL, rings);
	bytes = memmem(mock.memory + TRACE, 0x1000, "\x02\x63", 2);
	ck_assert_ptr_nonnull(bytes);
	return bytes;
}

/* PEBS-PT-01: with ContextEn, and without. */
TEST_RANGE(a_record_goes_to_pt_as_blocks, 0, 2)
{
	const uint8_t *bytes;

	rig_start("tremont");
	start_to_pt(dry_set_bits(0xf, DRY_PEBS_LBR_ENTRIES, 23), 0);
	bytes = trace_one_record(_i ? DRY_CTL_USER : DRY_CTL_OS);
	bytes = expect_block(bytes, 0x04, 3, 0x5000);
	bytes = expect_block(bytes, 0x05, 4, 0x7000);
	bytes = expect_block(bytes, 0x01, 18, RIG_FLAGS);
	bytes = expect_block(bytes, 0x10, 32, RIG_XMM(0));
	bytes = expect_block(bytes, 0x08, 32, RIG_IP);
	bytes = expect_block(bytes, 0x09, 32, 0);
	bytes = expect_block(bytes, 0x0a, 8, 0);
	ck_assert_mem_eq(bytes, _i ? "\x02\xb3" : "\x02\x33", 2);
	ck_assert_int_eq((bytes[2] & 0x1f) == 0x1d, _i);
	ck_assert(!rig_interrupts());
}

/* PEBS-PT-01. */
TEST(counts_are_not_sent_as_branches)
{
	const uint8_t *bytes;

	rig_start("tremont");
	rig_alter(DRY_CAP_PEBS_FORMAT, 6);
	start_to_pt(DRY_PEBS_LBRS | DRY_PEBS_COUNTS, 0);
	bytes = expect_block(trace_one_record(DRY_CTL_OS), 0x04, 3, 0x5000);
	ck_assert_mem_eq(expect_block(bytes, 0x08, 3, RIG_IP), "\x02\x33", 2);
}

/* PEBS-PT-01. */
TEST(without_a_trace_the_counter_is_still_reloaded)
{
	rig_start("tremont");
	start_to_pt(0, DRY_PEBS_PMI_AFTER_EACH);
	rig_run(2);
	ck_assert_uint_eq(rig_read(DRY_PMC(1)), SHORT_OF(9));
	ck_assert(rig_interrupts());
	ck_assert_uint_eq(rig_read(DRY_PERF_GLOBAL_STATUS), 0);
	ck_assert_uint_eq(store_get(TRACE), 0);
}
