// SPDX-License-Identifier: GPL-2.0-only
/* Random events for `drypmu explore`. */
#include "conformance/generate/draft.h"

static void draft_event(struct draft *draft)
{
	uint64_t *dice = draft->dice;
	const char *weight = dice_one_in(dice, 2) ? "WEIGHT_STRUCT" : "WEIGHT";
	const char *precision = DICE_WORD(dice, "p", "pp", "pp", "ppp");
	const char *rings = draft_rings(draft);
	const char *pmu =
		!draft_has(draft, DRY_CAP_HYBRID) ? "cpu" : DICE_WORD(dice, "cpu_core", "cpu_atom");

	draft->name = "precise";
	if (dice_one_in(dice, 2))
		g_string_printf(draft->event, "%s:%s%s", draft_generic_event(draft), rings,
				precision);
	else
		g_string_printf(draft->event, "%s/%s/%s%s", pmu,
				DICE_WORD(dice, "event=0xc0", "event=0xc4", "event=0xd0,umask=0x81",
					  "event=0xd0,umask=0x82",
					  draft_has(draft, DRY_CAP_PEBS_LOAD_LATENCY)
						  ? "mem-loads"
						  : "event=0xc5"),
				rings, precision);
	draft_sampling(draft,
		       STRINGS("TID", "TIME", "ADDR", "PERIOD", "DATA_SRC", "REGS_INTR", weight));
	if (dice_one_in(dice, 4))
		draft_field(draft, DICE_WORD(dice, "CALLCHAIN", "READ", "REGS_USER", "TRANSACTION",
					     "CPU"));
	if (dice_one_in(dice, 5))
		draft_branch_stack(draft);
	if (draft->leader_traces && draft_has(draft, DRY_CAP_PEBS_TO_PT))
		draft_flag(draft, "aux_output", 2);
}

static void add_options(uint64_t *dice, G_GNUC_UNUSED const struct dry_identity *cpu,
			cJSON *machine)
{
	if (!json_get(machine, "varied_data") && dice_one_in(dice, 2))
		json_put(machine, "varied_data", "true");
}

const struct pmu_hints pebs_hints = {
	.draft_event = draft_event,
	.add_options = add_options,
	.takes_precise_events = true,
};
