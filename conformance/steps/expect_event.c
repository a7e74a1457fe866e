// SPDX-License-Identifier: GPL-2.0-only
/* The part of an "expect" step that is about one event. */
#include "conformance/harness/read_call.h"
#include "conformance/harness/reader.h"
#include "conformance/harness/tasks.h"
#include "conformance/steps/kind.h"

/* The key in "last" for the text at the end of a record. */
#define NAME_KEY "name"

static const char *const signal_names[] = { [SIGNAL_POLL_IN] = "POLL_IN",
					    [SIGNAL_POLL_HUP] = "POLL_HUP",
					    [SIGNAL_TRAP] = "SIGTRAP",
					    NULL };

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
	read_call(harness, opened, READ_CALL_ROOM);
	before = opened->time_enabled;
	read_call(harness, opened, READ_CALL_ROOM);
	return opened->time_enabled != before;
}

static bool is_task_name(const cJSON *value)
{
	return cJSON_IsString(value) && !g_str_has_prefix(value->valuestring, "0x");
}

static void judge_field(struct harness *harness, const struct record *record, const cJSON *expected)
{
	const enum record_field field = step_choice(record_field_names, expected->string);
	const char *type = record_name(record->type);
	const struct task *task;

	if (!record_has(record, field)) {
		step_fail_as(harness, "field missing", "the last %s has no %s", type,
			     expected->string);
	} else if (is_task_name(expected)) {
		task = tasks_named(harness, expected->valuestring);
		if (!task)
			harness_give_up(harness, MESSAGE_ERROR, "there is no task named \"%s\"",
					expected->valuestring);
		if (record->values[field] != (uint64_t)task->pid)
			step_fail_as(harness, "wrong task",
				     "the %s of the last %s is not that of \"%s\"",
				     expected->string, type, task->name);
	} else {
		g_autofree char *unit = g_strconcat("of the last ", type, NULL);

		step_judge_count(harness, expected, unit, record->values[field]);
	}
}

static void judge_last(struct harness *harness, const struct opened *opened, uint32_t type,
		       const cJSON *fields)
{
	const struct perf_event_header *header =
		opened->last_records ? opened->last_records[type] : NULL;
	const cJSON *expected;
	struct record record;

	if (!header || !reader_parse(opened, header, NULL, &record)) {
		step_fail_as(harness, "record missing", "the reader has had no %s record",
			     record_name(type));
		return;
	}
	record_add_sample_fields(&record);
	cJSON_ArrayForEach(expected, fields) {
		if (!g_str_equal(expected->string, NAME_KEY))
			judge_field(harness, &record, expected);
		else if (strlen(expected->valuestring) >= record.tail_size ||
			 strncmp((const char *)record.tail, expected->valuestring,
				 record.tail_size) != 0)
			step_fail_as(harness, "wrong name",
				     "the last %s does not have the name \"%s\"", record_name(type),
				     expected->valuestring);
	}
}

static void judge_records(struct harness *harness, const struct opened *opened, const cJSON *expect)
{
	const cJSON *records = json_get(expect, "records");

	for (uint32_t type = 0; type < OPENED_RECORD_TYPES; type++) {
		const char *name = record_name(type);

		if (name)
			step_judge_count(harness, json_get(records, name), "records",
					 opened->record_counts[type]);
		if (name && json_get(json_get(expect, "last"), name))
			judge_last(harness, opened, type, json_get(json_get(expect, "last"), name));
	}
	step_judge_count(harness, json_get(records, "TRUNCATED"), "records", opened->truncations);
	step_judge_count(harness, json_get(records, "PARTIAL"), "records", opened->partials);
	step_judge_count(harness, json_get(expect, "lost"), NULL, opened->lost);
}

