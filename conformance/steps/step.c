// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/steps/step.h"

#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/circumstances.h"
#include "conformance/harness/claims.h"
#include "conformance/harness/opened.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/workload.h"
#include "conformance/input/schema.h"
#include "conformance/steps/kind.h"

static const struct step_kind *kinds[128];

static void add_kinds(const struct step_kind *table)
{
	for (; table && table->run; table++)
		step_append(kinds, sizeof(kinds), (const struct step_kind *[]){ table, NULL },
			    sizeof(void *));
}

/* "cpu" and "expect" are members of other steps too, so their tables come last. */
__attribute__((constructor)) static void list_kinds(void)
{
	static const struct step_kind *const shared[] = {
		register_steps,	 running_steps, execute_steps,	 opening_steps, platform_steps,
		event_steps,	 buffer_steps,	filter_steps,	 sysfs_steps,	scheduling_steps,
		task_call_steps, setting_steps, interrupt_steps, sweep_steps
	};

	for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
		add_kinds(shared[i]);
	for_each_pmu(pmu)
		add_kinds(pmu->vocabulary->steps);
	add_kinds(control_steps);
	add_kinds(expect_steps);
}

const struct step_kind *const *step_kinds(void)
{
	return kinds;
}

/* An element begins with a pointer, which is NULL at the end of a list. */
void step_append(void *list, size_t room, const void *more, size_t each)
{
	char *end = list;

	while (*(void **)end)
		end += each;
	for (const char *next = more; next && *(void *const *)next; next += each, end += each) {
		g_assert(end + 2 * each <= (char *)list + room);
		memcpy(end, next, each);
	}
}

const char *const step_list_keys[] = { "at_each_point", "sweep", "steps", "then", NULL };

const struct step_kind *step_kind_of(const cJSON *step)
{
	for (const struct step_kind **kind = kinds; *kind; kind++)
		if (json_get(step, (*kind)->members->key))
			return *kind;
	return NULL;
}

unsigned int step_choice(const char *const *choices, const char *name)
{
	unsigned int index = 0;

	while (g_strcmp0(choices[index], name) != 0)
		index++;
	return index;
}

static bool reject_unknown_verb(const cJSON *step, struct json_problem *problem)
{
	g_autoptr(GPtrArray) verbs = g_ptr_array_new();

	for (const struct step_kind **kind = kinds; *kind; kind++)
		g_ptr_array_add(verbs, (char *)(*kind)->members->key);
	g_ptr_array_add(verbs, NULL);
	return json_reject_unknown(problem, step->child, "step", step->child->string,
				   (const char *const *)verbs->pdata);
}

static bool check_step(const cJSON *step, struct json_problem *problem)
{
	const struct step_kind *kind;
	struct shape shape = { .kind = SHAPE_OBJECT };

	if (!cJSON_IsObject(step) || !step->child)
		return json_reject(problem, step,
				   "a step must be an object, such as {\"run\": ...}");
	kind = step_kind_of(step);
	/* {"wrmrs": ..., "expect": ...} is a misspelt step, not an "expect" with a stray key. */
	if (!kind ||
	    (!kind->members[1].key && !g_str_equal(kind->members->key, step->child->string)))
		return reject_unknown_verb(step, problem);
	shape.members = kind->members;
	shape.check = kind->check;
	return shape_check(&shape, step, problem);
}

static bool check_true(const cJSON *value, struct json_problem *problem)
{
	return cJSON_IsTrue(value) ||
	       json_reject(problem, value, "\"%s\" must be true", value->string);
}

static void refine_true(cJSON *schema)
{
	cJSON_AddTrueToObject(schema, "const");
}

/* By reference, since steps hold steps. */
static void refine_step(cJSON *schema)
{
	cJSON_AddStringToObject(schema, "$ref", "#/definitions/step");
}

