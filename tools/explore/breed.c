// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/breed.h"

#include "tools/explore/invent.h"
#include "conformance/generate/values.h"

#define MAX_FRESH_STEPS 20
#define MAX_STEPS 32
/* So that generations of doubling do not make a case slow. */
#define MAX_AMOUNT 30000
#define MAX_REPEATS 16

static const struct profile *some_profile(const struct field *field, uint64_t *dice)
{
	return field->profiles->pdata[dice_below(dice, field->profiles->len)];
}

static struct inventor inventor_for(const struct field *field, const struct profile *profile,
				    uint64_t *dice)
{
	return (struct inventor){ dice, field->pmu, field->units, scene_at_boot(profile) };
}

/* Takes both over. @machine may be NULL. */
static struct generated_case *assemble(struct inventor *inventor, cJSON *machine, cJSON *steps,
				       uint64_t seed)
{
	cJSON *json = cJSON_CreateObject();

	if (machine)
		cJSON_AddItemToObject(json, "machine", machine);
	cJSON_AddItemToObject(json, "steps", steps);
	return generated_case_new(json, inventor->scene.profile, seed);
}

static uint64_t some_seed(uint64_t *dice)
{
	return dry_random_between(dice, 1, 9999);
}

static struct generated_case *fresh(const struct field *field, uint64_t *dice)
{
	struct inventor inventor = inventor_for(field, some_profile(field, dice), dice);
	cJSON *machine = invent_machine(&inventor);
	cJSON *steps = cJSON_CreateArray();
	/* Now and then, more events than the CPU has counters for. */
	unsigned int events = dice_one_in(dice, 16) ? SCENE_MAX_EVENTS : dice_size(dice, 1, 3);

	if (dice_one_in(dice, 8))
		invent_step(&inventor, steps);
	while (events--)
		scene_append(&inventor.scene, steps, invent_open(&inventor));
	for (unsigned int left = dry_random_between(dice, 2, MAX_FRESH_STEPS); left; left--)
		invent_step(&inventor, steps);
	scene_append(&inventor.scene, steps, invent_run(&inventor));
	return assemble(&inventor, machine, steps, some_seed(dice));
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
static void copy_steps(struct inventor *inventor, cJSON *steps, const cJSON *step,
		       unsigned int count)
{
	uint64_t *dice = inventor->dice;
	const unsigned int rarity = 2 * count;

	for (; step && count-- && cJSON_GetArraySize(steps) < MAX_STEPS; step = step->next) {
		cJSON *copy;

		if (dice_one_in(dice, rarity))
			continue;
		if (json_get(step, "open") && dice_one_in(dice, 8))
			copy = invent_open(inventor);
		else
			copy = cJSON_Duplicate(step, true);
		if (dice_one_in(dice, json_get(step, "sweep") ? 2 : rarity))
			change_amounts(copy, dice);
		scene_append(&inventor->scene, steps, copy);
		if (dice_one_in(dice, rarity / 2))
			invent_step(inventor, steps);
	}
}

static bool same_units(const struct profile *a, const struct profile *b)
{
	for_each_pmu(pmu)
		if (profile_has_pmu(a, pmu) != profile_has_pmu(b, pmu))
			return false;
	return true;
}

static struct generated_case *variation(const struct field *field,
					const struct generated_case *parent, uint64_t *dice)
{
	const struct profile *other = some_profile(field, dice);
	const struct generated_case *mate = corpus_pick(field->corpus, dice);
	const bool moves = same_units(other, parent->profile) && dice_one_in(dice, 4);
	struct inventor inventor = inventor_for(field, moves ? other : parent->profile, dice);
	const cJSON *own = json_get(parent->json, "steps"),
		    *foreign = json_get(mate->json, "steps");
	const unsigned int count = cJSON_GetArraySize(own);
	cJSON *machine = cJSON_Duplicate(json_get(parent->json, "machine"), true);
	cJSON *steps = cJSON_CreateArray();

	/* The slowest option is not inherited. */
	if (json_get(machine, "at_each_boot_allocation") || dice_one_in(dice, 6)) {
		cJSON_Delete(machine);
		machine = invent_machine(&inventor);
	}
	if (same_units(mate->profile, parent->profile) && dice_one_in(dice, 4)) {
		const int from = (int)dice_below(dice, cJSON_GetArraySize(foreign));

		copy_steps(&inventor, steps, own->child, dry_random_between(dice, 1, count));
		copy_steps(&inventor, steps, cJSON_GetArrayItem(foreign, from), MAX_STEPS / 2);
	} else {
		copy_steps(&inventor, steps, own->child, count);
	}
	while (cJSON_GetArraySize(steps) < MAX_STEPS && dice_one_in(dice, 2))
		invent_step(&inventor, steps);
	return assemble(&inventor, machine, steps,
			dice_one_in(dice, 2) ? parent->seed : some_seed(dice));
}

struct generated_case *breed(const struct field *field, uint64_t *dice)
{
	const struct generated_case *parent = corpus_pick(field->corpus, dice);
	struct generated_case *child =
		parent && !dice_one_in(dice, 3) ? variation(field, parent, dice) : NULL;

	if (child && scene_prune(child))
		return child;
	generated_case_free(child);
	return fresh(field, dice);
}
