// SPDX-License-Identifier: GPL-2.0-only
/* Hot loops that are retired many laps at once do what they would instruction by instruction. */
#include "conformance/unit/properties/history.h"
#include "conformance/unit/properties/legal.h"
#include "sim/loop.h"

#define SEEDS 4
#define ROUNDS 12
#define CYCLES_A_ROUND 60000

static struct tally {
	uint64_t cycles, fetches, addresses, laps;
} tally;

static void observe(const struct sim_event *event)
{
	if (event->kind == SIM_INSTRUCTION) {
		tally.cycles += event->detail.times * event->detail.instruction->cycles;
		tally.fetches += event->detail.times * event->detail.instruction->starts_fetch;
		tally.addresses += event->detail.times * event->detail.instruction->address;
		tally.laps += event->detail.times > 1;
	} else if (event->kind != SIM_RETIRE) {
		history_note(event);
	}
}

/* With no more than an instruction to go, no lap can be taken at once. */
static void run(bool at_once)
{
	const uint64_t end = test.machine.clock.cycle + CYCLES_A_ROUND;

	while (test.machine.clock.cycle < end) {
		struct sim_budget budget = SIM_UNLIMITED;

		budget.loops = true;
		budget.cycles = at_once ? end - test.machine.clock.cycle : 1;
		sim_run(test.cpu, &budget);
	}
}

static struct history *record(const struct profile *profile, int seed, enum sim_unit_id unit,
			      bool at_once)
{
	tally = (struct tally){ 0 };
	history_start(profile, seed, observe);
	test.machine.wants_detail = true;
	for (int i = 0; i < ROUNDS; i++) {
		legal_program(unit);
		run(at_once);
		/* Time is skipped, so that a loop ends within the next round. */
		sim_pass_time(&test.machine, SIM_CYCLES_A_LOOP - 3 * CYCLES_A_ROUND / 2);
	}
	return history_end();
}

static void check_loops(enum sim_unit_id unit, int seed)
{
	const struct profile *profile;

	for_each_profile_with(profile, unit) {
		struct history *whole = record(profile, seed, unit, true);
		const struct tally at_once = tally;

		history_compare(whole, record(profile, seed, unit, false), "in single steps", true);
		ck_assert_uint_gt(at_once.laps, 0);
		ck_assert_uint_eq(tally.laps, 0);
		ck_assert_uint_eq(tally.cycles, at_once.cycles);
		ck_assert_uint_eq(tally.fetches, at_once.fetches);
		ck_assert_uint_eq(tally.addresses, at_once.addresses);
		history_free(whole);
	}
}

PROPERTY_OF(ibs, SEEDS, check_loops(SIM_IBS, _i));
PROPERTY_OF(arc, SEEDS, check_loops(SIM_ARC, _i));
/* These get one seed, because nearly every profile has them. */
PROPERTY_OF(counters, 1, check_loops(SIM_COUNTERS, _i));
PROPERTY_OF(pebs, 1, check_loops(SIM_PEBS, _i));
