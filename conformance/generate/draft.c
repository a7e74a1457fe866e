// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/generate/draft.h"

void draft_flag(struct draft *draft, const char *key, unsigned int one_in)
{
	if (dice_one_in(draft->dice, one_in))
		json_put(draft->attr, key, "true");
}

void draft_add_term(struct draft *draft, const char *format, ...)
{
	va_list arguments;

	if (!g_str_has_suffix(draft->event->str, "/"))
		g_string_append_c(draft->event, ',');
	va_start(arguments, format);
	g_string_append_vprintf(draft->event, format, arguments);
	va_end(arguments);
}

bool draft_term(struct draft *draft, const char *term, enum dry_capability_id needs,
		unsigned int one_in)
{
	if (!dice_one_in(draft->dice, one_in) ||
	    (!draft_has(draft, needs) && !dice_one_in(draft->dice, RECKLESS)))
		return false;
	draft_add_term(draft, "%s", term);
	return true;
}

const char *draft_rings(struct draft *draft)
{
	if (draft->unprivileged)
		return "u";
	return DICE_WORD(draft->dice, "u", "u", "u", "", "", "k");
}

void draft_aux_buffer(struct draft *draft)
{
	uint64_t *dice = draft->dice;
	const unsigned int pages = 1U << dice_below(dice, dice_one_in(dice, 10) ? 10 : 4);

	if (dice_one_in(dice, RECKLESS))
		return;
	json_put(draft->step, "aux_pages", "%u", pages);
	if (dice_one_in(dice, 3))
		json_put(draft->step, "snapshot", "true");
	else if (dice_one_in(dice, 4))
		json_put(draft->step, "reader", "'manual'");
	if (dice_one_in(dice, 3))
		json_put(draft->attr, "aux_watermark", "%u", pages * SIM_PAGE_SIZE / 4);
	else if (dice_one_in(dice, 3))
		json_put(draft->attr, "aux_watermark", "%u",
			 dice_size(dice, 16, 2 * pages * SIM_PAGE_SIZE));
}

uint32_t draft_period(uint64_t *dice)
{
	uint32_t period;

	/* Not 1, which turns a branch event into a use of BTS that cannot be judged. */
	if (dice_one_in(dice, RECKLESS))
		return dice_size(dice, 2, UINT32_MAX);
	period = dice_size(dice, 256, 30000);
	/* Some PMUs count in sixteens. */
	return dice_one_in(dice, 4) ? period : period - period % 16;
}

/* No page at all is valid, and loses every record. */
uint32_t draft_data_pages(uint64_t *dice)
{
	return dice_one_in(dice, 8) ? 0 : 1U << dice_below(dice, dice_one_in(dice, 4) ? 8 : 2);
}

void draft_field(struct draft *draft, const char *field)
{
	cJSON *type = (cJSON *)json_get(draft->attr, "sample_type");

	if (!json_has_word(type, field))
		cJSON_AddItemToArray(type ?: cJSON_AddArrayToObject(draft->attr, "sample_type"),
				     cJSON_CreateString(field));
}

void draft_sampling(struct draft *draft, const char *const *fields)
{
	if (dice_one_in(draft->dice, 12))
		json_put(draft->attr, "sample_freq", "%u", dice_size(draft->dice, 1000, 100000));
	else
		json_put(draft->attr, "sample_period", "%u", draft_period(draft->dice));
	draft_field(draft, "IP");
	for (; *fields; fields++)
		if (dice_one_in(draft->dice, 3))
			draft_field(draft, *fields);
	if (draft->unprivileged && json_has_word(json_get(draft->attr, "sample_type"), "CALLCHAIN"))
		json_put(draft->attr, "exclude_callchain_kernel", "true");
	if (dice_one_in(draft->dice, 8))
		json_put(draft->attr, "wakeup_events", "%u", dice_size(draft->dice, 1, 8));
}

/* The samples of a counter in its group can copy, pause or resume a trace. */
static void act_on_leader(struct draft *draft)
{
	if (dice_one_in(draft->dice, 2)) {
		draft_field(draft, "AUX");
		json_put(draft->attr, "aux_sample_size", "%u", dice_size(draft->dice, 64, 8192));
	} else if (dice_one_in(draft->dice, 2)) {
		json_put(draft->attr, DICE_WORD(draft->dice, "aux_pause", "aux_resume"), "true");
	}
}

const char *draft_generic_event(struct draft *draft)
{
	return DICE_WORD(draft->dice, "cycles", "instructions", "branches");
}

void draft_counter(struct draft *draft, const char *event, const char *rings, bool can_sample)
{
	draft->name = "counter";
	g_string_printf(draft->event, "%s%s%s", event, *rings && !strchr(event, '/') ? ":" : "",
			rings);
	if (dice_one_in(draft->dice, can_sample ? 3 : 1) && !dice_one_in(draft->dice, RECKLESS))
		return;
	draft_sampling(draft, STRINGS("TID", "TIME", "PERIOD", "CALLCHAIN"));
	if (draft->leader_traces)
		act_on_leader(draft);
}
