// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/suite/sample.h"

TEST_FIXTURE(sample_set_up, sample_tear_down);

static const struct {
	const char *release;
	const struct message *messages[8];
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

TEST_EACH(messages_give_the_verdict, verdicts)
{
	ck_assert_int_eq(
		outcome_verdict(sample_outcome(verdicts[_i].release, verdicts[_i].messages)),
		verdicts[_i].verdict);
}

#define FLOOD 2000

TEST(a_flood_of_one_failure_hides_no_other)
{
	const struct message *flood[FLOOD + 2] = { [FLOOD] = &new_bug };
	const struct outcome *outcome;

	for (size_t i = 0; i < FLOOD; i++)
		flood[i] = &old_bug;
	outcome = sample_outcome("6.12.1", flood);
	ck_assert_uint_gt(outcome->omitted, 0);
	ck_assert_uint_eq(outcome->failures->len + outcome->omitted, FLOOD + 1);
	ck_assert_int_eq(outcome_verdict(outcome), VERDICT_FAIL);
}
