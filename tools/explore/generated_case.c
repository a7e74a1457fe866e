// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/generated_case.h"

#include "conformance/generate/draft.h"
#include "conformance/steps/step.h"

struct generated_case *generated_case_new(cJSON *json, const struct profile *profile, uint64_t seed)
{
	return g_memdup2(&(struct generated_case){ json, profile, seed },
			 sizeof(struct generated_case));
}

struct generated_case *generated_case_copy(const struct generated_case *generated_case)
{
	return generated_case_new(cJSON_Duplicate(generated_case->json, true),
				  generated_case->profile, generated_case->seed);
}

void generated_case_free(void *generated_case)
{
	if (generated_case)
		cJSON_Delete(((struct generated_case *)generated_case)->json);
	g_free(generated_case);
}

bool generated_case_has_shape(const struct generated_case *generated_case)
{
	const cJSON *machine = json_get(generated_case->json, "machine");
	const cJSON *steps = json_get(generated_case->json, "steps");
	struct json_problem problem = { 0 };
	const bool good = steps && (!machine || shape_check(&shape_machine, machine, &problem)) &&
			  shape_check(&shape_steps, steps, &problem);

	g_free(problem.text);
	return good;
}

const struct pmu *generated_case_pmu(const struct generated_case *generated_case)
{
	g_autoptr(GPtrArray) values = json_flatten(generated_case->json);

	for (guint i = 0; i < values->len; i++) {
		const char *event = json_get_string(values->pdata[i], "open", "");

		for_each_pmu(pmu)
			if (pmu_of_event(event, NULL) == pmu ||
			    (pmu->hints->takes_precise_events && g_str_has_suffix(event, "p") &&
			     profile_has_pmu(generated_case->profile, pmu)))
				return pmu;
	}
	return profile_counters(generated_case->profile);
}

uint64_t profile_capability(const struct profile *profile, enum dry_capability_id id)
{
	return dry_capability_get(&profile->core_types[0], id);
}

bool profile_has_pmu(const struct profile *profile, const struct pmu *pmu)
{
	return profile_capability(profile, pmu->capability);
}

const struct pmu *profile_counters(const struct profile *profile)
{
	for_each_pmu(pmu)
		if (pmu->counting && profile_has_pmu(profile, pmu))
			return pmu;
	return pmu_with_id("core");
}
