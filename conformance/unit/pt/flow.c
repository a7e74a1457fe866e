// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/scenario.h"

static const struct scenario scenarios[] = {
	{
		.about = "PT-FLOW-01, PT-FLOW-02: enable and disable",
		.ctl = ALL_BRANCHES,
		.packets = BEGIN "FUP(1000) PGD",
	},
	{
		.about = "PT-FLOW-02: a disable without PacketEn sends nothing",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN,
		.packets = "CBR(20)",
	},
	{
		.about = "PT-FLOW-03: direct branches send nothing",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_JUMP, .to = 0x2000 },
			   { .kind = DRY_FLOW_CALL, .to = 0x3000 } },
		.packets = BEGIN "FUP(3000) PGD",
	},
	{
		.about = "PT-FLOW-10, PT-PKT-02: a TNT goes out when full, and before a TIP",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_TAKEN, .to = 0x2000 },
			   { .kind = DRY_FLOW_NOT_TAKEN },
			   { .kind = DRY_FLOW_NOT_TAKEN },
			   { .kind = DRY_FLOW_TAKEN, .to = 0x2100 },
			   { .kind = DRY_FLOW_TAKEN, .to = 0x2200 },
			   { .kind = DRY_FLOW_NOT_TAKEN },
			   { .kind = DRY_FLOW_TAKEN, .to = 0x2300 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x5000 } },
		.packets = BEGIN "TNT(TNNTTN) TNT(T) TIP(5000) FUP(5000) PGD",
	},
	{
		.about = "PT-FLOW-03, PT-FLOW-08, PT-PKT-05: a far branch has no FUP",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_FAR, .to = 0x2000, .ring = USER },
			   { .kind = DRY_FLOW_FAR,
			     .to = 0x3000,
			     .cr3 = 0xb000,
			     .to_32_bit = true } },
		.packets = BEGIN "TIP(2000) PIP(b000) EXEC(32) TIP(3000) FUP(3000) PGD",
	},
	{
		.about = "PT-FLOW-04: an event is a FUP and a TIP",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_NOT_TAKEN },
			   { .kind = DRY_FLOW_INTERRUPT, .to = 0x8000 },
			   { .kind = DRY_FLOW_PAGE_FAULT, .to = 0x9000 },
			   { .kind = DRY_FLOW_IRET, .to = 0x8000 } },
		.packets = BEGIN "TNT(N) FUP(1002) TIP(8000) FUP(8000) TIP(9000) TIP(8000) "
				 "FUP(8000) PGD",
	},
	{
		.about = "PT-FLOW-05, PT-FLOW-07: in and out of ring 3",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN,
		.moves = { { .kind = DRY_FLOW_FAR, .to = 0x2000, .ring = USER },
			   { .kind = DRY_FLOW_FAR, .to = 0x8000, .ring = KERNEL, .cr3 = 0xb000 },
			   { .kind = DRY_FLOW_TAKEN, .to = 0x8100 },
			   { .kind = DRY_FLOW_IRET, .to = 0x2002, .ring = USER },
			   { .kind = DRY_FLOW_INTERRUPT, .to = 0x9000, .ring = KERNEL } },
		.packets = "CBR(20) EXEC(64) PGE(2000) PGD PGE(2002) FUP(2002) PGD",
	},
	{
		.about = "PT-FLOW-07: an event that sets PacketEn has no FUP",
		.ctl = DRY_CTL_OS | DRY_CTL_BRANCH_EN,
		.moves = { { .kind = DRY_FLOW_FAR, .to = 0x2000, .ring = USER },
			   { .kind = DRY_FLOW_INTERRUPT,
			     .to = 0x8000,
			     .ring = KERNEL,
			     .cr3 = 0xb000 } },
		.packets = BEGIN "PGD PIP(b000) PGE(8000) FUP(8000) PGD",
	},
	{
		.about = "PT-FLOW-08: a PGE restates the mode only if it has changed",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN,
		.moves = { { .kind = DRY_FLOW_FAR, .to = 0x2000, .ring = USER },
			   { .kind = DRY_FLOW_FAR, .to = 0x8000, .ring = KERNEL },
			   { .kind = DRY_FLOW_FAR, .to = 0x2002, .ring = USER },
			   { .kind = DRY_FLOW_FAR, .to = 0x8000, .ring = KERNEL },
			   { .kind = DRY_FLOW_FAR,
			     .to = 0x3000,
			     .ring = USER,
			     .to_32_bit = true } },
		.packets = "CBR(20) EXEC(64) PGE(2000) PGD PGE(2002) PGD EXEC(32) PGE(3000) "
			   "FUP(3000) PGD",
	},
	{
		.about = "PT-FLOW-09, PT-PKT-04: MOV CR3 sends the page, not the PCID",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_MOV_CR3, .cr3 = 0xbfff } },
		.packets = BEGIN "PIP(b000) FUP(1002) PGD",
	},
	{
		.about = "PT-FLOW-12: only the outermost begin is traced",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_XBEGIN },
			   { .kind = DRY_FLOW_XBEGIN },
			   { .kind = DRY_FLOW_XEND } },
		.packets = BEGIN "TSX(in) FUP(1000) TSX(out) FUP(1004) FUP(1006) PGD",
	},
	{
		.about = "PT-FLOW-12, PT-PKT-05: an abort",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_XBEGIN }, { .kind = DRY_FLOW_ABORT, .to = 0x2000 } },
		.packets = BEGIN "TSX(in) FUP(1000) TSX(out,abort) FUP(1002) TIP(2000) FUP(2000) "
				 "PGD",
	},
	{
		.about = "PT-FLOW-12: MODE.TSX comes alone without FilterEn",
		.ctl = ALL_BRANCHES | FILTER_RANGE(0),
		.moves = { { .kind = DRY_FLOW_JUMP, .to = 0x2000 },
			   { .kind = DRY_FLOW_XBEGIN },
			   { .kind = DRY_FLOW_ABORT, .to = 0x1100 } },
		.packets = BEGIN "PGD(2000) TSX(in) TSX(out,abort) PGE(1100) FUP(1100) PGD",
	},
	{
		.about = "PT-RET-01: matching returns are taken bits",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_CALL, .to = 0x2000 },
			   { .kind = DRY_FLOW_INDIRECT_CALL, .to = 0x3000 },
			   { .kind = DRY_FLOW_RETURN, .to = 0x2002 },
			   { .kind = DRY_FLOW_RETURN, .to = 0x1002 } },
		.packets = BEGIN "TIP(3000) TNT(TT) FUP(1002) PGD",
	},
	{
		.about = "PT-RET-01: DisRETC",
		.ctl = ALL_BRANCHES | DRY_CTL_DIS_RETC,
		.moves = { { .kind = DRY_FLOW_CALL, .to = 0x2000 },
			   { .kind = DRY_FLOW_RETURN, .to = 0x1002 } },
		.packets = BEGIN "TIP(1002) FUP(1002) PGD",
	},
	{
		.about = "PT-RET-01: no compression after a return that went astray",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_CALL, .to = 0x2000 },
			   { .kind = DRY_FLOW_CALL, .to = 0x3000 },
			   { .kind = DRY_FLOW_RETURN, .to = 0x4000 },
			   { .kind = DRY_FLOW_RETURN, .to = 0x1002 } },
		.packets = BEGIN "TIP(4000) TIP(1002) FUP(1002) PGD",
	},
	{
		.about = "PT-RET-02: a call to the next instruction is not pushed",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_CALL, .to = 0x2000 },
			   { .kind = DRY_FLOW_CALL, .to = 0x2002 },
			   { .kind = DRY_FLOW_RETURN, .to = 0x1002 } },
		.packets = BEGIN "TNT(T) FUP(1002) PGD",
	},
	{
		.about = "PT-RET-03: no match across a stretch without PacketEn",
		.ctl = DRY_CTL_OS | DRY_CTL_BRANCH_EN,
		.moves = { { .kind = DRY_FLOW_CALL, .to = 0x2000 },
			   { .kind = DRY_FLOW_FAR, .to = 0x5000, .ring = USER },
			   { .kind = DRY_FLOW_FAR, .to = 0x2002, .ring = KERNEL },
			   { .kind = DRY_FLOW_RETURN, .to = 0x1002 } },
		.packets = BEGIN "PGD PGE(2002) TIP(1002) FUP(1002) PGD",
	},
	{
		.about = "PT-IP-01, PT-PKT-03: every form of IP",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x12345678 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0xffffffff81000000 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0xff00123400000000 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0xff00567800000000 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x1000 } },
		.packets = BEGIN "TIP(12345678) TIP(ffffffff81000000) TIP(ff00123400000000) "
				 "TIP(ff00567800000000) TIP(1000) FUP(1000) PGD",
	},
};

