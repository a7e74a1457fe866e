// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/corpus.h"

#include "tools/explore/dice.h"

#define MAX_SKETCHES 512

struct corpus {
	struct edges edges;
	GPtrArray *sketches; /* oldest first */
};

struct corpus *corpus_new(void)
{
	struct corpus *corpus = g_new0(struct corpus, 1);

	corpus->sketches = g_ptr_array_new_with_free_func(sketch_free);
	return corpus;
}

void corpus_free(struct corpus *corpus)
{
	g_ptr_array_unref(corpus->sketches);
	g_free(corpus);
}

void corpus_offer(struct corpus *corpus, const struct sketch *sketch, const struct edges *edges,
		  uint64_t *dice)
{
	if (!edges_merge(&corpus->edges, edges))
		return;
	if (corpus->sketches->len == MAX_SKETCHES)
		g_ptr_array_remove_index(corpus->sketches, dice_below(dice, MAX_SKETCHES / 2));
	g_ptr_array_add(corpus->sketches, sketch_copy(sketch));
}

/* The later of two: what took long to find is what fresh cases seldom reach. */
const struct sketch *corpus_pick(const struct corpus *corpus, uint64_t *dice)
{
	guint first, second;

	if (!corpus->sketches->len)
		return NULL;
	first = dice_below(dice, corpus->sketches->len);
	second = dice_below(dice, corpus->sketches->len);
	return corpus->sketches->pdata[MAX(first, second)];
}
