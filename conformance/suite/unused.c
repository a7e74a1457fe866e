// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/unused.h"

#include "conformance/steps/kind.h"

struct search {
	const struct vector_case *vector;
	GPtrArray *notes;
	bool has_kernel, has_remap;
};

/* NULL for a switch that is off, which asks for nothing. */
static const cJSON *get_asked(const cJSON *object, const char *key)
{
	const cJSON *value = json_get(object, key);

	return cJSON_IsFalse(value) ? NULL : value;
}

bool unused_check_boot_options(const cJSON *json, struct json_problem *problem)
{
	const char *const *at_boot =
		STRINGS("fragmented", "pti", "counters_reserved", "at_each_boot_allocation");
	const cJSON *option;

	cJSON_ArrayForEach(option, json_get(json, "machine")) {
		const bool acts_at_boot = g_strv_contains(at_boot, option->string) ||
					  g_str_has_suffix(option->string, "_at_boot");

		if (acts_at_boot && !cJSON_IsFalse(option) &&
		    !steps_need_kernel(json_get(json, "steps")))
			return json_reject(
				problem, option,
				"\"%s\" acts while Linux boots, but no step of this case "
				"needs Linux",
				option->string);
	}
	return true;
}

/* Does nothing if @value is NULL. */
static void note(const struct search *search, const cJSON *value, const char *where)
{
	g_autoptr(GError) error = NULL;
	struct json_problem problem;

	if (!value)
		return;
	json_reject(&problem, value, "\"%s\" has no effect %s", value->string, where);
	document_reject(search->vector->document, &problem, &error);
	g_ptr_array_add(search->notes, g_strdup(error->message));
}

static void look_at_attributes(const struct search *search, const cJSON *attr)
{
	if (json_get(attr, "sample_freq"))
		note(search, json_get(attr, "sample_period"), "beside \"sample_freq\"");
	if (json_get(attr, "wakeup_watermark"))
		note(search, json_get(attr, "wakeup_events"), "beside \"wakeup_watermark\"");
}

static void look_at_open(const struct search *search, const cJSON *step)
{
	const bool has_aux = json_get(step, "aux_pages");

	if (!has_aux && !search->has_remap) {
		note(search, get_asked(step, "snapshot"), "without \"aux_pages\"");
		note(search, json_get(step, "reader"), "without \"aux_pages\"");
	} else if (get_asked(step, "snapshot") &&
		   g_str_equal(json_get_string(step, "reader", ""), "prompt")) {
		note(search, json_get(step, "reader"), "on a snapshot, which only \"drain\" reads");
	}
	if (!has_aux && g_str_equal(json_get_string(step, "records", ""), "unmapped"))
		note(search, json_get(step, "data_pages"), "on records that are unmapped");
}

static void look_at_expect(const struct search *search, const cJSON *expect)
{
	if (!search->has_kernel)
		note(search, json_get(expect, "complaints"),
		     "in a register case, which has no log");
	if (!steps_expect_of_event(expect))
		note(search, json_get(expect, "event"), "on counts of the whole machine");
}

static void look_at_filters(const struct search *search, const cJSON *filters)
{
	const cJSON *filter;

	cJSON_ArrayForEach(filter, filters)
		if (cJSON_IsObject(json_get(filter, "trace")) ||
		    cJSON_IsObject(json_get(filter, "stop")))
			note(search, json_get(filter, "kernel"), "on a range of addresses");
}

static void look_at_steps(const struct search *search, const cJSON *steps)
{
	const cJSON *step;

	cJSON_ArrayForEach(step, steps) {
		const char *verb = step_verb(step);

		look_at_attributes(search, json_get(step, "attr"));
		look_at_filters(search, json_get(step, "filter"));
		if (g_str_equal(verb, "open"))
			look_at_open(search, step);
		if (g_str_equal(verb, "expect"))
			look_at_expect(search, json_get(step, verb));
		if (g_str_equal(json_get_string(step, "callback", ""), "read"))
			note(search, json_get(step, "flags"), "on \"read\"");
		for (const char *const *key = step_list_keys; *key; key++)
			look_at_steps(search, json_get(step, *key));
	}
}

static void look_at_machine(const struct search *search, const cJSON *machine, unsigned int units)
{
	const cJSON *option;
	const char *where;

	if (!search->has_kernel)
		note(search, get_asked(machine, "may_warn"), "in a register case");
	else if (get_asked(machine, "unmonitored"))
		note(search, get_asked(machine, "may_warn"), "beside \"unmonitored\"");
	for_each_pmu(pmu) {
		option = pmu->vocabulary->find_unused
				 ? pmu->vocabulary->find_unused(machine, &where)
				 : NULL;
		if (option)
			note(search, option, where);
	}
	cJSON_ArrayForEach(option, machine) {
		const struct pmu *pmu = pmu_in_name(option->string);

		if (pmu && !(units >> pmu->unit & 1))
			note(search, option, "on the CPUs that the case runs on");
	}
}

void unused_note_keys(const struct vector_case *vector, unsigned int units, GPtrArray *notes)
{
	const cJSON *steps = json_get(vector->json, "steps");
	const struct search search = { vector, notes, steps_need_kernel(steps),
				       steps_find(steps, STRINGS("remap")) };

	if (!search.has_kernel)
		note(&search, json_get(vector->json, "needs"), "in a register case");
	look_at_machine(&search, json_get(vector->json, "machine"), units);
	look_at_steps(&search, steps);
}
