// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/scene.h"

#include <string.h>

#include "conformance/harness/tasks.h"
#include "conformance/steps/step.h"

#define FIRST_CPU 1
#define MAX_FORKS 8

static void set_name(char name[SCENE_NAME_SIZE], const char *text)
{
	g_strlcpy(name, text, SCENE_NAME_SIZE);
}

struct scene scene_at_boot(const struct profile *profile)
{
	return (struct scene){
		.profile = profile,
		.tasks = { TASK_APP, TASK_OTHER, TASK_NOBODY },
		.task_count = 3,
		.running = TASK_APP,
		.cpu = FIRST_CPU,
	};
}

const struct scene_event *scene_event_named(const struct scene *scene, const char *name)
{
	for (unsigned int i = 0; i < scene->event_count; i++)
		if (g_strcmp0(scene->events[i].name, name) == 0)
			return &scene->events[i];
	return NULL;
}

/* The count of tasks if there is none of that name. */
static unsigned int find_task(const struct scene *scene, const char *name)
{
	unsigned int i = 0;

	while (i < scene->task_count && g_strcmp0(scene->tasks[i], name) != 0)
		i++;
	return i;
}

static bool names_exist(const struct scene *scene, const cJSON *step)
{
	const char *const *event_keys = PMU_STRINGS("enable", "disable", "close", "read", "drain",
						    "unmap", "event", "group");
	const cJSON *member;

	cJSON_ArrayForEach(member, step) {
		if (g_strv_contains(event_keys, member->string) &&
		    !scene_event_named(scene, member->valuestring))
			return false;
		if (g_strv_contains(PMU_STRINGS("task", "by", "switch"), member->string) &&
		    find_task(scene, member->valuestring) == scene->task_count)
			return false;
	}
	return true;
}

static bool take_open(struct scene *scene, cJSON *step)
{
	const char *name = json_get_string(step, "as", NULL);
	const char *text = json_get_string(step, "open", NULL);
	const struct pmu *pmu = pmu_of_event(text, NULL);
	const cJSON *attr = json_get(step, "attr");
	struct scene_event event = {
		.cpu = json_get(step, "cpu") ? (int)json_get_u64(step, "cpu", 0) : -1,
		.tracing = pmu ? pmu->tracing : NULL,
		.is_software = g_str_has_prefix(text, "software/"),
		.samples = json_get(attr, "sample_period") || json_get(attr, "sample_freq"),
		.leads = !json_get(step, "group"),
		.inherits = json_get(attr, "inherit"),
	};

	if (!name || scene_event_named(scene, name) || scene->event_count == SCENE_MAX_EVENTS)
		return false;
	set_name(event.name, name);
	set_name(event.opener, json_get_string(step, "by", TASK_PERF));
	set_name(event.task, json_get_string(step, "task", event.cpu < 0 ? TASK_APP : ""));
	scene->events[scene->event_count++] = event;
	return true;
}

static bool take_close(struct scene *scene, cJSON *step)
{
	const struct scene_event *event = scene_event_named(scene, step->child->valuestring);

	scene->events[event - scene->events] = scene->events[--scene->event_count];
	return true;
}

static bool take_call(struct scene *scene, cJSON *step)
{
	const struct scene_event *event =
		scene_event_named(scene, json_get_string(step, "event", NULL));

	return event && (event->is_software || !json_get(step, "pause_output"));
}

static bool take_work(struct scene *scene, G_GNUC_UNUSED cJSON *step)
{
	return *scene->running;
}

/* A spin is billions of instructions, which are cheap only if nothing samples them. */
static bool take_run(struct scene *scene, cJSON *step)
{
	for (unsigned int i = 0; i < scene->event_count; i++)
		if (scene->events[i].samples && json_get(step->child, "spin"))
			return false;
	return *scene->running;
}

static bool take_execute(struct scene *scene, cJSON *step)
{
	const char *what = step->child->valuestring;

	if (g_str_equal(what, "guest") && !scene->in_vmx[scene->cpu])
		return false;
	if (g_str_equal(what, "ptwrite") && !profile_capability(scene->profile, DRY_CAP_PT_PTWRITE))
		return false;
	return *scene->running;
}

static bool take_switch(struct scene *scene, cJSON *step)
{
	set_name(scene->running, step->child->valuestring);
	return true;
}

static bool take_migrate(struct scene *scene, cJSON *step)
{
	scene->cpu = step->child->valueint;
	return *scene->running;
}

static bool take_cpu(struct scene *scene, cJSON *step)
{
	scene->cpu = step->child->valueint;
	set_name(scene->running, "");
	return true;
}

