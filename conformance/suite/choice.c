// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/choice.h"

#include <string.h>

#include "conformance/input/spelling.h"

static const char *const everything[] = { "", NULL };

struct chooser {
	struct choice *choice;
	struct vector_set *set;
	const struct catalog *catalog;
	const char *const *thorough;
	GPtrArray *notes;
};

static void reject_prefix(const struct vector_set *set, const GArray *findings, const char *prefix,
			  GError **error)
{
	g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *hint = NULL;
	const char *nearest;

	/* Every unit, area, id and finding. */
	for (guint i = 0; i < set->cases->len; i++) {
		const char *id = ((const struct vector_case *)set->cases->pdata[i])->id;

		g_ptr_array_add(known, g_strndup(id, strchr(id, '/') - id));
		g_ptr_array_add(known, g_strndup(id, strrchr(id, '/') - id));
		g_ptr_array_add(known, g_strdup(id));
	}
	for (guint i = 0; i < findings->len; i++)
		g_ptr_array_add(known, g_strdup(g_array_index(findings, struct finding, i).id));
	g_ptr_array_add(known, NULL);
	nearest = spelling_nearest(prefix, (const char *const *)known->pdata);
	hint = nearest ? g_strdup_printf("; did you mean \"%s\"?", nearest) : g_strdup("");
	g_set_error(error, INPUT_ERROR, 0,
		    "no case id starts with \"%s\"%s\n`drypmu run --list` lists the cases.", prefix,
		    hint);
}

static bool is_left_out(const struct vector_case *vector, const char *const *thorough)
{
	for (; thorough && *thorough; thorough++)
		if (g_str_has_prefix(vector->id, *thorough))
			return false;
	return json_get_bool(vector->json, "thorough", false);
}

static void add_by_prefix(GPtrArray *found, const GPtrArray *cases, const char *prefix,
			  const char *const *thorough)
{
	for (guint i = 0; i < cases->len; i++) {
		struct vector_case *vector = cases->pdata[i];

		if (g_str_has_prefix(vector->id, prefix) && !is_left_out(vector, thorough))
			g_ptr_array_add(found, vector);
	}
}

/* A whole id means that case alone, or a rerun would also run the cases whose ids start with it. */
static GPtrArray *find_cases(const struct vector_set *set, const char *prefix,
			     const char *const *thorough)
{
	void *exact = g_hash_table_lookup(set->by_id, prefix);
	GPtrArray *found = g_ptr_array_new();

	if (exact)
		g_ptr_array_add(found, exact);
	if (!found->len)
		add_by_prefix(found, set->cases, prefix, thorough);
	if (!found->len)
		add_by_prefix(found, set->cases, prefix, everything);
	return found;
}

static const struct finding *find_finding(const GArray *findings, const char *id)
{
	for (guint i = 0; i < findings->len; i++)
		if (g_str_equal(g_array_index(findings, struct finding, i).id, id))
			return &g_array_index(findings, struct finding, i);
	return NULL;
}

/* In a set of its own, since a file may be an edited copy of one of the suite's. */
static bool suite_has(const struct catalog *catalog, const char *prefix)
{
	struct vector_set *suite = vector_set_new();
	g_autoptr(GPtrArray) found = NULL;

	vector_set_load_suite(suite, catalog, NULL);
	found = find_cases(suite, prefix, everything);
	vector_set_free(suite);
	return found->len;
}

/* A program named "pt" or a dump named "core" may lie in the current folder. */
static bool is_file(const struct chooser *chooser, const char *word)
{
	g_autofree char *unit = g_strndup(word, strcspn(word, "/"));

	if (!catalog_is_file(word))
		return false;
	if (!find_finding(chooser->catalog->findings, word) &&
	    !(g_strv_contains(pmu_ids, unit) && suite_has(chooser->catalog, word)))
		return true;
	g_ptr_array_add(chooser->notes,
			g_strdup_printf("\"%s\" selects cases of the suite; for the file of that "
					"name, write ./%s",
					word, word));
	return false;
}

static void take(struct choice *choice, const char *text, GPtrArray *cases)
{
	const struct chosen_word word = { text, g_ptr_array_ref(cases) };

	g_ptr_array_add(choice->words, g_memdup2(&word, sizeof(word)));
	for (guint i = 0; i < cases->len; i++)
		g_hash_table_add(choice->cases, cases->pdata[i]);
}

