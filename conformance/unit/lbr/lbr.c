// SPDX-License-Identifier: GPL-2.0-only
/* Intel's model-specific records. */
#include "conformance/unit/counters/rig.h"

#define KERNEL 0xffffffff81000000
#define FROM(n) (0x680 + (n))
#define TO(n) (0x6c0 + (n))

static void start(const char *part)
{
	rig_start(part);
	rig_write(DRY_DEBUGCTL, DRY_DEBUGCTL_LBR);
}

static const struct {
	const char *part;
	uint32_t from_msr, to_msr;
	uint64_t from, to, info;
} formats[] = {
	{ "penryn", 0x40, 0x60, KERNEL, KERNEL + 64, 0 },
	{ "nehalem", FROM(0), TO(0), KERNEL & ~DRY_BIT(63), KERNEL + 64, 0 },
	{ "haswell", FROM(0), TO(0), KERNEL & ~DRY_MASK(63, 61), KERNEL + 64, 0 },
	{ "goldmont", FROM(0), TO(0), KERNEL & ~DRY_BIT(63), 0x0007ffff81000040, 0 },
	{ "skylake", FROM(0), TO(0), KERNEL, KERNEL + 64, 7 },
	{ "gemini-lake", FROM(0), TO(0), KERNEL, KERNEL + 64, 7 },
};

/* LBR-REG-01, LBR-FMT-01, LBR-FMT-02: a predicted branch in the kernel, and a mispredicted one. */
TEST_EACH(each_format_has_its_place_for_flags_and_cycles, formats)
{
	const bool has_info = formats[_i].info;

	start(formats[_i].part);
	RETIRE(.kind = DRY_FLOW_FAR, .target = KERNEL);
	RETIRE(.kind = DRY_FLOW_JUMP, .target = KERNEL + 64, .cycles = 7);
	RETIRE(.kind = DRY_FLOW_NOT_TAKEN);
	ck_assert_uint_eq(rig_read(DRY_LASTBRANCH_TOS), 2);
	ck_assert_uint_eq(rig_read(formats[_i].from_msr + 2), formats[_i].from);
	ck_assert_uint_eq(rig_read(formats[_i].to_msr + 2), formats[_i].to);
	if (has_info)
		ck_assert_uint_eq(rig_read(DRY_LASTBRANCH_INFO(2)), formats[_i].info);
	mock.core.ip = RIG_IP;
	RETIRE(.kind = DRY_FLOW_TAKEN, .target = 0x5000, .mispredicted = true);
	ck_assert_uint_eq(rig_read(has_info ? DRY_LASTBRANCH_INFO(3) : formats[_i].from_msr + 3) >>
				  63,
			  _i > 0);
}

/* LBR-FMT-01. */
TEST(cycles_saturate_and_a_transaction_has_its_flags)
{
	start("skylake");
	mock.core.in_transaction = true;
	RETIRE(.kind = DRY_FLOW_JUMP, .target = 0x5000);
	mock.clock.cycle += 0x10000;
	mock.core.in_transaction = false;
	rig_flow(DRY_FLOW_ABORT, 0, 0x6000);
	ck_assert_uint_eq(rig_read(DRY_LASTBRANCH_INFO(1)), DRY_LBR_IN_TX);
	ck_assert_uint_eq(rig_read(DRY_LASTBRANCH_INFO(2)), DRY_LBR_IN_TX | DRY_LBR_ABORT | 0xffff);
}

/* LBR-ID-01, LBR-REG-01. */
TEST(the_top_wraps_at_the_depth)
{
	start("haswell");
	rig_write(DRY_LASTBRANCH_TOS, 15);
	rig_flow(DRY_FLOW_INTERRUPT, 32, KERNEL);
	ck_assert_uint_eq(rig_read(DRY_LASTBRANCH_TOS), 0);
	ck_assert_uint_eq(rig_read(FROM(0)), RIG_IP);
	ck_assert_uint_eq(rig_read(TO(0)), KERNEL);
	mock_expect_fault(rig_try_write(FROM(16), 0), "LBR-ID-01");
}

