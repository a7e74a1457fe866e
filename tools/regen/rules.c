// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/rules.h"

#include <string.h>

#include "tools/regen/document.h"
#include "tools/regen/error.h"
#include "tools/regen/files.h"

static void rule_free(void *data)
{
	struct rule *rule = data;

	g_ptr_array_unref(rule->cases);
	g_free(rule);
}

void rules_free(struct rules *rules)
{
	g_hash_table_unref(rules->by_id);
	g_hash_table_unref(rules->case_files);
	g_ptr_array_unref(rules->all);
	g_free(rules);
}

static bool is_absent_or_text(const cJSON *json, const char *key)
{
	const char *text = text_of(json, key);

	return !member(json, key) || (text && *text);
}

static bool check_rule(const struct rules *rules, const cJSON *json, GError **error)
{
	const char *id = text_of(json, "id");

	if (!id || !text_of(json, "grade") || !text_of(json, "summary"))
		return fail(error, "each rule needs an \"id\", a \"grade\" and a \"summary\"");
	if (g_hash_table_contains(rules->by_id, id))
		return fail(error, "%s is listed twice", id);
	if (!is_absent_or_text(json, "tested_by") || !is_absent_or_text(json, "not_modelled"))
		return fail(error, "%s: \"tested_by\" and \"not_modelled\" must be text", id);
	return true;
}

static void add_rule(struct rules *rules, const char *file, const cJSON *json)
{
	g_autofree char *list = g_strndup(file, strlen(file) - strlen(".json"));
	struct rule *rule = g_new0(struct rule, 1);

	rule->list = g_intern_string(list);
	rule->id = g_intern_string(text_of(json, "id"));
	rule->grade = g_intern_string(text_of(json, "grade"));
	rule->summary = g_intern_string(text_of(json, "summary"));
	rule->tested_by = g_intern_string(text_of(json, "tested_by"));
	rule->not_modelled = g_intern_string(text_of(json, "not_modelled"));
	rule->cases = g_ptr_array_new_with_free_func(g_free);
	g_ptr_array_add(rules->all, rule);
	g_hash_table_insert(rules->by_id, (char *)rule->id, rule);
}

static bool read_list(struct rules *rules, const char *folder, const char *file, GError **error)
{
	g_autofree char *path = g_build_filename(folder, file, NULL);
	g_autoptr(cJSON) json = document_load(path, error);
	const cJSON *list = member(json, "rules"), *rule;

	if (!json)
		return false;
	if (!cJSON_IsArray(list))
		return fail(error, "%s: \"rules\" must be a list", path);
	cJSON_ArrayForEach(rule, list) {
		if (!check_rule(rules, rule, error)) {
			g_prefix_error(error, "%s: ", path);
			return false;
		}
		add_rule(rules, file, rule);
	}
	return true;
}

/* A malformed case or an unknown rule is for `drypmu run` to refuse. */
static void add_case(struct rules *rules, const char *path, const cJSON *json)
{
	const cJSON *ids = member(json, "rules"), *cited;
	const char *id = text_of(json, "id");

	if (!id)
		return;
	g_hash_table_insert(rules->case_files, g_strdup(id), g_strdup(path));
	cJSON_ArrayForEach(cited, ids) {
		const char *name = cJSON_GetStringValue(cited);
		struct rule *rule = name ? g_hash_table_lookup(rules->by_id, name) : NULL;

		if (rule)
			g_ptr_array_add(rule->cases, g_strdup(id));
	}
}

static bool read_cases(struct rules *rules, const char *path, GError **error)
{
	g_autoptr(cJSON) json = document_load(path, error);
	const cJSON *cases = member(json, "cases"), *item;

	cJSON_ArrayForEach(item, cases)
		add_case(rules, path, item);
	return json;
}

struct rules *rules_load(const char *vectors, GError **error)
{
	g_autofree char *folder = g_build_filename(vectors, "rules", NULL);
	g_autoptr(GPtrArray) lists = files_list(folder, error);
	g_autoptr(GPtrArray) paths = lists ? files_search(vectors, true, error) : NULL;
	struct rules *rules = g_new0(struct rules, 1);
	bool good = paths;

	rules->all = g_ptr_array_new_with_free_func(rule_free);
	rules->by_id = g_hash_table_new(g_str_hash, g_str_equal);
	rules->case_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	for (guint i = 0; good && i < lists->len; i++)
		good = read_list(rules, folder, lists->pdata[i], error);
	for (guint i = 0; good && i < paths->len; i++)
		good = read_cases(rules, paths->pdata[i], error);
	if (good)
		return rules;
	rules_free(rules);
	return NULL;
}

enum standing rule_standing(const struct rule *rule)
{
	if (rule->cases->len)
		return RULE_CITED;
	if (rule->tested_by)
		return RULE_TESTED_OTHERWISE;
	return rule->not_modelled ? RULE_NOT_MODELLED : RULE_OPEN;
}

/* A hyphen is part of a word, as it is of an id: neither X-10 nor PT-X-1 mentions X-1. */
static bool is_in_word(char c)
{
	return g_ascii_isalnum(c) || c == '_' || c == '-';
}

static bool mentions(const char *text, const char *id)
{
	for (const char *at = strstr(text, id); at && *at; at = strstr(at + 1, id))
		if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[strlen(id)]))
			return true;
	return false;
}

static bool leaves_repository(const char *path)
{
	g_auto(GStrv) parts = g_strsplit(path, "/", -1);

	return g_path_is_absolute(path) || g_strv_contains((const char *const *)parts, "..");
}

/* What is wrong with @path as a test of the rule @id, or NULL. */
static const char *test_flaw(const char *path, const char *id)
{
	g_autofree char *text = NULL;

	if (leaves_repository(path))
		return "is not a path down from the top of the repository";
	if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
		return "is not a file";
	if (!g_file_get_contents(path, &text, NULL, NULL))
		return "cannot be read";
	return mentions(text, id) ? NULL : "does not mention the rule";
}

unsigned int rule_report_bad_tests(const struct rule *rule)
{
	g_auto(GStrv) paths = g_strsplit(rule->tested_by ? rule->tested_by : "", ",", -1);
	unsigned int count = 0;

	for (char **path = paths; *path; path++) {
		const char *flaw = test_flaw(g_strstrip(*path), rule->id);

		if (!flaw)
			continue;
		g_print("%s: \"tested_by\" names '%s', which %s\n", rule->id, *path, flaw);
		count++;
	}
	return count;
}
