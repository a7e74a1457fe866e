// SPDX-License-Identifier: GPL-2.0-only
/* What the page says. browser.sh sees to how it looks. */
#include <string.h>

#include "conformance/unit/test.h"
#include "tools/review/report/report.h"
#include "tools/tests/review/report/sample.h"

static struct review *review;
static struct review_patch *patch;

static void set_up(void)
{
	review = sample_review();
	patch = add_patch(review, "perf: A change", REVIEW_GOOD);
}

TEST_FIXTURE(set_up, NULL);

/* What the group of @pattern matches, each time, with spaces between. */
static char *find_all(const char *html, const char *pattern)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	GString *found = g_string_new(NULL);

	for (g_regex_match(regex, html, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_autofree char *group = g_match_info_fetch(match, 1);

		g_string_append_printf(found, "%s%s", found->len ? " " : "", group);
	}
	return g_string_free(found, FALSE);
}

static void assert_finds(const char *pattern, const char *expected)
{
	g_autofree char *html = review_as_html(review);
	g_autofree char *found = find_all(html, pattern);

	ck_assert_str_eq(found, expected);
}

static struct review_failure *add_timeline(const struct moment *moments, size_t count)
{
	struct review_failure *failure = add_failure(patch->failures, NULL, STRINGS(MTC_CASE));

	g_array_append_vals(failure->timeline, moments, count);
	return failure;
}

TEST(it_names_the_kernel_the_profiles_and_the_seed)
{
	review->sandboxed = false;
	assert_finds("<dd>(.*)</dd>", "6.12.1 (linux-source-6.12.tar.xz) skylake, zen4 7");
	assert_finds("(not from silicon|without a sandbox)", "not from silicon without a sandbox");
}

TEST(an_untried_patch_is_not_green)
{
	add_file(patch, PT_C, 1, "r");
	assert_finds("<h1.*verdict (\\w+)", "good");
	add_file(add_patch(review, "b", REVIEW_GOOD), PT_C, 1, "n");
	assert_finds("<h1.*verdict (\\w+)", "open");
	review = sample_series();
	assert_finds("class=\"verdict (\\w+)", "bad good bad open plain open bad");
}

TEST(each_line_has_its_fate_and_number)
{
	add_file(patch, PT_C, 9, " -crnx");
	assert_finds("<tr class=\"(.*?)\"", "hunk context removed added ran not-run not-compiled");
	assert_finds("<td>(\\d+)</td><td class=\"fate\"", "9 10 11 12 13");
	assert_finds("\"fate\"><span>([^<]+)", "ran not run not compiled");
	patch->problem = "it does not build";
	assert_finds("<tr class=\"(.*?)\"", "hunk context removed added added added added");
}

TEST(no_list_is_cut)
{
	g_autoptr(GString) expected = g_string_new(NULL);

	for (int i = 0; i < 20; i++) {
		add_failure(patch->failures, sample_explanation(STRINGS("%1"), NULL),
			    STRINGS("a", "b", "c", "d", "%1"));
		add_fix(patch, "f", "%1", STRINGS("a"));
		add_difference(patch, (struct review_difference){ .summary = "%1" }, STRINGS("a"));
		g_ptr_array_add(patch->warnings, "%1");
		g_string_append(expected, " 1 1 1 1 1");
	}
	assert_finds("%(1)<", expected->str + 1);
}

TEST(further_complaints_are_folded)
{
	struct explanation *explanation = sample_explanation(STRINGS("FAIL", "a", "b"), "drypmu");

	g_ptr_array_add(explanation->further, "also a failure");
	g_ptr_array_add(explanation->further, "c");
	explanation->further_count = 1;
	add_failure(patch->failures, explanation, STRINGS(MTC_CASE));
	assert_finds(">(a|b|drypmu|1 more complaint|also a failure|c)[< ](?!review)",
		     "a b drypmu 1 more complaint also a failure c");
}

TEST(the_fill_is_a_step_curve)
{
	static const struct moment moments[] = {
		{ MOMENT_FILL, .cycle = 1, .text = "", .fill = 0, .capacity = 4096 },
		{ MOMENT_FILL, .cycle = 2, .text = "", .fill = 1024, .capacity = 4096 },
		{ MOMENT_FILL, .cycle = 3, .text = "", .fill = 5000, .capacity = 4096 },
	};

	add_timeline(moments, G_N_ELEMENTS(moments));
	assert_finds("class=\"fill\" d=\"(.*?)\"", "M100 10000H5000V7500H9900V0H10000");
}

