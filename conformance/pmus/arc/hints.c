// SPDX-License-Identifier: GPL-2.0-only
/* Random events for `drypmu explore`. */
#include "conformance/generate/draft.h"

static void draft_event(struct draft *draft)
{
	uint64_t *dice = draft->dice;
	const char *rings = draft_rings(draft);
	const char *event = draft_generic_event(draft);

	if (dice_one_in(dice, 3))
		event = DICE_WORD(dice, "branch-misses", "L1-dcache-loads", "L1-dcache-load-misses",
				  "L1-dcache-stores", "L1-icache-load-misses", "iTLB-load-misses",
				  "stalled-cycles-frontend", "ref-cycles", "LLC-loads");
	if (dice_one_in(dice, 4))
		event = DICE_WORD(dice, "arc_pct/iall/", "arc_pct/ijmp/", "arc_pct/ijmptak/",
				  "arc_pct/crun/", "arc_pct/imemrdc/");
	draft_counter(draft, event, rings, draft_has(draft, DRY_CAP_ARC_IRQ));
}

const struct pmu_hints arc_hints = {
	.draft_event = draft_event,
};
