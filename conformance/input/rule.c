// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/rule.h"

#include <string.h>

static const struct grade grades[] = {
	{ "M", "manual", NULL },
	{ "I", "implementation", NULL },
	{ "S", "silicon", NULL },
	{ "D", "driver only", "only Linux's driver suggests it" },
	{ "R", "recalled", "it is recalled, and was not checked against a source" },
	{ "L", "Linux interface", NULL },
};

static const struct grade *find_grade(const char *letter)
{
	for (size_t i = 0; i < G_N_ELEMENTS(grades); i++)
		if (strcmp(grades[i].letter, letter) == 0)
			return &grades[i];
	return NULL;
}

static bool check_grade(const cJSON *value, struct json_problem *problem)
{
	g_autoptr(GString) known = NULL;

	if (find_grade(value->valuestring))
		return true;
	known = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(grades); i++)
		g_string_append_printf(known, "%s%s (%s)", i ? ", " : "", grades[i].letter,
				       grades[i].word);
	return json_reject(problem, value, "unknown grade \"%s\"; use one of %s",
			   value->valuestring, known->str);
}

static const struct shape shape_grade = { .kind = SHAPE_STRING, .check = check_grade };

static const struct shape shape_rule = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("id", &shape_string), REQUIRED("grade", &shape_grade),
			   REQUIRED("source", &shape_string), REQUIRED("summary", &shape_string),
			   OPTIONAL("formerly", &shape_strings),
			   OPTIONAL("not_modelled", &shape_string),
			   OPTIONAL("tested_by", &shape_string)),
};
const struct shape shape_rule_file = {
	.kind = SHAPE_OBJECT,
	.members =
		MEMBERS(REQUIRED("format", &shape_number), REQUIRED("rules", LIST_OF(&shape_rule))),
};

bool rules_add(GArray *rules, const struct document *document, GError **error)
{
	const cJSON *entry;

	cJSON_ArrayForEach(entry, json_get(document->root, "rules")) {
		const struct rule rule = {
			.id = json_get_string(entry, "id", ""),
			.grade = find_grade(json_get_string(entry, "grade", "")),
			.summary = json_get_string(entry, "summary", ""),
			.not_modelled = json_get_string(entry, "not_modelled", NULL),
			.formerly = json_get(entry, "formerly"),
			.tested_by = json_get_string(entry, "tested_by", NULL),
		};
		struct json_problem problem;

		if (rules_find(rules, rule.id)) {
			json_reject(&problem, json_get(entry, "id"), "another rule has this id");
			return document_reject(document, &problem, error);
		}
		g_array_append_val(rules, rule);
	}
	return true;
}

const struct rule *rules_find(const GArray *rules, const char *id)
{
	for (guint i = 0; i < rules->len; i++)
		if (strcmp(g_array_index(rules, struct rule, i).id, id) == 0)
			return &g_array_index(rules, struct rule, i);
	return NULL;
}

bool rules_check_id(const GArray *rules, const cJSON *id, struct json_problem *problem)
{
	g_autofree const char **known = NULL;

	if (rules_find(rules, id->valuestring))
		return true;
	for (guint i = 0; i < rules->len; i++) {
		const struct rule *rule = &g_array_index(rules, struct rule, i);

		if (json_has_word(rule->formerly, id->valuestring))
			return cJSON_SetValuestring((cJSON *)id, rule->id);
	}
	known = g_new0(const char *, rules->len + 1);
	for (guint i = 0; i < rules->len; i++)
		known[i] = g_array_index(rules, struct rule, i).id;
	return json_reject_unknown(problem, id, "rule", id->valuestring, known);
}