/* A bit for each of the seven kinds that leaves no record, in the order of the select's bits. */
static unsigned int dropped_kinds(void)
{
	static const enum dry_flow_kind kinds[] = {
		DRY_FLOW_TAKEN,		DRY_FLOW_CALL, DRY_FLOW_INDIRECT_CALL, DRY_FLOW_RETURN,
		DRY_FLOW_INDIRECT_JUMP, DRY_FLOW_JUMP, DRY_FLOW_FAR,
	};
	unsigned int dropped = 0;

	for (unsigned int i = 0; i < DRY_COUNT(kinds); i++) {
		rig.entries = 0;
		RETIRE(.kind = kinds[i], .target = 0x5000, .target_cpl = 3);
		dropped |= !rig.entries << i;
	}
	return dropped;
}

/* LBR-SEL-01, LBR-SEL-02. */
TEST_RANGE(each_bit_of_the_select_drops_its_kind, 0, 7)
{
	static const unsigned int on_nehalem[] = { 0x01, 0x02, 0x04, 0x08, 0x1c, 0x22, 0x40 };

	start("skylake");
	rig_write(DRY_LBR_SELECT, DRY_LBR_DROP_CONDITIONAL << _i);
	ck_assert_uint_eq(dropped_kinds(), 1U << _i);
	start("nehalem");
	rig_write(DRY_LBR_SELECT, DRY_LBR_DROP_CONDITIONAL << _i);
	ck_assert_uint_eq(dropped_kinds(), on_nehalem[_i]);
}

/* LBR-SEL-01. */
TEST(a_return_to_user_mode_shows_its_kernel_source)
{
	start("skylake");
	rig_write(DRY_LBR_SELECT, DRY_LBR_DROP_OS);
	RETIRE(.kind = DRY_FLOW_FAR, .target = KERNEL);
	RETIRE(.kind = DRY_FLOW_FAR, .target = RIG_IP, .target_cpl = 3);
	ck_assert_uint_eq(rig.entries, 1);
	ck_assert_uint_eq(rig_read(FROM(1)), KERNEL);
}

/* LBR-STK-01, LBR-STK-02. */
TEST(a_return_takes_its_call_off_the_stack)
{
	start("skylake");
	rig_write(DRY_LBR_SELECT, 0x3c4);
	RETIRE(.kind = DRY_FLOW_CALL, .target = 0x5000);
	RETIRE(.kind = DRY_FLOW_CALL, .target = 0x5004);
	RETIRE(.kind = DRY_FLOW_INDIRECT_CALL, .target = 0x6000);
	ck_assert_uint_eq(rig_read(TO(2)), 0x6000);
	RETIRE(.kind = DRY_FLOW_RETURN, .target = 0x5008);
	ck_assert_uint_eq(rig_read(DRY_LASTBRANCH_TOS), 1);
	ck_assert_uint_eq(rig_read(TO(1)), 0x5000);
	ck_assert_uint_eq(rig_read(TO(2)), 0);
}

static const struct {
	const char *part;
	uint64_t hints;
	bool clears;
} sleeps[] = {
	{ "skylake", 0x01, false }, { "skylake", 0x10, true },	{ "skylake", 0xf0, false },
	{ "goldmont", 0x60, true }, { "haswell", 0x60, false },
};

/* LBR-PWR-01. */
TEST_EACH(a_deep_sleep_clears_the_entries_and_not_the_enable, sleeps)
{
	start(sleeps[_i].part);
	RETIRE(.kind = DRY_FLOW_JUMP, .target = 0x5000);
	rig_flow(DRY_FLOW_MWAIT, sleeps[_i].hints, KERNEL);
	ck_assert_uint_eq(rig_read(FROM(1)), sleeps[_i].clears ? 0 : RIG_IP);
	ck_assert_uint_eq(rig_read(DRY_LASTBRANCH_TOS), !sleeps[_i].clears);
	ck_assert(dry_lbr_is_counting(&rig.lbr));
}
