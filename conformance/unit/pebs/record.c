// SPDX-License-Identifier: GPL-2.0-only
/* Every word of each format and group. */
#include "conformance/unit/pebs/store.h"

#define DATA 0x7f001230
#define FROM (RIG_IP + 4)
#define IP 0x402000 /* of the load that is recorded */
#define NEXT (IP + 4)
#define TSC (1012 * 2 / 3)
#define LATENCY 25

#define R8_TO_R15                                                                                \
	RIG_GPR(8), RIG_GPR(9), RIG_GPR(10), RIG_GPR(11), RIG_GPR(12), RIG_GPR(13), RIG_GPR(14), \
		RIG_GPR(15)
#define GPRS                                                                                     \
	RIG_FLAGS, NEXT, RIG_GPR(0), RIG_GPR(1), RIG_GPR(2), RIG_GPR(3), RIG_GPR(4), RIG_GPR(5), \
		RIG_GPR(6), RIG_GPR(7), R8_TO_R15
#define SPLIT_LATENCY ((uint64_t)LATENCY << 32 | (LATENCY + 3))

static unsigned int position;

static void expect_words(const uint64_t *words, size_t count)
{
	for (size_t i = 0; i < count; i++, position++)
		ck_assert_msg(store_word(position) == words[i], "word %u is %#jx, not %#jx",
			      position, (uintmax_t)store_word(position), (uintmax_t)words[i]);
}

#define EXPECT(...) \
	expect_words((uint64_t[]){ __VA_ARGS__ }, DRY_COUNT(((uint64_t[]){ __VA_ARGS__ })))

static void expect_xmms(void)
{
	for (unsigned int n = 0; n < 32; n++)
		EXPECT(RIG_XMM(n));
}

static void expect_end(void)
{
	ck_assert_uint_eq(store_get(STORE_INDEX), STORE_BUFFER + 8 * position);
}

/* A load that overflows a period of 1, a jump, and the load that is recorded. */
static void run_program(void)
{
	position = 0;
	RETIRE(.access = DRY_LOAD);
	RETIRE(.cycles = 2, .kind = DRY_FLOW_JUMP, .target = IP);
	RETIRE(.cycles = 9, .access = DRY_LOAD,
	       .data = { DATA, .level = DRY_L2, .latency = LATENCY - 5 });
	ck_assert_uint_eq(rig.records, 1);
}

static const struct {
	const char *part;
	unsigned int format;
	uint64_t select, enable;
} fixed_formats[] = {
	{ "penryn", 0, 0x81d0, 1 },
	{ "nehalem", 1, 0x100b, 0x100000001 },
	{ "haswell", 2, 0x01cd, 0x100000001 },
	{ "skylake", 3, 0x01cd, 0x100000001 },
};

/* PEBS-REC-01, PEBS-REC-02. */
TEST_EACH(each_early_format_adds_to_the_last, fixed_formats)
{
	const unsigned int format = fixed_formats[_i].format;

	store_start(fixed_formats[_i].part);
	store_sample(0, fixed_formats[_i].select, 1);
	rig_write(DRY_PEBS_ENABLE, fixed_formats[_i].enable);
	run_program();
	EXPECT(RIG_FLAGS, NEXT, RIG_GPR(0), RIG_GPR(3), RIG_GPR(1), RIG_GPR(2), RIG_GPR(6),
	       RIG_GPR(7), RIG_GPR(5), RIG_GPR(4), R8_TO_R15);
	if (format >= 1)
		EXPECT(1, DATA, 3, LATENCY);
	if (format >= 2)
		EXPECT(IP, 0);
	if (format >= 3)
		EXPECT(TSC);
	expect_end();
}

/* CNT-ID-03. */
TEST(without_the_trap_bit_a_record_has_the_ip_of_its_event)
{
	store_start("penryn");
	rig_alter(DRY_CAP_PEBS_TRAP, 0);
	rig_write(DRY_DS_AREA, MOCK_MEMORY);
	store_sample(0, 0x81d0, 1);
	run_program();
	EXPECT(RIG_FLAGS, IP);
}

