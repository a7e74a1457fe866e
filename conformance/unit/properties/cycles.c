// SPDX-License-Identifier: GPL-2.0-only
/* A block that counts cycles treats one instruction of n cycles like n instructions of one. */
#include <inttypes.h>

#include "conformance/unit/properties/legal.h"

#define SEEDS 8
#define ROUNDS 12
#define INSTRUCTIONS 100

/* An instruction that only takes cycles, in ring 0 or 3. */
static struct dry_instruction choose_instruction(void)
{
	struct dry_instruction instruction = { .cycles = between(1, 60), .ops = 1 };

	instruction.cpl = one_in(2) ? 3 : 0;
	return instruction;
}

/* Retires one instruction on the test's CPU, and its cycles one by one on @twin. */
static void retire_both_ways(enum sim_unit_id id, struct sim_cpu *twin)
{
	struct dry_instruction instruction = choose_instruction();
	unsigned int cycles = instruction.cycles;

	sim_units[id]->retire(test.cpu, &instruction);
	instruction.cycles = 1;
	while (cycles--)
		sim_units[id]->retire(twin, &instruction);
}

static unsigned int compared;

static void compare(const char *what, uint64_t at_once, uint64_t singly)
{
	if (at_once != singly)
		property_fail("%s is %#" PRIx64 ", but %#" PRIx64 " in single cycles", what,
			      at_once, singly);
	compared++;
}

static bool compare_counters(const struct sim_cpu *twin)
{
	const struct dry_counters *a = &test.cpu->counters, *b = &twin->counters;

	dry_for_each_counter(n, a->caps.present) {
		if (!dry_event_is_steady(&a->counters[n].event))
			continue;
		compare("a count", a->counters[n].count, b->counters[n].count);
		compare("its overflow bit", a->global_status & DRY_BIT(n),
			b->global_status & DRY_BIT(n));
	}
	return true;
}

static bool compare_arc(const struct sim_cpu *twin)
{
	const struct dry_arc_state *a = &test.cpu->arc.state, *b = &twin->arc.state;

	for (unsigned int n = 0; n < DRY_ARC_MAX_COUNTERS; n++) {
		if (a->events[n] != DRY_ARC_CRUN)
			continue;
		compare("a count", a->counters[n].count, b->counters[n].count);
		compare("its INT_ACT bit", a->int_act & DRY_BIT(n), b->int_act & DRY_BIT(n));
	}
	return true;
}

/* The comparison ends at the sample, because its latencies depend on the instruction. */
static bool compare_ibs(const struct sim_cpu *twin)
{
	const uint64_t a = dry_ibs_peek(&test.cpu->ibs, DRY_IBS_OP_CTL);
	const uint64_t b = dry_ibs_peek(&twin->ibs, DRY_IBS_OP_CTL);

	if (a & DRY_IBS_OP_CNT_CTL)
		return false;
	compare("Val", a & DRY_IBS_OP_VAL, b & DRY_IBS_OP_VAL);
	if (a & DRY_IBS_OP_VAL)
		return false;
	compare("IBS_OP_CTL", a, b);
	return true;
}

/* @still_alike fails the test at a difference, and is false when no more can be compared. */
static void check_cycles(enum sim_unit_id id, int seed, bool (*still_alike)(const struct sim_cpu *))
{
	static struct sim_cpu twin;
	const struct profile *profile;

	compared = 0;
	for_each_profile_with(profile, id) {
		test_machine_start(profile, seed, NULL);
		for (unsigned int round = 0; round < ROUNDS; round++) {
			sim_set_core_ratio(&test.machine, between(8, 50));
			legal_program(id);
			twin = *test.cpu;
			for (unsigned int i = 0; i < INSTRUCTIONS && still_alike(&twin); i++)
				retire_both_ways(id, &twin);
		}
		test_machine_end();
	}
	ck_assert_uint_gt(compared, INSTRUCTIONS);
}

PROPERTY_OF(ibs, SEEDS, check_cycles(SIM_IBS, _i, compare_ibs));
/* ARC gets more seeds, because only one of its profiles has the interrupt. */
PROPERTY_OF(arc, 8 * SEEDS, check_cycles(SIM_ARC, _i, compare_arc));
PROPERTY_OF(counters, SEEDS, check_cycles(SIM_COUNTERS, _i, compare_counters));
