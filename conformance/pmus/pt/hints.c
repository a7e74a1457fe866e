// SPDX-License-Identifier: GPL-2.0-only
/* Random events for `drypmu explore`. */
#include "conformance/generate/draft.h"

/* @map has a bit for each of the 16 encodings that the CPU allows. */
static void add_encoding(struct draft *draft, const char *term, enum dry_capability_id map)
{
	const uint64_t allowed = draft_has(draft, map);
	unsigned int encoding = dice_below(draft->dice, 16);

	if (!dice_one_in(draft->dice, RECKLESS))
		while (encoding && !(allowed >> encoding & 1))
			encoding = dice_below(draft->dice, encoding);
	if (encoding)
		draft_add_term(draft, "%s=%u", term, encoding);
}

static void draft_event(struct draft *draft)
{
	draft->name = "pt";
	g_string_assign(draft->event, "intel_pt/");
	if (draft_term(draft, "pt", DRY_CAP_PT, 8) && !dice_one_in(draft->dice, 3))
		draft_add_term(draft, "branch");
	draft_term(draft, "tsc", DRY_CAP_PT, 3);
	draft_term(draft, "noretcomp", DRY_CAP_PT, 2);
	if (draft_term(draft, "mtc", DRY_CAP_PT_MTC, 5))
		add_encoding(draft, "mtc_period", DRY_CAP_PT_MTC_PERIODS);
	if (draft_term(draft, "cyc", DRY_CAP_PT_PSB_CYC, 4))
		add_encoding(draft, "cyc_thresh", DRY_CAP_PT_CYC_THRESHOLDS);
	if (dice_one_in(draft->dice, 3))
		add_encoding(draft, "psb_period", DRY_CAP_PT_PSB_PERIODS);
	if (draft_term(draft, "ptw", DRY_CAP_PT_PTWRITE, 5))
		draft_term(draft, "fup_on_ptw", DRY_CAP_PT, 2);
	draft_term(draft, "pwr_evt", DRY_CAP_PT_POWER_EVENTS, 6);
	draft_term(draft, "event", DRY_CAP_PT_EVENT_TRACE, 8);
	draft_term(draft, "notnt", DRY_CAP_PT_TNT_DISABLE, 10);
	if (dice_one_in(draft->dice, RECKLESS))
		draft_add_term(draft, "config=0x%" G_GINT64_MODIFIER "x",
			       (guint64)1 << dice_below(draft->dice, 64));
	g_string_append_printf(draft->event, "/%s", draft_rings(draft));
	draft_aux_buffer(draft);
	draft_flag(draft, "aux_start_paused", 20);
}

static void add_options(uint64_t *dice, const struct dry_identity *cpu, cJSON *machine)
{
	if (dry_capability_get(cpu, DRY_CAP_PT_TOPA) && dice_one_in(dice, 50))
		json_put(machine, "pt_on_at_boot", "%u", dice_below(dice, SIM_CPUS));
}

static cJSON *stall(uint64_t *dice)
{
	return json_make("{'stall_output': %u}", dice_size(dice, 100, 20000));
}

const struct pmu_hints pt_hints = {
	.draft_event = draft_event,
	.add_options = add_options,
	.own_step = stall,
	.terms_are_options = true,
};
