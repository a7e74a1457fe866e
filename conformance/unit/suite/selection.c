// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/selection.h"

#include "conformance/unit/input/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define REQUEST(...) ((struct selection_request){ __VA_ARGS__ })
#define ON_MTC "'cpus': {'names': ['mtc']}, "
#define MTC_CASE(id) CASE(id, ON_MTC REGISTER_STEPS)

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
	assert_selects(REQUEST(.words = words), true, expected);
}

static void assert_request_refused(struct selection_request request, const char *message)
{
	assert_refused(selection_new(fixture_catalog(), &request, &error), message);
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

TEST_EACH(one_profile_of_each_kind_is_the_default, defaults)
{
	write_case(defaults[_i].id, defaults[_i].members);
	assert_selects(REQUEST(0), false, defaults[_i].profiles);
}

TEST_RANGE(bts_and_ibs_depend_on_more_than_their_own_capabilities, 0, 3)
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
	assert_selects(REQUEST(0), false, expected[_i][1]);
}

TEST(options_choose_profiles)
{
	write_case("pt/a/b", "'cpus': {'has': ['pt']}, ");
	assert_selects(REQUEST(.all_cpus = true), false, "older newer mtc hybrid");
	assert_selects(REQUEST(.cpus = WORDS("newer", "plain", "older", "newer")), false,
		       "newer older");
	assert_request_refused(REQUEST(.cpus = WORDS("plain")),
			       "no selected case applies to a CPU that --cpu names*");
}

TEST(a_case_for_no_profile_is_refused)
{
	write_case("pt/a/b", "'cpus': {'has': ['pt.fabric']}, ");
	assert_request_refused(REQUEST(0), "*a.json:1:*: no CPU profile is like this*(in pt/a/b)");
}

static void write_suite(void)
{
	fixture_write("vectors/pt/a.json",
		      VECTOR(MTC_CASE("pt/a/one") "," MTC_CASE("pt/a/one-more")));
	fixture_write("vectors/core/b.json", VECTOR(CASE("core/b/two", ON_MTC DRIVER_STEPS)));
}

TEST(prefixes_choose_cases_in_suite_order)
{
	write_suite();
	assert_ids(NULL, "pt/a/one pt/a/one-more core/b/two");
	assert_ids(WORDS("core", "pt/a/on", "pt"), "pt/a/one pt/a/one-more core/b/two");
	assert_ids(WORDS("pt/a/one"), "pt/a/one");
	assert_request_refused(REQUEST(.words = WORDS("pt", "core/c")),
			       "no case id starts with 'core/c'; did you mean 'core/b'?*--list*");
}

TEST(files_choose_their_own_cases)
{
	write_suite();
	fixture_write("copy.json", VECTOR(MTC_CASE("pt/a/one") "," MTC_CASE("pt/c/three")));
	assert_ids(WORDS("copy.json"), "pt/a/one pt/c/three");
	assert_ids(WORDS("copy.json", "pt/a/one"), "pt/a/one");
	assert_ids(WORDS("vectors/core/b.json", "pt/a/one-"), "core/b/two pt/a/one-more");
	assert_request_refused(REQUEST(.words = WORDS("gone.json")), "gone.json: cannot read it*");
}

static void assert_notes(struct selection_request request, const char *pattern)
{
	struct selection *selection = selection_new(fixture_catalog(), &request, NULL);
	g_autofree char *notes = NULL;

	g_ptr_array_add(selection->notes, NULL);
	notes = g_strdelimit(g_strjoinv("\n", (char **)selection->notes->pdata), "\"", '\'');
	ck_assert_msg(g_pattern_match_simple(pattern, notes), "the notes are: %s", notes);
	selection_free(selection);
}

TEST(a_prefix_narrows_the_files_that_it_fits)
{
	write_suite();
	fixture_write("my.json", VECTOR(MTC_CASE("pt/c/x") "," MTC_CASE("bts/d/y")));
	fixture_write("other.json", VECTOR(MTC_CASE("ibs/e/z")));
	assert_ids(WORDS("my.json", "pt/c"), "pt/c/x");
	assert_ids(WORDS("core", "bts", "my.json", "other.json"), "bts/d/y ibs/e/z core/b/two");
	assert_notes(REQUEST(.words = WORDS("my.json", "pt/c")), "");
	assert_ids(WORDS("my.json", "pt"), "pt/c/x");
	assert_notes(REQUEST(.words = WORDS("my.json", "pt")),
		     "'pt' narrows my.json, and selects nothing of the suite");
}

TEST(a_stray_file_does_not_hide_the_suite)
{
	write_suite();
	fixture_write("pt", VECTOR(MTC_CASE("pt/c/x")));
	fixture_write("p", VECTOR(MTC_CASE("pt/c/y")));
	fixture_write("core", "A core dump.");
	assert_ids(WORDS("pt", "core"), "pt/a/one pt/a/one-more core/b/two");
	assert_notes(REQUEST(.words = WORDS("pt")), "*write ./pt");
	assert_ids(WORDS("./pt", "p"), "pt/c/x pt/c/y");
}

