// SPDX-License-Identifier: GPL-2.0-only
/* Chooses the next step, and makes those that hold other steps. */
#include "tools/explore/choice.h"

/* A system call has some hundreds of points. */
#define MAX_POINT 600
#define MAX_ALLOCATION 24

static cJSON *generate_for(struct generator *generator, unsigned int place);

/* Takes both over. */
static cJSON *around(cJSON *outer, cJSON *step)
{
	cJSON_AddItemToArray(cJSON_AddArrayToObject(outer, "steps"), step);
	return outer;
}

static cJSON *repeat(struct generator *generator)
{
	cJSON *step = json_make("{'repeat': %u}", dice_size(generator->dice, 2, 12));
	cJSON *steps = cJSON_AddArrayToObject(step, "steps");

	cJSON_AddItemToArray(steps, choose_work(generator, "run", 600));
	do
		cJSON_AddItemToArray(steps, generate_for(generator, IN_REPEAT));
	while (cJSON_GetArraySize(steps) < 4 && dice_one_in(generator->dice, 2));
	return step;
}

static cJSON *failing_allocation(struct generator *generator)
{
	cJSON *step = generate_for(generator, IN_FAILING_ALLOCATION);
	const uint32_t most = json_get(step, "open") ? MAX_ALLOCATION : MAX_ALLOCATION / 4;

	/* Other calls may fail wherever they stand. */
	if (json_get(step, "fork"))
		json_put(step, "expect", "'any'");
	return around(json_make("{'failing_allocation': %u}",
				dry_random_between(generator->dice, 1, most)),
		      step);
}

static cJSON *some_disturbance(struct generator *generator)
{
	uint64_t *dice = generator->dice;

	if (dice_one_in(dice, 2))
		return generate_for(generator, IN_DISTURBANCE);
	if (!generator_is_on_x86(generator) || !dice_one_in(dice, 3))
		return json_make("{'pmi': true}");
	if (generator->pmu->tracing && generator->pmu->tracing->emergency_stop &&
	    dice_one_in(dice, 3))
		return json_make("{'emergency_stop': 'nmi'}");
	return json_make("{'foreign_nmi': true}");
}

static cJSON *sweep(struct generator *generator)
{
	uint64_t *dice = generator->dice;
	const uint32_t most = dice_size(dice, MAX_POINT / 8, MAX_POINT);
	cJSON *step = json_make("{'sweep': [], 'point': %u}", dry_random_between(dice, 1, most));

	cJSON_AddItemToArray(step->child, some_disturbance(generator));
	return around(step, generate_for(generator, IN_SWEEP));
}

static const struct choice own_choices[] = {
	{ repeat, 8, 10, 0 },
	{ failing_allocation, 4, 6, 0 },
	{ sweep, 18, 18, 0 },
	{ 0 },
};

/* Each choice that fits @place replaces the earlier ones by its share of the weight so far. */
static const struct choice *choose(struct generator *generator, unsigned int place)
{
	static const struct choice *const tables[] = { own_choices,    work_choices,   call_choices,
						       buffer_choices, filter_choices, task_choices,
						       setting_choices };
	const struct choice *chosen = own_choices;
	unsigned int total = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
		for (const struct choice *choice = tables[i]; choice->generate; choice++) {
			const unsigned int weight = generator_is_for_core(generator)
							    ? choice->core_weight
							    : choice->driver_weight;

			if (!weight || (choice->places & place) != place)
				continue;
			total += weight;
			if (dice_below(generator->dice, total) < weight)
				chosen = choice;
		}
	}
	return chosen;
}

static cJSON *generate_for(struct generator *generator, unsigned int place)
{
	cJSON *step = NULL;

	while (!step)
		step = choose(generator, place)->generate(generator);
	return step;
}

void generate_step(struct generator *generator, cJSON *steps)
{
	while (!generator->state.crashed &&
	       !state_append(&generator->state, steps, generate_for(generator, 0)))
		continue;
	if (!*generator->state.running)
		state_append(&generator->state, steps, choose_switch(generator));
}
