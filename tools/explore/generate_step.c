// SPDX-License-Identifier: GPL-2.0-only
/*
 * A choice may be NULL, or one that the state then refuses. No function call has two arguments that
 * roll the dice, because C leaves their order to the compiler.
 */
#include "tools/explore/generator.h"

/* A system call has some hundreds of points. */
#define MAX_POINT 600
#define MAX_ALLOCATION 24

/* Where a choice may stand, besides among the steps of the case. */
enum place {
	IN_REPEAT = 1 << 0,
	IN_FAILING_ALLOCATION = 1 << 1,
	IN_SWEEP = 1 << 2,
	IN_DISTURBANCE = 1 << 3,
};

static cJSON *generate_for(struct generator *generator, unsigned int place);

static const struct open_event *some_event(struct generator *generator)
{
	static const struct open_event none = { .name = "none" };
	const struct case_state *state = &generator->state;

	/* The first is of the unit that is being explored. */
	if (state->event_count && dice_one_in(generator->dice, 3))
		return state->events;
	return state->event_count ? &state->events[dice_below(generator->dice, state->event_count)]
				  : &none;
}

static bool is_intel(const struct generator *generator)
{
	return generator_has(generator, DRY_CAP_CORE_INTEL_VERSION);
}

static cJSON *some_work(struct generator *generator, const char *verb, uint32_t most)
{
	uint64_t *dice = generator->dice;
	const struct pmu_tracing *tracing = generator->pmu->tracing;
	cJSON *step = cJSON_CreateObject();
	cJSON *work = cJSON_AddObjectToObject(step, verb);

	if (tracing && tracing->record_size == 1 && dice_one_in(dice, 4))
		json_put(work, "trace_bytes", "%u", dice_size(dice, most / 16, 2 * most));
	else if (dice_one_in(dice, 3))
		json_put(work, "cycles", "%u", dice_size(dice, 100, 8 * most));
	else
		json_put(work, "branches", "%u", dice_size(dice, 8, most));
	if (dice_one_in(dice, 6))
		json_put(work, "ring", "0");
	return step;
}

cJSON *generate_run(struct generator *generator)
{
	return some_work(generator, "run", 4000);
}

static cJSON *preempt(struct generator *generator)
{
	return some_work(generator, "preempt", 400);
}

/* Some wrap a counter of 32 bits. */
static cJSON *spin(struct generator *generator)
{
	return sim_units[generator->pmu->unit]->architecture == SIM_ARCH_ARC
		       ? json_make("{'run': {'spin': %u000000}}",
				   dice_size(generator->dice, 10, 5000))
		       : NULL;
}

/* The longest see a tick, which rotates, unthrottles and adjusts frequencies. */
static cJSON *idle(struct generator *generator)
{
	return json_make("{'sleep': {'microseconds': %u}}",
			 dice_one_in(generator->dice, 4) ? 4500
							 : dice_size(generator->dice, 1, 200));
}

static cJSON *execute(struct generator *generator)
{
	uint64_t *dice = generator->dice;
	const char *what = DICE_WORD(dice, "syscall", "interrupt", "page_fault");

	if (is_intel(generator) && dice_one_in(dice, 2))
		what = DICE_WORD(dice, "transaction", "abort", "ptwrite", "guest", "guest");
	else if (generator_is_on_x86(generator) && dice_one_in(dice, 2))
		what = DICE_WORD(dice, "smi", "cli_sti", "hlt", "mwait");
	return json_make("{'execute': '%s'}", what);
}

static cJSON *on_some_event(struct generator *generator, const char *verb)
{
	return json_make("{'%s': '%s'}", verb, some_event(generator)->name);
}

static cJSON *enable(struct generator *generator)
{
	return on_some_event(generator, "enable");
}

static cJSON *disable(struct generator *generator)
{
	return on_some_event(generator, "disable");
}

static cJSON *close_event(struct generator *generator)
{
	return on_some_event(generator, "close");
}

static cJSON *read_count(struct generator *generator)
{
	return on_some_event(generator, "read");
}

static cJSON *drain(struct generator *generator)
{
	return on_some_event(generator, "drain");
}

static cJSON *unmap(struct generator *generator)
{
	const struct open_event *event = some_event(generator);

	return event->tracing ? json_make("{'unmap': '%s'}", event->name) : NULL;
}

/* Takes @argument over. */
static cJSON *call(const struct open_event *event, const char *verb, cJSON *argument)
{
	cJSON *step = cJSON_CreateObject();

	cJSON_AddItemToObject(step, verb, argument);
	json_put(step, "event", "'%s'", event->name);
	json_put(step, "expect", "'any'");
	return step;
}

