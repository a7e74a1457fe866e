// SPDX-License-Identifier: GPL-2.0-only
/* The step that tries a disturbance at each interrupt point of an operation: docs/sweeps.md. */
#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/claims.h"
#include "conformance/harness/forks.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/workload.h"
#include "conformance/steps/interrupts.h"
#include "conformance/steps/kind.h"

#define INTERRUPTS "pmi", "foreign_nmi", "emergency_stop"
/* perf's rival makes these. */
#define RIVAL_CALLS                                                                              \
	"open", "enable", "disable", "reset_count", "read", "close", "period", "filter", "mmap", \
		"unmap", "remap", "drain", "set_output", "unset_output", "pause_output", "replug"
#define TASK_STEPS                                                                              \
	"cpu", "switch", "preempt", "sleep", "migrate", "fork", "exec", "exit", "map", "fault", \
		"prctl"

struct sweep {
	struct harness *harness;
	const cJSON *disturbance;
	bool makes_calls;
	unsigned int cpu;    /* where the sweep began */
	uint64_t only_point; /* or 0 */
	uint64_t points;
	bool fallen;
};

/* Interrupts follow the operation to another CPU. */
static void run_disturbance(const struct sweep *sweep)
{
	claims_run_beside(sweep->harness, sweep->makes_calls ? sweep->cpu : sweep->harness->cpu,
			  steps_run, sweep->disturbance);
}

/* An interrupt is over when it returns. A system call may still overlap the operation. */
static void disturb(void *context)
{
	const struct sweep *sweep = context;

	sweep->harness->disturbed = true;
	run_disturbance(sweep);
	sweep->harness->disturbed = sweep->makes_calls;
}

static void see_point(void *context)
{
	struct sweep *sweep = context;
	struct harness *harness = sweep->harness;

	if (interrupts_step_is_idle(harness, sweep->disturbance->child))
		return;
	sweep->points++;
	if (sweep->only_point ? sweep->points != sweep->only_point : !forks_try_point(harness))
		return;
	if (harness->job->log)
		harness_log(harness, harness->cpu, "(the disturbance falls here)");
	sweep->fallen = true;
	harness->kernel->watch_points(NULL, NULL);
	harness->kernel->disturb_at(0, disturb, sweep);
}

static void run_sweep(struct harness *harness, const cJSON *step)
{
	struct sweep sweep = {
		.harness = harness,
		.disturbance = json_get(step, "sweep"),
		.makes_calls =
			steps_find(json_get(step, "sweep"), STRINGS(RIVAL_CALLS, TASK_STEPS)),
		.cpu = harness->cpu,
		.only_point = json_get_u64(step, "point", 0),
	};

	if (sweep.makes_calls)
		tasks_cpu_of(harness, TASK_PERF);
	if (steps_find(sweep.disturbance, STRINGS(RIVAL_CALLS)))
		tasks_place_rival(harness);
	claims_release(harness);
	harness->sweeping = true;
	harness->kernel->stall_at_rcu(json_get(step, "stall_at_rcu"));
	harness->kernel->watch_points(see_point, &sweep);
	steps_run(harness, json_get(step, "steps"));
	harness->kernel->watch_points(NULL, NULL);
	harness->kernel->finish_disturbance();
	harness->kernel->stall_at_rcu(false);
	harness->disturbed = false;
	workload_take_interrupts(harness);
	if (!sweep.only_point && !harness->point.number)
		forks_tell_count(harness);
	if (!sweep.fallen)
		run_disturbance(&sweep);
	harness->sweeping = false;
	/* A fork's own disturbance may have taken away the interrupt of a later sweep. */
	if (!sweep.points && !sweep.only_point && !harness->point.number &&
	    !allocation_failure_round_is_cut_short())
		step_fail(harness, "these steps reach no point at which the disturbance can fall");
}

static bool check_disturbance(const cJSON *steps, struct json_problem *problem)
{
	const char *const *verbs = STRINGS(INTERRUPTS, RIVAL_CALLS, TASK_STEPS);
	const cJSON *step;

	cJSON_ArrayForEach(step, steps) {
		g_autofree char *list = g_strjoinv(", ", (char **)verbs);

		if (!g_strv_contains(verbs, step_verb(step)))
			return json_reject(problem, step, "a disturbance can be: %s", list);
		if (json_get(step, "steps"))
			return json_reject(problem, step, "a disturbance cannot have \"steps\"");
		if (json_get(step, "foreign_nmi") && json_get(step, "expect"))
			return json_reject(problem, step, "in a sweep, perf may claim any NMI");
		if (g_strcmp0(json_get_string(step, "emergency_stop", "nmi"), "nmi") != 0)
			return json_reject(problem, step, "only an \"nmi\" can stop any code");
	}
	return true;
}

static bool check_sweep(const cJSON *step, struct json_problem *problem)
{
	const cJSON *operation = json_get(step, "steps");
	const cJSON *suspend = steps_find(operation, STRINGS("suspend"));

	for (const struct step_kind *const *kind = step_kinds(); *kind; kind++) {
		const cJSON *nested = steps_find(operation, STRINGS((*kind)->members->key));

		if (nested && (*kind)->scope == STEP_AT_POINTS)
			return json_reject(problem, nested, "sweeps cannot be nested");
	}
	if (suspend && steps_find(json_get(step, "sweep"), STRINGS(RIVAL_CALLS, TASK_STEPS)))
		return json_reject(problem, suspend,
				   "only interrupts can disturb a suspend, as tasks are frozen");
	return true;
}

static const struct shape shape_disturbance = { SHAPE_LIST, .element = &shape_step,
						.check = check_disturbance };

const struct step_kind sweep_steps[] = {
	{ run_sweep, STEP_AT_POINTS,
	  MEMBERS(REQUIRED("sweep", &shape_disturbance), REQUIRED("steps", &shape_steps),
		  OPTIONAL("point", RANGE(1, UINT32_MAX)), OPTIONAL("stall_at_rcu", &shape_true)),
	  check_sweep },
	{ 0 },
};
