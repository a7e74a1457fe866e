// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/ibs/rig.h"

static struct dry_instruction accessing(enum dry_data_access access, enum dry_level level)
{
	struct dry_instruction instruction = rig_nop;

	instruction.access = access;
	instruction.width = 4;
	instruction.data = (struct dry_reference){
		.address = 0x7f1200003000,
		.physical = 0x270485000,
		.level = level,
		.latency = 50 * level,
	};
	return instruction;
}

static const struct {
	uint32_t features;
	enum dry_data_access access;
	enum dry_level level;
	uint64_t data3;
	uint64_t source; /* 0 if DATA2 is not valid */
} accesses[] = {
	{ ZEN2, DRY_STORE, DRY_L1, 0xc60002, 0 },
	{ ZEN2, DRY_STORE, DRY_DRAM, 0xd60082, 0 },
	{ ZEN2, DRY_LOAD, DRY_L1, 0xc60001, 0 },
	{ ZEN2, DRY_LOAD, DRY_L2, UINT64_C(50) << 32 | 0xc60081, 0 },
	{ ZEN2, DRY_LOAD, DRY_L3, UINT64_C(100) << 32 | 0xd60081, 2 },
	{ ZEN4, DRY_LOAD, DRY_L3, UINT64_C(100) << 32 | 0xd60081, 1 },
	{ ZEN4, DRY_LOAD, DRY_DRAM, UINT64_C(150) << 32 | 0xd60081, 3 },
};

/* IBS-DAT-02, IBS-DAT-03, IBS-DAT-05, IBS-DAT-06. */
TEST_EACH(an_access_is_described, accesses)
{
	const struct dry_instruction instruction =
		accessing(accesses[_i].access, accesses[_i].level);

	rig_start(accesses[_i].features, 0);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &instruction);
	ck_assert_uint_eq(rig_read(DRY_IBS_OP_DATA3) & ~DRY_IBS_DATA3_OPEN_MEM_REQS,
			  accesses[_i].data3);
	ck_assert_uint_eq(rig_read(DRY_IBS_DC_LINADDR), instruction.data.address);
	ck_assert_uint_eq(rig_read(DRY_IBS_DC_PHYSADDR), instruction.data.physical);
	ck_assert_uint_ne(rig_read(DRY_IBS_OP_DATA2), 0);
	if (accesses[_i].source)
		ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA2, DRY_MASK(4, 0)), accesses[_i].source);
}

/* DATA2 without the hit state, and the flags in DATA3's bits 16:14 and 3:2. */
static const struct {
	struct dry_reference data;
	uint64_t zen2_data2;
	uint64_t zen4_data2;
	uint64_t flags;
} far_loads[] = {
	{ { .remote = true, .l2_tlb_hit = true }, 0x13, 0x13, 0x4 },
	{ { .supplier = DRY_BY_NEAR_CACHE, .locked = true }, 0x2, 0x2, 0x8000 },
	{ { .supplier = DRY_BY_FAR_CACHE, .remote = true }, 0x14, 0x15, 0 },
	{ { .supplier = DRY_BY_PERSISTENT_MEMORY }, 0x3, 0x6, 0 },
	{ { .supplier = DRY_BY_EXTENSION_MEMORY }, 0x3, 0x40, 0 },
	{ { .supplier = DRY_BY_DEVICE, .uncached = true }, 0x7, 0x7, 0x4000 },
	{ { .supplier = DRY_BY_EARLIER_MISS }, 0, 0, 0x10000 },
};

/* IBS-DAT-02, IBS-DAT-03, IBS-DAT-05. */
TEST_RANGE(a_far_source_is_described, 0, 2 * DRY_COUNT(far_loads))
{
	struct dry_instruction load = accessing(DRY_LOAD, DRY_DRAM);
	const bool zen4 = _i % 2;

	load.data = far_loads[_i / 2].data;
	load.data.level = DRY_DRAM;
	rig_start(zen4 ? ZEN4 : ZEN2, 0);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &load);
	ck_assert_uint_eq(rig_read(DRY_IBS_OP_DATA2) & ~DRY_IBS_DATA2_CACHE_HIT_ST,
			  zen4 ? far_loads[_i / 2].zen4_data2 : far_loads[_i / 2].zen2_data2);
	ck_assert_uint_eq(rig_read(DRY_IBS_OP_DATA3) & 0x1c00c, far_loads[_i / 2].flags);
}

/* IBS-DAT-03. */
TEST(an_untranslated_access_has_no_valid_address)
{
	struct dry_instruction store = accessing(DRY_STORE, DRY_L1);

	store.data.untranslated = true;
	rig_start(ZEN2, 0);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &store);
	ck_assert_uint_eq(rig_read(DRY_IBS_OP_DATA3), 0xc00002);
	ck_assert_uint_ne(rig_read(DRY_IBS_DC_LINADDR), store.data.address);
}

/* CPUID.1:EAX of family 19h models 11h and 61h, which have the hit state, and 01h and 21h. */
static const uint32_t family_19h[] = { 0xa10f11, 0xa60f12, 0xa00f11, 0xa20f10 };

