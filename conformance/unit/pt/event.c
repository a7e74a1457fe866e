// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/scenario.h"

static const struct scenario scenarios[] = {
	{
		.about = "PT-PTW-01, PT-PKT-08: both sizes",
		.ctl = ALL_BRANCHES | DRY_CTL_PTW_EN,
		.moves = { { .kind = DRY_FLOW_PTWRITE, .value = 0x1122334455667788, .size = 4 },
			   { .kind = DRY_FLOW_PTWRITE, .value = 0x1122334455667788, .size = 8 } },
		.packets = BEGIN "PTW4(55667788) PTW8(1122334455667788) FUP(1004) PGD",
	},
	{
		.about = "PT-PTW-01, PT-PKT-08: FUPonPTW needs no BranchEn",
		.ctl = DRY_CTL_OS | DRY_CTL_FUP_ON_PTW | DRY_CTL_PTW_EN,
		.moves = { { .kind = DRY_FLOW_PTWRITE, .value = 7, .size = 4 } },
		.packets = "CBR(20) PTW4(7,ip) FUP(1000)",
	},
	{
		.about = "PT-PTW-01: nothing without PTWEn",
		.ctl = ALL_BRANCHES | DRY_CTL_FUP_ON_PTW,
		.moves = { { .kind = DRY_FLOW_PTWRITE, .size = 4 } },
		.packets = BEGIN "FUP(1002) PGD",
	},
	{
		.about = "PT-PTW-01: nothing outside the filter or the context",
		.ctl = DRY_CTL_OS | DRY_CTL_BRANCH_EN | FILTER_RANGE(0) | DRY_CTL_PTW_EN,
		.moves = { { .kind = DRY_FLOW_FAR, .to = 0x1100, .ring = USER },
			   { .kind = DRY_FLOW_PTWRITE, .size = 4 },
			   { .kind = DRY_FLOW_FAR, .to = 0x2000, .ring = KERNEL },
			   { .kind = DRY_FLOW_PTWRITE, .size = 4 } },
		.packets = BEGIN "PGD",
	},
	{
		.about = "PT-EVT-02: an interrupt shares its FUP, an IRET has its own",
		.ctl = ALL_BRANCHES | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_INTERRUPT, .to = 0x8000, .value = 236 },
			   { .kind = DRY_FLOW_IRET, .to = 0x1000 } },
		.packets = BEGIN "CFE(1,236) FUP(1000) TIP(8000) CFE(2,0,ip) FUP(8000) TIP(1000) "
				 "FUP(1000) PGD",
	},
	{
		.about = "PT-EVT-02, PT-PKT-10: EVD comes first",
		.ctl = ALL_BRANCHES | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_PAGE_FAULT, .to = 0x8000, .value = 0x7f0012345678 } },
		.packets = BEGIN "EVD(0,7f0012345678) CFE(1,14) FUP(1000) TIP(8000) FUP(8000) "
				 "PGD",
	},
	{
		.about = "PT-EVT-02: BranchEn is not needed",
		.ctl = DRY_CTL_OS | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_INTERRUPT, .to = 0x8000, .value = 2 } },
		.packets = "CBR(20) CFE(1,2,ip) FUP(1000)",
	},
	{
		.about = "PT-EVT-02: ContextEn is",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_INTERRUPT, .to = 0x8000 },
			   { .kind = DRY_FLOW_IRET, .to = 0x1000 },
			   { .kind = DRY_FLOW_INTERRUPT_FLAG } },
		.packets = "CBR(20)",
	},
	{
		.about = "PT-EVT-02: a return or VM entry into the context has no FUP",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_IRET, .to = 0x2000, .ring = USER },
			   { .kind = DRY_FLOW_FAR, .to = 0x8000, .ring = KERNEL },
			   { .kind = DRY_FLOW_VM_ENTRY, .to = 0x3000, .ring = USER } },
		.packets =
			"CBR(20) CFE(2,0) EXEC(64) PGE(2000) PGD CFE(7,0) PGE(3000) FUP(3000) PGD",
	},
	{
		.about = "PT-EVT-02: an interrupt or fault into the context has no FUP or EVD",
		.ctl = DRY_CTL_OS | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_FAR, .to = 0x2000, .ring = USER },
			   { .kind = DRY_FLOW_INTERRUPT, .to = 0x8000, .value = 2, .ring = KERNEL },
			   { .kind = DRY_FLOW_FAR, .to = 0x2000, .ring = USER },
			   { .kind = DRY_FLOW_PAGE_FAULT, .to = 0x8000, .ring = KERNEL } },
		.packets = "CBR(20) CFE(1,2) CFE(1,14)",
	},
	{
		.about = "PT-EVT-02: a VM exit into the context has no CFE",
		.ctl = DRY_CTL_OS | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_FAR, .to = 0x2000, .ring = USER },
			   { .kind = DRY_FLOW_VM_EXIT, .to = 0x8000, .ring = KERNEL } },
		.packets = "CBR(20) PIP(a000)",
	},
	{
		.about = "PT-EVT-04: IF is in a PSB+ without BranchEn too",
		.ctl = DRY_CTL_OS | DRY_CTL_EVENT_EN,
		.with_psb = true,
		.packets = "PSB EXEC(64) PIP(a000) CBR(20) PSBEND",
	},
	{
		.about = "PT-EVT-04: a change of IF outside the filter shows on the way back",
		.ctl = ALL_BRANCHES | FILTER_RANGE(0) | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_JUMP, .to = 0x2000 },
			   { .kind = DRY_FLOW_INTERRUPT_FLAG },
			   { .kind = DRY_FLOW_JUMP, .to = 0x1100 } },
		.packets = BEGIN "PGD(2000) EXEC(64,if) PGE(1100) FUP(1100) PGD",
	},
	{
		.about = "PT-EVT-04, PT-PKT-10: a change of IF",
		.ctl = ALL_BRANCHES | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_INTERRUPT_FLAG },
			   { .kind = DRY_FLOW_INTERRUPT_FLAG } },
		.packets = BEGIN "EXEC(64,if) FUP(1002) EXEC(64) FUP(1004) FUP(1004) PGD",
	},
	{
		.about = "PT-EVT-04: IF is not traced without EventEn",
		.ctl = ALL_BRANCHES,
		.moves = { { .kind = DRY_FLOW_INTERRUPT_FLAG },
			   { .kind = DRY_FLOW_FAR, .to = 0x2000 } },
		.packets = BEGIN "TIP(2000) FUP(2000) PGD",
	},
	{
		.about = "PT-EVT-01: SMI and RSM",
		.ctl = ALL_BRANCHES | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_SMI, .to = 0x8000 },
			   { .kind = DRY_FLOW_RSM, .to = 0x1000 } },
		.packets = BEGIN "CFE(3,0) FUP(1000) PGD CBR(20) EXEC(64) PGE(1000) CFE(4,0) "
				 "FUP(1000) PGD",
	},
	{
		.about = "PT-EVT-01: VM entry and exit",
		.ctl = DRY_CTL_USER | DRY_CTL_EVENT_EN,
		.moves = { { .kind = DRY_FLOW_FAR, .to = 0x2000, .ring = USER },
			   { .kind = DRY_FLOW_VM_ENTRY, .to = 0x3000 },
			   { .kind = DRY_FLOW_VM_EXIT, .to = 0x4000, .value = 0x30 } },
		.packets = "CBR(20) CFE(7,0,ip) FUP(2000) EVD(1,0) EVD(2,30) CFE(8,0,ip) FUP(3000)",
	},
	{
		.about = "PT-EVT-03: DisTNT",
		.ctl = ALL_BRANCHES | DRY_CTL_DIS_TNT,
		.moves = { { .kind = DRY_FLOW_TAKEN, .to = 0x2000 },
			   { .kind = DRY_FLOW_CALL, .to = 0x3000 },
			   { .kind = DRY_FLOW_RETURN, .to = 0x2002 },
			   { .kind = DRY_FLOW_INDIRECT_JUMP, .to = 0x4000 } },
		.packets = BEGIN "TIP(4000) FUP(4000) PGD",
	},
};

TEST_TABLE(sends_exactly_these_packets, scenarios, scenario_check);