static bool take_fork(struct scene *scene, cJSON *step)
{
	const char *name = step->child->valuestring;

	if (!*scene->running || ++scene->forks > MAX_FORKS ||
	    scene->task_count == SCENE_MAX_TASKS || find_task(scene, name) < scene->task_count)
		return false;
	/* One that may fail leaves no task to count on. */
	if (!json_get(step, "expect"))
		set_name(scene->tasks[scene->task_count++], name);
	return true;
}

/* Other steps need the task that preempts, and those that make the calls on an event. */
static bool take_exit(struct scene *scene, G_GNUC_UNUSED cJSON *step)
{
	if (!*scene->running || g_str_equal(scene->running, TASK_OTHER))
		return false;
	for (unsigned int i = 0; i < scene->event_count; i++)
		if (g_str_equal(scene->events[i].opener, scene->running))
			return false;
	memmove(scene->tasks[find_task(scene, scene->running)], scene->tasks[scene->task_count - 1],
		SCENE_NAME_SIZE);
	scene->task_count--;
	set_name(scene->running, "");
	return true;
}

static bool take_vmx(struct scene *scene, cJSON *step)
{
	scene->in_vmx[scene->cpu] ^= true;
	return scene->in_vmx[scene->cpu] == g_str_equal(step->child->valuestring, "on");
}

static bool take_emergency_stop(struct scene *scene, G_GNUC_UNUSED cJSON *step)
{
	scene->crashed = true;
	return true;
}

static bool take(struct scene *scene, cJSON *step);

/* False if none is left. */
static bool take_list(struct scene *scene, const cJSON *list)
{
	for (cJSON *step = list->child, *next; step; step = next) {
		next = step->next;
		if (!take(scene, step))
			cJSON_Delete(cJSON_DetachItemViaPointer((cJSON *)list, step));
	}
	return list->child;
}

static bool take_whole_list(struct scene *scene, const cJSON *list)
{
	const int count = cJSON_GetArraySize(list);

	return take_list(scene, list) && cJSON_GetArraySize(list) == count;
}

static bool take_inner(struct scene *scene, cJSON *step)
{
	return take_list(scene, json_get(step, "steps"));
}

/* What can be done twice in a row can be done any number of times. */
static bool take_repeat(struct scene *scene, cJSON *step)
{
	return take_inner(scene, step) && take_whole_list(scene, json_get(step, "steps"));
}

/* The disturbance may come first or last. */
static bool take_sweep(struct scene *scene, cJSON *step)
{
	const cJSON *disturbance = step->child, *operation = json_get(step, "steps");
	struct scene reversed = *scene;

	return take_list(scene, operation) && take_list(scene, disturbance) &&
	       (scene->crashed ||
		(take_whole_list(&reversed, disturbance) && take_whole_list(&reversed, operation)));
}

/* Any other step needs only its names to exist. */
static const struct {
	const char *verb;
	bool (*take)(struct scene *scene, cJSON *step);
} verbs[] = {
	{ "open", take_open },
	{ "close", take_close },
	{ "period", take_call },
	{ "refresh", take_call },
	{ "filter", take_call },
	{ "mmap", take_call },
	{ "pause_output", take_call },
	{ "run", take_run },
	{ "preempt", take_work },
	{ "exec", take_work },
	{ "execute", take_execute },
	{ "switch", take_switch },
	{ "migrate", take_migrate },
	{ "cpu", take_cpu },
	{ "fork", take_fork },
	{ "exit", take_exit },
	{ "vmx", take_vmx },
	{ "repeat", take_repeat },
	{ "emergency_stop", take_emergency_stop },
	{ "sweep", take_sweep },
	{ "failing_allocation", take_inner },
};

static bool take(struct scene *scene, cJSON *step)
{
	struct scene after = *scene;

	if (scene->crashed || !names_exist(scene, step))
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
		if (g_str_equal(verbs[i].verb, step->child->string) && !verbs[i].take(&after, step))
			return false;
	*scene = after;
	return true;
}

bool scene_append(struct scene *scene, cJSON *steps, cJSON *step)
{
	if (step && take(scene, step))
		return cJSON_AddItemToArray(steps, step);
	cJSON_Delete(step);
	return false;
}

bool scene_prune(struct generated_case *generated_case)
{
	struct scene scene = scene_at_boot(generated_case->profile);
	const cJSON *steps = json_get(generated_case->json, "steps");

	return take_list(&scene, steps) && steps_need_kernel(steps);
}
