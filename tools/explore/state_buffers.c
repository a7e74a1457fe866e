// SPDX-License-Identifier: GPL-2.0-only
/* What is mapped, and which events may write to one buffer. */
#include "conformance/generate/values.h"
#include "tools/explore/state_rule.h"

/* The defaults of "data_pages". */
#define RECORD_PAGES 4
#define SAMPLE_PAGES 32

enum trait {
	NEEDS_EVERY_RECORD = 1 << 0,
	HIDES_RECORDS = 1 << 1,
	/* Samples of software events and of counters, with and without IDENTIFIER. */
	SOFTWARE_WITH_ID = 1 << 2,
	SOFTWARE_WITHOUT_ID = 1 << 3,
	COUNTER_WITH_ID = 1 << 4,
	COUNTER_WITHOUT_ID = 1 << 5,
};

#define ANY_SAMPLES (SOFTWARE_WITH_ID | SOFTWARE_WITHOUT_ID | COUNTER_WITH_ID | COUNTER_WITHOUT_ID)

/* False if the monitors would then miss records that they need. */
static bool add_traits(struct case_state *state, const struct open_event *event,
		       unsigned int traits)
{
	for (unsigned int i = 0; i < state->event_count; i++)
		if (state->events[i].pool == event->pool)
			state->events[i].pool_traits |= traits;
	return !(event->pool_traits & NEEDS_EVERY_RECORD && event->pool_traits & HIDES_RECORDS);
}

/* Could a counter's samples in @one be mistaken for samples in @other? */
static bool is_ambiguous(unsigned int one, unsigned int other)
{
	return (one & COUNTER_WITHOUT_ID && other & ANY_SAMPLES) ||
	       (one & COUNTER_WITH_ID && other & SOFTWARE_WITHOUT_ID);
}

static bool can_share(const struct open_event *event)
{
	return (event->is_plain || event->tracing) && !event->in_kernel;
}

/* A pool never splits, as the call that would leave it may fail. */
static bool share(struct case_state *state, const struct open_event *event,
		  const struct open_event *owner)
{
	const unsigned int pool = event->pool, own = event->pool_traits, other = owner->pool_traits;

	if (!can_share(event) || !can_share(owner))
		return false;
	if (pool != owner->pool && (is_ambiguous(own, other) || is_ambiguous(other, own)))
		return false;
	for (unsigned int i = 0; i < state->event_count; i++)
		if (state->events[i].pool == pool)
			state->events[i].pool = owner->pool;
	return add_traits(state, owner, own | other);
}

static unsigned int traits_of_samples(const struct open_event *event, const cJSON *attr)
{
	if (!event->samples)
		return 0;
	if (json_has_word(json_get(attr, "sample_type"), "IDENTIFIER"))
		return event->is_software ? SOFTWARE_WITH_ID : COUNTER_WITH_ID;
	return event->is_software ? SOFTWARE_WITHOUT_ID : COUNTER_WITHOUT_ID;
}

static bool is_cramped(const cJSON *step)
{
	return json_get_u64(step, "data_pages", STATE_ROOMY_PAGES) < STATE_ROOMY_PAGES;
}

bool state_take_buffers(struct case_state *state, struct open_event *event, const cJSON *step)
{
	const struct open_event *owner = state_event_of(state, step, "output");
	const struct live_task *mapper =
		state_task_named(state, json_get_string(step, "mapped_by", NULL));
	const char *records =
		json_get_string(step, "records", owner || event->in_kernel ? "unmapped" : "prompt");
	const cJSON *attr = json_get(step, "attr");
	unsigned int traits = traits_of_samples(event, attr);

	event->pool = state->opens++;
	event->mapper = mapper ? mapper->process : -1;
	event->writes_backward =
		g_str_equal(records, "overwrite") || json_get(attr, "write_backward");
	if (!g_str_equal(records, "unmapped")) {
		event->record_pages =
			1 + json_get_u64(step, "data_pages",
					 event->samples ? SAMPLE_PAGES : RECORD_PAGES);
		event->aux_pages = json_get_u64(step, "aux_pages", 0);
	} else if (!event->is_plain && !event->tracing) {
		return false;
	}
	if (!event->is_plain)
		traits |= NEEDS_EVERY_RECORD;
	if (event->writes_backward || g_str_equal(records, "manual") || is_cramped(step))
		traits |= HIDES_RECORDS;
	return add_traits(state, event, traits) && (!owner || share(state, event, owner));
}

void state_forget_mappings(struct case_state *state, int process)
{
	for (unsigned int i = 0; i < state->event_count; i++)
		if (state->events[i].mapper == process)
			state->events[i].record_pages = state->events[i].aux_pages = 0;
}

/* A second mapping is never sure to exist, and a disturbance may take away any other. */
static bool has_page(const struct case_state *state, const struct open_event *event,
		     const cJSON *step)
{
	const char *area = json_get_string(step, "area", "aux");

	return !state->sweeping && !g_str_equal(area, "second") &&
	       json_get_u64(step, "from_page", 0) <
		       (g_str_equal(area, "aux") ? event->aux_pages : event->record_pages);
}

static bool take_unmap(struct case_state *state, cJSON *step)
{
	struct open_event *event = state_event_of(state, step, "unmap");
	const char *area = json_get_string(step, "area", "aux");

	if (json_get_u64(step, "from_page", 0) && !has_page(state, event, step))
		return false;
	if (!g_str_equal(area, "second"))
		event->aux_pages = 0;
	if (g_str_equal(area, "records"))
		event->record_pages = 0;
	return true;
}

static bool take_mremap(struct case_state *state, cJSON *step)
{
	return has_page(state, state_event_of(state, step, "mremap"), step);
}

/* Only one that may fail is skipped if the event has such a buffer already. */
static bool take_remap(struct case_state *state, cJSON *step)
{
	return json_get(step, "expect") && add_traits(state, state_event_of(state, step, "remap"),
						      is_cramped(step) ? HIDES_RECORDS : 0);
}

static bool take_set_output(struct case_state *state, cJSON *step)
{
	return share(state, state_event_of(state, step, "event"),
		     state_event_of(state, step, "set_output"));
}

static bool take_pause_output(struct case_state *state, cJSON *step)
{
	return add_traits(state, state_event_of(state, step, "event"), HIDES_RECORDS);
}

const struct state_rule state_buffer_rules[] = {
	{ "unmap", take_unmap },
	{ "mremap", take_mremap },
	{ "remap", take_remap },
	{ "set_output", take_set_output },
	{ "pause_output", take_pause_output },
	{ 0 },
};
