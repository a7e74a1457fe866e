// SPDX-License-Identifier: GPL-2.0-only
/* The step that compares counts with what the case says they must be. */
#include <inttypes.h>

#include "conformance/harness/reader.h"
#include "conformance/monitors/counted.h"
#include "conformance/monitors/hardware_counts.h"
#include "conformance/steps/kind.h"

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

/* An event that is on accrues time while its task runs, as it does during these two calls. */
static bool is_enabled(struct harness *harness, struct opened *opened)
{
	bool runs = !opened->task;
	uint64_t before;

	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		runs |= harness->running[cpu] == opened->task;
	if (!runs)
		harness_give_up(harness, MESSAGE_ERROR,
				"\"enabled\" needs the event's task on a CPU");
	opened_read(harness, opened);
	before = opened->time_enabled;
	opened_read(harness, opened);
	return opened->time_enabled != before;
}

static void judge_event(struct harness *harness, const cJSON *expect)
{
	const char *name = json_get_string(expect, "event", DEFAULT_EVENT);
	struct opened *opened = opened_named(harness, name);
	const cJSON *records = json_get(expect, "records");
	const cJSON *enabled = json_get(expect, "enabled");

	if (!opened)
		harness_give_up(harness, MESSAGE_ERROR, "there is no event named \"%s\"", name);
	for (uint32_t type = 0; type < OPENED_RECORD_TYPES; type++)
		if (reader_record_name(type))
			step_judge_count(harness, json_get(records, reader_record_name(type)),
					 "records", opened->record_counts[type]);
	step_judge_count(harness, json_get(records, "TRUNCATED"), "records", opened->truncations);
	step_judge_count(harness, json_get(records, "PARTIAL"), "records", opened->partials);
	step_judge_count(harness, json_get(expect, "lost"), NULL, opened->lost);
	step_judge_count(harness, json_get(expect, "wakeups"), NULL, opened->wakeups);
	step_judge_count(harness, json_get(expect, "aux_bytes"), NULL, opened->aux_bytes);
	if (json_get(expect, "count") || json_get(expect, "running_percent"))
		opened_read(harness, opened);
	step_judge_count(harness, json_get(expect, "count"), NULL, opened->count);
	step_judge_count(harness, json_get(expect, "running_percent"), NULL,
			 100 * opened->time_running / MAX(opened->time_enabled, 1));
	if (enabled && is_enabled(harness, opened) != cJSON_IsTrue(enabled))
		step_fail_as(harness, cJSON_IsTrue(enabled) ? "disabled" : "enabled",
			     "the event \"%s\" is %s", name,
			     cJSON_IsTrue(enabled) ? "no longer enabled" : "still enabled");
}

int steps_expect_of_event(const cJSON *expect)
{
	static const char *const event_keys[] = { "records",   "lost",	"wakeups",
						  "aux_bytes", "count", "running_percent",
						  "enabled" };
	int count = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(event_keys); i++)
		count += !!json_get(expect, event_keys[i]);
	return count;
}

static void run_expect(struct harness *harness, const cJSON *step)
{
	const cJSON *expect = json_get(step, "expect");
	const int of_event = steps_expect_of_event(expect);

	if (!harness->unmonitored ||
	    cJSON_GetArraySize(expect) > of_event + !!json_get(expect, "event"))
		judge_hardware(harness, expect);
	if (of_event)
		judge_event(harness, expect);
}

static bool check_expect(const cJSON *expect, struct json_problem *problem)
{
	return cJSON_GetArraySize(expect) > !!json_get(expect, "event") ||
	       json_reject(problem, expect, "this step expects nothing");
}

static const char *record_names[OPENED_RECORD_TYPES] = { "TRUNCATED", "PARTIAL" };
static const char *vector_names[SIM_UNITS + 4] = { "nmi", "timer", "irq_work" };

static struct member expectations[64] = {
	OPTIONAL("trace_bytes", &shape_count),
	OPTIONAL("pmis", &shape_count),
	OPTIONAL("complaints", &shape_count),
	OPTIONAL("interrupts", COUNTS_OF(vector_names)),
	OPTIONAL("event", &shape_event_name),
	OPTIONAL("records", COUNTS_OF(record_names)),
	OPTIONAL("lost", &shape_count),
	OPTIONAL("wakeups", &shape_count),
	OPTIONAL("aux_bytes", &shape_count),
	OPTIONAL("count", &shape_count),
	OPTIONAL("running_percent", &shape_count),
	OPTIONAL("enabled", &shape_bool),
};

__attribute__((constructor)) static void complete_lists(void)
{
	for (uint32_t type = 0; type < OPENED_RECORD_TYPES; type++)
		APPEND_STRINGS(record_names, STRINGS(reader_record_name(type)));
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
