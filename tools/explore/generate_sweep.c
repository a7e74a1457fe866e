// SPDX-License-Identifier: GPL-2.0-only
/* Random sweeps: an operation, and a disturbance at one of its points. */
#include "tools/explore/choice.h"

/* A system call has some hundreds of points. */
#define MAX_POINT 600

static cJSON *some_interrupt(struct generator *generator)
{
	uint64_t *dice = generator->dice;

	if (!generator_is_on_x86(generator) || !dice_one_in(dice, 3))
		return json_make("{'pmi': true}");
	if (generator->pmu->tracing && generator->pmu->tracing->emergency_stop &&
	    dice_one_in(dice, 3))
		return json_make("{'emergency_stop': 'nmi'}");
	return json_make("{'foreign_nmi': true}");
}

/* Mostly on another CPU, as two steps on one CPU never overlap. */
static void add_task_steps(struct generator *generator, cJSON *disturbance)
{
	uint64_t *dice = generator->dice;

	if (!dice_one_in(dice, 4)) {
		const unsigned int cpu =
			(generator->state.cpu + dry_random_between(dice, 1, SIM_CPUS - 1)) %
			SIM_CPUS;

		cJSON_AddItemToArray(disturbance, json_make("{'cpu': %u}", cpu));
		cJSON_AddItemToArray(disturbance,
				     json_make("{'switch': '%s'}", generate_task(generator)->name));
	}
	cJSON_AddItemToArray(disturbance, choose_step(generator, IN_TASK_DISTURBANCE));
}

/* Two forks need two names. */
static void name_child_apart(const struct generator *generator, const cJSON *disturbance)
{
	char name[STATE_NAME_SIZE];

	g_snprintf(name, sizeof(name), "racer%u", generator->state.forks + 1);
	for (cJSON *step = disturbance->child; step; step = step->next)
		if (json_get(step, "fork"))
			cJSON_SetValuestring(step->child, name);
}

/* Returns the operation. */
static cJSON *add_race(struct generator *generator, cJSON *sweep)
{
	uint64_t *dice = generator->dice;
	cJSON *operation;

	if (generator->state.event_count)
		generator->contested = choose_event(generator);
	if (dice_one_in(dice, 2))
		add_task_steps(generator, sweep->child);
	else
		do
			cJSON_AddItemToArray(sweep->child, choose_step(generator, IN_DISTURBANCE));
		while (cJSON_GetArraySize(sweep->child) < 3 && dice_one_in(dice, 4));
	name_child_apart(generator, sweep->child);
	generate_flag(generator, sweep, "stall_at_rcu", 4);
	operation = choose_step(generator, dice_one_in(dice, 3) ? IN_SWEEP : IN_RACE);
	generator->contested = NULL;
	return operation;
}

cJSON *choose_sweep(struct generator *generator)
{
	uint64_t *dice = generator->dice;
	const uint32_t most = dice_size(dice, MAX_POINT / 8, MAX_POINT);
	cJSON *step = json_make("{'sweep': [], 'point': %u}", dry_random_between(dice, 1, most));
	cJSON *operation;

	if (dice_one_in(dice, generator_is_for_core(generator) ? 4 : 2)) {
		cJSON_AddItemToArray(step->child, some_interrupt(generator));
		operation = choose_step(generator, IN_SWEEP);
	} else {
		operation = add_race(generator, step);
	}
	cJSON_AddItemToArray(cJSON_AddArrayToObject(step, "steps"), operation);
	return step;
}
