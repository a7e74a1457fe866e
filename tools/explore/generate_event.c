// SPDX-License-Identifier: GPL-2.0-only
/* A random "open" step: its PMU chooses the event, and this file the task, group and buffer. */
#include <linux/perf_event.h>
#include <time.h>

#include "conformance/harness/tasks.h"
#include "tools/explore/generator.h"

struct opening {
	struct generator *generator;
	struct draft draft;
	/* An earlier event with the same task, CPU and clock, so that they can be joined. */
	const struct open_event *partner;
	struct open_event event;
};

/* What only perf's core serves is rarer when a driver is explored. */
static bool core_one_in(const struct opening *opening, unsigned int count)
{
	return dice_one_in(opening->draft.dice,
			   generator_is_for_core(opening->generator) ? count : 4 * count);
}

static void choose_partner(struct opening *opening)
{
	const struct case_state *state = &opening->generator->state;
	struct draft *draft = &opening->draft;
	const struct open_event *partner;

	if (!state->event_count || dice_one_in(draft->dice, 3))
		return;
	partner = &state->events[dice_below(draft->dice, state->event_count)];
	if (partner->in_kernel)
		return;
	opening->partner = partner;
	if (!partner->leads || dice_one_in(draft->dice, opening->generator->crowds ? 2 : 3))
		return;
	json_put(draft->step, "group", "'%s'", partner->name);
	draft->leader_traces = partner->tracing;
}

static void choose_target(struct opening *opening)
{
	const struct case_state *state = &opening->generator->state;
	const bool may_stray = !opening->generator->crowds;
	struct draft *draft = &opening->draft;
	uint64_t *dice = draft->dice;
	const char *task = state->running;
	int cpu =
		(int)(may_stray && dice_one_in(dice, 5) ? dice_below(dice, SIM_CPUS) : state->cpu);
	bool inherits = false;

	if (!*task || (may_stray && dice_one_in(dice, 8)))
		task = generate_task(opening->generator)->name;
	if (opening->partner) {
		task = opening->partner->task;
		cpu = opening->partner->cpu;
		inherits = opening->partner->inherits;
	} else if (dice_one_in(dice, 3)) {
		task = "";
	} else if (dice_one_in(dice, 3)) {
		/* Only an event of one CPU can be both inherited and mapped. */
		inherits = !dice_one_in(dice, 4);
	} else {
		cpu = -1;
	}
	if (*task && (cpu >= 0 || !g_str_equal(task, TASK_APP)))
		json_put(draft->step, "task", "'%s'", task);
	if (cpu >= 0)
		json_put(draft->step, "cpu", "%d", cpu);
	if (inherits)
		json_put(draft->attr, "inherit", "true");
}

/* NULL if it watches a whole CPU, or its task has exited. */
static const struct live_task *watched_task(const struct opening *opening)
{
	const cJSON *step = opening->draft.step;

	return state_task_named(
		&opening->generator->state,
		json_get_string(step, "task", json_get(step, "cpu") ? "" : TASK_APP));
}

static void choose_opener(struct opening *opening)
{
	const struct live_task *opener = watched_task(opening);
	struct draft *draft = &opening->draft;

	if (dice_one_in(draft->dice, RECKLESS))
		opener = state_task_named(&opening->generator->state, TASK_NOBODY);
	else if (opener && opener->is_root && !dice_one_in(draft->dice, 6))
		opener = NULL;
	if (!opener)
		return;
	json_put(draft->step, "by", "'%s'", opener->name);
	draft->unprivileged = !opener->is_root && !dice_one_in(draft->dice, 8);
}

static bool wants_software(const struct generator *generator)
{
	if (generator_is_for_core(generator) && !generator->crowds)
		return dice_one_in(generator->dice, 2);
	return generator->state.event_count && dice_one_in(generator->dice, 8);
}

static void draft_event(const struct generator *generator, struct draft *draft)
{
	const struct pmu *pmu = generator->pmu;

	if (wants_software(generator)) {
		draft_software(draft);
		return;
	}
	if (generator->state.event_count &&
	    (json_get(draft->step, "group") || !dice_one_in(draft->dice, 3)))
		pmu = pmus[dice_below(draft->dice, g_strv_length((GStrv)pmu_ids))];
	if (!(generator->units >> pmu->unit & 1) ||
	    !profile_has_pmu(generator->state.profile, pmu) ||
	    (generator->crowds && generator->state.event_count && !dice_one_in(draft->dice, 4)))
		pmu = profile_counters(generator->state.profile);
	pmu->hints->draft_event(draft);
}

static void choose_name(const struct case_state *state, struct draft *draft)
{
	char name[STATE_NAME_SIZE];

	g_strlcpy(name, draft->name, sizeof(name));
	for (unsigned int i = 2; state_event_named(state, name); i++)
		g_snprintf(name, sizeof(name), "%s%u", draft->name, i);
	cJSON_SetValuestring((cJSON *)json_get(draft->step, "as"), name);
}

/* An event that interrupts by NMI can have only a clock that is safe to read there. */
static void choose_clock(struct opening *opening)
{
	static const int clocks[] = { CLOCK_MONOTONIC, CLOCK_MONOTONIC_RAW, CLOCK_REALTIME,
				      CLOCK_BOOTTIME, CLOCK_TAI };
	struct draft *draft = &opening->draft;
	int clock = opening->partner ? opening->partner->clock : -1;

	if (!opening->partner && core_one_in(opening, 5))
		clock = clocks[dice_below(draft->dice,
					  opening->event.is_software ? G_N_ELEMENTS(clocks) : 2)];
	if (clock >= 0)
		json_put(draft->attr, "clockid", "%d", clock);
}

