// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/known.h"

#include "conformance/input/circumstance.h"
#include "conformance/unit/suite/sample.h"
#include "models/bits.h"

TEST_FIXTURE(sample_set_up, sample_tear_down);

#define BOTH (CIRCUMSTANCE(suspend) | CIRCUMSTANCE(nmi))
#define FAULT(...)                                          \
	{                                                   \
		MESSAGE_FAILURE, .text = "#GP", __VA_ARGS__ \
	}

static const struct message narrow_bug =
	FAULT(.check = "gp", .rule = "PT-A", .circumstances = BOTH | CIRCUMSTANCE(fork), AT(428));

static const struct message near_misses[] = {
	FAULT(.check = "warn", .rule = "PT-A", .circumstances = BOTH, AT(428)),
	FAULT(.check = "gp", .rule = "PT-D", .circumstances = BOTH, AT(428)),
	FAULT(.check = "gp", .rule = "PT-A", .circumstances = BOTH, AT(600)),
	FAULT(.check = "gp", .rule = "PT-A", .circumstances = BOTH),
	FAULT(.check = "gp", .rule = "PT-A", .circumstances = CIRCUMSTANCE(suspend), AT(428)),
	FAULT(.check = "gp", .rule = "PT-A", .circumstances = CIRCUMSTANCE(nmi), AT(428)),
};

static enum verdict verdict_of(const char *release, const struct message *const *messages)
{
	return outcome_verdict(sample_outcome(release, messages));
}

TEST_EACH(each_part_of_the_cause_must_hold, near_misses)
{
	ck_assert_int_eq(verdict_of("6.12.1", MESSAGES(&narrow_bug)), VERDICT_KNOWN);
	ck_assert_int_eq(verdict_of("6.12.1", MESSAGES(&near_misses[_i])), VERDICT_FAIL);
}

TEST_RANGE(the_cpu_counts_by_its_capabilities, 0, 2)
{
	g_autoptr(Outcome) outcome = sample_run("6.12.1", 1, MESSAGES(&narrow_bug));
	struct trial trial = *outcome->trial;
	struct profile with_erratum = *trial.profile;

	with_erratum.core_types[0].errata |= DRY_BIT(DRY_ERRATUM_TGL052);
	trial.profile = _i ? &with_erratum : catalog_profile(fixture_catalog(), "plain", NULL);
	outcome->trial = &trial;
	known_recognise(fixture_catalog()->findings, outcome);
	ck_assert_int_eq(outcome_verdict(outcome), VERDICT_FAIL);
}

TEST(a_consequence_is_excused_only_beside_a_symptom)
{
	const struct message low = { MESSAGE_FAILURE, "expect", "1, not 2", .symptom = "too low" };
	const struct message high = { MESSAGE_FAILURE, "expect", "3, not 2",
				      .symptom = "too high" };

	ck_assert_int_eq(verdict_of("6.12.1", MESSAGES(&low, &old_bug)), VERDICT_KNOWN);
	ck_assert_int_eq(verdict_of("6.12.1", MESSAGES(&low)), VERDICT_FAIL);
	ck_assert_int_eq(verdict_of("6.12.1", MESSAGES(&low, &fixed_bug)), VERDICT_FAIL);
	ck_assert_int_eq(verdict_of("6.12.1", MESSAGES(&high, &old_bug)), VERDICT_FAIL);
}
