// SPDX-License-Identifier: GPL-2.0-only
/* Random system calls on an open event. */
#include "tools/explore/choice.h"

const struct open_event *choose_event(struct generator *generator)
{
	static const struct open_event none = { .name = "none" };
	const struct case_state *state = &generator->state;

	/* The first is of the unit that is being explored. */
	if (state->event_count && dice_one_in(generator->dice, 3))
		return state->events;
	return state->event_count ? &state->events[dice_below(generator->dice, state->event_count)]
				  : &none;
}

/* Takes @argument over. */
cJSON *make_call(const struct open_event *event, const char *verb, cJSON *argument)
{
	cJSON *step = cJSON_CreateObject();

	cJSON_AddItemToObject(step, verb, argument);
	json_put(step, "event", "'%s'", event->name);
	json_put(step, "expect", "'any'");
	return step;
}

static cJSON *on_some_event(struct generator *generator, const char *verb)
{
	return json_make("{'%s': '%s'}", verb, choose_event(generator)->name);
}

static cJSON *close_event(struct generator *generator)
{
	return on_some_event(generator, "close");
}

static cJSON *refresh(struct generator *generator)
{
	const struct open_event *event = choose_event(generator);

	return event->samples ? make_call(event, "refresh",
					  json_make("%u", dice_size(generator->dice, 1, 8)))
			      : NULL;
}

static cJSON *on_event_or_group(struct generator *generator, const char *verb)
{
	cJSON *step = on_some_event(generator, verb);

	generate_flag(generator, step, "whole_group", generator_is_for_core(generator) ? 3 : 8);
	return step;
}

static cJSON *enable(struct generator *generator)
{
	return on_event_or_group(generator, "enable");
}

static cJSON *disable(struct generator *generator)
{
	return on_event_or_group(generator, "disable");
}

static cJSON *reset_count(struct generator *generator)
{
	return on_event_or_group(generator, "reset_count");
}

static cJSON *read_count(struct generator *generator)
{
	cJSON *step = on_some_event(generator, "read");

	if (dice_one_in(generator->dice, 12))
		json_put(step, "bytes", "%u", 4 * dice_below(generator->dice, 20));
	return step;
}

static cJSON *poll_event(struct generator *generator)
{
	return on_some_event(generator, "poll");
}

static cJSON *async(struct generator *generator)
{
	const struct open_event *event = choose_event(generator);

	return make_call(event, "async", cJSON_CreateBool(!dice_one_in(generator->dice, 4)));
}

static cJSON *period(struct generator *generator)
{
	const struct open_event *event = choose_event(generator);
	uint64_t *dice = generator->dice;

	if (!event->samples)
		return NULL;
	return make_call(event, "period",
			 json_make("%u", event->is_software && dice_one_in(dice, 2)
						 ? dice_size(dice, 1, 4)
						 : draft_period(dice)));
}

static cJSON *prctl_events(struct generator *generator)
{
	cJSON *step = json_make("{'prctl': '%s'}", DICE_WORD(generator->dice, "enable", "disable"));

	if (dice_one_in(generator->dice, 3))
		json_put(step, "by", "'%s'", generate_task(generator)->name);
	return step;
}

const struct choice call_choices[] = {
	{ generate_open, 14, 18, IN_FAILING_ALLOCATION | IN_SWEEP },
	{ enable, 12, 12, ANYWHERE },
	{ disable, 8, 8, ANYWHERE },
	{ reset_count, 1, 4, IN_REPEAT | IN_SWEEP },
	{ read_count, 5, 12, IN_REPEAT | IN_SWEEP },
	{ poll_event, 1, 4, IN_REPEAT | IN_SWEEP },
	{ async, 1, 4, IN_SWEEP },
	{ close_event, 4, 6, IN_SWEEP | IN_DISTURBANCE },
	{ period, 6, 6, ANYWHERE },
	{ refresh, 2, 5, IN_REPEAT | IN_SWEEP },
	{ prctl_events, 1, 4, IN_REPEAT | IN_SWEEP },
	{ 0 },
};
