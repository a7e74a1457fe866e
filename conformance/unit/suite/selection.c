// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/selection.h"

#include "conformance/unit/input/fixture.h"

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define ON_MTC "'cpus': {'names': ['mtc']}, "

/* The profiles, or the ids, of the selected trials. */
static void assert_selects(struct selection_request request, bool ids, const char *expected)
{
	g_autoptr(GString) names = g_string_new(NULL);
	g_autoptr(GError) error = NULL;
	struct selection *selection = selection_new(fixture_catalog(), &request, &error);

	ck_assert_msg(selection, "%s", error ? error->message : "");
	for (guint i = 0; i < selection->trials->len; i++) {
		const struct trial *trial = &g_array_index(selection->trials, struct trial, i);

		g_string_append_printf(names, "%s%s", i ? " " : "",
				       ids ? trial->vector->id : trial->profile->name);
	}
	ck_assert_str_eq(names->str, expected);
	selection_free(selection);
}

static void assert_ids(const char *const *words, const char *expected)
{
	assert_selects((struct selection_request){ .words = words }, true, expected);
}

static void assert_request_refused(struct selection_request request, const char *message)
{
	GError *error = NULL;

	ck_assert_ptr_null(selection_new(fixture_catalog(), &request, &error));
	assert_refused(error, message);
}

static void write_case(const char *id, const char *members)
{
	g_autofree char *text =
		g_strdup_printf(VECTOR(CASE("%s", "%s" REGISTER_STEPS)), id, members);

	fixture_write("vectors/pt/a.json", text);
}

static const struct {
	const char *id, *members, *profiles;
} defaults[] = {
	{ "pt/a/b", "", "plain older mtc hybrid" },
	{ "core/a/b", "", "plain older mtc hybrid" },
	{ "arc/a/b", "", "plain" },
	{ "pt/a/b", "'machine': {'memory': 'high'}, ", "plain older newer mtc hybrid" },
	{ "pt/a/b", "'cpus': {'has': ['pt', 'pt.mtc']}, ", "mtc hybrid" },
	{ "pt/a/b", "'cpus': {'has': ['pt'], 'lacks': ['pt.mtc']}, ", "older" },
	{ "pt/a/b", "'cpus': {'has': ['pt.mtc'], 'lacks': ['pt.lip']}, ", "mtc hybrid" },
	{ "pt/a/b", "'cpus': {'where': {'physical_bits': 46}}, ", "newer" },
	{ "pt/a/b", "'cpus': {'names': ['plain', 'newer'], 'has': ['pt']}, ", "newer" },
	{ "pt/a/b", "'cpus': {'has': ['pt']}, 'alter': {'pt.mtc': 0, 'pt.lip': 0}, ", "older" },
	{ "pt/a/b", "'cpus': {'has': ['pt.mtc']}, 'alter': {'pt.mtc': 0}, ", "mtc hybrid" },
};

START_TEST(one_profile_of_each_kind_is_the_default)
{
	write_case(defaults[_i].id, defaults[_i].members);
	assert_selects((struct selection_request){ 0 }, false, defaults[_i].profiles);
}
END_TEST

START_TEST(bts_and_ibs_depend_on_more_than_their_own_capabilities)
{
	static const char *const expected[][2] = {
		{ "bts/a/b", "plain older v4" },
		{ "ibs/a/b", "plain v4 k10" },
		{ "pt/a/b", "plain older mtc hybrid v4" },
	};

	fixture_write("vectors/cpus/v4.json",
		      PROFILE("v4", "'cpuid': {'0x1': ['0xa06a0', 0, 0, 0], '0xa': [4, 0, 0, 0]}"));
	fixture_write("vectors/cpus/k10.json",
		      PROFILE("k10", "'cpuid': {'0x1': ['0x100f42', 0, 0, 0]}"));
	write_case(expected[_i][0], "");
	assert_selects((struct selection_request){ 0 }, false, expected[_i][1]);
}
END_TEST

START_TEST(options_choose_profiles)
{
	write_case("pt/a/b", "'cpus': {'has': ['pt']}, ");
	assert_selects((struct selection_request){ .all_cpus = true }, false,
		       "older newer mtc hybrid");
	assert_selects(
		(struct selection_request){ .cpus = WORDS("newer", "plain", "older", "newer") },
		false, "newer older");
	assert_request_refused((struct selection_request){ .cpus = WORDS("plain") },
			       "no selected case applies to a CPU that --cpu names*");
}
END_TEST

