// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "conformance/unit/pt/listing.h"
#include "conformance/unit/pt/rig.h"

#define NOTHING DRY_CAP_COUNT

/* These are only examples. The generated vectors cover every rule on every part. */
static const struct fault {
	const char *rule;
	enum dry_capability_id lacking;
	uint32_t msr;
	uint64_t value;
	const char *reason;
} faults[] = {
	{ "PT-GP-01", DRY_CAP_PT, DRY_RTIT_CTL, 0, "CPUID.7H.0:EBX[25]" },
	{ "PT-GP-04", NOTHING, DRY_RTIT_CTL, DRY_BIT(18), "bits 0x40000 of IA32_RTIT_CTL" },
	{ "PT-GP-07", DRY_CAP_PT_PSB_CYC, DRY_RTIT_STATUS, DRY_BIT(32), "PacketByteCnt needs" },
	{ "PT-GP-08", DRY_CAP_PT_MTC, DRY_RTIT_CTL, FIELD(DRY_CTL_MTC_FREQ, 2),
	  "MTCFreq needs CPUID.14H.0:EBX[3]" },
	{ "PT-GP-11", NOTHING, DRY_RTIT_CTL, FIELD(DRY_CTL_MTC_FREQ, 2),
	  "CPUID.14H.1:EAX allows MTCFreq 0, 3, 6, 9" },
	{ "PT-GP-12", NOTHING, DRY_RTIT_CTL, FILTER_RANGE(2), "ADDR2_CFG does not exist" },
	{ "PT-GP-13", DRY_CAP_PT_IP_FILTER, DRY_RTIT_ADDR_B(0), 0, "IA32_RTIT_ADDR0_B needs" },
	{ "PT-GP-14", NOTHING, DRY_RTIT_ADDR_A(1), DRY_BIT(47), "canonical 48-bit" },
	{ "PT-GP-16", DRY_CAP_PT_SINGLE_RANGE, DRY_RTIT_CTL, DRY_CTL_TRACE_EN, "ECX[2]" },
	{ "PT-GP-19", NOTHING, DRY_RTIT_OUTPUT_BASE, DRY_BIT(39), "39 bits" },
	{ "PT-GP-20", NOTHING, DRY_RTIT_CR3_MATCH, 0x10, "4:0" },
};

static void expect_fault(uint32_t msr, uint64_t value, const char *rule)
{
	unsigned char before[sizeof(rig.pt)];

	memcpy(before, &rig.pt, sizeof(before));
	mock_expect_fault(dry_pt_write(&rig.pt, msr, value), rule);
	ck_assert_mem_eq(before, &rig.pt, sizeof(before));
}

TEST_EACH(a_fault_names_its_rule_and_changes_nothing, faults)
{
	const struct fault *fault = &faults[_i];

	rig_start(1);
	if (fault->lacking != NOTHING)
		rig_alter(fault->lacking, 0);
	rig_wait(10);
	expect_fault(fault->msr, fault->value, fault->rule);
	ck_assert_msg(strstr(mock.violation.reason, fault->reason), "%s", mock.violation.reason);
}

/* PT-GP-02, PT-GP-03, PT-DIS-01. */
TEST(only_the_same_ctl_or_a_disable_is_taken_while_tracing)
{
	rig_start(1);
	rig_resume(ALL_BRANCHES);
	rig_enable(ALL_BRANCHES);
	expect_fault(DRY_RTIT_CTL, ALL_BRANCHES | DRY_CTL_TRACE_EN | DRY_CTL_TSC_EN, "PT-GP-02");
	expect_fault(DRY_RTIT_CR3_MATCH, 0, "PT-GP-03");
	mock.core.ip += 2;
	rig_write(DRY_RTIT_CTL, DRY_CTL_FABRIC_EN);
	ck_assert_uint_eq(rig_read(DRY_RTIT_CTL), DRY_CTL_FABRIC_EN);
	ck_assert_str_eq(listing_from(0), "CBR(20) EXEC(64) PGE(1000) FUP(1000) PGD");
}