/* PEBS-REC-03, PEBS-REC-04: each set of the four groups. */
TEST_RANGE(adaptive_groups_are_packed_in_order, 0, 16)
{
	const uint64_t groups = _i | dry_set_bits(0, DRY_PEBS_LBR_ENTRIES, 1);
	const uint64_t size = 32 + (_i & 1 ? 32 : 0) + (_i & 2 ? 144 : 0) + (_i & 4 ? 256 : 0) +
			      (_i & 8 ? 48 : 0);

	store_start("ice-lake");
	store_sample(2, DRY_EVTSEL_ADAPTIVE | 0x01cd, 1);
	rig_write(DRY_PEBS_DATA_CFG, groups);
	rig_write(DRY_DEBUGCTL, DRY_DEBUGCTL_LBR);
	run_program();
	EXPECT(size << 48 | groups, IP, 4, TSC);
	if (groups & DRY_PEBS_MEMORY)
		EXPECT(DATA, 3, LATENCY, 0);
	if (groups & DRY_PEBS_GPRS)
		EXPECT(GPRS);
	if (groups & DRY_PEBS_XMMS)
		expect_xmms();
	if (groups & DRY_PEBS_LBRS)
		EXPECT(FROM, IP, 0, 0, 0, 0);
	expect_end();
}

/* PEBS-REC-03. */
TEST(without_its_adaptive_bit_a_counter_gets_the_basic_group)
{
	store_start("granite-rapids");
	store_sample(2, 0x81d0, 1);
	rig_write(DRY_PEBS_DATA_CFG, DRY_PEBS_GPRS);
	run_program();
	EXPECT(UINT64_C(32) << 48 | UINT64_C(9) << 32, IP, 4, TSC);
	expect_end();
}

/* PEBS-REC-04. */
TEST(the_branches_end_at_the_depth)
{
	store_start("sapphire-rapids");
	store_sample(2, DRY_EVTSEL_ADAPTIVE | 0x81d0, 1);
	rig_write(DRY_PEBS_DATA_CFG, DRY_PEBS_LBRS | DRY_PEBS_LBR_ENTRIES);
	rig_write(DRY_LBR_DEPTH, 8);
	run_program();
	ck_assert_uint_eq(store_word(0) >> 48, 32 + 8 * 24);
}

/* PEBS-REC-06: the program has 96 slots, of which 3 retire. */
TEST(format_6_adds_counts_and_clears_the_metrics)
{
	const uint64_t groups = DRY_PEBS_COUNTS | DRY_PEBS_METRICS;

	store_start("lunar-lake");
	store_sample(2, DRY_EVTSEL_ADAPTIVE | 0x81d0, 1);
	rig_write(DRY_PERFEVTSEL(0), COUNTING | 0x3c);
	rig_write(DRY_FIXED_CTR_CTRL, 0x3003);
	rig_write(DRY_PERF_GLOBAL_CTRL, DRY_GLOBAL_METRICS | 0x900000005);
	rig_write(DRY_PEBS_DATA_CFG, groups | UINT64_C(0x090005) << 32);
	run_program();
	EXPECT(UINT64_C(96) << 48 | UINT64_C(9) << 32 | groups, IP, 4, TSC);
	EXPECT(0x900000005, 3, 12, 1, 3, 96, 96, 0xcf000000f7000008);
	expect_end();
	ck_assert_uint_eq(rig_read(DRY_FIXED_CTR(3)), 0);
	ck_assert_uint_eq(rig_read(DRY_PERF_METRICS), 0);
	ck_assert_uint_eq(rig_read(DRY_PMC(0)), 12);
}

/* PEBS-REC-06. */
TEST(a_core_without_metrics_cannot_record_them)
{
	rig_start("lunar-lake/e");
	rig_write(DRY_PEBS_DATA_CFG, DRY_PEBS_COUNTS);
	mock_expect_fault(rig_try_write(DRY_PEBS_DATA_CFG, DRY_PEBS_METRICS), "PEBS-REC-04");
}

/* PEBS-ARCH-01. */
TEST(an_architectural_record_describes_itself)
{
	const uint64_t groups = DRY_ARCH_PEBS_ENABLE | DRY_ARCH_PEBS_MEMORY | DRY_ARCH_PEBS_GPRS |
				DRY_ARCH_PEBS_XMMS | DRY_ARCH_PEBS_GENERAL_COUNTS |
				dry_set_bits(0, DRY_ARCH_PEBS_LBRS, 1);
	const uint64_t control = DRY_LBR_CTL_ENABLE | DRY_LBR_CTL_USR | DRY_LBR_CTL_JUMP;
	const unsigned int size = 16 + 48 + 64 + 160 + 272 + 48 + 8 * 24 + 32;

	rig_start("panther-lake");
	rig_write(DRY_PEBS_BASE, STORE_BUFFER);
	rig_write(DRY_LBR_CTL, control);
	rig_write(DRY_PMC_GP_CFG_A(3), COUNTING | 0x3c);
	rig_write(DRY_PMC_GP_CFG_C(3), DRY_ARCH_PEBS_COUNT_ALLOWED);
	rig_write(DRY_PMC_GP_CFG_A(2), COUNTING | 0x01cd);
	rig_write(DRY_PMC_GP_CFG_C(2), groups | (uint32_t)-7);
	rig_write(DRY_PMC_GP_CTR(2), SHORT_OF(1));
	run_program();
	EXPECT(groups | DRY_BIT(30) | size, 0);
	EXPECT(IP, 4, TSC, DRY_BIT(16) | 9, 0, 0);
	EXPECT(DATA, 0, 0, 0, 0, 5, SPLIT_LATENCY, 0);
	EXPECT(GPRS, 0, 0);
	EXPECT(2, 0);
	expect_xmms();
	EXPECT(0, control, 32, 0, 0, 0, FROM, IP, UINT64_C(2) << 56);
	position += 7 * 3;
	EXPECT(DRY_GLOBAL_PMC(3), 0, 12, 0);
	ck_assert_uint_eq(8 * position, size);
	ck_assert_uint_eq(rig_read(DRY_PEBS_INDEX), size);
	ck_assert_uint_eq(rig_read(DRY_PMC_GP_CTR(2)), SHORT_OF(7));
}

