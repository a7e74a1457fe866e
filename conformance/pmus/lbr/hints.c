// SPDX-License-Identifier: GPL-2.0-only
/* Random events for `drypmu explore`. */
#include "conformance/generate/draft.h"

static void draft_event(struct draft *draft)
{
	const char *rings = draft_rings(draft);

	draft->name = "branches";
	/* BRS-RUN-01: Linux takes no other event for it. */
	if (draft_has(draft, DRY_CAP_LBR_BRS) && !draft_has(draft, DRY_CAP_LBR_AMD_V2))
		g_string_printf(draft->event, "cpu/event=0xc4/%s", rings);
	else
		g_string_printf(draft->event, "%s:%s", draft_generic_event(draft),
				*rings ? rings : "uk");
	draft_sampling(draft, STRINGS("TID", "TIME", "PERIOD", "CALLCHAIN"));
	draft_branch_stack(draft);
}

const struct pmu_hints lbr_hints = { .draft_event = draft_event };
