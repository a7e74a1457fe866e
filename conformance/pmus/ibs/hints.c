// SPDX-License-Identifier: GPL-2.0-only
/* Random events for `drypmu explore`. */
#include "conformance/generate/draft.h"

static void draft_event(struct draft *draft)
{
	uint64_t *dice = draft->dice;
	const char *weight = dice_one_in(dice, 10) ? "WEIGHT_STRUCT" : "WEIGHT";
	const bool fetches = dice_one_in(dice, 3);
	bool filtered;

	draft->name = fetches ? "fetch" : "op";
	draft_sampling(draft, STRINGS("TID", "ADDR", "PERIOD", "CALLCHAIN", "RAW", weight,
				      "DATA_SRC", "PHYS_ADDR"));
	if (!fetches && dice_one_in(dice, 8)) {
		g_string_assign(draft->event, DICE_WORD(dice, "cycles:p", "cycles:pp", "cycles:up",
							"cpu/config=0xc1/p"));
		return;
	}
	g_string_printf(draft->event, "ibs_%s/", draft->name);
	if (fetches)
		draft_term(draft, "rand_en", DRY_CAP_IBS, 3);
	else
		draft_term(draft, "cnt_ctl", DRY_CAP_IBS_OP_COUNTING, 3);
	draft_term(draft, "l3missonly", DRY_CAP_IBS_ZEN4, 6);
	if (!fetches && draft_has(draft, DRY_CAP_IBS_LATENCY_FILTER) && dice_one_in(dice, 5))
		draft_add_term(draft, "ldlat=%u", dice_size(dice, 100, 2100));
	if (fetches && draft_has(draft, DRY_CAP_IBS_FETCH_LATENCY_FILTER) && dice_one_in(dice, 4))
		draft_add_term(draft, "fetchlat=%u", dice_size(dice, 100, 2000));
	if (!fetches && draft_has(draft, DRY_CAP_IBS_STREAMING_STORES))
		draft_term(draft, "strmst", DRY_CAP_IBS_STREAMING_STORES, 6);
	filtered = draft_term(draft, "swfilt", DRY_CAP_IBS, 8) ||
		   draft_has(draft, DRY_CAP_IBS_BIT63_FILTER);
	g_string_append_printf(draft->event, "/%s",
			       filtered || dice_one_in(dice, RECKLESS) ? draft_rings(draft) : "");
}

static void break_firmware(uint64_t *dice, cJSON *machine)
{
	cJSON *firmware = cJSON_CreateObject();

	if (dice_one_in(dice, 3))
		json_put(machine, "ibs_lvt_unset", "true");
	if (dice_one_in(dice, 3))
		json_put(firmware, "forgets_offset", "true");
	if (dice_one_in(dice, 3))
		json_put(firmware, "northbridge", "'%s'", DICE_WORD(dice, "hidden", "locked"));
	if (!firmware->child || dice_one_in(dice, 3)) {
		json_put(firmware, "takes_lvts", "[%s]",
			 DICE_WORD(dice, "0", "1", "0, 1", "1, 2, 3", "0, 1, 2", "0, 1, 2, 3"));
		if (dice_one_in(dice, 3))
			json_put(firmware, "from_cpu", "%u", dice_below(dice, SIM_CPUS));
	}
	cJSON_AddItemToObject(machine, "ibs_firmware", firmware);
}

static void add_options(uint64_t *dice, G_GNUC_UNUSED const struct dry_identity *cpu,
			cJSON *machine)
{
	if (dice_one_in(dice, 2))
		json_put(machine, "varied_data", "true");
	if (dice_one_in(dice, 20))
		break_firmware(dice, machine);
}

const struct pmu_hints ibs_hints = {
	.draft_event = draft_event,
	.add_options = add_options,
	.takes_precise_events = true,
	.terms_are_options = true,
};
