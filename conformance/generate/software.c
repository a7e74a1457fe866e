// SPDX-License-Identifier: GPL-2.0-only
/* Random software events. */
#include "conformance/generate/draft.h"

static void draft_clock(struct draft *draft)
{
	draft->name = "clock";
	g_string_assign(draft->event, DICE_WORD(draft->dice, "cpu-clock", "task-clock"));
	if (dice_one_in(draft->dice, 4))
		return;
	draft_sampling(draft, STRINGS("TID", "TIME", "PERIOD", "CALLCHAIN"));
	/* Its timer does not go below 10 us. */
	if (json_get(draft->attr, "sample_period"))
		json_put(draft->attr, "sample_period", "%u", dice_size(draft->dice, 5000, 200000));
}

/* A case has only a few of the things that these count. */
static void draft_occurrence(struct draft *draft, const char *name, const char *event)
{
	draft->name = name;
	g_string_assign(draft->event, event);
	if (dice_one_in(draft->dice, 3))
		return;
	draft_sampling(draft, STRINGS("TID", "TIME", "ADDR", "PERIOD", "CALLCHAIN"));
	if (json_get(draft->attr, "sample_period"))
		json_put(draft->attr, "sample_period", "%u", dice_size(draft->dice, 1, 3));
}

void draft_software(struct draft *draft)
{
	uint64_t *dice = draft->dice;
	const char *rings = draft_rings(draft);

	switch (dice_below(dice, 7)) {
	case 0:
	case 1:
		draft_clock(draft);
		break;
	case 2:
	case 3:
		draft_occurrence(draft, "faults",
				 dice_one_in(dice, RECKLESS)
					 ? DICE_WORD(dice, "alignment-faults", "emulation-faults")
					 : DICE_WORD(dice, "page-faults", "page-faults",
						     "minor-faults", "major-faults"));
		break;
	case 4:
	case 5:
		draft_occurrence(
			draft, "scheduler",
			DICE_WORD(dice, "context-switches", "context-switches", "cpu-migrations"));
		/* They happen only in the kernel. */
		if (!draft->unprivileged && !dice_one_in(dice, 8))
			rings = "";
		break;
	default:
		draft->name = "dummy";
		g_string_assign(draft->event, "dummy");
		draft_side_band(draft);
		break;
	}
	/* perf refuses it here. On a counter it would start the LBRs, which have no model. */
	if (dice_one_in(dice, 4 * RECKLESS))
		draft_field(draft, "BRANCH_STACK");
	if (*rings)
		g_string_append_printf(draft->event, ":%s", rings);
}
