// SPDX-License-Identifier: GPL-2.0-only
#include "models/counters/counters.h"

#include "conformance/unit/suites.h"

#define FIRST_ALIAS 0x1900

static unsigned int unmodelled;

static void count_unmodelled(void *context, const struct dry_violation *violation)
{
	(void)context;
	ck_assert_int_eq(violation->kind, DRY_VIOLATION_UNMODELLED);
	unmodelled++;
}

static const struct dry_port port = { .violation = count_unmodelled };
static struct dry_counters counters;

static const struct {
	uint32_t msr;
	uint64_t harmless, switches_on;
} switches[] = {
	{ 0x186, 0x300c0, DRY_BIT(22) },    /* IA32_PERFEVTSEL0.EN */
	{ 0x38d, 0x8, 0x20 },		    /* IA32_FIXED_CTR_CTRL */
	{ 0x1d9, DRY_BIT(14), DRY_BIT(0) }, /* IA32_DEBUGCTL.LBR */
	{ 0x1d9, 0, DRY_BIT(7) },	    /* IA32_DEBUGCTL.BTS */
};

static void set_up(void)
{
	unmodelled = 0;
	dry_counters_init(&counters, &port);
}

static uint64_t value_of(uint32_t msr)
{
	uint64_t value = 0;

	ck_assert_int_eq(dry_counters_read(&counters, msr, &value), DRY_ACCESS_OK);
	return value;
}

START_TEST(each_register_holds_its_own_value)
{
	bool holds[FIRST_ALIAS];
	unsigned int count = 0;

	for (uint32_t msr = 0; msr < FIRST_ALIAS; msr++) {
		holds[msr] =
			msr != DRY_PERF_GLOBAL_STATUS_RESET &&
			dry_counters_write(&counters, msr, (uint64_t)msr << 32) == DRY_ACCESS_OK;
		count += holds[msr];
	}
	ck_assert_uint_gt(count, 0);
	ck_assert_uint_le(count, DRY_COUNTERS_HELD);
	for (uint32_t msr = 0; msr < FIRST_ALIAS; msr++)
		if (holds[msr])
			ck_assert_uint_eq(value_of(msr), (uint64_t)msr << 32);
}
END_TEST

START_TEST(an_alias_is_the_same_register)
{
	uint64_t value;

	dry_counters_write(&counters, FIRST_ALIAS + 4, 7);
	ck_assert_uint_eq(value_of(0xc2), 7);
	ck_assert_int_eq(dry_counters_read(&counters, FIRST_ALIAS + 2, &value),
			 DRY_ACCESS_NOT_MINE);
}
END_TEST

START_TEST(reset_clears_only_the_status_bits_given)
{
	counters.global_status = DRY_GLOBAL_TRACE_TOPA_PMI | 1;
	dry_counters_write(&counters, DRY_PERF_GLOBAL_STATUS_RESET, DRY_GLOBAL_TRACE_TOPA_PMI | 2);
	ck_assert_uint_eq(value_of(DRY_PERF_GLOBAL_STATUS), 1);
}
END_TEST

START_TEST(switching_anything_on_is_unmodelled)
{
	dry_counters_write(&counters, switches[_i].msr, switches[_i].harmless);
	ck_assert_uint_eq(unmodelled, 0);
	dry_counters_write(&counters, switches[_i].msr, switches[_i].switches_on);
	ck_assert_uint_eq(unmodelled, 1);
}
END_TEST

Suite *unit_suite(void)
{
	Suite *suite = suite_create("counters");
	TCase *tests = tcase_create("counters");

	tcase_add_checked_fixture(tests, set_up, NULL);
	tcase_add_test(tests, each_register_holds_its_own_value);
	tcase_add_test(tests, an_alias_is_the_same_register);
	tcase_add_test(tests, reset_clears_only_the_status_bits_given);
	tcase_add_loop_test(tests, switching_anything_on_is_unmodelled, 0, DRY_COUNT(switches));
	suite_add_tcase(suite, tests);
	return suite;
}