static cJSON *period(struct generator *generator)
{
	const struct open_event *event = some_event(generator);

	return event->samples
		       ? call(event, "period", json_make("%u", draft_period(generator->dice)))
		       : NULL;
}

static cJSON *refresh(struct generator *generator)
{
	const struct open_event *event = some_event(generator);

	return event->samples
		       ? call(event, "refresh", json_make("%u", dice_size(generator->dice, 1, 8)))
		       : NULL;
}

static cJSON *pause_output(struct generator *generator)
{
	const struct open_event *event = some_event(generator);

	return call(event, "pause_output", cJSON_CreateBool(dice_one_in(generator->dice, 2)));
}

/* Near the ends of either half of the address space, and of the hole between them. */
static cJSON *some_addresses(uint64_t *dice, const char *action)
{
	const char *from = DICE_WORD(dice, "0", "7ffffffff000", "800000000000", "8000000000000000",
				     "ffff7fffffffffff", "ffff800000000000", "ffffffff80000000",
				     "fffffffffffff000");

	return json_make("{'%s': {'from': '0x%s', 'size': '0x%s'}}", action, from,
			 DICE_WORD(dice, "1", "1000", "1001", "7fffffff", "800000000000",
				   "8000000000000000", "ffffffffffffffff"));
}

static cJSON *some_range(uint64_t *dice, const struct open_event *event)
{
	const char *action = dice_one_in(dice, 5) ? "stop" : "trace";
	cJSON *range;

	if (dice_one_in(dice, 8))
		return some_addresses(dice, action);
	range = json_make("{'%s': '%s'}", action,
			  DICE_WORD(dice, "main", "alpha", "beta", "gamma", "leaf"));
	/* An event of a whole CPU cannot follow a file. */
	if (!*event->task || dice_one_in(dice, 5))
		json_put(range, "kernel", "true");
	return range;
}

static cJSON *filter(struct generator *generator)
{
	const struct open_event *event = some_event(generator);
	uint64_t *dice = generator->dice;
	cJSON *filters;

	if (!event->tracing || !event->tracing->filters_by_address)
		return NULL;
	filters = cJSON_CreateArray();
	do
		cJSON_AddItemToArray(filters, some_range(dice, event));
	while (cJSON_GetArraySize(filters) < 3 && dice_one_in(dice, 3));
	return call(event, "filter", filters);
}

/* With the usual four pages of records, these are the areas that are mapped already, or not. */
static cJSON *map_again(struct generator *generator)
{
	const struct open_event *event = some_event(generator);
	const bool is_aux = event->tracing && !dice_one_in(generator->dice, 3);
	const unsigned int pages = 1U << dice_below(generator->dice, 4);

	return call(event, "mmap",
		    json_make("{'from_page': %u, 'pages': %u}", is_aux ? 5 : 0, pages + !is_aux));
}

static cJSON *switch_task(struct generator *generator)
{
	const struct case_state *state = &generator->state;

	return json_make("{'switch': '%s'}",
			 state->tasks[dice_one_in(generator->dice, 3)
					      ? 0
					      : dice_below(generator->dice, state->task_count)]);
}

static cJSON *move(struct generator *generator)
{
	const char *verb = dice_one_in(generator->dice, 4) ? "cpu" : "migrate";

	return json_make("{'%s': %u}", verb, dice_below(generator->dice, SIM_CPUS));
}

static cJSON *fork_task(struct generator *generator)
{
	return json_make("{'fork': 'child%u'}", generator->state.forks + 1);
}

static cJSON *end_program(struct generator *generator)
{
	return json_make("{'%s': true}", DICE_WORD(generator->dice, "exec", "exec", "exit"));
}

static cJSON *vmx(struct generator *generator)
{
	const struct case_state *state = &generator->state;

	return is_intel(generator)
		       ? json_make("{'vmx': '%s'}", state->in_vmx[state->cpu] ? "off" : "on")
		       : NULL;
}

/* The shim has both only for x86. */
static cJSON *power(struct generator *generator)
{
	if (!generator_is_on_x86(generator))
		return NULL;
	if (dice_one_in(generator->dice, 3))
		return json_make("{'suspend': true}");
	return json_make("{'replug': %u}", dry_random_between(generator->dice, 1, SIM_CPUS - 1));
}

static cJSON *paranoid(struct generator *generator)
{
	return json_make("{'paranoid': %u}", dice_below(generator->dice, 3));
}

static cJSON *own_step(struct generator *generator)
{
	const struct pmu_hints *hints = generator->pmu->hints;

	return hints->own_step ? hints->own_step(generator->dice) : NULL;
}

