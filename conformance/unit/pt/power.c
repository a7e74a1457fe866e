// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/scenario.h"

static const struct scenario scenarios[] = {
	{
		.about = "PT-PWR-01, PT-PWR-02, PT-PKT-09: MWAIT in context",
		.ctl = ALL_BRANCHES | DRY_CTL_PWR_EVT_EN,
		.moves = { { .kind = DRY_FLOW_MWAIT, .value = 0x21 },
			   { .kind = DRY_FLOW_WAKE, .after = 50 },
			   { .kind = DRY_FLOW_INTERRUPT, .to = 0x8000 } },
		.packets = BEGIN "MWAIT(21) PWRE(C3.1) EXSTOP(ip) FUP(1000) CBR(20) "
				 "PWRX(C3,C3,int) FUP(1002) TIP(8000) FUP(8000) PGD",
	},
	{
		.about = "PT-PWR-01, PT-PKT-09: MWAIT out of context",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN | DRY_CTL_PWR_EVT_EN,
		.moves = { { .kind = DRY_FLOW_MWAIT, .value = 0x21 }, { .kind = DRY_FLOW_WAKE } },
		.packets = "CBR(20) PWRE(C3.1) EXSTOP CBR(20) PWRX(C3,C3,int)",
	},
	{
		.about = "PT-PWR-01: HLT enters C1",
		.ctl = ALL_BRANCHES | DRY_CTL_PWR_EVT_EN,
		.moves = { { .kind = DRY_FLOW_HLT }, { .kind = DRY_FLOW_WAKE } },
		.packets = BEGIN "PWRE(C1.0) EXSTOP(ip) FUP(1000) CBR(20) PWRX(C1,C1,int) "
				 "FUP(1002) PGD",
	},
	{
		.about = "PT-PWR-01: MWAIT to C0",
		.ctl = ALL_BRANCHES | DRY_CTL_PWR_EVT_EN,
		.moves = { { .kind = DRY_FLOW_MWAIT, .value = 0xf0 }, { .kind = DRY_FLOW_WAKE } },
		.packets = BEGIN "FUP(1002) PGD",
	},
	{
		.about = "PT-PWR-02: only the time without PwrEvtEn",
		.ctl = DRY_CTL_OS | DRY_CTL_TSC_EN,
		.moves = { { .kind = DRY_FLOW_MWAIT, .value = 0x21 },
			   { .kind = DRY_FLOW_WAKE, .after = 512 } },
		.packets = "TSC(0) CBR(20) TSC(100) CBR(20)",
	},
	{
		.about = "PT-PWR-03: a change of frequency in context",
		.ctl = ALL_BRANCHES | DRY_CTL_PWR_EVT_EN,
		.moves = { { .kind = DRY_FLOW_FREQUENCY, .value = 30 } },
		.packets = BEGIN "EXSTOP(ip) FUP(1000) CBR(30) FUP(1000) PGD",
	},
	{
		.about = "PT-PWR-03: out of context",
		.ctl = DRY_CTL_USER | DRY_CTL_BRANCH_EN | DRY_CTL_PWR_EVT_EN,
		.moves = { { .kind = DRY_FLOW_FREQUENCY, .value = 30 } },
		.packets = "CBR(20) EXSTOP CBR(30)",
	},
	{
		.about = "PT-PWR-02: a change during sleep shows at the wake",
		.ctl = DRY_CTL_OS,
		.moves = { { .kind = DRY_FLOW_HLT },
			   { .kind = DRY_FLOW_FREQUENCY, .value = 30 },
			   { .kind = DRY_FLOW_WAKE } },
		.packets = "CBR(20) CBR(30)",
	},
};

TEST_TABLE(sends_exactly_these_packets, scenarios, scenario_check);