static void judge_reading(struct harness *harness, struct opened *opened, const cJSON *expect)
{
	const char *const *keys = STRINGS("count", "time_enabled", "time_running", "read_lost",
					  "members", "running_percent");
	bool asked = false;

	for (size_t i = 0; keys[i]; i++)
		asked |= !!json_get(expect, keys[i]);
	if (!asked)
		return;
	read_call(harness, opened, READ_CALL_ROOM);
	for (size_t i = 0; keys[i]; i++)
		step_judge_count(harness, json_get(expect, keys[i]), NULL,
				 (uint64_t[]){ opened->count, opened->time_enabled,
					       opened->time_running, opened->read_lost,
					       opened->members,
					       100 * opened->time_running /
						       MAX(opened->time_enabled, 1) }[i]);
}

void steps_judge_event(struct harness *harness, const cJSON *expect)
{
	const char *name = json_get_string(expect, "event", DEFAULT_EVENT);
	struct opened *opened = opened_named(harness, name);
	const cJSON *enabled = json_get(expect, "enabled"), *bounds;

	if (!opened)
		harness_give_up(harness, MESSAGE_ERROR, "there is no event named \"%s\"", name);
	judge_records(harness, opened, expect);
	step_judge_count(harness, json_get(expect, "wakeups"), NULL, opened->wakeups);
	step_judge_count(harness, json_get(expect, "aux_bytes"), NULL, opened->aux_bytes);
	cJSON_ArrayForEach(bounds, json_get(expect, "signals"))
		step_judge_count(harness, bounds, "signals",
				 opened->signals[step_choice(signal_names, bounds->string)]);
	judge_reading(harness, opened, expect);
	if (enabled && is_enabled(harness, opened) != cJSON_IsTrue(enabled))
		step_fail_as(harness, cJSON_IsTrue(enabled) ? "disabled" : "enabled",
			     "the event \"%s\" is %s", name,
			     cJSON_IsTrue(enabled) ? "no longer enabled" : "still enabled");
}

static bool check_field(const cJSON *value, struct json_problem *problem)
{
	if (g_str_equal(value->string, NAME_KEY))
		return shape_check(&shape_string, value, problem);
	return (is_task_name(value) && g_str_has_suffix(value->string, "id")) ||
	       shape_check(&shape_count, value, problem);
}

static const char *record_names[OPENED_RECORD_TYPES],
	*counted_names[OPENED_RECORD_TYPES] = { "TRUNCATED", "PARTIAL" };
static const char *field_names[FIELD_COUNT + 2] = { NAME_KEY };

__attribute__((constructor)) static void list_names(void)
{
	for (uint32_t type = 0; type < OPENED_RECORD_TYPES; type++)
		APPEND_STRINGS(record_names, STRINGS(record_name(type)));
	APPEND_STRINGS(counted_names, record_names);
	APPEND_STRINGS(field_names, record_field_names);
}

static const struct shape shape_fields = { SHAPE_MAP, .choices = field_names,
					   .element = SHAPE(SHAPE_ANY, .check = check_field) };

const struct member steps_event_expectations[] = {
	OPTIONAL("records", COUNTS_OF(counted_names)),
	OPTIONAL("last", SHAPE(SHAPE_MAP, .choices = record_names, .element = &shape_fields)),
	OPTIONAL("lost", &shape_count),
	OPTIONAL("wakeups", &shape_count),
	OPTIONAL("signals", COUNTS_OF(signal_names)),
	OPTIONAL("aux_bytes", &shape_count),
	OPTIONAL("count", &shape_count),
	OPTIONAL("time_enabled", &shape_count),
	OPTIONAL("time_running", &shape_count),
	OPTIONAL("running_percent", &shape_count),
	OPTIONAL("read_lost", &shape_count),
	OPTIONAL("members", &shape_count),
	OPTIONAL("enabled", &shape_bool),
	{ 0 },
};

int steps_expect_of_event(const cJSON *expect)
{
	int count = 0;

	for (const struct member *member = steps_event_expectations; member->key; member++)
		count += !!json_get(expect, member->key);
	return count;
}