void steps_define_in(cJSON *schema)
{
	cJSON *step =
		cJSON_AddObjectToObject(cJSON_AddObjectToObject(schema, "definitions"), "step");
	cJSON *any = cJSON_AddArrayToObject(step, "anyOf");

	for (const struct step_kind **kind = kinds; *kind; kind++)
		cJSON_AddItemToArray(any,
				     schema_of(SHAPE(SHAPE_OBJECT, .members = (*kind)->members)));
}

const struct shape shape_true = { SHAPE_ANY, .check = check_true, .refine = refine_true };
const struct shape shape_step = { SHAPE_ANY, .check = check_step, .refine = refine_step };

const struct shape shape_steps = { SHAPE_LIST, .element = &shape_step };

const cJSON *steps_find(const cJSON *steps, const char *const *verbs)
{
	const cJSON *step, *found = NULL;

	cJSON_ArrayForEach(step, steps) {
		if (g_strv_contains(verbs, step_verb(step)))
			return step;
		for (const char *const *key = step_list_keys; *key && !found; key++)
			found = steps_find(json_get(step, *key), verbs);
		if (found)
			return found;
	}
	return NULL;
}

bool steps_need_kernel(const cJSON *steps)
{
	const cJSON *step;

	cJSON_ArrayForEach(step, steps) {
		if (step_kind_of(step)->scope != STEP_ANYWHERE)
			return true;
		for (const char *const *key = step_list_keys; *key; key++)
			if (steps_need_kernel(json_get(step, *key)))
				return true;
	}
	return false;
}

static bool is_on_closed_event(const struct harness *harness, const cJSON *step)
{
	for (const struct member *member = step_kind_of(step)->members; member->key; member++) {
		const char *implied = g_str_equal(member->key, "event") ? DEFAULT_EVENT : NULL;
		const struct opened *opened =
			member->shape == &shape_event_name
				? opened_named(harness, json_get_string(step, member->key, implied))
				: NULL;

		if (!opened || opened->fd >= 0)
			continue;
		/*
		 * "open" runs even if its leader was refused, because later steps use the member's
		 * name.
		 */
		if (opened->optional ? !json_get(step, "open") : harness->sweeping)
			return true;
	}
	return false;
}

/* The other side of a sweep may not have made it yet. */
static bool names_what_is_absent(struct harness *harness, const cJSON *step)
{
	for (const struct member *member = step_kind_of(step)->members; member->key; member++) {
		const char *name = cJSON_GetStringValue(json_get(step, member->key));

		if (name && member->shape == &shape_task_name && !tasks_named(harness, name))
			return true;
		if (name && member->shape == &shape_event_name && !opened_named(harness, name))
			return true;
	}
	return false;
}

/* A step of the running task first waits for its CPU, since the task may go meanwhile. */
static bool has_lost_race(struct harness *harness, const cJSON *step)
{
	const char *const *of_running_task =
		STRINGS("run", "preempt", "migrate", "fork", "exec", "exit", "rename", "unshare",
			"map", "fault", "kernel_text");

	return harness->sweeping && (names_what_is_absent(harness, step) ||
				     (g_strv_contains(of_running_task, step_verb(step)) &&
				      !tasks_claim_current(harness)));
}

void steps_run(struct harness *harness, const cJSON *steps)
{
	/* A disturbance runs in the middle of another step, and counts as part of it. */
	const bool numbered = !harness->disturbed;
	const size_t outer = harness->step->len;
	unsigned int number = 0;
	const cJSON *step;

	cJSON_ArrayForEach(step, steps) {
		if (allocation_failure_round_is_cut_short())
			break;
		if (numbered)
			g_string_append_printf(harness->step, "%s%u", outer ? "." : "", ++number);
		/* Its event may have been refused, or closed by the disturbance of a sweep. */
		if (!is_on_closed_event(harness, step) && !has_lost_race(harness, step)) {
			const struct step_kind *kind = step_kind_of(step);

			circumstances_begin_step(harness, kind->members->key);
			kind->run(harness, step);
			circumstances_end_step(harness, kind->members->key);
		}
		claims_release(harness);
		workload_take_interrupts(harness);
		if (numbered)
			g_string_truncate(harness->step, outer);
	}
}