TEST(bdm106_applies_only_to_an_enable)
{
	rig_start(1);
	rig_alter(DRY_CAP_PT_BDM106, 1);
	rig_write(DRY_RTIT_CTL, DRY_CTL_OS);
	expect_fault(DRY_RTIT_CTL, DRY_CTL_OS | DRY_CTL_TRACE_EN, "PT-GP-23");
	rig_enable(ALL_BRANCHES);
}

TEST_RANGE(other_addresses_are_left_alone, 0, 2)
{
	static const uint32_t others[] = { 0x55f, 0x562, 0x573, 0x57f, 0x588 };
	uint64_t value;

	rig_start(1);
	rig_alter(DRY_CAP_PT, _i);
	for (size_t i = 0; i < DRY_COUNT(others); i++) {
		ck_assert_int_eq(dry_pt_read(&rig.pt, others[i], &value), DRY_ACCESS_NOT_MINE);
		ck_assert_int_eq(dry_pt_write(&rig.pt, others[i], 0), DRY_ACCESS_NOT_MINE);
	}
}

/* PT-REG-04, PT-REG-07. */
TEST(read_only_bits_drop_writes)
{
	rig_start(1);
	rig_write(DRY_RTIT_STATUS, DRY_MASK(2, 0) | DRY_MASK(7, 4) | DRY_MASK(48, 32));
	ck_assert_uint_eq(rig_read(DRY_RTIT_STATUS), DRY_MASK(7, 4) | DRY_MASK(48, 32));
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, DRY_BIT(63));
	ck_assert_uint_eq(rig_read(DRY_RTIT_OUTPUT_MASK_PTRS), DRY_BIT(63) | 0x7f);
}

TEST(a_read_changes_nothing)
{
	unsigned char before[sizeof(rig.pt)];

	rig_start(1);
	rig_alter(DRY_CAP_PT_ADDRESS_RANGES, 4);
	rig_enable(ALL_BRANCHES);
	rig_fill(300);
	memcpy(before, &rig.pt, sizeof(before));
	for (const struct dry_register *reg = dry_pt_registers; reg->name; reg++)
		rig_read(reg->address);
	ck_assert_mem_eq(before, &rig.pt, sizeof(before));
}

/* PT-REG-09. */
TEST_RANGE(only_a_warm_reset_with_ip_filtering_keeps_the_registers, 0, 4)
{
	const bool warm = _i & 1, filtering = _i & 2, kept = warm && filtering;
	size_t written;

	rig_start(1);
	rig_alter(DRY_CAP_PT_IP_FILTER, filtering);
	rig_write(DRY_RTIT_CR3_MATCH, RIG_CR3);
	rig_enable(ALL_BRANCHES | DRY_CTL_MTC_EN);
	rig_jumps(100);
	written = rig.size;
	dry_pt_reset(&rig.pt, warm);
	ck_assert_uint_eq(rig.size, written);
	ck_assert_uint_eq(rig_mark(DRY_MARK_CUT)->position, written);
	ck_assert_uint_eq(dry_pt_next_event(&rig.pt), DRY_NEVER);
	ck_assert_uint_eq(rig_read(DRY_RTIT_CTL), kept ? ALL_BRANCHES | DRY_CTL_MTC_EN : 0);
	ck_assert_uint_eq(rig_read(DRY_RTIT_CR3_MATCH), kept ? RIG_CR3 : 0);
	ck_assert_uint_eq(rig_read(DRY_RTIT_OUTPUT_BASE), kept ? MOCK_MEMORY : 0);
	ck_assert_uint_eq(rig_read(DRY_RTIT_OUTPUT_MASK_PTRS),
			  kept ? (uint64_t)written << 32 | 0xfff : 0x7f);
	ck_assert_uint_eq(rig_read(DRY_RTIT_STATUS) != 0, kept);
}
