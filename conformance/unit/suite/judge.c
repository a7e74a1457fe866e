// SPDX-License-Identifier: GPL-2.0-only
/* Runs the judge on a fake base and a fake patched kernel, whose failures come from a table. */
#include "conformance/suite/judge.h"

#include "conformance/unit/suite/sample.h"

TEST_FIXTURE(sample_set_up, sample_tear_down);

#define RELEASE "6.12.1"
/* The patch rewrites this line, and adds so many after it. */
#define CHANGED 100
#define ADDED 10

#define WARNING_AT(line)                                           \
	&(const struct message)                                    \
	{                                                          \
		MESSAGE_FAILURE, "warning", "WARN_ON(x)", AT(line) \
	}

struct kernel {
	const struct message *messages[4];
	unsigned int every; /* it fails if seed % @every is @first; 0 for always */
	unsigned int first;
};

static const struct kernel *kernels;
static unsigned int runs_of[SIDES];

static struct outcome *run_once(enum side side, uint64_t seed)
{
	const struct kernel *kernel = &kernels[side];
	const bool fails = !kernel->every || seed % kernel->every == kernel->first;

	runs_of[side]++;
	return sample_run(RELEASE, seed, fails ? kernel->messages : NULL);
}

static GPtrArray *run(G_GNUC_UNUSED struct judge *judge, enum side side,
		      G_GNUC_UNUSED const struct trial *trial, uint64_t seed, unsigned int count)
{
	GPtrArray *outcomes = g_ptr_array_new_with_free_func(outcome_free);

	for (unsigned int i = 0; i < count; i++)
		g_ptr_array_add(outcomes, run_once(side, seed + i));
	return outcomes;
}

static unsigned int follow(G_GNUC_UNUSED struct line_follower *follower, enum side side,
			   const struct place *place)
{
	if (place->line < CHANGED)
		return place->line;
	if (side == SIDE_BASE)
		return place->line == CHANGED ? 0 : place->line + ADDED;
	return place->line <= CHANGED + ADDED ? 0 : place->line - ADDED;
}

static struct judge judge_of(const struct kernel *sides)
{
	kernels = sides;
	return (struct judge){ { follow }, fixture_catalog()->findings, .run = run };
}

#define ALWAYS(...)                         \
	{                                   \
		.messages = { __VA_ARGS__ } \
	}

static const struct {
	struct kernel sides[SIDES];
	enum verdict verdict;
	enum origin origin; /* of the patched kernel's last failure */
} patches[] = {
	/* A finding, followed through the diff. */
	{ { ALWAYS(WARNING_AT(50)), ALWAYS(WARNING_AT(50)) }, VERDICT_KNOWN, ORIGIN_BASE },
	{ { ALWAYS(WARNING_AT(200)), ALWAYS(WARNING_AT(210)) }, VERDICT_KNOWN, ORIGIN_BASE },
	{ { ALWAYS(WARNING_AT(100)), ALWAYS(WARNING_AT(103)) }, VERDICT_KNOWN, ORIGIN_BASE },
	/* It does not cover what the base lacks. */
	{ { ALWAYS(WARNING_AT(50)), ALWAYS(WARNING_AT(50), WARNING_AT(103)) },
	  VERDICT_FAIL,
	  ORIGIN_NEW },
	{ { ALWAYS(NULL), ALWAYS(WARNING_AT(50)) }, VERDICT_FAIL, ORIGIN_NEW },
	{ { ALWAYS(&old_bug), ALWAYS(&old_bug, &fixed_bug) }, VERDICT_FAIL, ORIGIN_NEW },
	{ { ALWAYS(&old_bug), ALWAYS(&old_bug, &new_bug) }, VERDICT_FAIL, ORIGIN_NEW },
	/* The base's own failure, which no finding lists. */
	{ { ALWAYS(&new_bug), ALWAYS(&new_bug) }, VERDICT_FAIL, ORIGIN_BASE },
	/* A race that moves, and one that becomes certain. */
	{ { { { &old_bug }, 15, 4 }, { { &old_bug }, 15, 1 } }, VERDICT_KNOWN, ORIGIN_RACE },
	{ { { { &old_bug }, 15, 4 }, ALWAYS(&old_bug) }, VERDICT_FAIL, ORIGIN_NEW },
	{ { { { &old_bug }, 15, 1 }, ALWAYS(&old_bug) }, VERDICT_FAIL, ORIGIN_NEW },
	/* With one bug mended, the case goes on and meets another. */
	{ { ALWAYS(&fixed_bug), ALWAYS(&old_bug) }, VERDICT_KNOWN, ORIGIN_FINDING },
	{ { ALWAYS(&fixed_bug), ALWAYS(&new_bug) }, VERDICT_FAIL, ORIGIN_NEW },
	{ { ALWAYS(&harness_error), ALWAYS(&old_bug) }, VERDICT_ERROR, ORIGIN_UNKNOWN },
	{ { ALWAYS(NULL), ALWAYS(&missing_feature) }, VERDICT_FAIL, ORIGIN_NEW },
};

TEST_EACH(only_what_the_base_shows_is_excused, patches)
{
	struct judge judge = judge_of(patches[_i].sides);
	g_autoptr(Outcome) outcome = run_once(SIDE_PATCHED, 1);
	const struct failure *last;

	judge_outcome(&judge, outcome, NULL);
	ck_assert_int_eq(outcome_verdict(outcome), patches[_i].verdict);
	last = outcome->failures->pdata[outcome->failures->len - 1];
	ck_assert_int_eq(last->origin, patches[_i].origin);
}

TEST(the_base_runs_only_if_a_finding_could_excuse)
{
	static const struct kernel sides[] = { ALWAYS(&new_bug), ALWAYS(&new_bug) };
	struct judge judge = judge_of(sides);
	g_autoptr(Outcome) outcome = run_once(SIDE_PATCHED, 1);

	judge.findings_only = true;
	judge_outcome(&judge, outcome, NULL);
	ck_assert_int_eq(outcome_verdict(outcome), VERDICT_FAIL);
	ck_assert_uint_eq(runs_of[SIDE_BASE], 0);
}

static const struct {
	struct kernel sides[SIDES];
	enum absence absence;
} fixes[] = {
	{ { ALWAYS(&old_bug), ALWAYS(NULL) }, ABSENCE_MENDED },
	{ { { { &old_bug }, 3, 1 }, { { &old_bug }, 3, 2 } }, ABSENCE_BY_CHANCE },
	{ { { { &old_bug }, 100, 1 }, ALWAYS(NULL) }, ABSENCE_UNCLEAR },
};

TEST_EACH(a_fix_must_hold_at_further_seeds, fixes)
{
	struct judge judge = judge_of(fixes[_i].sides);
	const struct outcome *before = sample_outcome(RELEASE, MESSAGES(&old_bug));

	ck_assert_int_eq(judge_absence(&judge, before, before->failures->pdata[0]),
			 fixes[_i].absence);
}