TEST(a_finding_selects_its_cases_on_every_profile)
{
	fixture_write("vectors/pt/a.json",
		      VECTOR(MTC_CASE("pt/a/quick") ", " MTC_CASE("pt/b/other") ", " CASE(
			      "pt/a/long", "'cpus': {'names': ['older', 'newer']}, "
					   "'thorough': true, " REGISTER_STEPS)));
	assert_ids(WORDS("old-bug"), "pt/a/quick pt/a/long pt/a/long");
	assert_selects(REQUEST(.words = WORDS("old-bug"), .cpus = WORDS("mtc")), true,
		       "pt/a/quick");
	assert_request_refused(REQUEST(.words = WORDS("old-bgu")), "*did you mean 'old-bug'?*");
}

TEST(a_word_or_a_cpu_that_selects_nothing_is_noted)
{
	write_suite();
	fixture_write("my.json",
		      VECTOR(CASE("ibs/c/x", "'cpus': {'names': ['older']}, " REGISTER_STEPS)));
	assert_notes(REQUEST(.words = WORDS("pt", "my.json"), .cpus = WORDS("mtc", "plain")),
		     "no case of 'my.json' applies*\nno selected case applies to --cpu plain");
}

#define WITH_STEP(step) "'steps': [{'open': 'cycles'}, {'repeat': 2, 'steps': [{" step "}]}]"
#define OPEN(members) WITH_STEP("'open': 'cycles', 'as': 'b', " members)

static const struct {
	const char *members;
	const char *key; /* or NULL if all have an effect */
} unused_keys[] = {
	{ "'needs': ['aux_pause'], " REGISTER_STEPS, "needs" },
	{ "'machine': {'may_warn': true, 'pti': false}, " REGISTER_STEPS, "may_warn" },
	{ "'machine': {'may_warn': true, 'unmonitored': true}, " DRIVER_STEPS, "may_warn" },
	{ "'machine': {'may_warn': true, 'pti': true}, 'needs': ['aux_pause'], " DRIVER_STEPS,
	  NULL },
	{ "'machine': {'ibs_lvt_unset': true}, " DRIVER_STEPS, "ibs_lvt_unset" },
	{ "'alter': {'ibs': 1}, 'machine': {'ibs_firmware': {'from_cpu': 1}}, " DRIVER_STEPS,
	  "from_cpu" },
	{ "'machine': {'arc_matches_above_limit': false}, " DRIVER_STEPS,
	  "arc_matches_above_limit" },
	{ "'steps': [{'expect': {'complaints': 0}}]", "complaints" },
	{ OPEN("'attr': {'sample_period': 1, 'sample_freq': 1}"), "sample_period" },
	{ OPEN("'attr': {'wakeup_events': 1, 'wakeup_watermark': 1}"), "wakeup_events" },
	{ OPEN("'snapshot': true"), "snapshot" },
	{ OPEN("'snapshot': true}, {'remap': 'b', 'aux_pages': 1"), NULL },
	{ OPEN("'reader': 'manual'"), "reader" },
	{ OPEN("'aux_pages': 1, 'snapshot': true, 'reader': 'prompt'"), "reader" },
	{ OPEN("'records': 'unmapped', 'data_pages': 1"), "data_pages" },
	{ WITH_STEP("'expect': {'event': 'trace', 'pmis': 0}"), "event" },
	{ WITH_STEP("'expect': {'event': 'trace', 'pmis': 0, 'lost': 0}"), NULL },
	{ WITH_STEP("'filter': [{'stop': {'from': 1, 'size': 1}, 'kernel': true}]"), "kernel" },
	{ WITH_STEP("'callback': 'read', 'flags': ['UPDATE']"), "flags" },
};

TEST_EACH(a_key_without_effect_is_noted, unused_keys)
{
	const char *key = unused_keys[_i].key;
	g_autofree char *text =
		g_strdup_printf(VECTOR(CASE("pt/a/b", "%s")), unused_keys[_i].members);
	g_autofree char *note = g_strconcat("f:1:*: '", key, "' has no effect *(in pt/a/b)", NULL);

	fixture_write("f", text);
	assert_notes(REQUEST(.words = WORDS("f")), key ? note : "");
}

TEST_RANGE(only_driver_cases_need_a_kernel, 0, 2)
{
	const struct selection_request request = { .words = _i ? WORDS("core") : WORDS("pt") };
	struct selection *selection;

	write_suite();
	selection = selection_new(fixture_catalog(), &request, NULL);
	ck_assert_int_eq(selection_needs_kernel(selection), _i);
	selection_free(selection);
}

TEST(thorough_cases_have_to_be_asked_for)
{
	fixture_write("vectors/pt/a.json",
		      VECTOR(MTC_CASE("pt/a/quick") ", " CASE(
			      "pt/a/long", ON_MTC "'thorough': true, " REGISTER_STEPS)));
	assert_ids(NULL, "pt/a/quick");
	assert_ids(WORDS("pt/a"), "pt/a/quick");
	assert_ids(WORDS("pt/a/l"), "pt/a/long");
	assert_ids(WORDS("pt/a/long"), "pt/a/long");
	assert_selects(REQUEST(.thorough = WORDS("bts/")), true, "pt/a/quick");
	assert_selects(REQUEST(.thorough = WORDS("bts/", "pt/")), true, "pt/a/quick pt/a/long");
}
