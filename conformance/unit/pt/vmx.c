// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/scenario.h"

static const struct scenario scenarios[] = {
	{
		.about = "PT-VMX-02: into a guest and back",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_VMXON },
			   { .kind = DRY_FLOW_VMPTRLD, .value = 0xc000 },
			   { .kind = DRY_FLOW_VM_ENTRY,
			     .to = 0x5000,
			     .cr3 = 0xb000,
			     .to_32_bit = true },
			   { .kind = DRY_FLOW_VM_EXIT, .to = 0x2000, .cr3 = RIG_CR3 } },
		.packets = BEGIN "VMCS(c000) PIP(b000,nr) EXEC(32) TIP(5000) FUP(5000) PIP(a000) "
				 "TIP(2000) FUP(2000) PGD",
	},
	{
		.about = "PT-VMX-02: NR changes even if CR3 does not",
		.ctl = DRY_CTL_OS,
		.moves = { { .kind = DRY_FLOW_VMXON },
			   { .kind = DRY_FLOW_VM_ENTRY, .to = 0x5000 },
			   { .kind = DRY_FLOW_VM_EXIT, .to = 0x2000 } },
		.packets = "CBR(20) PIP(a000,nr) PIP(a000)",
	},
	{
		.about = "PT-EN-09: VMCS needs ContextEn",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN,
		.moves = { { .kind = DRY_FLOW_VMXON },
			   { .kind = DRY_FLOW_VMPTRLD, .value = 0xc000 } },
		.packets = "CBR(20)",
	},
};

TEST_TABLE(sends_exactly_these_packets, scenarios, scenario_check);

/* PT-VMX-01, PT-GP-21. */
TEST(vmxon_ends_tracing_on_early_parts)
{
	rig_start(1);
	rig_alter(DRY_CAP_PT_IN_VMX, 0);
	rig_resume(ALL_BRANCHES);
	scenario_move(&(struct move){ .kind = DRY_FLOW_VMXON });
	ck_assert_uint_eq(rig_read(DRY_RTIT_CTL), ALL_BRANCHES);
	ck_assert_str_eq(listing_from(0), BEGIN "FUP(1000) PGD");

	mock_expect_fault(dry_pt_write(&rig.pt, DRY_RTIT_CTL, ALL_BRANCHES | DRY_CTL_TRACE_EN),
			  "PT-GP-21");
	mock_expect_fault(dry_pt_write(&rig.pt, DRY_RTIT_CTL, ALL_BRANCHES), "PT-GP-21");
	scenario_move(&(struct move){ .kind = DRY_FLOW_VMXOFF });
	rig_enable(ALL_BRANCHES);
}
