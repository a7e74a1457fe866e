// SPDX-License-Identifier: GPL-2.0-only
/* Random steps in which the CPU works or idles, or the platform acts. */
#include "tools/explore/choice.h"

static bool is_intel(const struct generator *generator)
{
	return generator_has(generator, DRY_CAP_CORE_INTEL_VERSION);
}

cJSON *choose_work(struct generator *generator, const char *verb, uint32_t most)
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
	return choose_work(generator, "run", 4000);
}

static cJSON *preempt(struct generator *generator)
{
	return choose_work(generator, "preempt", 400);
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

static cJSON *own_step(struct generator *generator)
{
	const struct pmu_hints *hints = generator->pmu->hints;

	return hints->own_step ? hints->own_step(generator->dice) : NULL;
}

const struct choice work_choices[] = {
	{ generate_run, 50, 40, IN_SWEEP },
	{ spin, 1, 0, 0 },
	{ preempt, 14, 12, IN_REPEAT | IN_SWEEP },
	{ idle, 4, 8, IN_REPEAT },
	{ execute, 8, 3, IN_REPEAT },
	{ own_step, 2, 0, IN_REPEAT },
	{ vmx, 4, 1, IN_SWEEP },
	{ power, 4, 4, 0 },
	{ 0 },
};
