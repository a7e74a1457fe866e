// SPDX-License-Identifier: GPL-2.0-only
/* Random steps in which a task is scheduled, or does something to itself. */
#include "tools/explore/choice.h"

/* The task of the contested event, or the newest, which may have inherited it. May be NULL. */
static const struct live_task *contested_task(struct generator *generator)
{
	const struct case_state *state = &generator->state;

	if (generator->contested->inherits && state->forks && dice_one_in(generator->dice, 2))
		return &state->tasks[state->task_count - 1];
	return state_task_named(state, generator->contested->task);
}

const struct live_task *generate_task(struct generator *generator)
{
	const struct live_task *task = generator->contested ? contested_task(generator) : NULL;

	if (task && !dice_one_in(generator->dice, 4))
		return task;
	return &generator->state.tasks[dice_below(generator->dice, generator->state.task_count)];
}

/* The first task has most events, and the newest may have inherited them. */
cJSON *choose_switch(struct generator *generator)
{
	const struct case_state *state = &generator->state;
	const struct live_task *task = generate_task(generator);

	if (dice_one_in(generator->dice, 3))
		task = state->tasks;
	else if (state->forks && dice_one_in(generator->dice, 2))
		task = &state->tasks[state->task_count - 1];
	return json_make("{'switch': '%s'}", task->name);
}

static cJSON *move(struct generator *generator)
{
	const char *verb = dice_one_in(generator->dice, 4) ? "cpu" : "migrate";

	return json_make("{'%s': %u}", verb, dice_below(generator->dice, SIM_CPUS));
}

static cJSON *fork_task(struct generator *generator)
{
	cJSON *step = json_make("{'fork': 'child%u'}", generator->state.forks + 1);

	generate_flag(generator, step, "thread", 3);
	return step;
}

static cJSON *exec_program(struct generator *generator)
{
	cJSON *step = json_make("{'exec': true}");

	generate_flag(generator, step, "setuid", 5);
	return step;
}

static cJSON *exit_task(G_GNUC_UNUSED struct generator *generator)
{
	return json_make("{'exit': true}");
}

/* A name is padded to eight bytes in its record. */
static cJSON *rename_task(struct generator *generator)
{
	return json_make("{'rename': '%s'}",
			 DICE_WORD(generator->dice, "x", "seven77", "eight888", "the-longest-one"));
}

static cJSON *unshare_namespace(G_GNUC_UNUSED struct generator *generator)
{
	return json_make("{'unshare': true}");
}

static cJSON *map(struct generator *generator)
{
	uint64_t *dice = generator->dice;
	cJSON *step = json_make("{'map': '%s'}", DICE_WORD(dice, "library", "library", "program",
							   "anonymous", "heap", "stack"));

	if (dice_one_in(dice, 3))
		json_put(step, "protection", "'%s'", DICE_WORD(dice, "r", "rw", "rx", "rwx"));
	generate_flag(generator, step, "shared", 6);
	generate_flag(generator, step, "locked", 6);
	return step;
}

static cJSON *fault(struct generator *generator)
{
	uint64_t *dice = generator->dice;
	cJSON *step = json_make("{'fault': '%s'}", DICE_WORD(dice, "minor", "major"));

	if (dice_one_in(dice, 3))
		json_put(step, "page_size", "'%s'", DICE_WORD(dice, "2M", "1G"));
	generate_flag(generator, step, "in_kernel", 4);
	return step;
}

static cJSON *kernel_text(struct generator *generator)
{
	return json_make("{'kernel_text': '%s'}", DICE_WORD(generator->dice, "poke", "add",
							    "remove", "add_bpf", "remove_bpf"));
}

const struct choice task_choices[] = {
	{ choose_switch, 6, 14, IN_REPEAT | IN_SWEEP | IN_TASK_DISTURBANCE },
	{ move, 6, 8, IN_REPEAT | IN_TASK_DISTURBANCE },
	{ fork_task, 4, 12, IN_FAILING_ALLOCATION | IN_SWEEP | IN_TASK_DISTURBANCE | IN_RACE },
	{ exec_program, 3, 6, IN_SWEEP | IN_TASK_DISTURBANCE | IN_RACE },
	{ exit_task, 1, 5, IN_SWEEP | IN_TASK_DISTURBANCE | IN_RACE },
	{ rename_task, 1, 3, IN_REPEAT | IN_SWEEP },
	{ unshare_namespace, 1, 2, IN_SWEEP },
	{ map, 3, 6, IN_FAILING_ALLOCATION | IN_SWEEP | IN_TASK_DISTURBANCE },
	{ fault, 1, 14, IN_REPEAT | IN_SWEEP | IN_TASK_DISTURBANCE },
	{ kernel_text, 1, 2, IN_REPEAT | IN_SWEEP },
	{ 0 },
};
