// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/ibs/rig.h"

/* A bit for each MSR, from IBS_FETCH_CTL up. */
static const struct {
	uint32_t features;
	uint32_t msrs;
} parts[] = {
	{ K10_REV_B, 0x7ff },
	{ K10, 0x7ff },
	{ BULLDOZER, 0xfff },
	{ CARRIZO, 0x3fff },
	{ ZEN2, 0x1fff },
	{ ZEN5, 0x1fff },
	{ CARRIZO & ~1, 0x7ff },
	{ 0x3, 0x407 },
	{ 0x5, 0x7f8 },
	{ ZEN5 | DISABLE_BIT, 0xdfff },
	{ ZEN5 | FETCH_LATENCY, 0x9fff },
	{ ZEN5 | BIT63_FILTER, 0xdfff },
	{ ZEN5 | STREAMING, 0x5fff },
	{ 0x3 | ALL_OF_CTL2, 0x8407 },
	{ 0x5 | ALL_OF_CTL2, 0x47f8 },
	{ ALL_OF_CTL2, 0x7ff },
};

static void expect_faults(uint32_t msr)
{
	uint64_t value;

	mock_expect_fault(dry_ibs_read(&rig.ibs, msr, &value), "IBS-REG-04");
	value = dry_ibs_peek(&rig.ibs, msr);
	mock_expect_fault(dry_ibs_write(&rig.ibs, msr, UINT64_MAX), "IBS-REG-04");
	ck_assert_uint_eq(dry_ibs_peek(&rig.ibs, msr), value);
}

/* IBS-ID-02, IBS-ID-06, IBS-REG-04. */
TEST_EACH(cpuid_says_which_msrs_exist, parts)
{
	rig_start(parts[_i].features, 0);
	dry_ibs_set_control(&rig.ibs, 0);
	for (uint32_t i = 0; i < DRY_IBS_MSR_COUNT; i++)
		if (parts[_i].msrs & DRY_BIT(i))
			ck_assert_uint_eq(rig_read(DRY_IBS_FETCH_CTL + i), 0);
		else
			expect_faults(DRY_IBS_FETCH_CTL + i);
}

/* IBS-ID-07. */
TEST(the_leaf_alone_is_not_enough)
{
	rig_start(ZEN2, 0);
	mock_set(DRY_CAP_IBS, 0);
	rig_restart();
	for (uint32_t i = 0; i < DRY_IBS_MSR_COUNT; i++)
		expect_faults(DRY_IBS_FETCH_CTL + i);
	ck_assert_int_eq(dry_ibs_write(&rig.ibs, 0xc001102f, 0), DRY_ACCESS_NOT_MINE);
	ck_assert_int_eq(dry_ibs_write(&rig.ibs, 0xc0011040, 0), DRY_ACCESS_NOT_MINE);
}

static const struct {
	uint32_t features;
	uint32_t msr;
	uint64_t bits;
} writable[] = {
	{ K10_REV_B, DRY_IBS_OP_CTL, 0x6ffff },
	{ K10, DRY_IBS_OP_CTL, 0x000fffff000effff },
	{ ZEN2, DRY_IBS_OP_CTL, 0x07ffffff07feffff },
	{ ZEN4, DRY_IBS_OP_CTL, 0x07ffffff07ffffff },
	{ ZEN5, DRY_IBS_OP_CTL, 0xffffffff07ffffff },
	{ ZEN2, DRY_IBS_FETCH_CTL, 0x02010000ffffffff },
	{ ZEN4, DRY_IBS_FETCH_CTL, 0x0a010000ffffffff },
	{ ZEN2, DRY_IBS_FETCH_LINADDR, UINT64_MAX },
	{ ZEN2, DRY_IBS_FETCH_PHYSADDR, 0xffffffffffff },
	{ ZEN2, DRY_IBS_FETCH_EXTD_CTL, 0 },
	{ ZEN2, DRY_IBS_OP_RIP, UINT64_MAX },
	{ ZEN2, DRY_IBS_OP_DATA, 0x1fcffffffff },
	{ ZEN2, DRY_IBS_OP_DATA2, 0x37 },
	{ ZEN4, DRY_IBS_OP_DATA2, 0xf7 },
	{ ZEN2, DRY_IBS_OP_DATA3, 0xffffffffffffe1ff },
	{ CARRIZO, DRY_IBS_OP_DATA4, 1 },
	{ ZEN2, DRY_IBS_DC_LINADDR, UINT64_MAX },
	{ ZEN2, DRY_IBS_DC_PHYSADDR, 0xffffffffffff },
	{ ZEN2, DRY_IBS_BR_TARGET, UINT64_MAX },
	{ ZEN5 | STREAMING, DRY_IBS_OP_DATA2, 0x3f7 },
	{ ZEN5 | ALL_OF_CTL2, DRY_IBS_OP_CTL2, 0xf },
	{ ZEN5 | BIT63_FILTER, DRY_IBS_OP_CTL2, 0x6 },
	{ ZEN5 | ALL_OF_CTL2, DRY_IBS_FETCH_CTL2, 0x7f },
	{ ZEN5 | FETCH_LATENCY, DRY_IBS_FETCH_CTL2, 0x1e },
};

/* IBS-REG-03, IBS-REG-04, IBS-FE-01, IBS-OP-01, IBS-OP-02, IBS-OP-10, IBS-OP-15. */
TEST_EACH(writable_bits_read_back_until_reset, writable)
{
	const uint64_t faulting = writable[_i].msr == DRY_IBS_OP_CTL ? DRY_IBS_OP_MUST_BE_ZERO : 0;

	rig_start(writable[_i].features, 0);
	rig_write(writable[_i].msr, ~faulting | writable[_i].bits);
	ck_assert_uint_eq(rig_read(writable[_i].msr), writable[_i].bits);
	ck_assert_uint_eq(dry_ibs_next_event(&rig.ibs), DRY_NEVER);
	dry_ibs_reset(&rig.ibs);
	ck_assert_uint_eq(rig_read(writable[_i].msr), 0);
}

/* IBS-REG-06. */
TEST_RANGE(some_bits_of_op_ctl_must_be_zero, 0, 2)
{
	uint64_t faulting = 0;

	rig_start(_i ? ZEN5 : ZEN4, 0);
	for (unsigned int bit = 0; bit < 64; bit++) {
		const uint64_t value = DRY_BIT(bit) | RIG_PERIOD / 16;

		rig_write(DRY_IBS_OP_CTL, 0);
		if (dry_ibs_write(&rig.ibs, DRY_IBS_OP_CTL, value) == DRY_ACCESS_OK)
			continue;
		mock_expect(DRY_VIOLATION_FAULT, "IBS-REG-06");
		ck_assert_uint_eq(rig_read(DRY_IBS_OP_CTL), 0);
		faulting |= DRY_BIT(bit);
	}
	ck_assert_uint_eq(faulting, _i ? 0xf8000000 : 0xf8000000f8000000);
}

/* IBS-REG-03, IBS-REG-04. */
TEST(only_firmware_sets_the_lvt_offset)
{
	rig_start(ZEN2, 0);
	dry_ibs_set_control(&rig.ibs, 0x101);
	mock_expect_fault(dry_ibs_write(&rig.ibs, DRY_IBS_CTL, 0), "IBS-REG-04");
	dry_ibs_reset(&rig.ibs);
	ck_assert_uint_eq(rig_read(DRY_IBS_CTL), 0x101);
}