#define LOAD(...)                                                    \
	DRY_LOAD,                                                    \
	{                                                            \
		.address = DATA, .latency = LATENCY - 5, __VA_ARGS__ \
	}
#define STORE(...)                                                   \
	DRY_STORE,                                                   \
	{                                                            \
		.address = DATA, .latency = LATENCY - 5, __VA_ARGS__ \
	}

static const struct {
	const char *part;
	uint64_t select;
	enum dry_data_access access;
	struct dry_reference data;
	uint64_t source, latency;
} sources[] = {
	{ "ice-lake", 0x01cd, LOAD(.level = DRY_L1), 0x01, LATENCY },
	{ "ice-lake", 0x01cd, LOAD(.level = DRY_DRAM, .supplier = DRY_BY_EARLIER_MISS), 0x02,
	  LATENCY },
	{ "ice-lake", 0x01cd, LOAD(.level = DRY_L3, .tlb_miss = true), 0x14, LATENCY },
	{ "ice-lake", 0x01cd, LOAD(.level = DRY_L3, .modified = true), 0x07, LATENCY },
	{ "ice-lake", 0x01cd, LOAD(.level = DRY_DRAM, .locked = true), 0x2a, LATENCY },
	{ "ice-lake", 0x01cd, LOAD(.level = DRY_DRAM, .remote = true), 0x0b, LATENCY },
	{ "ice-lake", 0x01cd, LOAD(.level = DRY_DRAM, .uncached = true), 0x0f, LATENCY },
	{ "ice-lake", 0x81d0, LOAD(.level = DRY_L2), 0, 0 },
	{ "ice-lake", 0x82d0, STORE(.level = DRY_L1), 1, 0 },
	{ "ice-lake", 0x82d0, STORE(.level = DRY_L2), 0, 0 },
	{ "alder-lake", 0x02cd, STORE(.level = DRY_L2), 0x03, SPLIT_LATENCY },
	{ "alder-lake/e", 0x05d0, LOAD(.level = DRY_L3, .tlb_miss = true), 0x24, SPLIT_LATENCY },
	{ "alder-lake/e", 0x06d0, STORE(.locked = true), 0x11, SPLIT_LATENCY },
	{ "meteor-lake/e", 0x05d0, LOAD(.tlb_miss = true, .locked = true), 0x61, SPLIT_LATENCY },
	{ "lunar-lake", 0x01cd, LOAD(.level = DRY_DRAM, .tlb_miss = true), 0x411, SPLIT_LATENCY },
	{ "lunar-lake", 0x01cd, LOAD(.level = DRY_L3, .locked = true), 0x808, SPLIT_LATENCY },
};

/* PEBS-REC-05, XREG-LAT-01. */
TEST_EACH(each_core_has_its_layout_of_the_data_source, sources)
{
	store_start(sources[_i].part);
	store_sample(0, DRY_EVTSEL_ADAPTIVE | sources[_i].select, 1);
	rig_write(DRY_PEBS_DATA_CFG, DRY_PEBS_MEMORY);
	for (unsigned int i = 0; i < 2; i++)
		RETIRE(.access = sources[_i].access, .data = sources[_i].data);
	position = 4;
	EXPECT(DATA, sources[_i].source, sources[_i].latency);
}

/* PEBS-REC-02. */
TEST(goldmont_records_the_address_alone)
{
	store_start("goldmont");
	store_sample(0, 0x82d0, 1);
	for (unsigned int i = 0; i < 2; i++)
		RETIRE(.access = DRY_STORE, .data.address = DATA);
	position = 0x98 / 8;
	EXPECT(DATA, 0, 0);
}
