// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/edit.h"

#include <regex.h>
#include <string.h>

#include "tools/gcov/outline.h"
#include "tools/util/error.h"

/* The whole match, and \1 to \9. */
#define GROUPS 10

static char *replacement_of(const cJSON *edit)
{
	const cJSON *replace = json_get(edit, "replace"), *line;
	GString *text = g_string_new(cJSON_GetStringValue(replace));

	cJSON_ArrayForEach(line, replace)
		g_string_append_printf(text, "%s%s", line->valuestring, line->next ? "\n" : "");
	return g_string_free(text, false);
}

static bool check_file(const cJSON *value, struct json_problem *problem)
{
	return g_regex_match_simple("\\A(\\w[\\w.-]*/)+\\w[\\w.-]*\\.[ch]\\z", value->valuestring,
				    0, 0) ||
	       json_reject(problem, value, "give a .c or .h file, from the top of the kernel tree");
}

static bool check_text(const cJSON *value, struct json_problem *problem)
{
	return cJSON_IsString(value) ||
	       json_reject(problem, value, "give a string, or a list of lines");
}

static bool check_edit(const cJSON *edit, struct json_problem *problem)
{
	g_autofree char *replacement = replacement_of(edit);
	char cause[100];
	regex_t pattern;
	const int status = regcomp(&pattern, json_get_string(edit, "find", ""), REG_EXTENDED);
	int groups;

	if (status) {
		regerror(status, &pattern, cause, sizeof(cause));
		return json_reject(problem, json_get(edit, "find"),
				   "\"find\" is no regular expression: %s", cause);
	}
	groups = (int)pattern.re_nsub;
	regfree(&pattern);
	for (const char *at = replacement; *at; at++)
		if (*at == '\\' && (!*++at || g_ascii_digit_value(*at) > groups))
			return json_reject(problem, json_get(edit, "replace"),
					   *at ? "\"replace\" names a group that \"find\" lacks"
					       : "\"replace\" ends in a backslash");
	return true;
}

static const struct shape shape_file = { .kind = SHAPE_STRING, .check = check_file };
/* Unlike other strings, it may be empty. */
static const struct shape shape_text = { .kind = SHAPE_ANY, .check = check_text };
static const struct shape shape_replacement = {
	.kind = SHAPE_EITHER,
	.options = (const struct shape *const[]){ &shape_text, &shape_strings, NULL },
};
static const struct member edit_members[] = {
	{ "file", &shape_file, true },
	{ "function", &shape_string, false },
	{ "find", &shape_string, true },
	{ "replace", &shape_replacement, true },
	{ 0 },
};
const struct shape shape_edit = {
	.kind = SHAPE_OBJECT,
	.members = edit_members,
	.check = check_edit,
};

static char *substitute(const char *line, const regmatch_t *groups, const char *replacement)
{
	GString *text = g_string_new_len(line, groups[0].rm_so);

	for (const char *at = replacement; *at; at++) {
		const bool escaped = *at == '\\';
		int group = *at == '&' ? 0 : -1;

		if (escaped)
			group = g_ascii_digit_value(*++at);
		if (group < 0 && escaped && strchr("nt", *at))
			g_string_append_c(text, *at == 'n' ? '\n' : '\t');
		else if (group < 0)
			g_string_append_c(text, *at);
		else if (groups[group].rm_so >= 0)
			g_string_append_len(text, line + groups[group].rm_so,
					    groups[group].rm_eo - groups[group].rm_so);
	}
	return g_string_free(g_string_append(text, line + groups[0].rm_eo), false);
}

static bool is_in_function(const struct outline *outline, unsigned int line, const char *name)
{
	const struct outline_function *function = outline_function_at(outline, line);

	return function && g_str_equal(function->name, name);
}

char *edit_apply(const cJSON *edit, const char *source, GError **error)
{
	const char *function = json_get_string(edit, "function", NULL);
	const char *file = json_get_string(edit, "file", "");
	const char *find = json_get_string(edit, "find", "");
	g_autofree char *replacement = replacement_of(edit);
	g_autoptr(Outline) outline = outline_new(source, NULL);
	g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
	unsigned int searched = 0, matches = 0;
	regmatch_t groups[GROUPS];
	regex_t pattern;

	regcomp(&pattern, find, REG_EXTENDED);
	for (unsigned int i = 0; lines[i]; i++) {
		g_autofree char *old = NULL;

		if (function && !is_in_function(outline, i + 1, function))
			continue;
		searched++;
		if (regexec(&pattern, lines[i], GROUPS, groups, 0) != 0)
			continue;
		matches++;
		old = lines[i];
		lines[i] = substitute(old, groups, replacement);
	}
	regfree(&pattern);
	if (matches == 1)
		return g_strjoinv("\n", lines);
	if (function && !searched)
		bad_input(error, "%s has no %s()", file, function);
	else
		bad_input(error, "'%s' matches %u lines of %s%s, not one", find, matches,
			  function ? function : file, function ? "()" : "");
	return NULL;
}