TEST_TABLE(sends_exactly_these_packets, scenarios, scenario_check);

/* PT-RET-02. */
TEST(only_the_newest_64_calls_are_matched)
{
	rig_start(1);
	rig_resume(ALL_BRANCHES);
	for (uint64_t depth = 1; depth <= 65; depth++)
		rig_flow(DRY_FLOW_CALL, RIG_IP + 0x10 * depth);
	for (uint64_t depth = 65; depth--;)
		rig_flow(DRY_FLOW_RETURN, RIG_IP + 0x10 * depth + 2);
	rig_disable();
	ck_assert_uint_eq(listing_count("TNT(TTTTTT)"), 10);
	ck_assert_uint_eq(listing_count("TNT(TTTTTT) TNT(TTTT) TIP(1002) FUP(1002) PGD"), 1);
}

/* PT-RET-03. The two traces may be read apart, so the last IP is not relied on either. */
TEST(nothing_is_compressed_across_a_disable)
{
	size_t second;

	rig_start(1);
	mock.core.ip = UINT64_C(0x7f0000001000);
	rig_resume(DRY_CTL_USER | DRY_CTL_BRANCH_EN);
	mock.core.cpl = 3;
	rig_flow(DRY_FLOW_FAR, UINT64_C(0x7f0000002000));
	rig_flow(DRY_FLOW_CALL, UINT64_C(0x7f0000003000));
	mock.core.cpl = 0;
	rig_flow(DRY_FLOW_FAR, UINT64_C(0x7f0000001000));
	rig_disable();
	second = rig.size;
	rig_enable(DRY_CTL_USER | DRY_CTL_BRANCH_EN);
	mock.core.cpl = 3;
	rig_flow(DRY_FLOW_FAR, UINT64_C(0x7f0000003000));
	rig_flow(DRY_FLOW_RETURN, UINT64_C(0x7f0000002002));
	rig_disable();
	ck_assert_str_eq(listing_from(second), "CBR(20) EXEC(64) PGE(7f0000003000) "
					       "TIP(7f0000002002) FUP(7f0000002002) PGD");
}