START_TEST(a_case_for_no_profile_is_refused)
{
	write_case("pt/a/b", "'cpus': {'has': ['pt.fabric']}, ");
	assert_request_refused((struct selection_request){ 0 },
			       "*a.json:1:*: no CPU profile is like this*(in pt/a/b)");
}
END_TEST

static void write_suite(void)
{
	fixture_write("vectors/pt/a.json", VECTOR(CASE("pt/a/one", ON_MTC REGISTER_STEPS) "," CASE(
						   "pt/a/one-more", ON_MTC REGISTER_STEPS)));
	fixture_write("vectors/core/b.json", VECTOR(CASE("core/b/two", ON_MTC DRIVER_STEPS)));
}

START_TEST(prefixes_choose_cases_in_suite_order)
{
	write_suite();
	assert_ids(NULL, "pt/a/one pt/a/one-more core/b/two");
	assert_ids(WORDS("core", "pt/a/on", "pt"), "pt/a/one pt/a/one-more core/b/two");
	assert_ids(WORDS("pt/a/one"), "pt/a/one");
	assert_request_refused((struct selection_request){ .words = WORDS("pt", "core/c") },
			       "no case id starts with 'core/c'; did you mean 'core/b'?*--list*");
}
END_TEST

START_TEST(files_choose_their_own_cases)
{
	write_suite();
	fixture_write("copy.json", VECTOR(CASE("pt/a/one", ON_MTC REGISTER_STEPS) "," CASE(
					   "pt/c/three", ON_MTC REGISTER_STEPS)));
	assert_ids(WORDS("copy.json"), "pt/a/one pt/c/three");
	assert_ids(WORDS("copy.json", "pt/a/one"), "pt/a/one");
	assert_ids(WORDS("vectors/core/b.json", "pt/a/one-"), "core/b/two pt/a/one-more");
	assert_request_refused((struct selection_request){ .words = WORDS("gone.json") },
			       "gone.json: cannot read it*");
}
END_TEST

START_TEST(only_driver_cases_need_a_kernel)
{
	const struct selection_request request = { .words = _i ? WORDS("core") : WORDS("pt") };
	struct selection *selection;

	write_suite();
	selection = selection_new(fixture_catalog(), &request, NULL);
	ck_assert_int_eq(selection_needs_kernel(selection), _i);
	selection_free(selection);
}
END_TEST

START_TEST(thorough_cases_have_to_be_asked_for)
{
	fixture_write("vectors/pt/a.json",
		      VECTOR(CASE("pt/a/quick", ON_MTC REGISTER_STEPS) ", " CASE(
			      "pt/a/long", ON_MTC "'thorough': true, " REGISTER_STEPS)));
	assert_ids(NULL, "pt/a/quick");
	assert_ids(WORDS("pt/a"), "pt/a/quick");
	assert_ids(WORDS("pt/a/l"), "pt/a/long");
	assert_ids(WORDS("pt/a/long"), "pt/a/long");
	assert_selects((struct selection_request){ .thorough = WORDS("bts/") }, true, "pt/a/quick");
	assert_selects((struct selection_request){ .thorough = WORDS("bts/", "pt/") }, true,
		       "pt/a/quick pt/a/long");
}
END_TEST

Suite *unit_suite(void)
{
	TCase *tests;
	Suite *suite = fixture_suite("selection", &tests);

	tcase_add_loop_test(tests, one_profile_of_each_kind_is_the_default, 0,
			    G_N_ELEMENTS(defaults));
	tcase_add_loop_test(tests, bts_and_ibs_depend_on_more_than_their_own_capabilities, 0, 3);
	tcase_add_test(tests, options_choose_profiles);
	tcase_add_test(tests, a_case_for_no_profile_is_refused);
	tcase_add_test(tests, prefixes_choose_cases_in_suite_order);
	tcase_add_test(tests, files_choose_their_own_cases);
	tcase_add_loop_test(tests, only_driver_cases_need_a_kernel, 0, 2);
	tcase_add_test(tests, thorough_cases_have_to_be_asked_for);
	return suite;
}
