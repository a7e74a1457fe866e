// SPDX-License-Identifier: GPL-2.0-only
/* An access that faults names its rule and changes nothing, whatever state it finds. */
#include <inttypes.h>
#include <string.h>

#include "conformance/unit/properties/walk.h"

#define SEEDS 8
#define ROUNDS 4
#define MOVES 6
#define ACCESSES 60

static unsigned int events;

static void observe(const struct sim_event *event G_GNUC_UNUSED)
{
	events++;
}

static const struct dry_register *choose_register(const struct sim_unit *unit)
{
	unsigned int count = 0;

	while (unit->registers[count].name)
		count++;
	return &unit->registers[between(0, count - 1)];
}

/* Most values are close to a legal one, so that they get past a register's first check. */
static uint64_t choose_value(const struct sim_unit *unit, const struct dry_register *reg)
{
	const uint64_t present = unit->peek ? unit->peek(test.cpu, reg->address) : 0;

	switch (between(0, 3)) {
	case 0:
		return some_of(UINT64_MAX);
	case 1:
		return some_of(reg->fields ? dry_fields_mask(reg->fields) : UINT32_MAX);
	default:
		return present ^ DRY_BIT(between(0, 63));
	}
}

/* True if it faulted. One that is accepted is taken back, so that the state stays legal. */
static bool try_access(const struct sim_unit *unit)
{
	static struct sim_cpu before;
	struct sim_cpu *cpu = test.cpu;
	const struct dry_register *reg = choose_register(unit);
	const uint64_t value = choose_value(unit, reg);
	const bool reads = one_in(8);
	const char *problem = NULL;
	uint64_t result = value;

	memset(&cpu->fault, 0, sizeof(cpu->fault));
	memcpy(&before, cpu, sizeof(before));
	events = 0;
	if ((reads ? unit->read(cpu, reg->address, &result)
		   : unit->write(cpu, reg->address, value)) != DRY_ACCESS_FAULT) {
		memcpy(cpu, &before, sizeof(before));
		return false;
	}
	memcpy(&before.fault, &cpu->fault, sizeof(before.fault));
	if (!cpu->fault.rule)
		problem = "names no rule";
	else if (events)
		problem = "has an effect outside the block";
	else if (result != value)
		problem = "returns a value";
	else if (memcmp((const uint8_t *)&before, (const uint8_t *)cpu, sizeof(before)) != 0)
		problem = "changes the state";
	if (problem)
		property_fail("a faulting %s of %s (%#" PRIx64 ") %s", reads ? "read" : "write",
			      reg->name, value, problem);
	return true;
}

static unsigned int count_faults(enum sim_unit_id id)
{
	unsigned int faults = 0;

	for (unsigned int round = 0; round < ROUNDS; round++) {
		walk(&pace_at_once, DRY_BIT(id), MOVES);
		/* Half of PT's checks are only reached with the trace off. */
		if (id == SIM_PT && capability(DRY_CAP_PT) && round % 2)
			write_register(DRY_RTIT_CTL, 0);
		test.allows_violations = true;
		for (unsigned int i = 0; i < ACCESSES; i++)
			faults += try_access(sim_units[id]);
		test.allows_violations = false;
	}
	return faults;
}

/* This also runs on the parts that lack the block's capability. */
static void check_faults(enum sim_unit_id id, int seed)
{
	const struct profile *profile;
	unsigned int faults = 0;

	for_each_profile(profile) {
		test_machine_start(profile, seed, observe);
		if (test.cpu->units & DRY_BIT(id))
			faults += count_faults(id);
		test_machine_end();
	}
	ck_assert_msg(faults, "DRYPMU_SEEDS=%d: nothing faulted", seed);
}

PROPERTY_OF(pt, SEEDS, check_faults(SIM_PT, _i));
PROPERTY_OF(bts, SEEDS, check_faults(SIM_BTS, _i));
PROPERTY_OF(ibs, SEEDS, check_faults(SIM_IBS, _i));
PROPERTY_OF(arc, SEEDS, check_faults(SIM_ARC, _i));
PROPERTY_OF(counters, SEEDS, check_faults(SIM_COUNTERS, _i));
PROPERTY_OF(pebs, SEEDS, check_faults(SIM_PEBS, _i));
PROPERTY_OF(lbr, SEEDS, check_faults(SIM_LBR, _i));