TEST(a_long_gap_leaves_room_for_a_burst)
{
	static const struct moment moments[] = {
		{ MOMENT_ACCESS, .cycle = 0, .text = "WRMSR A 1" },
		{ MOMENT_INTERRUPT, .cycle = 100000000, .text = "nmi" },
		{ MOMENT_ACCESS, .cycle = 100000040, .text = "RDMSR A 1" },
		{ MOMENT_ACCESS, .cycle = 100000080, .text = "WRMSR A 2" },
		{ MOMENT_FAILURE, .cycle = 100000080, .text = "#GP" },
	};

	add_timeline(moments, G_N_ELEMENTS(moments));
	assert_finds("\"(?:write|read)\" x1=\"(\\d+)", "1 91 99");
	assert_finds("\"interrupt\" x1=\"(\\d+)", "83");
	assert_finds("<line class=\"failed\" x1=\"(\\d+)", "99");
}

TEST(the_registers_nearest_the_failure_get_lanes)
{
	static const char *const accesses[] = { "SR I", "SR H", "SR A", "SR B", "SR 0x680",
						"SR C", "LR D", "SR E", "SR F", "SR G" };
	struct review_failure *failure = add_timeline(NULL, 0);

	for (size_t i = 0; i < G_N_ELEMENTS(accesses); i++)
		add_moment(failure, (struct moment){ MOMENT_ACCESS, .cycle = i,
						     .text = (char *)accesses[i] });
	add_moment(failure, (struct moment){ MOMENT_FAILURE, .cycle = 10, .text = "x" });
	add_moment(failure, (struct moment){ MOMENT_ACCESS, .cycle = 11, .text = "SR J" });
	assert_finds("\"label\".*?>(\\w|other registers)<", "A B C D E F G other registers");
}

TEST(the_tables_have_every_event_once)
{
	struct review_failure *failure = add_timeline(NULL, 0);

	for (int i = 0; i < 18; i++)
		add_moment(failure,
			   (struct moment){ i == 12 ? MOMENT_FAILURE : MOMENT_OTHER, .cycle = i,
					    .text = "x", .site = i ? NULL : "a.c:1 f" });
	assert_finds("\"><td>(\\d+)</td>", "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17");
	assert_finds("(\\d+ \\w+) events</summary>", "2 earlier 2 later");
	assert_finds("<td>(a.c:1 f)</td>", "a.c:1 f");
}

TEST(a_timeline_may_be_empty_or_one_moment)
{
	struct review_failure *failure = add_timeline(NULL, 0);

	assert_finds("<(svg)", "");
	add_moment(failure, (struct moment){ MOMENT_FAILURE, .text = "x" });
	assert_finds("<line class=\"failed\" x1=\"(\\d+)", "1");
}

TEST_RANGE(hostile_text_adds_no_markup, 0, g_strv_length((char **)hostile_texts))
{
	g_autofree char *harmless = review_as_html(sample_hostile("WRMSR A"));
	g_autofree char *hostile = review_as_html(sample_hostile(hostile_texts[_i]));
	g_autofree char *found = find_all(hostile, "(<[^ >]*|\\w+=\")");
	g_auto(GStrv) tags_and_attributes = g_strsplit(found, " ", -1);

	ck_assert(g_utf8_validate(hostile, -1, NULL));
	ck_assert(
		!g_regex_match_simple("(?![\t\n])[\\p{Cc}\\p{Cf}\\p{Zl}]|&#x|]]>", hostile, 0, 0));
	for (char **name = tags_and_attributes; *name; name++)
		ck_assert_msg(strstr(harmless, *name), "foreign markup: %s", *name);
}

TEST(hidden_characters_are_spelled_out)
{
	patch->subject = "<b>\x1b\xe2\x80\xae\xe2\x80\xac &#x1b; Zo\xc3\xab \xff";
	assert_finds("<h2>(.*)</h2>", "&lt;b&gt;&lt;U+001B&gt;&lt;U+202E&gt;&lt;U+202C&gt; "
				      "&amp;#x1b; Zo\xc3\xab \xef\xbf\xbd");
}
