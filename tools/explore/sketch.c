// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/sketch.h"

#include "conformance/steps/step.h"
#include "tools/explore/values.h"

struct sketch *sketch_new(cJSON *json, const struct profile *profile, uint64_t seed)
{
	return g_memdup2(&(struct sketch){ json, profile, seed }, sizeof(struct sketch));
}

struct sketch *sketch_copy(const struct sketch *sketch)
{
	return sketch_new(cJSON_Duplicate(sketch->json, true), sketch->profile, sketch->seed);
}

void sketch_free(void *sketch)
{
	if (sketch)
		cJSON_Delete(((struct sketch *)sketch)->json);
	g_free(sketch);
}

bool sketch_has_shape(const struct sketch *sketch)
{
	const cJSON *machine = json_get(sketch->json, "machine");
	const cJSON *steps = json_get(sketch->json, "steps");
	struct json_problem problem = { 0 };
	const bool good = steps && (!machine || shape_check(&shape_machine, machine, &problem)) &&
			  shape_check(&shape_steps, steps, &problem);

	g_free(problem.text);
	return good;
}

enum unit sketch_unit(const struct sketch *sketch)
{
	static const char *const patterns[] = {
		[UNIT_PT] = "intel_pt/*",
		[UNIT_BTS] = "intel_bts/*",
		[UNIT_IBS] = "ibs_*",
	};
	g_autoptr(GPtrArray) values = json_flatten(sketch->json);

	if (profile_has_unit(sketch->profile, UNIT_ARC))
		return UNIT_ARC;
	for (guint i = 0; i < values->len; i++) {
		const char *event = json_get_string(values->pdata[i], "open", "");

		for (enum unit unit = 0; unit < G_N_ELEMENTS(patterns); unit++)
			if (g_pattern_match_simple(patterns[unit], event))
				return unit;
		if (g_str_has_suffix(event, "p") && profile_has_unit(sketch->profile, UNIT_IBS))
			return UNIT_IBS;
	}
	return UNIT_CORE;
}

uint64_t profile_capability(const struct profile *profile, enum dry_capability_id id)
{
	return dry_capability_get(&profile->core_types[0], id);
}

bool profile_has_unit(const struct profile *profile, enum unit unit)
{
	static const enum dry_capability_id capabilities[] = {
		[UNIT_PT] = DRY_CAP_PT,	  [UNIT_BTS] = DRY_CAP_BTS,	[UNIT_IBS] = DRY_CAP_IBS,
		[UNIT_ARC] = DRY_CAP_ARC, [UNIT_CORE] = DRY_CAP_VENDOR,
	};

	return profile_capability(profile, capabilities[unit]);
}
