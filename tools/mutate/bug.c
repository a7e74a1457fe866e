// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/bug.h"

#include "conformance/harness/pmu.h"
#include "conformance/input/spelling.h"
#include "tools/mutate/edit.h"
#include "tools/util/error.h"

static bool check_id(const cJSON *value, struct json_problem *problem)
{
	return g_regex_match_simple("\\A[a-z0-9]+(-[a-z0-9]+)*\\z", value->valuestring, 0, 0) ||
	       json_reject(problem, value, "an id is in lower case, with dashes");
}

static const struct shape shape_id = { .kind = SHAPE_STRING, .check = check_id };
static const struct shape shape_edits = { .kind = SHAPE_LIST, .element = &shape_edit };
static const struct shape shape_catcher = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(OPTIONAL("check", &shape_string), OPTIONAL("rule", &shape_string)),
};
static const struct member bug_members[] = {
	{ "id", &shape_id, true },
	{ "about", &shape_string, true },
	{ "upstream", &shape_string, false },
	{ "caught_by", &shape_catcher, true },
	{ "edits", &shape_edits, true },
	{ 0 },
};
static const struct shape shape_bug = { .kind = SHAPE_OBJECT, .members = bug_members };
static const struct shape shape_bugs = { .kind = SHAPE_LIST, .element = &shape_bug };
static const struct member file_members[] = {
	{ "format", &shape_number, true },
	{ "bugs", &shape_bugs, true },
	{ 0 },
};
static const struct shape shape_bug_file = { .kind = SHAPE_OBJECT, .members = file_members };

static bool add_bug(GArray *list, const struct catalog *catalog, const cJSON *entry, bool chosen,
		    struct json_problem *problem)
{
	const cJSON *catcher = json_get(entry, "caught_by");
	struct bug bug = {
		.id = json_get_string(entry, "id", ""),
		.about = json_get_string(entry, "about", ""),
		.check = json_get_string(catcher, "check", NULL),

		.edits = json_get(entry, "edits"),
		.chosen = chosen,
	};

	for (guint i = 0; i < list->len; i++)
		if (g_str_equal(g_array_index(list, struct bug, i).id, bug.id))
			return json_reject(problem, json_get(entry, "id"),
					   "another bug has this id");
	if (json_get(catcher, "rule") &&
	    !rules_check_id(catalog->rules, json_get(catcher, "rule"), problem))
		return false;
	bug.rule = json_get_string(catcher, "rule", NULL);
	g_array_append_val(list, bug);
	return true;
}

static bool load(GArray *list, struct catalog *catalog, const char *path, bool chosen,
		 GError **error)
{
	struct document *document = document_load(path, &shape_bug_file, error);
	struct json_problem problem = { 0 };
	const cJSON *entry;

	if (!document)
		return false;
	g_ptr_array_add(catalog->documents, document);
	cJSON_ArrayForEach(entry, json_get(document->root, "bugs"))
		if (!add_bug(list, catalog, entry, chosen, &problem))
			return document_reject(document, &problem, error);
	return true;
}

static bool is_bug_file(const char *word)
{
	return g_str_has_suffix(word, ".json");
}

static bool edits_file(const struct bug *bug, const char *end)
{
	g_autofree char *tail = g_strconcat("/", end, NULL);
	const cJSON *edit;

	cJSON_ArrayForEach(edit, bug->edits) {
		const char *file = json_get_string(edit, "file", "");

		if (g_str_equal(file, end) || g_str_has_suffix(file, tail))
			return true;
	}
	return false;
}

static bool choose(GArray *list, const char *word, GError **error)
{
	g_autoptr(GStrvBuilder) names = g_strv_builder_new();
	g_autofree char *complaint = NULL;
	g_auto(GStrv) known = NULL;
	bool found = false;

	for_each_pmu(pmu)
		if (pmu->driver)
			g_strv_builder_add(names, pmu->id);
	for (guint i = 0; i < list->len; i++) {
		struct bug *bug = &g_array_index(list, struct bug, i);

		g_strv_builder_add(names, bug->id);
		if (g_str_equal(bug->id, word) || edits_file(bug, pmu_driver_or(word)))
			found = bug->chosen = true;
	}
	if (found)
		return true;
	known = g_strv_builder_end(names);
	complaint = spelling_complaint("bug or source", word, (const char *const *)known);
	return bad_input(error, "%s", complaint);
}

bool bugs_choose(struct bugs *bugs, struct catalog *catalog, char **words, GError **error)
{
	g_autofree char *folder = g_build_filename(catalog->data_dir, "vectors", "bugs", NULL);
	g_autoptr(GPtrArray) paths = document_list(folder, error);
	g_autoptr(GArray) list = g_array_new(false, false, sizeof(struct bug));
	bool has_files = false, has_names = false;

	if (!paths)
		return false;
	for (char **word = words; *word; word++)
		*(is_bug_file(*word) ? &has_files : &has_names) = true;
	for (guint i = 0; !has_files && i < paths->len; i++)
		if (!load(list, catalog, paths->pdata[i], !has_names, error))
			return false;
	for (char **word = words; *word; word++)
		if (is_bug_file(*word) && !load(list, catalog, *word, !has_names, error))
			return false;
	for (char **word = words; *word; word++)
		if (!is_bug_file(*word) && !choose(list, *word, error))
			return false;
	for (guint i = list->len; i-- > 0;)
		if (!g_array_index(list, struct bug, i).chosen)
			g_array_remove_index(list, i);
	if (!list->len)
		return bad_input(error, "there are no bugs in %s", folder);
	*bugs = (struct bugs){ g_steal_pointer(&list), has_files };
	return true;
}
