// SPDX-License-Identifier: GPL-2.0-only
/* Random events for `drypmu explore`. */
#include "conformance/generate/draft.h"

static void draft_event(struct draft *draft)
{
	const char *rings = draft_rings(draft);

	draft_counter(draft, draft_generic_event(draft), rings, true);
}

const struct pmu_hints core_hints = {
	.draft_event = draft_event,
};
