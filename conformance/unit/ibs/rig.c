// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/ibs/rig.h"

#include "models/capability.h"

struct rig rig;

const struct dry_instruction rig_nop = {
	.address = 0x7f0000401000,
	.cycles = 1,
	.ops = 1,
	.starts_fetch = true,
	.fetch = { .address = 0x7f0000401000, .physical = 0x123401000 },
};

static void note_interrupt(void *context)
{
	(void)context;
	rig.interrupts++;
}

static void note_violation(void *context, const struct dry_violation *violation)
{
	(void)context;
	rig.violations++;
	rig.violation = *violation;
}

static void note_mark(void *context, enum dry_trace_mark mark, uint64_t position)
{
	(void)context;
	rig.tagged += mark == DRY_MARK_TAGGED;
	rig.sampled += mark == DRY_MARK_SAMPLED;
	rig.discarded += mark == DRY_MARK_DISCARDED;
	rig.marked = position;
}

static void expect_no_violation(void)
{
	ck_assert_msg(!rig.violations, "unexpected: %s", rig.violation.reason);
}

Suite *rig_suite(const char *name, TCase **tests)
{
	Suite *suite = suite_create(name);

	*tests = tcase_create(name);
	tcase_set_timeout(*tests, 60);
	tcase_add_checked_fixture(*tests, NULL, expect_no_violation);
	suite_add_tcase(suite, *tests);
	return suite;
}

void rig_start(uint32_t features, uint32_t errata)
{
	rig = (struct rig){
		.identity.errata = errata,
		.core.clock = &rig.clock,
		.port = { .interrupt = note_interrupt,
			  .violation = note_violation,
			  .mark = note_mark },
	};
	dry_capability_set(&rig.identity, DRY_CAP_IBS, 1);
	dry_capability_set(&rig.identity, DRY_CAP_PHYSICAL_BITS, 48);
	if (features)
		dry_identity_edit_leaf(&rig.identity, 0x8000001b, 0)[DRY_EAX] = features;
	rig_restart();
}

void rig_restart(void)
{
	dry_ibs_init(&rig.ibs, &rig.identity, &rig.core, &rig.port, 1);
	dry_ibs_set_control(&rig.ibs, DRY_IBS_CTL_LVT_OFFSET_VALID);
}

uint64_t rig_read(uint32_t msr)
{
	uint64_t value = 0;

	ck_assert_int_eq(dry_ibs_read(&rig.ibs, msr, &value), DRY_ACCESS_OK);
	return value;
}

uint64_t rig_field(uint32_t msr, uint64_t mask)
{
	return dry_get_bits(rig_read(msr), mask);
}

void rig_write(uint32_t msr, uint64_t value)
{
	ck_assert_int_eq(dry_ibs_write(&rig.ibs, msr, value), DRY_ACCESS_OK);
}

void rig_run(const struct dry_instruction *instruction, unsigned int times)
{
	while (times--)
		dry_ibs_retire(&rig.ibs, instruction);
}

void rig_wait(uint64_t cycles)
{
	const uint64_t end = rig.clock.cycle + cycles;

	while (dry_ibs_next_event(&rig.ibs) <= end) {
		rig.clock.cycle = dry_ibs_next_event(&rig.ibs);
		dry_ibs_advance(&rig.ibs);
	}
	rig.clock.cycle = end;
}

unsigned int rig_run_to_tag(const struct dry_instruction *instruction)
{
	const unsigned int before = rig.tagged;
	unsigned int times = 0;

	for (; rig.tagged == before && dry_ibs_is_counting(&rig.ibs); times++)
		dry_ibs_retire(&rig.ibs, instruction);
	ck_assert_uint_gt(rig.tagged, before);
	return times;
}

void rig_sample(uint32_t msr, uint64_t ctl, const struct dry_instruction *instruction)
{
	const unsigned int before = rig.sampled;

	rig_write(msr, ctl);
	rig_run_to_tag(instruction);
	ck_assert_uint_eq(rig.sampled, before + 1);
	ck_assert_uint_eq(rig.marked, msr);
}

void rig_expect(enum dry_violation_kind kind, const char *rule)
{
	ck_assert_uint_eq(rig.violations, 1);
	ck_assert_int_eq(rig.violation.kind, kind);
	ck_assert_pstr_eq(rig.violation.rule, rule);
	rig.violations = 0;
}
