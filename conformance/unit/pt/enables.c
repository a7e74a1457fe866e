// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/scenario.h"

static const struct scenario scenarios[] = {
	{
		.about = "PT-EN-03, PT-EN-01: ring 0 is out of context without OS",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN,
		.status = DRY_STATUS_TRIGGER_EN | DRY_STATUS_FILTER_EN,
		.moves = { { .kind = DRY_FLOW_TAKEN, .to = 0x2000 },
			   { .kind = DRY_FLOW_MOV_CR3, .cr3 = 0xb000 } },
		.packets = "CBR(20)",
	},
	{
		.about = "PT-EN-04, PT-FLOW-05, PT-FLOW-07: the CR3 filter ignores the low bits",
		.ctl = ALL_BRANCHES | DRY_CTL_CR3_FILTER,
		.moves = { { .kind = DRY_FLOW_MOV_CR3, .cr3 = 0xb000 },
			   { .kind = DRY_FLOW_TAKEN, .to = 0x2000 },
			   { .kind = DRY_FLOW_MOV_CR3, .cr3 = 0xa0e1 } },
		.packets = BEGIN "PGD PIP(a000) PGE(2002) FUP(2002) PGD",
	},
	{
		.about = "PT-EN-05: FilterEn holds still out of context",
		.ctl = DRY_CTL_OS | DRY_CTL_BRANCH_EN | FILTER_RANGE(0),
		.status = DRY_STATUS_FILTER_EN,
		.moves = { { .kind = DRY_FLOW_FAR, .to = 0x5000, .ring = USER },
			   { .kind = DRY_FLOW_JUMP, .to = 0x6000 } },
		.packets = BEGIN "PGD",
	},
	{
		.about = "PT-EN-06: both ends are inside",
		.ctl = ALL_BRANCHES | FILTER_RANGE(0),
		.moves = { { .kind = DRY_FLOW_JUMP, .to = 0x1fff },
			   { .kind = DRY_FLOW_JUMP, .to = 0x2000 },
			   { .kind = DRY_FLOW_JUMP, .to = 0x1000 },
			   { .kind = DRY_FLOW_CALL, .to = 0xfff },
			   { .kind = DRY_FLOW_RETURN, .to = 0x1fff } },
		.packets = BEGIN "PGD(2000) PGE(1000) PGD(fff) PGE(1fff) FUP(1fff) PGD",
	},
	{
		.about = "PT-EN-06, PT-EN-01: filter ranges form a union",
		.ctl = ALL_BRANCHES | FILTER_RANGE(0) | FILTER_RANGE(1),
		.moves = { { .kind = DRY_FLOW_TAKEN, .to = 0x3000 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x2000 },
			   { .kind = DRY_FLOW_TAKEN, .to = 0x3000 } },
		.packets = BEGIN "TNT(T) PGD(2000) PGE(3000) FUP(3000) PGD",
	},
	{
		.about = "PT-EN-07: running over the edge changes nothing",
		.ctl = ALL_BRANCHES | FILTER_RANGE(0),
		.status = DRY_STATUS_TRIGGER_EN | DRY_STATUS_CONTEXT_EN,
		.moves = { { .kind = DRY_FLOW_JUMP, .to = 0x1ffe },
			   { .kind = DRY_FLOW_NOT_TAKEN },
			   { .kind = DRY_FLOW_NOT_TAKEN },
			   { .kind = DRY_FLOW_TAKEN, .to = 0x2100 },
			   { .kind = DRY_FLOW_MOV_CR3, .cr3 = 0xb000 } },
		.packets = BEGIN "TNT(NN) PGD(2100) PIP(b000)",
	},
	{
		.about = "PT-DIS-07: a return out of the filter carries its target",
		.ctl = ALL_BRANCHES | FILTER_RANGE(0),
		.moves = { { .kind = DRY_FLOW_JUMP, .to = 0x2000 },
			   { .kind = DRY_FLOW_CALL, .to = 0x1100 },
			   { .kind = DRY_FLOW_RETURN, .to = 0x2002 } },
		.packets = BEGIN "PGD(2000) PGE(1100) PGD(2002)",
	},
	{
		.about = "PT-FLOW-06: an event that leaves the filter",
		.ctl = ALL_BRANCHES | FILTER_RANGE(0),
		.moves = { { .kind = DRY_FLOW_INTERRUPT, .to = 0x8000 },
			   { .kind = DRY_FLOW_IRET, .to = 0x1000 } },
		.packets = BEGIN "FUP(1000) PGD(8000) PGE(1000) FUP(1000) PGD",
	},
	{
		.about = "PT-EN-08, PT-EN-01: no flow without BranchEn",
		.ctl = DRY_CTL_OS | DRY_CTL_USER,
		.with_psb = true,
		.moves = { { .kind = DRY_FLOW_TAKEN, .to = 0x2000 },
			   { .kind = DRY_FLOW_INTERRUPT, .to = 0x8000 },
			   { .kind = DRY_FLOW_XBEGIN },
			   { .kind = DRY_FLOW_MOV_CR3, .cr3 = 0xb000 } },
		.packets = "PSB PIP(a000) CBR(20) PSBEND PIP(b000)",
	},
	{
		.about = "PT-EN-10, PT-PKT-01: TraceStop ends the trace",
		.ctl = ALL_BRANCHES | STOP_RANGE(1),
		.status = DRY_STATUS_STOPPED,
		.moves = { { .kind = DRY_FLOW_NOT_TAKEN },
			   { .kind = DRY_FLOW_TAKEN, .to = 0x3000 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x1000 } },
		.packets = BEGIN "TNT(N) PGD(3000) STOP",
	},
	{
		.about = "PT-EN-10: TraceStop without PacketEn",
		.ctl = ALL_BRANCHES | FILTER_RANGE(0) | STOP_RANGE(1),
		.moves = { { .kind = DRY_FLOW_JUMP, .to = 0x2000 },
			   { .kind = DRY_FLOW_INTERRUPT, .to = 0x3000 } },
		.packets = BEGIN "PGD(2000) STOP",
	},
	{
		.about = "PT-EN-10: no TraceStop out of context",
		.ctl = DRY_CTL_OS | DRY_CTL_BRANCH_EN | STOP_RANGE(1),
		.moves = { { .kind = DRY_FLOW_FAR, .to = 0x3000, .ring = USER },
			   { .kind = DRY_FLOW_JUMP, .to = 0x3100 },
			   { .kind = DRY_FLOW_FAR, .to = 0x1000, .ring = KERNEL } },
		.packets = BEGIN "PGD PGE(1000) FUP(1000) PGD",
	},
	{
		.about = "PT-EN-10: MOV CR3 inside a stop range",
		.ctl = ALL_BRANCHES | DRY_CTL_CR3_FILTER | STOP_RANGE(1),
		.moves = { { .kind = DRY_FLOW_MOV_CR3, .cr3 = 0xb000 },
			   { .kind = DRY_FLOW_JUMP, .to = 0x3000 },
			   { .kind = DRY_FLOW_MOV_CR3, .cr3 = RIG_CR3 } },
		.packets = BEGIN "PGD PIP(a000) STOP",
	},
	{
		.about = "PT-EN-12: SMM is not traced",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_SMI, .to = 0x8000, .cr3 = 0xb000 },
			   { .kind = DRY_FLOW_TAKEN, .to = 0x8100 },
			   { .kind = DRY_FLOW_RSM, .to = 0x1000, .cr3 = RIG_CR3 } },
		.packets = BEGIN "FUP(1000) PGD CBR(20) EXEC(64) PGE(1000) FUP(1000) PGD",
	},
};

