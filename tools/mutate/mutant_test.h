/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs cases on a mutant until one of them fails. */
#ifndef DRYPMU_TOOLS_MUTATE_MUTANT_TEST_H
#define DRYPMU_TOOLS_MUTATE_MUTANT_TEST_H

#include "conformance/harness/pmu.h"
#include "tools/mutate/context.h"

/* Each member may be NULL. */
struct test_focus {
	const struct pmu *pmu;	  /* whose cases are the likeliest */
	GHashTable *cases;	  /* each struct vector_case that is worth running; else all are */
	const char *check, *rule; /* other failures do not end the test */
};

/* A later one outranks an earlier. */
enum mutant_verdict {
	MUTANT_SURVIVED,
	MUTANT_ERROR,
	MUTANT_HUNG,
	MUTANT_CRASHED,
	MUTANT_CAUGHT_OTHERWISE,
	MUTANT_CAUGHT,
};

struct mutant_result {
	enum mutant_verdict verdict;
	unsigned int trials; /* that were run, if it survived */
	/* What gave the verdict. For a survivor, the first that differs from the base, or NULL. */
	const struct trial *trial;
	char *evidence; /* "check, RULE: text"; NULL for a survivor */
};

/* The result does not depend on how many cases run at once. */
struct mutant_result mutant_test(const struct mutate_context *context,
				 const struct mutant_build *mutant_build,
				 const struct test_focus *focus);

#endif
