// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reset, counting and the comparison with the limit. */
#include "models/arc/pct.h"

#include <string.h>

#include "models/arc/interrupt.h"
#include "models/capability.h"
#include "models/random.h"

/* ARC-REG-08. */
static uint32_t build_register(const struct dry_identity *identity, uint32_t address)
{
	uint64_t value = 0;

	dry_identity_msr(identity, address, &value);
	return value;
}

/* ARC-BCR-03, ARC-CNT-06. */
static struct dry_arc_caps caps_of(const struct dry_identity *identity)
{
	const bool v2 = dry_capability_get(identity, DRY_CAP_ARC_V2);
	const bool present = dry_capability_get(identity, DRY_CAP_ARC);
	const uint64_t counters = present ? dry_capability_get(identity, DRY_CAP_ARC_COUNTERS) : 0;
	const uint64_t width = 32 + 16 * dry_capability_get(identity, DRY_CAP_ARC_SIZE);

	return (struct dry_arc_caps){
		.is_arc = v2 || dry_capability_get(identity, DRY_CAP_ARC_700),
		.has_counters = present,
		.has_names = dry_capability_get(identity, DRY_CAP_ARC_CC_VERSION),
		.has_interrupt =
			present && v2 && dry_capability_get(identity, DRY_CAP_ARC_INTERRUPT),
		.has_filter = v2,
		.counters = counters < DRY_ARC_MAX_COUNTERS ? counters : DRY_ARC_MAX_COUNTERS,
		.count_mask = width < 64 ? DRY_BIT(width) - 1 : UINT64_MAX,
		.pct_build = build_register(identity, DRY_ARC_PCT_BUILD),
		.cc_build = build_register(identity, DRY_ARC_CC_BUILD),
	};
}

void dry_arc_init(struct dry_arc *arc, const struct dry_identity *identity,
		  const struct dry_core *core, const struct dry_port *port, uint64_t seed)
{
	*arc = (struct dry_arc){
		.core = core,
		.port = port,
		.caps = caps_of(identity),
		.random = seed,
	};
	arc->matches_above_limit = dry_random_between(&arc->random, 0, 1);
	arc->idle_clear_disables = dry_random_between(&arc->random, 0, 1);
	dry_arc_conditions_init(&arc->conditions, identity, &arc->random);
}

void dry_arc_reset(struct dry_arc *arc)
{
	arc->state = (struct dry_arc_state){ 0 };
}

const struct dry_arc_counter *dry_arc_counter(const struct dry_arc *arc, unsigned int index)
{
	return index < arc->caps.counters ? &arc->state.counters[index] : NULL;
}

int dry_arc_condition(const struct dry_arc *arc, const char *name)
{
	char found[DRY_ARC_NAME_LENGTH + 1];

	for (uint32_t number = 0; number < arc->conditions.count; number++) {
		dry_arc_conditions_name(&arc->conditions, number, found);
		if (strcmp(found, name) == 0)
			return number;
	}
	return -1;
}

/* A bit for each counter that some instruction could move (ARC-CNT-03). */
static uint32_t running(const struct dry_arc *arc)
{
	return arc->state.enabled ? arc->state.selecting : 0;
}

bool dry_arc_is_counting(const struct dry_arc *arc)
{
	return running(arc);
}

/* ARC-CNT-06. */
static uint64_t increment(const struct dry_arc *arc, unsigned int n, const struct dry_lap *lap)
{
	const uint32_t filter = arc->caps.has_filter ? arc->state.counters[n].config : 0;
	uint64_t sum = 0;

	for (unsigned int i = 0; i < lap->count; i++) {
		const struct dry_instruction *instruction = &lap->instructions[i];

		if (!(filter & (instruction->cpl ? DRY_ARC_CONFIG_KERNEL : DRY_ARC_CONFIG_USER)))
			sum += dry_arc_occurrences(arc->state.events[n], instruction);
	}
	return sum;
}

/*
 * How many increments of @step counter @n takes without making a request: ARC-INT-01, ARC-INT-08.
 * Every value that it passes on the way is compared, so no step can skip the limit.
 */
static uint64_t steps_before_match(const struct dry_arc *arc, unsigned int n, uint64_t step)
{
	const struct dry_arc_counter *counter = &arc->state.counters[n];
	const uint64_t next = (counter->count + 1) & arc->caps.count_mask;

	if (!step || !(arc->state.int_ctrl & ~arc->state.int_act & DRY_BIT(n)))
		return DRY_NEVER;
	if (arc->matches_above_limit && next >= counter->limit)
		return 0;
	return ((counter->limit - next) & arc->caps.count_mask) / step;
}

void dry_arc_retire_laps(struct dry_arc *arc, const struct dry_lap *lap, uint64_t times)
{
	for (uint32_t n = 0, left = running(arc); left; n++, left >>= 1) {
		struct dry_arc_counter *counter = &arc->state.counters[n];
		const uint64_t step = left & 1 ? increment(arc, n, lap) : 0;

		if (times > steps_before_match(arc, n, step))
			dry_arc_request(arc, n);
		/* ARC-CNT-05, ARC-INT-07. */
		counter->count = (counter->count + step * times) & arc->caps.count_mask;
	}
}

void dry_arc_retire(struct dry_arc *arc, const struct dry_instruction *instruction)
{
	dry_arc_retire_laps(arc, &(struct dry_lap){ instruction, 1 }, 1);
}

uint64_t dry_arc_headroom(const struct dry_arc *arc, const struct dry_lap *lap)
{
	uint64_t least = DRY_NEVER;

	for (uint32_t n = 0, left = running(arc); left; n++, left >>= 1) {
		const uint64_t step = left & 1 ? increment(arc, n, lap) : 0;
		const uint64_t steps = steps_before_match(arc, n, step);

		if (steps < least)
			least = steps;
	}
	return least;
}