static void choose_attributes(struct opening *opening)
{
	struct draft *draft = &opening->draft;

	choose_clock(opening);
	if (opening->event.is_plain && watched_task(opening) && !json_get(draft->step, "group") &&
	    core_one_in(opening, 5))
		json_put(draft->attr, "inherit", "true");
	if (watched_task(opening) && core_one_in(opening, 1))
		draft_inheritance(draft);
	if (core_one_in(opening, 3))
		draft_side_band(draft);
	if (core_one_in(opening, 2))
		draft_read_format(draft);
	if (!json_get(draft->step, "group") && core_one_in(opening, 12))
		json_put(draft->attr, "exclusive", "true");
	if (core_one_in(opening, 20))
		json_put(draft->step, "flags", "%lu", PERF_FLAG_FD_CLOEXEC);
	if (!opening->event.is_plain)
		return;
	if (json_get(draft->attr, "sample_period") || json_get(draft->attr, "sample_freq"))
		if (core_one_in(opening, 1))
			draft_sample_fields(draft);
	if (core_one_in(opening, RECKLESS))
		draft_stray_attribute(draft);
	if (core_one_in(opening, 8))
		json_put(draft->attr, DICE_WORD(draft->dice, "exclude_idle", "exclude_hv"), "true");
	if (core_one_in(opening, 4))
		json_put(draft->step, "open_enabled", "true");
}

/* It writes to its partner's buffer from the start, or is ready for a "set_output". */
static void share_buffer(struct opening *opening)
{
	struct draft *draft = &opening->draft;

	for (const char *const *key = STRINGS("aux_pages", "snapshot", "reader"); *key; key++)
		cJSON_DeleteItemFromObject(draft->step, *key);
	if (dice_one_in(draft->dice, 2))
		json_put(draft->step, "output", "'%s'", opening->partner->name);
	else
		json_put(draft->step, "records", "'unmapped'");
	if (opening->partner->writes_backward)
		json_put(draft->attr, "write_backward", "true");
	if (!dice_one_in(draft->dice, 8))
		draft_field(draft, "IDENTIFIER");
}

static void choose_own_buffer(struct opening *opening)
{
	struct draft *draft = &opening->draft;
	uint64_t *dice = draft->dice;

	if (core_one_in(opening, 5))
		json_put(draft->step, "mapped_by", "'%s'",
			 json_get_string(draft->step, "by",
					 generate_task(opening->generator)->name));
	if (!opening->event.is_plain)
		return;
	if (core_one_in(opening, 3))
		json_put(draft->step, "records", "'%s'", DICE_WORD(dice, "manual", "overwrite"));
	if (core_one_in(opening, 3))
		json_put(draft->step, "data_pages", "%u", draft_data_pages(dice));
	if (!json_get(draft->attr, "wakeup_events") && core_one_in(opening, 5))
		json_put(draft->attr, "wakeup_watermark", "%u", dice_size(dice, 1, 16384));
}

static void choose_buffer(struct opening *opening)
{
	const struct open_event *event = &opening->event, *partner = opening->partner;
	struct draft *draft = &opening->draft;
	const bool can_map = json_get(draft->step, "cpu") || !json_get(draft->attr, "inherit");

	if (partner && (event->is_plain || event->tracing) && core_one_in(opening, 2))
		share_buffer(opening);
	else if (event->is_plain && (!can_map || core_one_in(opening, 12)))
		json_put(draft->step, "records", "'unmapped'");
	else
		choose_own_buffer(opening);
}

/* Like a watchdog's or KVM's, it is on its own and has no buffer. */
static bool choose_in_kernel(struct opening *opening)
{
	struct draft *draft = &opening->draft;

	if (!opening->event.is_plain || opening->partner || json_get(draft->step, "by") ||
	    json_get(draft->attr, "inherit") || !core_one_in(opening, 10))
		return false;
	json_put(draft->step, "in_kernel", "true");
	return true;
}

cJSON *generate_open(struct generator *generator)
{
	g_autoptr(GString) event = g_string_new(NULL);
	struct opening opening = {
		.generator = generator,
		.draft = {
			.dice = generator->dice,
			.cpu = generator->state.profile->core_types,
			.event = event,
			.step = json_make("{'open': '', 'as': ''}"),
			.attr = cJSON_CreateObject(),
		},
	};
	struct draft *draft = &opening.draft;

	choose_partner(&opening);
	choose_target(&opening);
	choose_opener(&opening);
	draft_event(generator, draft);
	opening.event = state_classify_event(event->str);
	choose_name(&generator->state, draft);
	cJSON_SetValuestring(draft->step->child, event->str);
	draft_flag(draft, "disabled", 10);
	if (json_get(draft->attr, "disabled"))
		draft_flag(draft, "enable_on_exec", 2);
	if (!json_get(draft->step, "group"))
		draft_flag(draft, "pinned", generator->crowds ? 5 : 12);
	if (!choose_in_kernel(&opening)) {
		choose_attributes(&opening);
		choose_buffer(&opening);
	}
	if (draft->attr->child)
		cJSON_AddItemToObject(draft->step, "attr", draft->attr);
	else
		cJSON_Delete(draft->attr);
	json_put(draft->step, "expect", "'any'");
	return draft->step;
}