/* Takes both over. */
static cJSON *around(cJSON *outer, cJSON *step)
{
	cJSON_AddItemToArray(cJSON_AddArrayToObject(outer, "steps"), step);
	return outer;
}

static cJSON *repeat(struct generator *generator)
{
	cJSON *step = json_make("{'repeat': %u}", dice_size(generator->dice, 2, 12));
	cJSON *steps = cJSON_AddArrayToObject(step, "steps");

	cJSON_AddItemToArray(steps, some_work(generator, "run", 600));
	do
		cJSON_AddItemToArray(steps, generate_for(generator, IN_REPEAT));
	while (cJSON_GetArraySize(steps) < 4 && dice_one_in(generator->dice, 2));
	return step;
}

static cJSON *failing_allocation(struct generator *generator)
{
	cJSON *step = generate_for(generator, IN_FAILING_ALLOCATION);
	const uint32_t most = json_get(step, "open") ? MAX_ALLOCATION : MAX_ALLOCATION / 4;

	json_put(step, "expect", "'any'");
	return around(json_make("{'failing_allocation': %u}",
				dry_random_between(generator->dice, 1, most)),
		      step);
}

static cJSON *some_disturbance(struct generator *generator)
{
	uint64_t *dice = generator->dice;

	if (dice_one_in(dice, 2))
		return generate_for(generator, IN_DISTURBANCE);
	if (!generator_is_on_x86(generator) || !dice_one_in(dice, 3))
		return json_make("{'pmi': true}");
	if (generator->pmu->tracing && generator->pmu->tracing->emergency_stop &&
	    dice_one_in(dice, 3))
		return json_make("{'emergency_stop': 'nmi'}");
	return json_make("{'foreign_nmi': true}");
}

static cJSON *sweep(struct generator *generator)
{
	uint64_t *dice = generator->dice;
	const uint32_t most = dice_size(dice, MAX_POINT / 8, MAX_POINT);
	cJSON *step = json_make("{'sweep': [], 'point': %u}", dry_random_between(dice, 1, most));

	cJSON_AddItemToArray(step->child, some_disturbance(generator));
	return around(step, generate_for(generator, IN_SWEEP));
}

#define ANYWHERE (IN_REPEAT | IN_SWEEP | IN_DISTURBANCE)

static const struct choice {
	cJSON *(*generate)(struct generator *generator);
	unsigned int weight;
	unsigned int places;
} choices[] = {
	{ generate_run, 50, IN_SWEEP },
	{ spin, 1, 0 },
	{ preempt, 14, IN_REPEAT | IN_SWEEP },
	{ idle, 4, IN_REPEAT },
	{ execute, 8, IN_REPEAT },
	{ own_step, 2, IN_REPEAT },
	{ generate_open, 14, IN_FAILING_ALLOCATION | IN_SWEEP },
	{ enable, 12, ANYWHERE },
	{ disable, 8, ANYWHERE },
	{ read_count, 5, IN_REPEAT | IN_SWEEP },
	{ drain, 6, ANYWHERE },
	{ close_event, 4, IN_SWEEP | IN_DISTURBANCE },
	{ unmap, 2, IN_SWEEP | IN_DISTURBANCE },
	{ period, 6, ANYWHERE },
	{ refresh, 2, IN_REPEAT | IN_SWEEP },
	{ pause_output, 2, 0 },
	{ filter, 6, ANYWHERE | IN_FAILING_ALLOCATION },
	{ map_again, 2, ANYWHERE | IN_FAILING_ALLOCATION },
	{ switch_task, 6, IN_REPEAT | IN_SWEEP },
	{ move, 6, IN_REPEAT },
	{ fork_task, 4, IN_FAILING_ALLOCATION | IN_SWEEP },
	{ end_program, 4, IN_SWEEP },
	{ vmx, 4, IN_SWEEP },
	{ power, 4, 0 },
	{ paranoid, 1, 0 },
	{ repeat, 8, 0 },
	{ failing_allocation, 4, 0 },
	{ sweep, 16, 0 },
};

static cJSON *generate_for(struct generator *generator, unsigned int place)
{
	unsigned int total = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
		total += choices[i].weight;
	for (;;) {
		const struct choice *choice = choices;
		cJSON *step;

		for (unsigned int roll = dice_below(generator->dice, total);
		     roll >= choice->weight;)
			roll -= choice++->weight;
		step = (choice->places & place) == place ? choice->generate(generator) : NULL;
		if (step)
			return step;
	}
}

void generate_step(struct generator *generator, cJSON *steps)
{
	while (!generator->state.crashed &&
	       !state_append(&generator->state, steps, generate_for(generator, 0)))
		continue;
	if (!*generator->state.running)
		state_append(&generator->state, steps, switch_task(generator));
}
