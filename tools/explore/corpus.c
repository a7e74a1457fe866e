// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/corpus.h"

#include "conformance/generate/dice.h"

#define MAX_GENERATED_CASES 512

struct corpus {
	struct edges edges;
	GPtrArray *generated_cases; /* oldest first */
};

struct corpus *corpus_new(void)
{
	struct corpus *corpus = g_new0(struct corpus, 1);

	corpus->generated_cases = g_ptr_array_new_with_free_func(generated_case_free);
	return corpus;
}

void corpus_free(struct corpus *corpus)
{
	g_ptr_array_unref(corpus->generated_cases);
	g_free(corpus);
}

void corpus_offer(struct corpus *corpus, const struct generated_case *generated_case,
		  const struct edges *edges, uint64_t *dice)
{
	if (!edges_merge(&corpus->edges, edges))
		return;
	if (corpus->generated_cases->len == MAX_GENERATED_CASES)
		g_ptr_array_remove_index(corpus->generated_cases,
					 dice_below(dice, MAX_GENERATED_CASES / 2));
	g_ptr_array_add(corpus->generated_cases, generated_case_copy(generated_case));
}

/* The later of two: what took long to find is what fresh cases seldom reach. */
const struct generated_case *corpus_pick(const struct corpus *corpus, uint64_t *dice)
{
	guint first, second;

	if (!corpus->generated_cases->len)
		return NULL;
	first = dice_below(dice, corpus->generated_cases->len);
	second = dice_below(dice, corpus->generated_cases->len);
	return corpus->generated_cases->pdata[MAX(first, second)];
}
