// SPDX-License-Identifier: GPL-2.0-only
/* bts/caps: where the driver registers. */
#include "tools/regen/bts/bts.h"
#include "tools/regen/sysfs.h"

static void pmu(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (draft_ask(draft, CAP_BTS) && draft_ask(draft, CAP_DTES64) &&
	    !draft_ask(draft, CAP_UNAVAILABLE))
		expect_pmu(draft, "intel_bts");
	else
		expect_no_folder(draft, "intel_bts");
}

const struct family bts_caps_families[] = {
	FAMILY("pmu", "intel_bts exists exactly with DS and DTES64, unless BTS is unavailable.",
	       "BTS-ABI-01 BTS-ID-01 BTS-ID-02 BTS-ID-03", NEEDS_X86, pmu, 0,
	       ONLY("no-ds", "no-dtes64", "no-ds-cpl", "unavailable")),
	{ 0 },
};