TEST_TABLE(sends_exactly_these_packets, scenarios, scenario_check);

/* PT-EN-01, PT-EN-02. */
TEST_RANGE(a_stale_stop_or_error_silences_the_block, 0, 2)
{
	const uint64_t stale = _i ? DRY_STATUS_ERROR : DRY_STATUS_STOPPED;

	rig_start(1);
	rig_write(DRY_RTIT_STATUS, stale);
	rig_enable(ALL_BRANCHES | DRY_CTL_MTC_EN);
	rig_jumps(100);
	rig_wait(1000);
	ck_assert_uint_eq(rig_read(DRY_RTIT_STATUS), stale);
	rig_disable();
	ck_assert_uint_eq(rig.size, 0);
}

/* PT-EN-11. */
TEST(tracing_resumes_after_a_trace_stop)
{
	rig_start(1);
	rig_write(DRY_RTIT_ADDR_A(0), 0x3000);
	rig_write(DRY_RTIT_ADDR_B(0), 0x3000);
	rig_resume(ALL_BRANCHES | STOP_RANGE(0));
	rig_flow(DRY_FLOW_JUMP, 0x3000);
	ck_assert_uint_eq(rig_read(DRY_RTIT_STATUS) & 0xff,
			  DRY_STATUS_CONTEXT_EN | DRY_STATUS_STOPPED);
	mock.core.ip = 0x4000;
	rig_disable();
	rig_resume(ALL_BRANCHES | STOP_RANGE(0));
	rig_disable();
	ck_assert_str_eq(listing_from(0),
			 BEGIN "PGD(3000) STOP CBR(20) EXEC(64) PGE(4002) FUP(4002) PGD");
}

/* PT-EN-10. */
TEST(an_enable_inside_a_stop_range_stops)
{
	rig_start(1);
	rig_write(DRY_RTIT_ADDR_A(0), RIG_IP - 2);
	rig_write(DRY_RTIT_ADDR_B(0), RIG_IP - 2);
	rig_resume(ALL_BRANCHES | STOP_RANGE(0));
	rig_disable();
	ck_assert_str_eq(listing_from(0), "CBR(20) STOP");
	ck_assert(rig_read(DRY_RTIT_STATUS) & DRY_STATUS_STOPPED);
}

/* PT-EN-12. */
TEST(smm_sees_trace_en_clear_and_the_trace_flushed)
{
	rig_start(1);
	rig_resume(ALL_BRANCHES);
	rig_flow(DRY_FLOW_SMI, 0x8000);
	ck_assert_uint_eq(rig_read(DRY_RTIT_CTL), ALL_BRANCHES);
	ck_assert_str_eq(listing_from(0), BEGIN "FUP(1000) PGD");
	rig_flow(DRY_FLOW_RSM, RIG_IP);
	ck_assert_uint_eq(rig_read(DRY_RTIT_CTL), ALL_BRANCHES | DRY_CTL_TRACE_EN);

	rig_disable();
	rig_flow(DRY_FLOW_SMI, 0x8000);
	rig_flow(DRY_FLOW_RSM, RIG_IP);
	ck_assert_uint_eq(rig_read(DRY_RTIT_CTL), ALL_BRANCHES);
}
