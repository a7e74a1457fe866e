// SPDX-License-Identifier: GPL-2.0-only
/* The step that compares counts with what the case says they must be. */
#include <inttypes.h>

#include "conformance/monitors/counted.h"
#include "conformance/monitors/hardware_counts.h"
#include "conformance/steps/kind.h"
#include "conformance/harness/tasks.h"

static const struct shape shape_bounds = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(OPTIONAL("min", &shape_number), OPTIONAL("max", &shape_number)),
};

static bool check_count(const cJSON *count, struct json_problem *problem)
{
	const uint64_t least = json_get_u64(count, "min", 0);
	const uint64_t most = json_get_u64(count, "max", UINT64_MAX);

	if (cJSON_IsObject(count) && (least > most || (!least && most == UINT64_MAX)))
		return json_reject(problem, count, "these bounds admit %s count",
				   least > most ? "no" : "any");
	return true;
}

const struct shape shape_count = {
	.kind = SHAPE_EITHER,
	.options = OPTIONS(&shape_number, &shape_bounds),
	.check = check_count,
};

void step_judge_count(struct harness *harness, const cJSON *bounds, const char *unit,
		      uint64_t count)
{
	g_autoptr(GString) wanted = NULL;
	g_autofree char *symptom = NULL;
	uint64_t least, most;

	if (!bounds)
		return;
	if (json_to_u64(bounds, &least)) {
		most = least;
	} else {
		least = json_get_u64(bounds, "min", 0);
		most = json_get_u64(bounds, "max", UINT64_MAX);
	}
	if (count >= least && count <= most)
		return;
	wanted = g_string_new(most == UINT64_MAX ? "at least " : "");
	g_string_append_printf(wanted, "%" PRIu64, least);
	if (least < most && most != UINT64_MAX)
		g_string_append_printf(wanted, " to %" PRIu64, most);
	symptom = g_strconcat(bounds->string, count < least ? " too low" : " too high", NULL);
	step_fail_as(harness, symptom, "%s%s%s: expected %s, found %" PRIu64, bounds->string,
		     unit ? " " : "", unit ? unit : "", wanted->str, count);
}

static void judge_hardware(struct harness *harness, const cJSON *expect)
{
	const struct hardware_counts *counts = hardware_counts_of(harness);
	const cJSON *bounds;

	for_each_pmu(pmu)
		if (pmu->vocabulary->judge)
			pmu->vocabulary->judge(harness, expect);
	cJSON_ArrayForEach(bounds, json_get(expect, "interrupts")) {
		unsigned int vector = 0;

		while (!g_str_equal(sim_vector_name(vector), bounds->string))
			vector++;
		step_judge_count(harness, bounds, "interrupts", counts->interrupts[vector]);
	}
	step_judge_count(harness, json_get(expect, "pmis"), NULL, counts->pmis);
	step_judge_count(harness, json_get(expect, "complaints"), NULL, counts->complaints);
	step_judge_count(harness, json_get(expect, "trace_bytes"), NULL, counts->trace_bytes);
}

static void judge_kernel(struct harness *harness, const cJSON *expect)
{
	const cJSON *bounds, *rdpmc = json_get(expect, "rdpmc");
	const struct task *task;

	if (!rdpmc && !json_get(expect, "sysctls") && !json_get(expect, "user_pages") &&
	    !json_get(expect, "pinned_pages"))
		return;
	if (!harness->kernel)
		harness_give_up(harness, MESSAGE_ERROR, "this step needs a case that boots Linux");
	task = tasks_current(harness);
	step_judge_count(harness, json_get(expect, "user_pages"), NULL,
			 harness->kernel->user_pages(task->root));
	step_judge_count(harness, json_get(expect, "pinned_pages"), NULL,
			 harness->kernel->pinned_pages(task->pid));
	cJSON_ArrayForEach(bounds, json_get(expect, "sysctls"))
		step_judge_count(harness, bounds, NULL,
				 (uint32_t)harness->kernel->read_sysctl(bounds->string));
	if (rdpmc && harness->kernel->allows_rdpmc(harness->cpu) != cJSON_IsTrue(rdpmc))
		step_fail_as(harness, cJSON_IsTrue(rdpmc) ? "RDPMC refused" : "RDPMC allowed",
			     "the running task %s use RDPMC",
			     cJSON_IsTrue(rdpmc) ? "may not" : "may");
}

static void run_expect(struct harness *harness, const cJSON *step)
{
	const cJSON *expect = json_get(step, "expect");
	const int of_event = steps_expect_of_event(expect);

	if (!harness->unmonitored ||
	    cJSON_GetArraySize(expect) > of_event + !!json_get(expect, "event"))
		judge_hardware(harness, expect);
	judge_kernel(harness, expect);
	if (of_event)
		steps_judge_event(harness, expect);
}

static bool check_expect(const cJSON *expect, struct json_problem *problem)
{
	return cJSON_GetArraySize(expect) > !!json_get(expect, "event") ||
	       json_reject(problem, expect, "this step expects nothing");
}

static const char *vector_names[SIM_UNITS + 4] = { "nmi", "timer", "irq_work" };

static struct member expectations[64] = {
	OPTIONAL("trace_bytes", &shape_count), OPTIONAL("pmis", &shape_count),
	OPTIONAL("complaints", &shape_count),  OPTIONAL("interrupts", COUNTS_OF(vector_names)),
	OPTIONAL("user_pages", &shape_count),  OPTIONAL("pinned_pages", &shape_count),
	OPTIONAL("rdpmc", &shape_bool),	       OPTIONAL("sysctls", COUNTS_OF(step_sysctl_names)),
	OPTIONAL("event", &shape_event_name),
};

__attribute__((constructor)) static void complete_lists(void)
{
	APPEND_MEMBERS(expectations, steps_event_expectations);
	for_each_pmu(pmu) {
		APPEND_MEMBERS(expectations, pmu->vocabulary->expectations);
		if (pmu->counting &&
		    !g_strv_contains(vector_names, sim_vector_name(pmu->counting->vector)))
			APPEND_STRINGS(vector_names,
				       STRINGS(sim_vector_name(pmu->counting->vector)));
	}
}

static const struct shape shape_expect = { SHAPE_OBJECT, .members = expectations,
					   .check = check_expect };

const struct step_kind expect_steps[] = {
	{ run_expect, STEP_ANYWHERE, MEMBERS(REQUIRED("expect", &shape_expect)), NULL },
	{ 0 },
};
