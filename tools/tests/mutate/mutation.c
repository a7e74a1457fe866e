// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/mutation.h"

#include "conformance/unit/test.h"

/* The body of a function, and each statement as it is after a mutation, with "  " between. */
static const struct {
	const char *body, *mutants;
} examples[] = {
	{ "if (ready) {}", "if (!(ready))" },
	{ "while (more(a)) {}", "while (!(more(a)))" },
	{ "if (!ready) {}", "if (ready)" },
	{ "if (a == b) {}", "if (a != b)" },
	{ "if (a <= b && !c) {}",
	  "if (!(a <= b && !c))  if (a < b && !c)  if (a <= b || !c)  if (a <= b && c)" },
	{ "stop(p->unit);", "/* dropped */;" },
	{ "*p = &q;", "/* dropped */;" },
	{ "a = b & ~c;", "/* dropped */;  a = b | ~c;  a = b & c;" },
	{ "a <<= b - -c;", "/* dropped */;  a >>= b - -c;  a <<= b + -c;" },
	{ "goto out;", "/* dropped */;" },
	{ "return -EBUSY;", "/* dropped */;  return 0;" },
	{ "return true;", "/* dropped */;  return false;" },
	{ "int a = 0, b = 1, c = 0x1fULL;",
	  "int a = 1, b = 1, c = 0x1fULL;  int a = 0, b = 0, c = 0x1fULL;  "
	  "int a = 0, b = 1, c = 0x20ULL;" },
	{ "struct thing *p = first;", "" },
	{ "int sizes[4];", "" },
	{ "for (i = a; i < n; i++) {}", "for (i = a; i <= n; i++)  for (i = a; i < n; i--)" },
	{ "say(\"1 + 1\", '<'); /* a == 2 */", "/* dropped */;" },
	{ "#define LIMIT (1 << 4)", "" },
};

TEST_EACH(a_statement_has_these_mutants, examples)
{
	g_autofree char *source = g_strdup_printf(
		"int table[2] = { 1 + 2 };\nint f(int a[3])\n{\n\t%s\n}\n", examples[_i].body);
	g_autoptr(GArray) mutations = mutations_find(source);
	g_autoptr(GString) mutants = g_string_new(NULL);

	for (guint i = 0; i < mutations->len; i++) {
		g_autofree char *after =
			mutation_after(&g_array_index(mutations, struct mutation, i));

		g_string_append_printf(mutants, "%s%s", i ? "  " : "", after);
	}
	ck_assert_str_eq(mutants->str, examples[_i].mutants);
}

TEST(lines_keep_their_numbers)
{
	static const char source[] = "void f(void)\n{\n\tcall(a,\n\t     b | c);\n\tnext();\n}\n";
	g_autoptr(GArray) mutations = mutations_find(source);
	const struct mutation *drop = (struct mutation *)mutations->data, *change = drop + 1;
	g_autofree char *dropped = mutation_apply(drop, source);
	g_autofree char *changed = mutation_apply(change, source);
	g_autofree char *before = mutation_before(change);

	ck_assert_str_eq(dropped, "void f(void)\n{\n\t/* dropped */;\n\n\tnext();\n}\n");
	ck_assert_str_eq(changed, "void f(void)\n{\n\tcall(a,\n\t     b & c);\n\tnext();\n}\n");
	ck_assert_str_eq(before, "call(a, b | c);");
	ck_assert_uint_eq(change->replaced.first_line, 4);
	ck_assert_uint_eq(change->statement.first_line, 3);
}

TEST_RANGE(a_file_may_break_off_anywhere, 0, 56)
{
	static const char whole[] =
		"int f(int a)\n{\n\tif (a <<= -E2BIG)\n\t\treturn \"x\"[0];\n}\n";
	g_autofree char *source = g_strndup(whole, _i);
	g_autoptr(GArray) mutations = mutations_find(source);

	for (guint i = 0; i < mutations->len; i++) {
		g_autofree char *mutant =
			mutation_apply(&g_array_index(mutations, struct mutation, i), source);

		ck_assert_str_ne(mutant, source);
	}
}
