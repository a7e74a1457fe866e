// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/outcome.h"

/*
 * Past the first limit, repeats are only counted. The second bounds memory if a patched runner
 * floods us.
 */
#define MAX_WITH_REPEATS 256
#define MAX_KEPT 1024

struct outcome *outcome_new(const struct trial *trial, const char *release, uint64_t seed)
{
	struct outcome *outcome = g_new(struct outcome, 1);

	*outcome = (struct outcome){
		.trial = trial,
		.release = release,
		.seed = seed,
		.failures = g_ptr_array_new_with_free_func(failure_free),
		.errors = g_ptr_array_new_with_free_func(failure_free),
		.unchecked = g_ptr_array_new_with_free_func(g_free),
	};
	return outcome;
}

void outcome_free(void *data)
{
	struct outcome *outcome = data;

	g_ptr_array_unref(outcome->failures);
	g_ptr_array_unref(outcome->errors);
	g_ptr_array_unref(outcome->unchecked);
	g_free(outcome->skip);
	g_free(outcome);
}

static struct failure *find_same(const GPtrArray *failures, const struct failure *failure)
{
	for (guint i = 0; i < failures->len; i++)
		if (failures_are_same(failures->pdata[i], failure))
			return failures->pdata[i];
	return NULL;
}

struct failure *outcome_find(const struct outcome *outcome, const struct failure *failure)
{
	return find_same(outcome->failures, failure);
}

static void keep(struct outcome *outcome, GPtrArray *list, struct failure *failure)
{
	if (list->len < MAX_WITH_REPEATS || (list->len < MAX_KEPT && !find_same(list, failure))) {
		g_ptr_array_add(list, failure);
	} else {
		outcome->omitted++;
		failure_free(failure);
	}
}

void outcome_add(struct outcome *outcome, const struct message *message, struct locator *locator)
{
	switch (message->kind) {
	case MESSAGE_FAILURE:
		keep(outcome, outcome->failures, failure_new(message, locator));
		break;
	case MESSAGE_ERROR:
		keep(outcome, outcome->errors, failure_new(message, locator));
		break;
	case MESSAGE_SKIP:
		if (!outcome->skip)
			outcome->skip = g_strdup(message->text);
		break;
	case MESSAGE_UNCHECKED:
		if (outcome->unchecked->len < MAX_WITH_REPEATS &&
		    !g_ptr_array_find_with_equal_func(outcome->unchecked, message->text,
						      g_str_equal, NULL))
			g_ptr_array_add(outcome->unchecked, g_strdup(message->text));
		break;
	case MESSAGE_LOG:
		if (g_strcmp0(message->check, TAG_POINTS) == 0)
			outcome->points = g_ascii_strtoull(message->text, NULL, 10);
		break;
	}
}

const struct failure *outcome_find_finding(const struct outcome *outcome,
					   const struct finding *finding)
{
	for (guint i = 0; i < outcome->failures->len; i++) {
		const struct failure *failure = outcome->failures->pdata[i];

		if (failure->finding == finding && !failure->is_consequence)
			return failure;
	}
	return NULL;
}

enum verdict outcome_verdict(const struct outcome *outcome)
{
	for (guint i = 0; i < outcome->failures->len; i++)
		if (!failure_is_known(outcome->failures->pdata[i]))
			return VERDICT_FAIL;
	if (outcome->errors->len)
		return VERDICT_ERROR;
	if (outcome->failures->len)
		return VERDICT_KNOWN;
	return outcome->skip ? VERDICT_SKIP : VERDICT_PASS;
}

enum weight {
	WEIGHT_NEW,
	WEIGHT_OLD, /* the base has it too, but no finding excuses it */
	WEIGHT_ERROR,
	WEIGHT_SYMPTOM,
	WEIGHT_CONSEQUENCE,
	WEIGHTS,
};

static enum weight weight_of(const struct failure *failure)
{
	if (failure_is_known(failure))
		return failure->is_consequence ? WEIGHT_CONSEQUENCE : WEIGHT_SYMPTOM;
	return failure->origin == ORIGIN_NEW ? WEIGHT_NEW : WEIGHT_OLD;
}

static gboolean repeats(const void *earlier, const void *later)
{
	const struct failure *one = earlier, *other = later;

	if (failure_is_known(other))
		return failure_is_known(one) && one->finding == other->finding;
	/* One line may be reached from several callers, or in several circumstances. */
	return failures_are_same(one, other) && g_str_equal(one->message.text, other->message.text);
}

GPtrArray *outcome_shown(const struct outcome *outcome)
{
	GPtrArray *shown = g_ptr_array_new();

	for (enum weight weight = 0; weight < WEIGHTS; weight++) {
		const GPtrArray *list =
			weight == WEIGHT_ERROR ? outcome->errors : outcome->failures;

		for (guint i = 0; i < list->len; i++)
			if ((weight == WEIGHT_ERROR || weight_of(list->pdata[i]) == weight) &&
			    !g_ptr_array_find_with_equal_func(shown, list->pdata[i], repeats, NULL))
				g_ptr_array_add(shown, list->pdata[i]);
	}
	return shown;
}

const char *outcome_rule(const struct outcome *outcome, const struct failure *failure)
{
	const cJSON *rules = json_get(outcome->trial->vector->json, "rules");

	if (failure->message.rule || !failure_is_expectation(failure))
		return failure->message.rule;
	return cJSON_GetStringValue(cJSON_GetArrayItem(rules, 0));
}

char *outcome_cause(const struct outcome *outcome, const struct failure *failure)
{
	const struct message *message = &failure->message;
	const char *place = failure_place(failure)->text;

	if (message->kind == MESSAGE_ERROR)
		return g_strdup(message->text);
	/*
	 * An expectation belongs to its case, so its failures in two cases are never listed as one.
	 */
	if (!place && failure_is_expectation(failure))
		return g_strjoin(" ", outcome->trial->vector->id, message->step, NULL);
	return g_strjoin(" ", message->check, place ?: message->symptom ?: "", message->rule, NULL);
}
