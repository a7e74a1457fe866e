// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/bts/rig.h"

static const struct {
	enum dry_flow_kind kind;
	bool recorded;
} flows[] = {
	{ DRY_FLOW_TAKEN, true },	  { DRY_FLOW_JUMP, true },
	{ DRY_FLOW_CALL, true },	  { DRY_FLOW_INDIRECT_JUMP, true },
	{ DRY_FLOW_INDIRECT_CALL, true }, { DRY_FLOW_RETURN, true },
	{ DRY_FLOW_FAR, true },		  { DRY_FLOW_IRET, true },
	{ DRY_FLOW_INTERRUPT, true },	  { DRY_FLOW_PAGE_FAULT, true },
	{ DRY_FLOW_ABORT, true },	  { DRY_FLOW_NOT_TAKEN, false },
	{ DRY_FLOW_MOV_CR3, false },	  { DRY_FLOW_HLT, false },
	{ DRY_FLOW_WAKE, false },
};

TEST_EACH(taken_branches_interrupts_and_faults_leave_a_record, flows)
{
	const bool recorded = flows[_i].recorded;

	rig_start(0);
	rig_write(DRY_DEBUGCTL, RECORDING);
	mock.core.ip = 0x1234;
	rig_flow(flows[_i].kind, 0x5678);
	ck_assert_uint_eq(rig_index(), SLOT(recorded));
	ck_assert_uint_eq(rig_load(SLOT(0)), recorded ? 0x1234 : 0);
	ck_assert_uint_eq(rig_load(SLOT(0) + 8), recorded ? 0x5678 : 0);
}

static const struct {
	uint64_t debugctl;
	unsigned int into_kernel;
	unsigned int into_user;
} filters[] = {
	{ DRY_DEBUGCTL_TR, 0, 0 },
	{ DRY_DEBUGCTL_BTS, 0, 0 },
	{ RECORDING, 1, 1 },
	{ RECORDING | DRY_DEBUGCTL_BTS_OFF_OS, 0, 1 },
	{ RECORDING | DRY_DEBUGCTL_BTS_OFF_USR, 1, 0 },
	{ RECORDING | DRY_DEBUGCTL_BTS_OFF_OS | DRY_DEBUGCTL_BTS_OFF_USR, 0, 0 },
};

TEST_EACH(filters_test_the_privilege_after_the_branch, filters)
{
	rig_start(0);
	rig_write(DRY_DEBUGCTL, filters[_i].debugctl);
	mock.core.cpl = 0;
	rig_flow(DRY_FLOW_FAR, 0xffffffff81000000);
	ck_assert_uint_eq(rig_index(), SLOT(filters[_i].into_kernel));
	mock.core.cpl = 3;
	rig_flow(DRY_FLOW_FAR, 0x400000);
	ck_assert_uint_eq(rig_index(), SLOT(filters[_i].into_kernel + filters[_i].into_user));
}

TEST_RANGE(pt_pauses_recording_on_some_parts, 0, 2)
{
	rig_start(0);
	rig_alter(DRY_CAP_BTS_PAUSED_BY_PT, _i);
	rig_write(DRY_DS_AREA, MOCK_MEMORY);
	rig_write(DRY_DEBUGCTL, RECORDING);
	rig_jumps(1);
	dry_bts_flow(&bts, &(struct dry_flow){ .kind = DRY_FLOW_JUMP }, true);
	ck_assert_uint_eq(rig_index(), SLOT(_i ? 1 : 2));
	ck_assert_uint_eq(dry_bts_peek(&bts, DRY_DEBUGCTL), RECORDING);
}

TEST(nothing_is_recorded_in_smm)
{
	rig_start(0);
	rig_write(DRY_DEBUGCTL, RECORDING);
	rig_flow(DRY_FLOW_SMI, 0x38000);
	rig_jumps(3);
	rig_flow(DRY_FLOW_RSM, 0);
	rig_jumps(1);
	ck_assert_uint_eq(rig_index(), SLOT(1));
}
