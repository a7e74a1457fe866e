// SPDX-License-Identifier: GPL-2.0-only
/* Random events for `drypmu explore`. */
#include "conformance/generate/draft.h"

/* Terms for an event that needs more than any one counter, or has limits. */
static const char *draft_terms(struct draft *draft)
{
	uint64_t *dice = draft->dice;

	if (draft_has(draft, DRY_CAP_VENDOR) == DRY_VENDOR_AMD)
		return DICE_WORD(dice, "event=3,umask=0xff", "event=0xc0,cmask=1,inv",
				 "event=0x43");
	if (draft_has(draft, DRY_CAP_COUNTERS_TOPDOWN) && dice_one_in(dice, 2))
		return json_get(draft->step, "group")
			       ? DICE_WORD(dice, "event=0,umask=0x80", "event=0,umask=0x83")
			       : "event=0,umask=4";
	if (draft_has(draft, DRY_CAP_COUNTERS_OFFCORE) && dice_one_in(dice, 2))
		return DICE_WORD(dice, "event=0xb7,umask=1,offcore_rsp=1",
				 "event=0xb7,umask=1,offcore_rsp=2",
				 "event=0x2a,umask=1,offcore_rsp=1",
				 "event=0x2a,umask=1,offcore_rsp=4");
	return DICE_WORD(dice, "event=0,umask=3", "event=0x48,umask=1", "event=0xd0,umask=0x81",
			 "event=0xc0,cmask=1,inv");
}

static void draft_event(struct draft *draft)
{
	const char *rings = draft_rings(draft);
	g_autofree char *raw =
		dice_one_in(draft->dice, 4) ? g_strdup_printf("cpu/%s/", draft_terms(draft)) : NULL;

	draft_counter(draft, raw ?: draft_generic_event(draft), rings, true);
}

static void add_options(uint64_t *dice, G_GNUC_UNUSED const struct dry_identity *cpu,
			cJSON *machine)
{
	if (dice_one_in(dice, 8))
		json_put(machine, "smt", "true");
}

const struct pmu_hints core_hints = {
	.draft_event = draft_event,
	.add_options = add_options,
};