/* While the set holds only the named files. False if @prefix fits none of their cases. */
static bool narrow_files(const struct chooser *chooser, const char *prefix)
{
	g_autoptr(GPtrArray) found = find_cases(chooser->set, prefix, everything);

	if (!found->len)
		return false;
	take(chooser->choice, prefix, found);
	if (!g_hash_table_contains(chooser->set->by_id, prefix) &&
	    suite_has(chooser->catalog, prefix))
		g_ptr_array_add(
			chooser->notes,
			g_strdup_printf("\"%s\" narrows %s, and selects nothing of the suite",
					prefix,
					((const struct vector_case *)found->pdata[0])->file));
	return true;
}

static void take_unless_narrowed(const struct chooser *chooser, const struct document *document)
{
	g_autoptr(GPtrArray) found = g_ptr_array_new();
	const GPtrArray *cases = chooser->set->cases;

	for (guint i = 0; i < cases->len; i++) {
		struct vector_case *vector = cases->pdata[i];

		if (vector->document != document)
			continue;
		if (g_hash_table_contains(chooser->choice->cases, vector))
			return;
		g_ptr_array_add(found, vector);
	}
	take(chooser->choice, document->path, found);
}

static GPtrArray *find_cases_of(const struct chooser *chooser, const struct finding *finding)
{
	GPtrArray *found = g_ptr_array_new();
	const cJSON *prefix;

	cJSON_ArrayForEach(prefix, finding->cases)
		add_by_prefix(found, chooser->set->cases, prefix->valuestring, everything);
	for (guint i = 0; i < found->len; i++)
		g_hash_table_add(chooser->choice->of_findings, found->pdata[i]);
	return found;
}

static bool take_from_suite(const struct chooser *chooser, const char *word, GError **error)
{
	const struct finding *finding = find_finding(chooser->catalog->findings, word);
	g_autoptr(GPtrArray) found = finding ? find_cases_of(chooser, finding)
					     : find_cases(chooser->set, word, chooser->thorough);

	if (found->len)
		take(chooser->choice, word, found);
	else if (finding)
		g_set_error(error, INPUT_ERROR, 0, "the suite has no case of the finding %s", word);
	else
		reject_prefix(chooser->set, chooser->catalog->findings, word, error);
	return found->len;
}

static bool choose(const struct chooser *chooser, const char *const *words, GError **error)
{
	g_autoptr(GPtrArray) prefixes = g_ptr_array_new();
	struct vector_set *set = chooser->set;

	for (; *words; words++) {
		if (!is_file(chooser, *words))
			g_ptr_array_add(prefixes, (char *)*words);
		else if (!vector_set_load_file(set, chooser->catalog, *words, error))
			return false;
	}
	for (guint i = 0; i < prefixes->len;) {
		if (narrow_files(chooser, prefixes->pdata[i]))
			g_ptr_array_remove_index(prefixes, i);
		else
			i++;
	}
	for (guint i = 0; i < set->documents->len; i++)
		take_unless_narrowed(chooser, set->documents->pdata[i]);

	/*
	 * The suite is loaded only if a word needs it, so that an edited copy of one of its files
	 * can run.
	 */
	if (prefixes->len && !vector_set_load_suite(set, chooser->catalog, error))
		return false;
	for (guint i = 0; i < prefixes->len; i++)
		if (!take_from_suite(chooser, prefixes->pdata[i], error))
			return false;
	return true;
}

static void free_word(void *word)
{
	g_ptr_array_unref(((struct chosen_word *)word)->cases);
	g_free(word);
}

struct choice *choice_new(struct vector_set *set, const struct catalog *catalog,
			  const char *const *words, const char *const *thorough, GPtrArray *notes,
			  GError **error)
{
	struct choice *choice = g_new(struct choice, 1);
	const struct chooser chooser = { choice, set, catalog, thorough, notes };

	choice->cases = g_hash_table_new(NULL, NULL);
	choice->of_findings = g_hash_table_new(NULL, NULL);
	choice->words = g_ptr_array_new_with_free_func(free_word);
	if (choose(&chooser, words && *words ? words : everything, error))
		return choice;
	choice_free(choice);
	return NULL;
}

void choice_free(struct choice *choice)
{
	g_hash_table_unref(choice->cases);
	g_hash_table_unref(choice->of_findings);
	g_ptr_array_unref(choice->words);
	g_free(choice);
}
