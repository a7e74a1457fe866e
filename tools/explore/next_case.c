// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/next_case.h"

#include "conformance/generate/values.h"
#include "tools/explore/generator.h"

#define MAX_FRESH_STEPS 20
#define MAX_STEPS 32
/* So that generations of doubling do not make a case slow. */
#define MAX_AMOUNT 30000
#define MAX_REPEATS 16

static const struct profile *some_profile(const struct target *target, uint64_t *dice)
{
	return target->profiles->pdata[dice_below(dice, target->profiles->len)];
}

static struct generator generator_for(const struct target *target, const struct profile *profile,
				      uint64_t *dice)
{
	return (struct generator){ dice, target->pmu, target->units,
				   .state = state_at_boot(profile) };
}

/* Takes both over. @machine may be NULL. */
static struct generated_case *assemble(struct generator *generator, cJSON *machine, cJSON *steps,
				       uint64_t seed)
{
	cJSON *json = cJSON_CreateObject();

	if (machine)
		cJSON_AddItemToObject(json, "machine", machine);
	cJSON_AddItemToObject(json, "steps", steps);
	return generated_case_new(json, generator->state.profile, seed);
}

static uint64_t some_seed(uint64_t *dice)
{
	return dry_random_between(dice, 1, 9999);
}

/* Now and then, more events than the CPU has counters for. */
static void open_first_events(struct generator *generator, cJSON *steps)
{
	const bool is_core = generator_is_for_core(generator);
	unsigned int events = dice_size(generator->dice, 1, is_core ? 5 : 3);

	generator->crowds = dice_one_in(generator->dice, is_core ? 8 : 16);
	if (generator->crowds)
		events =
			dry_random_between(generator->dice, STATE_MAX_EVENTS / 2, STATE_MAX_EVENTS);
	while (events--)
		state_append(&generator->state, steps, generate_open(generator));
	generator->crowds = false;
}

static struct generated_case *fresh(const struct target *target, uint64_t *dice)
{
	struct generator generator = generator_for(target, some_profile(target, dice), dice);
	cJSON *machine = generate_machine(&generator);
	cJSON *steps = cJSON_CreateArray();

	if (dice_one_in(dice, 8))
		generate_step(&generator, steps);
	/* Most settings matter only to an event that is opened later. */
	while (dice_one_in(dice, generator_is_for_core(&generator) ? 4 : 16))
		state_append(&generator.state, steps, generate_setting(&generator));
	open_first_events(&generator, steps);
	for (unsigned int left = dry_random_between(dice, 2, MAX_FRESH_STEPS); left; left--)
		generate_step(&generator, steps);
	state_append(&generator.state, steps, generate_run(&generator));
	return assemble(&generator, machine, steps, some_seed(dice));
}

static void change_amounts(cJSON *json, uint64_t *dice)
{
	g_autoptr(GPtrArray) values = json_flatten(json);

	for (guint i = 0; i < values->len; i++) {
		cJSON *value = values->pdata[i];
		uint32_t amount, reach;

		if (!json_is_amount(value))
			continue;
		reach = dice_size(dice, 1, MAX(value->valueint, 1));
		amount = dice_one_in(dice, 2) ? value->valueint + reach
					      : value->valueint - reach / 2;
		cJSON_SetNumberValue(
			value,
			CLAMP(amount, 1,
			      g_str_equal(value->string, "repeat") ? MAX_REPEATS : MAX_AMOUNT));
	}
}

/* Copies @count steps from @step on, with about two changes. */
static void copy_steps(struct generator *generator, cJSON *steps, const cJSON *step,
		       unsigned int count)
{
	uint64_t *dice = generator->dice;
	const unsigned int rarity = 2 * count;

	for (; step && count-- && cJSON_GetArraySize(steps) < MAX_STEPS; step = step->next) {
		cJSON *copy;

		if (dice_one_in(dice, rarity))
			continue;
		if (json_get(step, "open") && dice_one_in(dice, 8))
			copy = generate_open(generator);
		else
			copy = cJSON_Duplicate(step, true);
		if (dice_one_in(dice, json_get(step, "sweep") ? 2 : rarity))
			change_amounts(copy, dice);
		state_append(&generator->state, steps, copy);
		if (dice_one_in(dice, rarity / 2))
			generate_step(generator, steps);
	}
}

static bool same_units(const struct profile *a, const struct profile *b)
{
	for_each_pmu(pmu)
		if (profile_has_pmu(a, pmu) != profile_has_pmu(b, pmu))
			return false;
	return true;
}

static struct generated_case *variation(const struct target *target,
					const struct generated_case *parent, uint64_t *dice)
{
	const struct profile *other = some_profile(target, dice);
	const struct generated_case *mate = corpus_pick(target->corpus, dice);
	const bool moves = same_units(other, parent->profile) && dice_one_in(dice, 4);
	struct generator generator = generator_for(target, moves ? other : parent->profile, dice);
	const cJSON *own = json_get(parent->json, "steps"),
		    *foreign = json_get(mate->json, "steps");
	const unsigned int count = cJSON_GetArraySize(own);
	cJSON *machine = cJSON_Duplicate(json_get(parent->json, "machine"), true);
	cJSON *steps = cJSON_CreateArray();

	/* The slowest option is not inherited. */
	if (json_get(machine, "at_each_boot_allocation") || dice_one_in(dice, 6)) {
		cJSON_Delete(machine);
		machine = generate_machine(&generator);
	}
	if (same_units(mate->profile, parent->profile) && dice_one_in(dice, 4)) {
		const int from = (int)dice_below(dice, cJSON_GetArraySize(foreign));

		copy_steps(&generator, steps, own->child, dry_random_between(dice, 1, count));
		copy_steps(&generator, steps, cJSON_GetArrayItem(foreign, from), MAX_STEPS / 2);
	} else {
		copy_steps(&generator, steps, own->child, count);
	}
	while (cJSON_GetArraySize(steps) < MAX_STEPS && dice_one_in(dice, 2))
		generate_step(&generator, steps);
	return assemble(&generator, machine, steps,
			dice_one_in(dice, 2) ? parent->seed : some_seed(dice));
}

struct generated_case *next_case(const struct target *target, uint64_t *dice)
{
	const struct generated_case *parent = corpus_pick(target->corpus, dice);
	struct generated_case *child =
		parent && !dice_one_in(dice, 3) ? variation(target, parent, dice) : NULL;

	if (child && state_prune(child))
		return child;
	generated_case_free(child);
	return fresh(target, dice);
}
