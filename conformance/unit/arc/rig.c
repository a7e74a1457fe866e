// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/arc/rig.h"

struct dry_arc arc;
static uint64_t rig_seed;

void rig_start(uint64_t seed)
{
	mock_start();
	rig_seed = seed;
	*dry_identity_edit_msr(&mock.identity, DRY_ARC_PCT_BUILD) = HS4X_PCT_BUILD;
	*dry_identity_edit_msr(&mock.identity, DRY_ARC_CC_BUILD) = HS4X_CC_BUILD;
	mock_set(DRY_CAP_ARC_MMU, 1);
	rig_alter(DRY_CAP_ARC_V2, 1);
}

void rig_alter(enum dry_capability_id id, uint64_t value)
{
	mock_set(id, value);
	dry_arc_init(&arc, &mock.identity, &mock.core, &mock.port, rig_seed);
}

void rig_make_arc700(void)
{
	mock_set(DRY_CAP_ARC_V2, 0);
	rig_alter(DRY_CAP_ARC_700, 1);
}

void rig_write(uint32_t address, uint64_t value)
{
	ck_assert_int_eq(dry_arc_write(&arc, address, value), DRY_ACCESS_OK);
}

uint64_t rig_read(uint32_t address)
{
	uint64_t value = 0;

	ck_assert_int_eq(dry_arc_read(&arc, address, &value), DRY_ACCESS_OK);
	return value;
}

void rig_write_pair(uint32_t low, uint64_t value)
{
	rig_write(low, (uint32_t)value);
	rig_write(low + 1, value >> 32);
}

uint64_t rig_read_pair(uint32_t low)
{
	return rig_read(low) | rig_read(low + 1) << 32;
}

void rig_count(unsigned int n, const char *name, uint32_t filter)
{
	const int number = dry_arc_condition(&arc, name);

	ck_assert_msg(number >= 0, "no condition %s", name);
	rig_write(DRY_ARC_PCT_INDEX, n);
	rig_write(DRY_ARC_PCT_CONFIG, number | filter);
	rig_write(DRY_ARC_PCT_CONTROL, DRY_ARC_CONTROL_ENABLE);
}

void rig_retire(uint8_t cycles)
{
	dry_arc_retire(&arc, &(struct dry_instruction){ .cpl = 3, .cycles = cycles, .ops = 1 });
}
