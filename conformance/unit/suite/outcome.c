// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/suite/sample.h"

static const struct {
	const char *release;
	const struct remark *remarks[8];
	enum verdict verdict;
} verdicts[] = {
	{ "6.12.1", { NULL }, VERDICT_PASS },
	{ "6.17.0", { NULL }, VERDICT_PASS },
	{ "6.12.1", { &missing_feature }, VERDICT_SKIP },
	{ "6.12.1", { &missing_feature, &harness_error }, VERDICT_ERROR },
	{ "6.12.1", { &harness_error, &new_bug }, VERDICT_FAIL },
	{ "6.12.1", { &old_bug, &fixed_bug, &old_bug }, VERDICT_KNOWN },
	{ "6.12.1", { &old_bug, &harness_error }, VERDICT_ERROR },
	{ "6.12.1",
	  { &old_bug, &old_bug, &old_bug, &old_bug, &old_bug, &old_bug, &new_bug },
	  VERDICT_FAIL },
	{ "6.12.50", { &old_bug }, VERDICT_KNOWN },
	{ "6.12.50", { &old_bug, &fixed_bug }, VERDICT_FAIL },
};

START_TEST(remarks_give_the_verdict)
{
	ck_assert_int_eq(
		outcome_verdict(sample_outcome(verdicts[_i].release, verdicts[_i].remarks)),
		verdicts[_i].verdict);
}
END_TEST

static const struct {
	const struct remark *base[4];
	enum verdict verdict;
} bases[] = {
	{ { &fixed_bug, &old_bug }, VERDICT_KNOWN },
	{ { &fixed_bug, &new_bug, &old_bug }, VERDICT_KNOWN },
	{ { &old_bug }, VERDICT_FAIL },
	{ { NULL }, VERDICT_FAIL },
	{ { &harness_error }, VERDICT_ERROR },
};

START_TEST(with_a_patch_the_base_must_show_each_finding)
{
	struct outcome *patched = sample_outcome("6.12.1", REMARKS(&old_bug, &fixed_bug));

	ck_assert(outcome_claims_finding(patched));
	outcome_compare_with_base(patched, sample_outcome("6.12.1", bases[_i].base));
	ck_assert_int_eq(outcome_verdict(patched), bases[_i].verdict);
}
END_TEST

START_TEST(a_flood_of_failures_is_counted)
{
	const struct remark *flood[OUTCOME_MAX_NOTES + 4] = { 0 };
	const struct outcome *outcome;

	for (size_t i = 0; i < OUTCOME_MAX_NOTES + 3; i++)
		flood[i] = &new_bug;
	outcome = sample_outcome("6.12.1", flood);
	ck_assert_uint_eq(outcome->failures->len, OUTCOME_MAX_NOTES);
	ck_assert_uint_eq(outcome->omitted, 3);
	ck_assert(!outcome_claims_finding(outcome));
}
END_TEST

Suite *unit_suite(void)
{
	TCase *tests;
	Suite *suite = sample_suite("outcome", &tests);

	tcase_add_loop_test(tests, remarks_give_the_verdict, 0, G_N_ELEMENTS(verdicts));
	tcase_add_loop_test(tests, with_a_patch_the_base_must_show_each_finding, 0,
			    G_N_ELEMENTS(bases));
	tcase_add_test(tests, a_flood_of_failures_is_counted);
	return suite;
}
