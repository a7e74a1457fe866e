// SPDX-License-Identifier: GPL-2.0-only
/* Random changes to perf's settings and limits. */
#include "conformance/harness/tasks.h"
#include "tools/explore/choice.h"

static const struct sysctl {
	const char *name;
	uint32_t values[5];
} sysctls[] = {
	{ "perf_event_paranoid", { UINT32_MAX, UINT32_MAX, 0, 1, 2 } },
	{ "perf_event_mlock_kb", { 0, 4, 20, 132, 516 } },
	{ "perf_event_max_sample_rate", { 1, 250, 1000, 10000, 200000 } },
	{ "perf_cpu_time_max_percent", { 0, 1, 25, 99, 100 } },
	{ "perf_event_max_stack", { 0, 1, 2, 127, 1000 } },
	{ "perf_event_max_contexts_per_stack", { 0, 1, 2, 8, 1000 } },
};

static cJSON *write_sysctl(struct generator *generator)
{
	const struct sysctl *sysctl = &DICE_PICK(generator->dice, sysctls);

	return json_make("{'sysctl': '%s', 'value': %u, 'expect': 'any'}", sysctl->name,
			 DICE_PICK(generator->dice, sysctl->values));
}

static cJSON *paranoid(struct generator *generator)
{
	return json_make("{'paranoid': %u}", dice_below(generator->dice, 3));
}

/* The limit does not bind root. */
static cJSON *memlock(struct generator *generator)
{
	const struct live_task *task = generate_task(generator);

	return json_make("{'memlock_kb': %u, 'task': '%s'}", dice_size(generator->dice, 4, 512) - 4,
			 task->is_root ? TASK_NOBODY : task->name);
}

static cJSON *rdpmc(struct generator *generator)
{
	if (!generator_is_on_x86(generator))
		return NULL;
	return json_make("{'write_sysfs': 'cpu/rdpmc', 'text': '%u', 'expect': 'any'}",
			 dice_below(generator->dice, 3));
}

cJSON *generate_setting(struct generator *generator)
{
	cJSON *(*const kinds[])(struct generator *) = { write_sysctl, write_sysctl, write_sysctl,
							paranoid,     memlock,	    rdpmc };

	return DICE_PICK(generator->dice, kinds)(generator);
}

const struct choice setting_choices[] = {
	{ generate_setting, 2, 8, IN_SWEEP },
	{ 0 },
};
