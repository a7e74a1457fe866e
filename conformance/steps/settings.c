// SPDX-License-Identifier: GPL-2.0-only
/* Steps that change perf's settings and limits. */
#include "conformance/harness/tasks.h"
#include "conformance/steps/events.h"

const char *const step_sysctl_names[] = { "perf_event_paranoid",
					  "perf_event_mlock_kb",
					  "perf_event_max_sample_rate",
					  "perf_cpu_time_max_percent",
					  "perf_event_max_stack",
					  "perf_event_max_contexts_per_stack",
					  NULL };

static void write_sysctl(struct harness *harness, const cJSON *step, const char *name, int value)
{
	const long result =
		harness->kernel->write_sysctl(tasks_cpu_of(harness, TASK_PERF), name, value);

	if (!events_judge_result(harness, step, name, NULL, result))
		return;
	if (g_str_equal(name, "perf_event_paranoid"))
		harness->settings.paranoid = value;
	else if (g_str_equal(name, "perf_event_max_sample_rate"))
		harness->settings.sample_rate = value;
	harness->settings.highest_sample_rate =
		MAX(harness->settings.highest_sample_rate, harness->settings.sample_rate);
}

static void run_sysctl(struct harness *harness, const cJSON *step)
{
	write_sysctl(harness, step, json_get_string(step, "sysctl", NULL),
		     (int)json_get_u64(step, "value", 0));
}

static void run_paranoid(struct harness *harness, const cJSON *step)
{
	write_sysctl(harness, step, "perf_event_paranoid", (int)json_get_u64(step, "paranoid", 0));
}

static void run_write_sysfs(struct harness *harness, const cJSON *step)
{
	const char *path = json_get_string(step, "write_sysfs", NULL);
	const char *text = json_get_string(step, "text", NULL);
	const long result =
		harness->kernel->write_sysfs(tasks_cpu_of(harness, TASK_PERF), path, text);

	if (events_judge_result(harness, step, "a write to sysfs", NULL, result) &&
	    g_str_has_suffix(path, "/rdpmc"))
		harness->settings.rdpmc = (int)g_ascii_strtoull(text, NULL, 0);
}

static void run_cap_perfmon(struct harness *harness, const cJSON *step)
{
	harness->settings.perfmon = json_get_bool(step, "cap_perfmon", false);
	harness->kernel->grant_perfmon(harness->settings.perfmon);
}

static void run_memlock_kb(struct harness *harness, const cJSON *step)
{
	const struct task *task = tasks_named(harness, json_get_string(step, "task", TASK_NOBODY));

	if (task->exited)
		harness_give_up(harness, MESSAGE_ERROR, "the task \"%s\" has exited", task->name);
	harness->kernel->set_memlock_limit(task->pid, json_get_u64(step, "memlock_kb", 0) << 10);
}

const struct step_kind setting_steps[] = {
	{ run_sysctl, STEP_DRIVER,
	  MEMBERS(REQUIRED("sysctl", SHAPE(SHAPE_STRING, .choices = step_sysctl_names)),
		  REQUIRED("value", RANGE(0, UINT32_MAX)), OPTIONAL("expect", &shape_errno)),
	  NULL },
	{ run_paranoid, STEP_DRIVER, MEMBERS(REQUIRED("paranoid", RANGE(0, 2))), NULL },
	{ run_write_sysfs, STEP_DRIVER,
	  MEMBERS(REQUIRED("write_sysfs", &shape_string), REQUIRED("text", &shape_string),
		  OPTIONAL("expect", &shape_errno)),
	  NULL },
	{ run_cap_perfmon, STEP_DRIVER, MEMBERS(REQUIRED("cap_perfmon", &shape_bool)), NULL },
	{ run_memlock_kb, STEP_DRIVER,
	  MEMBERS(REQUIRED("memlock_kb", RANGE(0, UINT32_MAX)), OPTIONAL("task", &shape_task_name)),
	  NULL },
	{ 0 },
};
