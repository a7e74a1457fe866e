// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/counters/rig.h"

#include <string.h>

#include "conformance/input/catalog.h"

struct rig rig;

static struct catalog *catalog;

/* Once, and not in the process of each test. */
static void __attribute__((constructor)) load_profiles(void)
{
	catalog = catalog_load(SOURCE_ROOT, NULL);
}

static void note_mark(void *context G_GNUC_UNUSED, enum dry_trace_mark mark, uint64_t position)
{
	mock.dropped_records += mark == DRY_MARK_RECORD_DROPPED;
	rig.records += mark == DRY_MARK_PEBS_RECORD;
	if (mark == DRY_MARK_BRANCH_RECORD)
		rig.entries += position;
}

static void give_registers(void *context G_GNUC_UNUSED,
			   const struct dry_instruction *instruction G_GNUC_UNUSED,
			   struct dry_registers *registers)
{
	registers->flags = RIG_FLAGS;
	for (unsigned int n = 0; n < DRY_COUNT(registers->general); n++) {
		registers->general[n] = RIG_GPR(n);
		registers->xmm[n][0] = RIG_XMM(2 * n);
		registers->xmm[n][1] = RIG_XMM(2 * n + 1);
	}
}

void rig_restart(uint64_t seed)
{
	rig.records = rig.entries = 0;
	dry_pt_init(&rig.pt, &mock.identity, &mock.core, &mock.port, seed);
	dry_bts_init(&rig.bts, &mock.identity, &mock.core, &mock.port, seed);
	dry_counters_init(&rig.counters, &mock.identity, &mock.core, &mock.port, seed);
	dry_counters_connect(&rig.counters, &rig.bts);
	dry_lbr_init(&rig.lbr, &mock.identity, &mock.core, &rig.counters, &mock.port, seed);
	dry_pebs_init(&rig.pebs, &mock.identity, &rig.lbr, &rig.pt, &mock.port);
}

void rig_start(const char *part)
{
	g_autofree char *name = g_strndup(part, strcspn(part, "/"));
	const struct profile *profile = catalog ? catalog_profile(catalog, name, NULL) : NULL;

	ck_assert_msg(profile, "cannot load the profile %s", name);
	mock_start();
	mock.identity = profile->core_types[g_str_has_suffix(part, "/e")];
	mock.port.mark = note_mark;
	mock.port.registers = give_registers;
	mock.core.ip = RIG_IP;
	mock.core.cpl = 3;
	rig_restart(0);
}

void rig_alter(enum dry_capability_id id, uint64_t value)
{
	mock_set(id, value);
	rig_restart(0);
}

enum dry_access rig_try_write(uint32_t msr, uint64_t value)
{
	enum dry_access access = dry_counters_write(&rig.counters, msr, value);

	if (access == DRY_ACCESS_NOT_MINE)
		access = dry_pebs_write(&rig.pebs, msr, value);
	if (access == DRY_ACCESS_NOT_MINE)
		access = dry_lbr_write(&rig.lbr, msr, value);
	if (access == DRY_ACCESS_NOT_MINE)
		access = dry_bts_write(&rig.bts, msr, value);
	return access == DRY_ACCESS_NOT_MINE ? dry_pt_write(&rig.pt, msr, value) : access;
}

enum dry_access rig_try_read(uint32_t msr, uint64_t *value)
{
	enum dry_access access = dry_counters_read(&rig.counters, msr, value);

	if (access == DRY_ACCESS_NOT_MINE)
		access = dry_pebs_read(&rig.pebs, msr, value);
	if (access == DRY_ACCESS_NOT_MINE)
		access = dry_lbr_read(&rig.lbr, msr, value);
	return access == DRY_ACCESS_NOT_MINE ? dry_bts_read(&rig.bts, msr, value) : access;
}

void rig_write(uint32_t msr, uint64_t value)
{
	ck_assert_msg(rig_try_write(msr, value) == DRY_ACCESS_OK, "a write to %#x fails: %s", msr,
		      mock.violation.reason);
}

uint64_t rig_read(uint32_t msr)
{
	uint64_t value = 0;

	ck_assert_msg(rig_try_read(msr, &value) == DRY_ACCESS_OK, "a read of %#x fails", msr);
	return value;
}

void rig_retire(struct dry_instruction instruction)
{
	instruction.address = mock.core.ip;
	instruction.cpl = mock.core.cpl;
	instruction.length = 4;
	instruction.ops = MAX(instruction.ops, 1);
	instruction.cycles = MAX(instruction.cycles, 1);
	if (!instruction.target)
		instruction.target = instruction.address + instruction.length;
	mock.clock.cycle += instruction.cycles;
	dry_lbr_retire(&rig.lbr, &instruction);
	dry_counters_retire(&rig.counters, &instruction);
	dry_pebs_retire(&rig.pebs, &instruction);
	mock.core.ip = instruction.target;
	mock.core.cpl = dry_cpl_after(&instruction);
	if (instruction.kind == DRY_FLOW_FAR)
		dry_lbr_flow(&rig.lbr, &(struct dry_flow){ .kind = DRY_FLOW_FAR });
}

void rig_run(unsigned int count)
{
	while (count--)
		RETIRE(0);
}

void rig_flow(enum dry_flow_kind kind, uint64_t value, uint64_t to)
{
	const struct dry_flow flow = { .kind = kind, .from = mock.core.ip, .value = value };

	mock.core.ip = to;
	mock.core.cpl = 0;
	dry_lbr_flow(&rig.lbr, &flow);
}

bool rig_interrupts(void)
{
	const unsigned int before = mock.interrupts;

	dry_counters_hasten_interrupts(&rig.counters);
	dry_counters_advance(&rig.counters);
	return mock.interrupts > before;
}
