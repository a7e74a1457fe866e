// SPDX-License-Identifier: GPL-2.0-only
/* A profile can hold any values. Under the sanitizers, this also finds bad indexes and shifts. */
#include <glib.h>
#include <string.h>

#include "conformance/unit/counters/rig.h"
#include "models/random.h"

#define ROUNDS 40
#define ALTERATIONS 12
#define MOVES 1500

static uint64_t state;

static uint64_t any(uint64_t limit)
{
	return dry_random(&state) % limit;
}

static void alter_at_random(void)
{
	for (unsigned int i = 0; i < ALTERATIONS; i++) {
		const enum dry_capability_id id =
			i ? DRY_CAP_CORE_TYPE + any(DRY_CAP_COUNT - DRY_CAP_CORE_TYPE)
			  : any(DRY_CAP_COUNT);

		dry_capability_set(&mock.identity, id,
				   dry_get_bits(dry_random(&state), dry_capabilities[id].mask));
	}
	rig_restart(state);
}

/* Sets one bit after another, so that the register ends with many that it accepts. */
static void write_at_random(const struct dry_register *table)
{
	unsigned int count = 1;
	uint64_t value = 0;
	uint32_t msr;

	while (table[count].name)
		count++;
	msr = table[any(any(2) ? count : 4)].address;
	if (rig_try_read(msr, &value) != DRY_ACCESS_OK)
		return;
	value = 0;
	for (unsigned int bit = 0; bit < 64; bit++)
		if (any(4) && rig_try_write(msr, value | DRY_BIT(bit)) == DRY_ACCESS_OK)
			value |= DRY_BIT(bit);
}

static void give_buffer(void)
{
	const struct dry_pebs_area area = { MOCK_MEMORY + 0x1000, MOCK_MEMORY + 0x1000,
					    MOCK_MEMORY + sizeof(mock.memory), 0 };

	memcpy(mock.memory + DRY_PEBS_AREA_OFFSET, &area, sizeof(area));
	rig_try_write(DRY_DS_AREA, MOCK_MEMORY);
	rig_try_write(DRY_PEBS_BASE, MOCK_MEMORY | 4);
	rig_try_write(DRY_PEBS_INDEX, 0);
	rig_try_write(DRY_DEBUGCTL, DRY_DEBUGCTL_LBR);
	rig_try_write(DRY_PERF_GLOBAL_STATUS_RESET,
		      DRY_GLOBAL_LBR_FROZEN | DRY_GLOBAL_COUNTERS_FROZEN);
}

static void overflow_soon(unsigned int n)
{
	rig_try_write(DRY_PMC(n), UINT32_MAX);
	rig_try_write(DRY_PERFEVTSEL(n), COUNTING | 0xc0);
	rig_try_write(DRY_FIXED_CTR(n), rig.counters.caps.fixed_mask);
}

static void move(void)
{
	static const struct dry_register *const tables[] = { dry_counters_registers,
							     dry_pebs_registers,
							     dry_lbr_registers };
	uint64_t value;

	if (!any(50))
		give_buffer();
	if (!any(4))
		overflow_soon(any(DRY_MAX_FIXED_COUNTERS));
	write_at_random(tables[any(DRY_COUNT(tables))]);
	dry_counters_rdpmc(&rig.counters, any(4) << 29 | any(70), &value);
	RETIRE(.kind = any(DRY_FLOW_IRET + 1), .target = any(UINT64_MAX), .cycles = any(256),
	       .access = any(3), .mispredicted = any(2));
}

static const char *const parts[] = { "penryn",	       "haswell", "tremont", "lunar-lake",
				     "panther-lake/e", "zen3",	  "zen4" };

TEST_EACH(no_identity_takes_a_block_out_of_its_bounds, parts)
{
	uint64_t entries = 0, records = 0;

	state = _i;
	for (unsigned int round = 0; round < ROUNDS; round++) {
		const struct dry_counters *counters = &rig.counters;

		rig_start(parts[_i]);
		alter_at_random();
		for (unsigned int i = 0; i < MOVES; i++)
			move();
		mock.violations = 0;
		ck_assert_uint_eq(
			(counters->precise | counters->caps.reloadable | counters->in_user) &
				~counters->caps.present,
			0);
		ck_assert_uint_le(rig.lbr.depth, DRY_LBR_MOST_ENTRIES);
		ck_assert(!rig.lbr.top || rig.lbr.top < rig.lbr.depth);
		entries += rig.entries;
		records += rig.records;
	}
	ck_assert_uint_gt(entries, 0);
	ck_assert(records || g_str_has_prefix(parts[_i], "zen"));
}
