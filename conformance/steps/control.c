// SPDX-License-Identifier: GPL-2.0-only
/* Steps that say how and where other steps run. */
#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/claims.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/workload.h"
#include "conformance/steps/events.h"

static void run_repeat(struct harness *harness, const cJSON *step)
{
	for (uint64_t left = json_get_u64(step, "repeat", 0); left; left--)
		steps_run(harness, json_get(step, "steps"));
}

struct disturbance {
	struct harness *harness;
	const cJSON *steps;
};

static void disturb(void *context)
{
	const struct disturbance *disturbance = context;

	claims_run_beside(disturbance->harness, disturbance->harness->cpu, steps_run,
			  disturbance->steps);
}

static void run_at_each_point(struct harness *harness, const cJSON *step)
{
	struct disturbance disturbance = { harness, json_get(step, "at_each_point") };
	uint64_t point = 0;
	bool reached;

	if (harness->disturbed)
		harness_give_up(harness, MESSAGE_ERROR, "\"at_each_point\" cannot be nested");
	do {
		harness->disturbed = true;
		harness->kernel->disturb_at(++point, disturb, &disturbance);
		steps_run(harness, json_get(step, "steps"));
		reached = harness->kernel->finish_disturbance();
		harness->disturbed = false;
		workload_take_interrupts(harness);
		steps_run(harness, json_get(step, "then"));
	} while (reached);
	if (point == 1 && !allocation_failure_round_is_cut_short())
		harness_give_up(harness, MESSAGE_ERROR, "these steps reach no interrupt point");
}

/* A disturbance interrupts arbitrary kernel code, so only the perf task's system calls fit. */
static bool check_disturbance(const cJSON *steps, struct json_problem *problem)
{
	const cJSON *step;

	cJSON_ArrayForEach(step, steps)
		if (!g_strv_contains(STRINGS("enable", "disable", "unmap"), step_verb(step)))
			return json_reject(
				problem, step,
				"a disturbance can be \"enable\", \"disable\" or \"unmap\"");
	return true;
}

static void count_point(void *count)
{
	++*(uint64_t *)count;
}

static uint64_t points_of(struct harness *harness, const cJSON *steps)
{
	uint64_t count = 0;

	harness->kernel->watch_points(count_point, &count);
	steps_run(harness, steps);
	harness->kernel->watch_points(NULL, NULL);
	return count;
}

static void run_no_more_work(struct harness *harness, const cJSON *step)
{
	const cJSON *measured = json_get(step, "then");
	uint64_t before;

	if (harness->sweeping || harness->disturbed)
		harness_give_up(harness, MESSAGE_ERROR, "\"no_more_work\" cannot be disturbed");
	before = points_of(harness, measured);
	steps_run(harness, json_get(step, "steps"));
	if (points_of(harness, measured) > before)
		step_fail(harness, "the kernel does more for \"then\" than before \"steps\"");
}

/* The last round is the one in which nothing fails, so it must succeed. */
static void run_at_each_allocation(struct harness *harness, const cJSON *step)
{
	uint64_t allocation = 0;
	bool reached;

	do {
		const guint older_events = harness->events->len;

		allocation_failure_begin_round(harness, json_get(step, "at_each_allocation"));
		harness->kernel->fail_allocation(++allocation);
		steps_run(harness, json_get(step, "steps"));
		reached = allocation_failure_end_round(harness);
		steps_run(harness, json_get(step, "then"));
		for (guint i = harness->events->len; i > older_events; i--)
			steps_finish_event(harness, harness->events->pdata[i - 1]);
	} while (reached);
	if (allocation == 1)
		harness_give_up(harness, MESSAGE_ERROR, "these steps allocate nothing");
}

static void run_failing_allocation(struct harness *harness, const cJSON *step)
{
	harness->kernel->fail_allocation(json_get_u64(step, "failing_allocation", 0));
	steps_run(harness, json_get(step, "steps"));
	harness->kernel->finish_failing();
}

static void run_cpu(struct harness *harness, const cJSON *step)
{
	harness->cpu = json_get_u64(step, "cpu", 0);
	tasks_require_online(harness, harness->cpu);
}

static const struct shape shape_disturbance = { SHAPE_LIST, .element = &shape_step,
						.check = check_disturbance };

const struct step_kind control_steps[] = {
	{ run_repeat, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("repeat", RANGE(1, 100000)), REQUIRED("steps", &shape_steps)), NULL },
	{ run_no_more_work, STEP_AT_POINTS,
	  MEMBERS(REQUIRED("no_more_work", &shape_true), REQUIRED("steps", &shape_steps),
		  REQUIRED("then", &shape_steps)),
	  NULL },
	{ run_at_each_point, STEP_AT_POINTS,
	  MEMBERS(REQUIRED("at_each_point", &shape_disturbance), REQUIRED("steps", &shape_steps),
		  OPTIONAL("then", &shape_steps)),
	  NULL },
	{ run_at_each_allocation, STEP_DRIVER,
	  MEMBERS(REQUIRED("at_each_allocation", LIST_OF(&shape_errno)),
		  REQUIRED("steps", &shape_steps), OPTIONAL("then", &shape_steps)),
	  NULL },
	{ run_failing_allocation, STEP_DRIVER,
	  MEMBERS(REQUIRED("failing_allocation", RANGE(1, UINT32_MAX)),
		  REQUIRED("steps", &shape_steps)),
	  NULL },
	{ run_cpu, STEP_ANYWHERE, MEMBERS(REQUIRED("cpu", RANGE(0, SIM_CPUS - 1))), NULL },
	{ 0 },
};
