// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/edit.h"

#include "conformance/unit/test.h"

#define FIRST "int first(void)\n{\n\tuse(a);\n\treturn a;\n}\n"
#define SECOND(line) "int second(void)\n{\n\t" line "\n}\n"

/* The members besides "file", with ' for ", and the result or the complaint. */
static const struct {
	const char *edit, *outcome;
} examples[] = {
	{ "'function': 'second', 'find': 'use', 'replace': 're&'", FIRST SECOND("reuse(b);") },
	{ "'find': '\\\\((b)\\\\)', 'replace': '(\\\\&\\\\1)'", FIRST SECOND("use(&b);") },
	{ "'find': 'use.b.*', 'replace': ['&', '\\\\tmore();']",
	  FIRST SECOND("use(b);\n\tmore();") },
	{ "'find': 'use.b.*', 'replace': ''", FIRST SECOND("") },
	{ "'find': 'use', 'replace': ''", "'use' matches 2 lines of a/b.c, not one" },
	{ "'function': 'second', 'find': 'return', 'replace': ''",
	  "'return' matches 0 lines of second(), not one" },
	{ "'function': 'third', 'find': 'use', 'replace': ''", "a/b.c has no third()" },
	{ "'find': '(', 'replace': ''", "\"find\" is no regular expression: Unmatched ( or \\(" },
	{ "'find': '(b)', 'replace': '\\\\2'", "\"replace\" names a group that \"find\" lacks" },
	{ "'find': 'b', 'replace': '\\\\'", "\"replace\" ends in a backslash" },
	{ "'find': 'b', 'replace': 1", "give a string, or a list of lines" },
};

TEST_EACH(an_edit_fits_one_line_or_says_why_not, examples)
{
	g_autofree char *text = g_strdup_printf("{'file': 'a/b.c', %s}", examples[_i].edit);
	cJSON *edit = cJSON_Parse(g_strdelimit(text, "'", '"'));
	struct json_problem problem = { 0 };
	g_autoptr(GError) error = NULL;
	g_autofree char *outcome = shape_check(&shape_edit, edit, &problem)
					   ? edit_apply(edit, FIRST SECOND("use(b);"), &error)
					   : problem.text;

	ck_assert_str_eq(error ? error->message : outcome, examples[_i].outcome);
	cJSON_Delete(edit);
}
