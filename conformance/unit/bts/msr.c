// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/bts/rig.h"

static const struct {
	enum dry_capability_id capability;
	uint32_t setting;
	uint32_t msr;
	uint64_t value;
	const char *rule; /* NULL if the write is accepted */
} writes[] = {
	{ DRY_CAP_BTS, 1, DRY_DEBUGCTL, 0xffc2, NULL },
	{ DRY_CAP_BTS, 1, DRY_DEBUGCTL, RECORDING | DRY_BIT(5), "BTS-REG-03" },
	{ DRY_CAP_BTS, 1, DRY_DEBUGCTL, DRY_BIT(16), "BTS-REG-03" },
	{ DRY_CAP_BTS, 1, DRY_DS_AREA, 0xffff800000000000, NULL },
	{ DRY_CAP_BTS, 1, DRY_DS_AREA, DRY_BIT(47), "BTS-REG-03" },
	{ DRY_CAP_LINEAR_BITS, 57, DRY_DS_AREA, DRY_BIT(47), NULL },
	{ DRY_CAP_BTS, 0, DRY_DS_AREA, 8, "BTS-ID-01" },
	{ DRY_CAP_BTS, 0, DRY_DEBUGCTL, DRY_DEBUGCTL_BTS, "BTS-ID-01" },
	{ DRY_CAP_BTS_CPL, 0, DRY_DEBUGCTL, DRY_DEBUGCTL_BTS_OFF_OS, "BTS-ID-01" },
	{ DRY_CAP_BTS_CPL, 0, DRY_DEBUGCTL, DRY_DEBUGCTL_BTS_OFF_USR, "BTS-ID-01" },
	{ DRY_CAP_BTS_UNAVAILABLE, 1, DRY_DEBUGCTL, DRY_DEBUGCTL_BTS, "BTS-ID-02" },
	{ DRY_CAP_BTS_UNAVAILABLE, 1, DRY_DEBUGCTL, DRY_DEBUGCTL_BTINT, "BTS-ID-02" },
	{ DRY_CAP_BTS_UNAVAILABLE, 1, DRY_DEBUGCTL, DRY_DEBUGCTL_TR, NULL },
	{ DRY_CAP_VENDOR, DRY_VENDOR_AMD, DRY_DEBUGCTL, DRY_DEBUGCTL_BTF, NULL },
	{ DRY_CAP_VENDOR, DRY_VENDOR_AMD, DRY_DEBUGCTL, DRY_DEBUGCTL_TR, "BTS-REG-03" },
	{ DRY_CAP_VENDOR, DRY_VENDOR_AMD, DRY_DS_AREA, 8, "BTS-ID-01" },
};

TEST_EACH(a_write_is_held_or_faults_and_changes_nothing, writes)
{
	const uint32_t msr = writes[_i].msr;
	uint64_t value = 0;

	rig_start(0);
	rig_alter(writes[_i].capability, writes[_i].setting);
	if (writes[_i].rule) {
		mock_expect_fault(dry_bts_write(&bts, msr, writes[_i].value), writes[_i].rule);
		ck_assert_uint_eq(dry_bts_peek(&bts, msr), 0);
	} else {
		rig_write(msr, writes[_i].value);
		ck_assert_int_eq(dry_bts_read(&bts, msr, &value), DRY_ACCESS_OK);
		ck_assert_uint_eq(value, writes[_i].value);
	}
}

TEST(other_registers_and_architectures_are_left_alone)
{
	uint64_t value;

	rig_start(0);
	ck_assert_int_eq(dry_bts_write(&bts, DRY_DS_AREA + 1, 0), DRY_ACCESS_NOT_MINE);
	rig_alter(DRY_CAP_VENDOR, 0);
	ck_assert_int_eq(dry_bts_read(&bts, DRY_DEBUGCTL, &value), DRY_ACCESS_NOT_MINE);
}

TEST(a_debug_exception_clears_lbr_and_btf)
{
	rig_start(0);
	rig_write(DRY_DEBUGCTL, DRY_DEBUGCTL_LBR | DRY_DEBUGCTL_BTF | DRY_DEBUGCTL_TR);
	dry_bts_flow(&bts, &(struct dry_flow){ .kind = DRY_FLOW_INTERRUPT, .value = 1 }, false);
	ck_assert_uint_eq(dry_bts_peek(&bts, DRY_DEBUGCTL), DRY_DEBUGCTL_TR);
}

TEST(reset_clears_both_registers_and_the_interrupt)
{
	rig_start(0);
	rig_set_area(SLOT(0), SLOT(0), SLOT(8), SLOT(1));
	rig_write(DRY_DEBUGCTL, RECORDING);
	rig_jumps(1);
	dry_bts_reset(&bts);
	ck_assert_uint_eq(dry_bts_peek(&bts, DRY_DEBUGCTL), 0);
	ck_assert_uint_eq(dry_bts_peek(&bts, DRY_DS_AREA), 0);
	ck_assert_uint_eq(dry_bts_next_event(&bts), DRY_NEVER);
}
