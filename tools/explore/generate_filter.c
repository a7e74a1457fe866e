// SPDX-License-Identifier: GPL-2.0-only
/* Random address filters. */
#include "tools/explore/choice.h"

#define MAX_RANGES 4

/* Near the ends of either half of the address space, and of the hole between them. */
static cJSON *some_addresses(uint64_t *dice, const char *action)
{
	const char *from = DICE_WORD(dice, "0", "7ffffffff000", "800000000000", "8000000000000000",
				     "ffff7fffffffffff", "ffff800000000000", "ffffffff80000000",
				     "fffffffffffff000");

	return json_make("{'%s': {'from': '0x%s', 'size': '0x%s'}}", action, from,
			 DICE_WORD(dice, "1", "1000", "1001", "7fffffff", "800000000000",
				   "8000000000000000", "ffffffffffffffff"));
}

static cJSON *some_range(uint64_t *dice, const struct open_event *event)
{
	const char *action = dice_one_in(dice, 5) ? "stop" : "trace";
	cJSON *range;

	if (dice_one_in(dice, 8))
		return some_addresses(dice, action);
	range = json_make("{'%s': '%s'}", action,
			  DICE_WORD(dice, "main", "alpha", "beta", "gamma", "leaf"));
	/* An event of a whole CPU cannot follow a file. */
	if (!*event->task || dice_one_in(dice, 4))
		json_put(range, "kernel", "true");
	else if (dice_one_in(dice, 3))
		json_put(range, "file", "'library'");
	return range;
}

static cJSON *filter(struct generator *generator)
{
	const struct open_event *event = choose_event(generator);
	uint64_t *dice = generator->dice;
	cJSON *filters;

	if (!event->tracing || !event->tracing->filters_by_address)
		return NULL;
	filters = cJSON_CreateArray();
	do
		cJSON_AddItemToArray(filters, some_range(dice, event));
	while (cJSON_GetArraySize(filters) < MAX_RANGES &&
	       dice_one_in(dice, cJSON_GetArraySize(filters) + 1));
	return make_call(event, "filter", filters);
}

const struct choice filter_choices[] = {
	{ filter, 6, 6, ANYWHERE | IN_FAILING_ALLOCATION },
	{ 0 },
};
