// SPDX-License-Identifier: GPL-2.0-only
/* Refuses a case that could only end as a hang, which would be blamed on the kernel. */
#include "conformance/steps/kind.h"

#define MOST_ROUNDS 10000000
#define MOST_CYCLES 100e9
/* Of a slow core. */
#define CYCLES_A_MICROSECOND 1000

/* A lower bound. Idling and "spin" cost next to nothing, and do not count. */
static double cycles_of(const cJSON *step)
{
	const cJSON *work = json_get(step, json_get(step, "run") ? "run" : "preempt");

	return (double)(json_get_u64(work, "cycles", 0) + json_get_u64(work, "instructions", 0) +
			json_get_u64(work, "branches", 0) +
			json_get_u64(work, "microseconds", 0) * CYCLES_A_MICROSECOND);
}

static bool add_up(const cJSON *steps, uint64_t rounds, double *cycles,
		   struct json_problem *problem)
{
	const cJSON *step;

	cJSON_ArrayForEach(step, steps) {
		const uint64_t inner_rounds = rounds * json_get_u64(step, "repeat", 1);

		if (inner_rounds > MOST_ROUNDS)
			return json_reject(
				problem, step,
				"nested repeats multiply to more than the limit of %d rounds",
				MOST_ROUNDS);
		*cycles += (double)rounds * cycles_of(step);
		if (*cycles > MOST_CYCLES)
			return json_reject(
				problem, step,
				"the case runs for more than the limit of %.0f cycles; split it",
				MOST_CYCLES);
		for (const char *const *key = step_list_keys; *key; key++)
			if (!add_up(json_get(step, *key), inner_rounds, cycles, problem))
				return false;
	}
	return true;
}

bool steps_check_effort(const cJSON *steps, struct json_problem *problem)
{
	double cycles = 0;

	return add_up(steps, 1, &cycles, problem);
}
