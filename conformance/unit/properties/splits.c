// SPDX-License-Identifier: GPL-2.0-only
/* However cycles and instructions are divided between calls, the same things happen. */
#include "conformance/unit/properties/history.h"
#include "conformance/unit/properties/legal.h"
#include "conformance/unit/properties/walk.h"
#include "models/random.h"

#define SEEDS 4
#define MOVES 120

static uint32_t largest_piece;
static uint64_t piece_random;

static void in_pieces(void (*pass)(uint64_t), uint64_t total)
{
	while (total) {
		const uint64_t piece =
			dry_random_between(&piece_random, 1, MIN(total, largest_piece));

		pass(piece);
		total -= piece;
	}
}

static void run_in_pieces(uint64_t instructions)
{
	in_pieces(pace_at_once.run, instructions);
}

static void spin_in_pieces(uint64_t instructions)
{
	in_pieces(pace_at_once.spin, instructions);
}

/* Every block advances, even if it is not due. That exposes a next_event() that is too late. */
static void idle_and_advance(uint64_t cycles)
{
	pace_at_once.idle(cycles);
	sim_for_each_unit(id, test.cpu->units)
		if (sim_units[id]->advance)
			sim_units[id]->advance(test.cpu);
}

static void idle_in_pieces(uint64_t cycles)
{
	in_pieces(idle_and_advance, cycles);
}

/* The clock moves past any number of events before the blocks are advanced. */
static void idle_without_advance(uint64_t cycles)
{
	test.machine.clock.cycle += cycles;
	pace_at_once.idle(0);
}

static struct history *record(const struct profile *profile, int seed, unsigned int units,
			      const struct pace *pace)
{
	history_start(profile, seed, history_note);
	walk(pace, units, MOVES);
	return history_end();
}

/* Returns how often @unit interrupted. */
static unsigned int compare_splits(const struct profile *profile, int seed, enum sim_unit_id unit)
{
	static const struct pace split = { run_in_pieces, spin_in_pieces, idle_in_pieces };
	/* Most seeds program one block: the machine runs no batches while a block counts. */
	const unsigned int units = seed % 4 == 3 ? DRY_BIT(SIM_UNITS) - 1 : DRY_BIT(unit);
	struct history *whole = record(profile, seed, units, &pace_at_once);
	/* These two have no interrupt but that of the counters. */
	const unsigned int interrupts =
		whole->interrupts[unit == SIM_PEBS || unit == SIM_LBR ? SIM_COUNTERS : unit];

	piece_random = seed;
	largest_piece = 1;
	history_compare(whole, record(profile, seed, units, &split), "in single steps", true);
	largest_piece = 50;
	history_compare(whole, record(profile, seed, units, &split), "in random pieces", true);
	history_free(whole);
	return interrupts;
}

static void check_splits(enum sim_unit_id unit, int seed)
{
	const struct profile *profile;
	unsigned int interrupts = 0;

	for_each_profile_with(profile, unit)
		interrupts += compare_splits(profile, seed, unit);
	ck_assert_msg(interrupts, "DRYPMU_SEEDS=%d: no interrupt came to be compared", seed);
}

PROPERTY_OF(pt, SEEDS, check_splits(SIM_PT, _i));
PROPERTY_OF(bts, SEEDS, check_splits(SIM_BTS, _i));
PROPERTY_OF(ibs, SEEDS, check_splits(SIM_IBS, _i));
/* ARC gets more seeds, because only one of its profiles has the interrupt. */
PROPERTY_OF(arc, 8 * SEEDS, check_splits(SIM_ARC, _i));
PROPERTY_OF(counters, SEEDS, check_splits(SIM_COUNTERS, _i));
PROPERTY_OF(pebs, SEEDS, check_splits(SIM_PEBS, _i));
PROPERTY_OF(lbr, SEEDS, check_splits(SIM_LBR, _i));

/* dry_pt_advance() promises the same bytes even to a caller that comes late. */
PROPERTY(pt_catches_up, SEEDS)
{
	const struct pace late = { pace_at_once.run, pace_at_once.spin, idle_without_advance };
	const struct profile *profile;
	size_t bytes = 0;

	for_each_profile_with(profile, SIM_PT) {
		struct history *prompt = record(profile, _i, DRY_BIT(SIM_PT), &pace_at_once);

		history_compare(prompt, record(profile, _i, DRY_BIT(SIM_PT), &late),
				"with late calls", false);
		bytes += prompt->output->len;
		history_free(prompt);
	}
	ck_assert_uint_gt(bytes, 0);
}
