// SPDX-License-Identifier: GPL-2.0-only
/* A random "open" step: its PMU chooses the event, and this file the task, CPU and group. */
#include "conformance/harness/tasks.h"
#include "tools/explore/generator.h"

/* A clock, whose timer interrupts the others, or perf's dummy for side-band records. */
static void draft_software(struct draft *draft)
{
	const bool is_clock = dice_one_in(draft->dice, 2);

	draft->name = is_clock ? "clock" : "dummy";
	g_string_printf(draft->event, "software/config=%u/", is_clock ? 0 : 9);
	if (is_clock)
		json_put(draft->attr, "sample_period", "%u", dice_size(draft->dice, 10000, 200000));
	draft_flag(draft, "context_switch", 2);
	draft_flag(draft, "task", 3);
	draft_flag(draft, "comm", 3);
	if (dice_one_in(draft->dice, 3))
		json_put(draft->step, "records", "'%s'",
			 DICE_WORD(draft->dice, "manual", "overwrite", "unmapped"));
}

static void draft_event(const struct generator *generator, struct draft *draft, bool has_leader)
{
	const struct pmu *pmu = generator->pmu;

	if (generator->state.event_count && dice_one_in(draft->dice, 10)) {
		draft_software(draft);
		return;
	}
	if (generator->state.event_count && (has_leader || !dice_one_in(draft->dice, 3)))
		pmu = pmus[dice_below(draft->dice, g_strv_length((GStrv)pmu_ids))];
	if (!(generator->units >> pmu->unit & 1) || !profile_has_pmu(generator->state.profile, pmu))
		pmu = profile_counters(generator->state.profile);
	pmu->hints->draft_event(draft);
}

static void choose_target(const struct case_state *state, struct draft *draft,
			  const struct open_event *leader)
{
	uint64_t *dice = draft->dice;
	const char *task = state->running;
	int cpu = (int)(dice_one_in(dice, 5) ? dice_below(dice, SIM_CPUS) : state->cpu);
	bool inherits = false;

	if (!*task || dice_one_in(dice, 8))
		task = state->tasks[dice_below(dice, state->task_count)];
	if (leader) {
		task = leader->task;
		cpu = leader->cpu;
		inherits = leader->inherits;
		json_put(draft->step, "group", "'%s'", leader->name);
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
	if (g_str_equal(task, TASK_NOBODY) || dice_one_in(dice, RECKLESS))
		json_put(draft->step, "by", "'%s'", TASK_NOBODY);
	else if (*task && dice_one_in(dice, 6))
		json_put(draft->step, "by", "'%s'", task);
}

static void choose_name(const struct case_state *state, struct draft *draft)
{
	char name[STATE_NAME_SIZE];

	g_strlcpy(name, draft->name, sizeof(name));
	for (unsigned int i = 2; state_event_named(state, name); i++)
		g_snprintf(name, sizeof(name), "%s%u", draft->name, i);
	cJSON_SetValuestring((cJSON *)json_get(draft->step, "as"), name);
}

cJSON *generate_open(struct generator *generator)
{
	const struct case_state *state = &generator->state;
	const struct open_event *leader = NULL;
	g_autoptr(GString) event = g_string_new(NULL);
	struct draft draft = {
		.dice = generator->dice,
		.cpu = state->profile->core_types,
		.event = event,
		.step = json_make("{'open': '', 'as': ''}"),
		.attr = cJSON_CreateObject(),
	};

	if (state->event_count && dice_one_in(draft.dice, 2))
		leader = &state->events[dice_below(draft.dice, state->event_count)];
	if (leader && !leader->leads)
		leader = NULL;
	draft.leader_traces = leader && leader->tracing;
	choose_target(state, &draft, leader);
	draft_event(generator, &draft, leader);
	choose_name(state, &draft);
	cJSON_SetValuestring(draft.step->child, event->str);
	draft_flag(&draft, "disabled", 10);
	if (json_get(draft.attr, "disabled"))
		draft_flag(&draft, "enable_on_exec", 2);
	if (!leader)
		draft_flag(&draft, "pinned", 12);
	if (draft.attr->child)
		cJSON_AddItemToObject(draft.step, "attr", draft.attr);
	else
		cJSON_Delete(draft.attr);
	json_put(draft.step, "expect", "'any'");
	return draft.step;
}
