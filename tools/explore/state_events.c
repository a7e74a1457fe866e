// SPDX-License-Identifier: GPL-2.0-only
/* Which events are open, and which calls the monitors can follow on each. */
#include "conformance/harness/event_syntax.h"
#include "conformance/harness/tasks.h"
#include "tools/explore/state_rule.h"

const struct open_event *state_event_named(const struct case_state *state, const char *name)
{
	for (unsigned int i = 0; i < state->event_count; i++)
		if (g_strcmp0(state->events[i].name, name) == 0)
			return &state->events[i];
	return NULL;
}

struct open_event *state_event_of(struct case_state *state, const cJSON *step, const char *key)
{
	return (struct open_event *)state_event_named(state, json_get_string(step, key, NULL));
}

struct open_event state_classify_event(const char *text)
{
	const struct pmu *pmu = pmu_of_event(text, NULL);
	struct open_event event = { .tracing = pmu ? pmu->tracing : NULL };
	struct event_spec spec;

	event_spec_parse(&spec, text);
	event.is_plain = !spec.precision && (!pmu || pmu->counting);
	event.is_software =
		spec.pmu ? g_str_equal(spec.pmu, "software") : spec.type == PERF_TYPE_SOFTWARE;
	event_spec_clear(&spec);
	return event;
}

static struct open_event describe(const cJSON *step)
{
	struct open_event event = state_classify_event(json_get_string(step, "open", NULL));
	const cJSON *attr = json_get(step, "attr");

	event.cpu = json_get(step, "cpu") ? (int)json_get_u64(step, "cpu", 0) : -1;
	event.clock = json_get(attr, "clockid") ? (int)json_get_u64(attr, "clockid", 0) : -1;
	event.in_kernel = json_get_bool(step, "in_kernel", false);
	event.samples = json_get(attr, "sample_period") || json_get(attr, "sample_freq");
	event.leads = !json_get(step, "group");
	event.inherits = json_get(attr, "inherit");
	state_set_name(event.name, json_get_string(step, "as", ""));
	state_set_name(event.task, json_get_string(step, "task", event.cpu < 0 ? TASK_APP : ""));
	return event;
}

static bool take_open(struct case_state *state, cJSON *step)
{
	const struct open_event *leader = state_event_of(state, step, "group");
	struct open_event event = describe(step);

	if (!*event.name || state_event_named(state, event.name) ||
	    state->event_count == STATE_MAX_EVENTS || (leader && leader->in_kernel))
		return false;
	if (!event.is_plain && (event.in_kernel || json_get(step, "open_enabled")))
		return false;
	state->has_used_engine |= !event.is_plain && !event.tracing;
	state->events[state->event_count++] = event;
	return state_take_buffers(state, &state->events[state->event_count - 1], step);
}

static bool take_close(struct case_state *state, cJSON *step)
{
	const struct open_event *event = state_event_named(state, step->child->valuestring);

	state->events[event - state->events] = state->events[--state->event_count];
	return true;
}

/* A branch event of period 1 uses BTS without the monitors knowing. */
static bool take_period(struct case_state *state, cJSON *step)
{
	return state_event_of(state, step, "event")->is_software ||
	       json_get_u64(step, "period", 0) != 1;
}

/* The monitors of a sampling engine cannot follow a reset, and any group may have one. */
static bool take_reset_count(struct case_state *state, cJSON *step)
{
	return state_event_of(state, step, "reset_count")->is_plain &&
	       !(json_get(step, "whole_group") && state->has_used_engine);
}

/* A counter of the kernel has no file to make this call on. */
static bool take_file_call(struct case_state *state, cJSON *step)
{
	return !state_event_of(state, step, json_get(step, "event") ? "event" : step->child->string)
			->in_kernel;
}

const struct state_rule state_event_rules[] = {
	{ "open", take_open },
	{ "close", take_close },
	{ "period", take_period },
	{ "reset_count", take_reset_count },
	{ "poll", take_file_call },
	{ "async", take_file_call },
	{ "filter", take_file_call },
	{ "mmap", take_file_call },
	{ "remap", take_file_call },
	{ "set_output", take_file_call },
	{ "unset_output", take_file_call },
	{ "pause_output", take_file_call },
	{ 0 },
};