/* IBS-DAT-07, IBS-BUG-08. */
TEST_EACH(the_hit_state_is_clear_for_a_modified_line, family_19h)
{
	struct dry_instruction load = accessing(DRY_LOAD, DRY_L3);

	rig_start(ZEN2, 0);
	dry_identity_edit_leaf(&mock.identity, 1, 0)[DRY_EAX] = family_19h[_i];
	rig_restart();
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &load);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA2, DRY_IBS_DATA2_CACHE_HIT_ST), _i < 2);
	load.data.modified = true;
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &load);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA2, DRY_IBS_DATA2_CACHE_HIT_ST), 0);
}

/* IBS-DAT-01. The load is the first of the two ops, and the branch the second. */
TEST_RANGE(only_the_tagged_op_is_described, 0, 2)
{
	struct dry_instruction instruction = accessing(DRY_LOAD, DRY_L1);

	instruction.ops = 2;
	instruction.kind = DRY_FLOW_RETURN;
	instruction.mispredicted = true;
	instruction.target = 0x7f0000402000;
	rig_start(ZEN2, 0);
	rig_sample(DRY_IBS_OP_CTL, dry_set_bits(RIG_OPS, DRY_IBS_OP_CUR_CNT, _i), &instruction);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA, DRY_MASK(37, 34)), _i ? 0xf : 0);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA3, DRY_IBS_DATA3_LD_OP), !_i);
	ck_assert_int_eq(rig_read(DRY_IBS_BR_TARGET) == instruction.target, _i);
}

TEST(no_two_data_msrs_are_alike)
{
	rig_start(CARRIZO, 0);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop);
	for (uint32_t a = DRY_IBS_OP_CTL; a <= DRY_IBS_BR_TARGET; a++) {
		for (uint32_t b = DRY_IBS_OP_CTL; b < a; b++)
			ck_assert_uint_ne(rig_read(a), rig_read(b));
		ck_assert_uint_ne(rig_read(a), rig_read(DRY_IBS_OP_DATA4));
	}
	ck_assert_uint_ne(rig_read(DRY_IBS_DC_PHYSADDR) >> 32, 0);
	ck_assert_uint_ne(rig_read(DRY_IBS_BR_TARGET) >> 32, 0);
}

/* IBS-ID-02, IBS-DAT-01. */
TEST_RANGE(the_rip_is_right_unless_flagged, 0, 2)
{
	unsigned int invalid = 0;

	rig_start(_i ? ZEN2 : K10, 0);
	for (int i = 0; i < 1000; i++) {
		bool flagged;

		rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop);
		flagged = rig_field(DRY_IBS_OP_DATA, DRY_IBS_DATA_RIP_INVALID);
		ck_assert_int_eq(rig_read(DRY_IBS_OP_RIP) != rig_nop.address, flagged);
		invalid += flagged;
	}
	ck_assert_int_eq(invalid > 0, _i);
	ck_assert_uint_lt(invalid, 50);
}

/* CPUID.1:EAX of families 10h, 15h models 02h and 30h, and 16h. */
static const uint32_t signatures[] = { 0x100f42, 0x600f20, 0x630f01, 0x700f01 };

/* IBS-DAT-04. */
TEST_EACH(the_width_came_with_kaveri, signatures)
{
	const struct dry_instruction load = accessing(DRY_LOAD, DRY_L1);

	rig_start(BULLDOZER, 0);
	dry_identity_edit_leaf(&mock.identity, 1, 0)[DRY_EAX] = signatures[_i];
	rig_restart();
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &load);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA3, DRY_IBS_DATA3_MEM_WIDTH), _i < 2 ? 0 : 3);
}

/* IBS-BUG-03. */
TEST_RANGE(erratum_718_leaves_a_tlb_miss_set, 0, 2)
{
	struct dry_instruction load = accessing(DRY_LOAD, DRY_L1);

	load.data.tlb_miss = true;
	rig_start(BULLDOZER, _i ? RIG_ERRATUM(718) : 0);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &load);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA3, DRY_MASK(3, 2)), 3);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA3, DRY_MASK(3, 2)), _i ? 2 : 0);
	rig_write(DRY_IBS_OP_DATA3, 0);
	rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &rig_nop);
	ck_assert_uint_eq(rig_field(DRY_IBS_OP_DATA3, DRY_MASK(3, 2)), 0);
}

/* IBS-BUG-07. */
TEST_RANGE(erratum_1293_spoils_misses_without_a_mab, 0, 2)
{
	const struct dry_instruction load = accessing(DRY_LOAD, DRY_DRAM);
	unsigned int spoilt = 0;

	rig_start(ZEN2, _i ? RIG_ERRATUM(1293) : 0);
	for (int i = 0; i < 500; i++) {
		rig_sample(DRY_IBS_OP_CTL, RIG_OPS, &load);
		if (rig_field(DRY_IBS_OP_DATA2, DRY_MASK(4, 0)) == DRY_IBS_SRC_DRAM &&
		    rig_field(DRY_IBS_OP_DATA3, DRY_IBS_DATA3_L2_MISS))
			continue;
		ck_assert(rig_field(DRY_IBS_OP_DATA3, DRY_IBS_DATA3_MISS_NO_MAB));
		spoilt++;
	}
	ck_assert_int_eq(spoilt > 0, _i);
}
