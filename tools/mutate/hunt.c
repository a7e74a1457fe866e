// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/hunt.h"

#include "tools/stage/symptom.h"
#include "tools/text.h"

#define TRIALS_PER_RUNNER 8

struct lead {
	guint trial;
	/* Each counts only if those before it are equal, and the lower comes first. */
	uint64_t rank[5];
};

static int by_rank(const void *a, const void *b)
{
	const struct lead *one = a, *other = b;

	for (size_t i = 0; i < G_N_ELEMENTS(one->rank); i++)
		if (one->rank[i] != other->rank[i])
			return one->rank[i] < other->rank[i] ? -1 : 1;
	return (int)one->trial - (int)other->trial;
}

static bool cites(const struct vector_case *vector, const char *rule)
{
	const cJSON *cited;

	cJSON_ArrayForEach(cited, json_get(vector->json, "rules"))
		if (g_strcmp0(cited->valuestring, rule) == 0)
			return true;
	return false;
}

/*
 * Another case is likelier to notice than the same on another profile. Its deeds tell its cost,
 * but a sweep runs them again at each of its points.
 */
static GArray *find_leads(const struct stage *base, const struct quarry *quarry)
{
	const struct trial *trials = (struct trial *)base->plan->trials->data;
	GArray *leads = g_array_new(false, false, sizeof(struct lead));
	unsigned int repeats = 0;

	for (guint i = 0; i < base->plan->trials->len; i++) {
		const struct vector_case *vector = trials[i].vector;
		const struct transcript *transcript = base->transcripts->pdata[i];
		const bool in_unit = quarry->unit && g_str_has_prefix(vector->id, quarry->unit);
		struct lead lead;

		repeats = i && vector == trials[i - 1].vector ? repeats + 1 : 0;
		lead = (struct lead){ i,
				      { !in_unit, transcript->points > 0, repeats,
					!cites(vector, quarry->rule),
					transcript->digest.count * (transcript->points + 1) } };
		if (!transcript_has(transcript, REMARK_ERROR) &&
		    (!quarry->cases || g_hash_table_contains(quarry->cases, vector)))
			g_array_append_val(leads, lead);
	}
	g_array_sort(leads, by_rank);
	return leads;
}

/* A change that moves an interrupt may meet one of Linux's own bugs in another case. */
static bool is_new(const struct campaign *campaign, const struct trial *trial,
		   const struct transcript *old, const struct remark *remark)
{
	const struct stage *base = campaign->base;
	g_autofree char *symptom = symptom_of(base, trial, remark);

	return !g_hash_table_contains(campaign->findings, symptom_finding(base, trial, remark)) &&
	       !symptom_is_in(base, trial, symptom, old);
}

/* As in the message of `drypmu run`, an expectation stands for the first rule of its case. */
static const char *rule_of(const struct trial *trial, const struct remark *remark)
{
	if (remark->rule || !g_str_equal(remark->check, "expect"))
		return remark->rule;
	return cJSON_GetStringValue(cJSON_GetArrayItem(json_get(trial->vector->json, "rules"), 0));
}

static enum ending ending_of(const struct quarry *quarry, const struct trial *trial,
			     const struct remark *remark)
{
	const bool hung = g_str_equal(remark->check, "hang") || g_str_equal(remark->check, "storm");
	const bool crashed = g_str_equal(remark->check, "crash");

	/* The shim reports the kernel's crashes, with their CPU. This one may be our own. */
	if (crashed && remark->cpu == REMARK_NO_CPU)
		return ENDING_ERROR;
	if ((quarry->check || quarry->rule) &&
	    (!quarry->check || g_str_equal(quarry->check, remark->check)) &&
	    (!quarry->rule || g_strcmp0(quarry->rule, rule_of(trial, remark)) == 0))
		return ENDING_CAUGHT;
	if (hung || crashed)
		return hung ? ENDING_HUNG : ENDING_CRASHED;
	return quarry->check || quarry->rule ? ENDING_CAUGHT_OTHERWISE : ENDING_CAUGHT;
}

static void keep_best(struct bag *bag, enum ending ending, const struct trial *trial,
		      const struct remark *remark)
{
	const char *rule = rule_of(trial, remark);
	g_autofree char *evidence = NULL;

	if (ending <= bag->ending)
		return;
	evidence = g_strconcat(remark->check, rule ? ", " : "", rule ? rule : "", ": ",
			       remark->text, NULL);
	g_free(bag->evidence);
	bag->evidence = text_printable(evidence);
	bag->ending = ending;
	bag->trial = trial;
}

static void examine(struct bag *bag, const struct campaign *campaign, const struct quarry *quarry,
		    guint index, const struct transcript *new)
{
	const struct trial *trial =
		&g_array_index(campaign->base->plan->trials, struct trial, index);
	const struct transcript *old = campaign->base->transcripts->pdata[index];

	bag->trials++;
	for (guint i = 0; i < new->remarks->len; i++) {
		const struct remark *remark = new->remarks->pdata[i];

		/* What follows an error may be the harness's doing too. */
		if (remark->kind == REMARK_ERROR) {
			keep_best(bag, ENDING_ERROR, trial, remark);
			break;
		}
		if (remark->kind == REMARK_FAILURE && is_new(campaign, trial, old, remark))
			keep_best(bag, ending_of(quarry, trial, remark), trial, remark);
	}
	if (!bag->trial && old->digest.of_all != new->digest.of_all)
		bag->trial = trial;
}

/* A kernel that hangs once will do so again and again, and that takes long. */
static bool is_over(const struct bag *bag, const struct quarry *quarry)
{
	return bag->ending == ENDING_CAUGHT || bag->ending == ENDING_HUNG ||
	       (bag->ending == ENDING_CRASHED && !quarry->check && !quarry->rule);
}

struct bag hunt(const struct campaign *campaign, const struct workshop *workshop,
		const struct quarry *quarry)
{
	const struct runner_launcher launcher = launcher_for(workshop->build);
	struct pool *pool = pool_new(&launcher.launcher, workshop->runner, workshop->jobs);
	const guint batch = workshop->jobs == 1 ? 1 : workshop->jobs * TRIALS_PER_RUNNER;
	g_autoptr(GArray) suite = stage_suite_questions(campaign->base);
	g_autoptr(GArray) leads = find_leads(campaign->base, quarry);
	struct bag bag = { .ending = ENDING_SURVIVED };

	for (guint first = 0; first < leads->len && !is_over(&bag, quarry); first += batch) {
		const struct lead *lead = &g_array_index(leads, struct lead, first);
		g_autoptr(GArray) questions = g_array_new(false, false, sizeof(struct question));
		g_autoptr(GPtrArray) answers = NULL;

		for (guint i = 0; i < MIN(batch, leads->len - first); i++)
			g_array_append_val(questions,
					   g_array_index(suite, struct question, lead[i].trial));
		answers = stage_ask(pool, questions);
		for (guint i = 0; i < answers->len && !is_over(&bag, quarry); i++)
			examine(&bag, campaign, quarry, lead[i].trial, answers->pdata[i]);
	}
	pool_free(pool);
	return bag;
}