/* PT-SIL-08. */
TEST_RANGE(a_disable_pads_to_16_bytes, 0, 16)
{
	rig_start(1);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, FIELD(DRY_PTRS_OUTPUT_OFFSET, 5) | 0xfff);
	rig_resume(ALL_BRANCHES);
	rig_jumps(_i);
	rig_disable();
	/* CBR, MODE.Exec, PGE, the TIPs, FUP and PGD. */
	ck_assert_uint_eq(5 + rig.size, (5 + 4 + 2 + 7 + 3 * _i + 7 + 1 + 15) / 16 * 16);
}

/* PT-SIL-09, PT-SIL-10: words are those of memory, wherever output begins. */
TEST_RANGE(a_big_core_pads_by_the_output_address, 0, 8)
{
	const size_t cbr = _i <= 4 ? _i : 8;
	const size_t pge = cbr <= 1 ? 7 : 15;

	rig_start_core(1, true);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, FIELD(DRY_PTRS_OUTPUT_OFFSET, _i) | 0xfff);
	rig_resume(ALL_BRANCHES);
	rig_disable();
	ck_assert_mem_eq(mock.memory + cbr, "\x02\x03", 2);
	ck_assert_mem_eq(mock.memory + pge - 2, "\x99\x01\x71", 3);
}

/* PT-SIL-13. */
TEST_RANGE(only_an_atom_keeps_the_top_16_bits_of_an_ip, 0, 2)
{
	const bool big_core = _i;

	rig_start_core(1, big_core);
	mock.core.ip = UINT64_C(0x0001000000001000);
	rig_resume(ALL_BRANCHES);
	rig_flow(DRY_FLOW_INDIRECT_JUMP, UINT64_C(0x0001000100001000));
	rig_disable();
	/* After CBR, MODE.Exec and a PGE of 9 bytes. */
	ck_assert_uint_eq(rig.stream[big_core ? 23 : 15],
			  DRY_PT_TIP | (big_core ? DRY_PT_IP_FULL : DRY_PT_IP_LOW_48) << 5);
}
