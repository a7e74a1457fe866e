// SPDX-License-Identifier: GPL-2.0-only
/* Random events for `drypmu explore`. */
#include "conformance/generate/draft.h"

static void draft_event(struct draft *draft)
{
	draft->name = "bts";
	g_string_printf(draft->event, "intel_bts//%s", draft_rings(draft));
	draft_aux_buffer(draft);
}

const struct pmu_hints bts_hints = {
	.draft_event = draft_event,
	.terms_are_options = true,
};
