// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/cause.h"

#include <stdbool.h>

#include "conformance/unit/suites.h"

static const struct {
	const char *one, *other;
	bool same;
} texts[] = {
	{ "the trace goes on at offset 0", "the trace goes on at offset 0x3f8", true },
	{ "WRMSR IA32_RTIT_CTL {TraceEn OS} raised #GP", "WRMSR IA32_RTIT_CTL {} raised #GP",
	  true },
	{ "WRMSR IA32_RTIT_CTL {} raised #GP", "WRMSR IA32_RTIT_STATUS {} raised #GP", false },
	{ "the task \"app\" is traced", "the task \"child1\" is traced", true },
	{ "ibs_op/cnt_ctl,swfilt/u counts too few", "cycles:pp counts too few", true },
	{ "ibs_op// counts too few", "ibs_fetch// counts too few", false },
	{ "ibs_op// counts too few", "ibs_op// counts too many", false },
	{ "branches:k reads 3", "arc_pct/iall/ reads 70", true },
};

static char *cause(const char *check, const char *rule, const char *text, const char *site)
{
	return cause_of(&(struct remark){ .check = check, .rule = rule, .text = text }, site);
}

START_TEST(particulars_of_the_text_do_not_count)
{
	g_autofree char *one = cause("check", "RULE", texts[_i].one, NULL);
	g_autofree char *other = cause("check", "RULE", texts[_i].other, NULL);

	ck_assert_msg(g_str_equal(one, other) == texts[_i].same, "\"%s\" and \"%s\"", one, other);
}
END_TEST

START_TEST(the_rule_and_the_function_count_but_not_the_line)
{
	g_autofree char *first = cause("warning", "KERNEL-01", "WARNING", "pt.c:10 pt_start");
	g_autofree char *moved = cause("warning", "KERNEL-01", "WARNING", "pt.c:20 pt_start");
	g_autofree char *elsewhere = cause("warning", "KERNEL-01", "WARNING", "pt.c:10 pt_stop");
	g_autofree char *ruleless = cause("warning", NULL, "WARNING", "pt.c:10 pt_start");

	ck_assert_str_eq(first, moved);
	ck_assert_str_ne(first, elsewhere);
	ck_assert_str_ne(first, ruleless);
}
END_TEST

static bool outline_has_function(const char *check, const char *rule)
{
	g_autofree char *outline = cause_outline(
		&(struct remark){ .check = check, .rule = rule, .text = "" }, "pt.c:10 pt_start");

	return g_str_has_suffix(outline, "pt_start");
}

START_TEST(an_outline_has_the_function_that_is_to_blame)
{
	ck_assert(outline_has_function("warning", "KERNEL-01"));
	ck_assert(outline_has_function("undefined", "IBS-OP-11"));
	ck_assert(!outline_has_function("aux-data", "PERF-AUX-03"));
}
END_TEST

Suite *unit_suite(void)
{
	Suite *suite = suite_create("cause");
	TCase *tests = tcase_create("cause");

	tcase_add_loop_test(tests, particulars_of_the_text_do_not_count, 0, G_N_ELEMENTS(texts));
	tcase_add_test(tests, the_rule_and_the_function_count_but_not_the_line);
	tcase_add_test(tests, an_outline_has_the_function_that_is_to_blame);
	suite_add_tcase(suite, tests);
	return suite;
}
