// SPDX-License-Identifier: GPL-2.0-only
/* The step that runs the workload. */
#include "conformance/steps/running.h"

#include "conformance/harness/opened.h"
#include "conformance/harness/workload.h"
#include "conformance/monitors/hardware_counts.h"

#define MOST 100000000
#define CYCLES OPTIONAL("cycles", RANGE(1, 10 * MOST)), OPTIONAL("microseconds", RANGE(1, 1000000))

/* After this many branches without a byte, the trace is taken to be off. */
#define SILENT_BRANCHES 2000
#define MOST_BYTES_A_BRANCH 32

/* After this many cycles without an NMI, none is taken to be coming. */
#define SILENT_CYCLES 12000000
#define CYCLES_AT_A_TIME 32

/* A run of at least this many cycles, instructions or branches may be one of hot loops. */
#define LONG_RUN 50000000

static bool check_amount(const cJSON *amount, struct json_problem *problem)
{
	return cJSON_GetArraySize(amount) == 1 + !!json_get(amount, "ring") ||
	       json_reject(problem, amount, "\"%s\" needs exactly one measure, such as \"cycles\"",
			   amount->string);
}

static bool check_ring(const cJSON *ring, struct json_problem *problem)
{
	uint64_t number = 0;

	json_to_u64(ring, &number);
	return number == 0 || number == 3 || json_reject(problem, ring, "\"ring\" must be 0 or 3");
}

static const struct shape shape_ring = { SHAPE_NUMBER, .check = check_ring };

const struct shape shape_duration = { SHAPE_OBJECT, .members = MEMBERS(CYCLES),
				      .check = check_amount };

const struct shape shape_work = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(
		OPTIONAL("branches", RANGE(1, MOST)), OPTIONAL("instructions", RANGE(1, MOST)),
		OPTIONAL("trace_bytes", RANGE(1, MOST)), OPTIONAL("nmis", RANGE(1, MOST)),
		OPTIONAL("spin", RANGE(1, UINT64_C(1) << 36)), CYCLES,
		OPTIONAL("ring", &shape_ring)),
	.check = check_amount,
};

uint64_t running_cycles(const struct harness *harness, const cJSON *duration)
{
	const uint64_t microseconds = json_get_u64(duration, "microseconds", 0);

	if (microseconds)
		return microseconds * DRY_BUS_MHZ * harness->machine.clock.core_ratio;
	return json_get_u64(duration, "cycles", DRY_NEVER);
}

static struct sim_budget branches(uint64_t count)
{
	struct sim_budget budget = SIM_UNLIMITED;

	budget.branches = count;
	return budget;
}

static void run_for_bytes(struct harness *harness, uint64_t bytes)
{
	const uint64_t *written = &hardware_counts_of(harness)->trace_bytes;
	const uint64_t goal = *written + bytes;

	for (unsigned int silent = 0; *written < goal && silent < SILENT_BRANCHES;) {
		const uint64_t before = *written;
		const uint64_t count =
			CLAMP((goal - before) / MOST_BYTES_A_BRANCH, 8, SILENT_BRANCHES / 4);

		workload_run(harness, branches(count));
		silent = *written == before ? silent + count : 0;
	}
}

static void run_for_nmis(struct harness *harness, uint64_t nmis)
{
	const uint64_t *taken = &hardware_counts_of(harness)->interrupts[SIM_VECTOR_NMI];
	const uint64_t goal = *taken + nmis;
	struct sim_budget budget = SIM_UNLIMITED;

	budget.cycles = CYCLES_AT_A_TIME;
	for (unsigned int silent = 0; *taken < goal && silent < SILENT_CYCLES;) {
		const uint64_t before = *taken;

		workload_run(harness, budget);
		silent = *taken == before ? silent + CYCLES_AT_A_TIME : 0;
	}
}

/* Hot loops make counting faster, but would leave a trace with few kinds of packet. */
static bool suits_hot_loops(const struct harness *harness, const struct sim_cpu *cpu)
{
	for (guint i = 0; i < harness->events->len; i++)
		if (opened_is_trace(harness->events->pdata[i]))
			return false;
	return !cpu->tracing && (cpu->counting || harness->machine.wants_detail);
}

static struct sim_budget budget_for(struct harness *harness, const cJSON *work)
{
	struct sim_budget budget = {
		.instructions = json_get_u64(work, "instructions", DRY_NEVER),
		.branches = json_get_u64(work, "branches", DRY_NEVER),
		.cycles = running_cycles(harness, work),
	};

	budget.loops = MIN(budget.cycles, MIN(budget.instructions, budget.branches)) >= LONG_RUN &&
		       suits_hot_loops(harness, harness_cpu(harness));
	return budget;
}

void running_work(struct harness *harness, const cJSON *work)
{
	const unsigned int ring = workload_enter_ring(
		harness, json_get_u64(work, "ring", harness_cpu(harness)->core.cpl));

	if (json_get(work, "trace_bytes"))
		run_for_bytes(harness, json_get_u64(work, "trace_bytes", 0));
	else if (json_get(work, "nmis"))
		run_for_nmis(harness, json_get_u64(work, "nmis", 0));
	else if (json_get(work, "spin"))
		workload_spin(harness, json_get_u64(work, "spin", 0));
	else
		workload_run(harness, budget_for(harness, work));
	workload_enter_ring(harness, ring);
}

static void run_run(struct harness *harness, const cJSON *step)
{
	running_work(harness, json_get(step, "run"));
}

const struct step_kind running_steps[] = {
	{ run_run, STEP_ANYWHERE, MEMBERS(REQUIRED("run", &shape_work)), NULL },
	{ 0 },
};
