// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/bts/rig.h"

#include <string.h>

struct dry_bts bts;
static uint64_t rig_seed;

void rig_start(uint64_t seed)
{
	mock_start();
	rig_seed = seed;
	mock_set(DRY_CAP_VENDOR, DRY_VENDOR_INTEL);
	mock_set(DRY_CAP_LINEAR_BITS, 48);
	mock_set(DRY_CAP_BTS_64_BIT, 1);
	mock_set(DRY_CAP_BTS_CPL, 1);
	rig_alter(DRY_CAP_BTS, 1);
	rig_write(DRY_DS_AREA, MOCK_MEMORY);
	rig_set_area(SLOT(0), SLOT(0), SLOT(8), SLOT(9));
}

void rig_alter(enum dry_capability_id id, uint64_t value)
{
	mock_set(id, value);
	dry_bts_init(&bts, &mock.identity, &mock.core, &mock.port, rig_seed);
}

void rig_write(uint32_t msr, uint64_t value)
{
	ck_assert_int_eq(dry_bts_write(&bts, msr, value), DRY_ACCESS_OK);
}

void rig_set_area(uint64_t base, uint64_t index, uint64_t maximum, uint64_t threshold)
{
	const uint64_t area[] = { base, index, maximum, threshold }; /* BTS-DS-01 */

	memcpy(mock.memory, area, sizeof(area));
}

uint64_t rig_load(uint64_t address)
{
	uint64_t value = 0;

	ck_assert(mock.port.read(NULL, address, &value, sizeof(value)));
	return value;
}

uint64_t rig_index(void)
{
	return rig_load(MOCK_MEMORY + 8);
}

void rig_flow(enum dry_flow_kind kind, uint64_t to)
{
	const struct dry_flow flow = { .kind = kind, .from = mock.core.ip };

	mock.core.ip = to;
	dry_bts_flow(&bts, &flow, false);
}

void rig_jumps(unsigned int count)
{
	for (unsigned int to = 1; to <= count; to++)
		rig_flow(DRY_FLOW_JUMP, to);
}
