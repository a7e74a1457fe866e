// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "conformance/unit/test.h"
#include "tools/review/report/report.h"
#include "tools/tests/review/report/sample.h"

#define VERDICT "drypmu review: "

static struct review *review;
static struct review_patch *patch;

static void set_up(void)
{
	review = sample_review();
	patch = add_patch(review, "perf: A change", REVIEW_GOOD);
}

TEST_FIXTURE(set_up, NULL);

static void assert_starts(const char *start)
{
	g_autofree char *text = review_as_text(review);

	ck_assert_msg(g_str_has_prefix(text, start), "got:\n%.1500s", text);
}

static void assert_says(bool wanted, const char *part)
{
	g_autofree char *text = review_as_text(review);

	ck_assert_msg(!!strstr(text, part) == wanted, "%s:\n%s\nin:\n%.2500s",
		      wanted ? "missing" : "unwanted", part, text);
}

#define assert_has(part) assert_says(true, part)
#define assert_lacks(part) assert_says(false, part)

TEST(a_good_patch_gets_a_short_report)
{
	g_autofree char *text = NULL;

	add_file(patch, PT_C, 808, " rrcnr nrrrrrrrrrrr- ");
	text = review_as_text(review);
	ck_assert_str_eq(text, VERDICT
			 "no new failures, but 2 of 16 changed lines did not run\n\n"
			 "Patch:    perf: A change\n"
			 "Kernel:   6.12.1 (linux-source-6.12.tar.xz)\n"
			 "Profiles: skylake, zen4\n"
			 "Seed:     7\n\n"
			 "These results come from models of the hardware, not from silicon.\n\n"
			 "New failures: none\n"
			 "Known findings fixed: none\n"
			 "Changed lines that ran: 14 of 16; not run: pt.c:812, 815\n"
			 "Behaviour: register traffic identical in 900 cases\n"
			 "New compiler warnings: none\n");
}

static const struct {
	const char *shape, *verdict, *lines;
} coverages[] = {
	{ "r", "; 1 of 1 changed line ran\n", "ran: 1 of 1\n" },
	{ "rnnnc", ", but 3 of 4 changed lines did not run\n", "ran: 1 of 4; not run: pt.c:2-4\n" },
	{ "rxn", ", but 2 of 3 changed lines did not run\n",
	  "pt.c:3\nChanged lines not compiled here: pt.c:2\n" },
	{ "r x x", ", but 2 of 3 changed lines did not run\n", "not compiled here: pt.c:3, 5\n" },
	{ "rt", ", but 1 of 2 changed lines may not have\n  run\n",
	  "not known to be used: pt.c:2\n" },
	{ " d ", "; 1 of 1 changed line ran\n", "Removed lines that ran on the base: 1 of 1\n" },
};

TEST_EACH(the_verdict_says_how_much_ran, coverages)
{
	g_autofree char *start =
		g_strconcat(VERDICT "no new failures", coverages[_i].verdict, NULL);

	add_file(patch, PT_C, 1, coverages[_i].shape);
	assert_starts(start);
	assert_has(coverages[_i].lines);
}

TEST(only_unambiguous_names_are_short)
{
	add_file(patch, PT_C, 1, "n");
	add_file(patch, "kernel/events/core.c", 2, "n");
	assert_has("not run: pt.c:1; kernel/events/core.c:2\n");
	add_file(patch, "tools/pt.c", 3, "x");
	assert_has("not run: " PT_C ":1;\n");
}

TEST(a_failure_keeps_its_message)
{
	patch->verdict = REVIEW_FAILS;
	add_failure(patch->failures, NULL, STRINGS(MTC_CASE, "pt/a/b [x]"));
	add_failure(patch->failures, sample_explanation(STRINGS("FAIL pt/a/b [x]", "a leak"), NULL),
		    STRINGS("pt/a/b [x]"));
	assert_starts(VERDICT "2 new failures, in 2 cases\n");
	assert_has("\n\n  FAIL " MTC_CASE " cycle 16830, cpu 1\n"
		   "    " PT_C ":428 pt_config_start: WRMSR IA32_RTIT_CTL\n"
		   "      {TraceEn User ToPA MTCEn BranchEn} raised #GP\n"
		   "    PT-GP-08 (manual): MTCEn needs CPUID.14H.0:EBX[3] (pt.mtc), which\n"
		   "      is 0\n"
		   "    rerun: drypmu run pt/caps/mtc-if-no-mtc --cpu skylake \\\n"
		   "        --patch 'my patches/0001.patch' --log\n"
		   "    in 2 cases: " MTC_CASE ", pt/a/b [x]\n\n"
		   "  FAIL pt/a/b [x]\n    a leak\n\n");
}

TEST(further_complaints_are_counted)
{
	struct explanation *explanation = sample_explanation(STRINGS("FAIL", "a"), "x");

	explanation->further_count = 9;
	add_failure(patch->failures, explanation, STRINGS(MTC_CASE));
	assert_has("  FAIL\n    a\n    and 9 more complaints in this case\n    rerun: x\n");
}

TEST(a_command_is_not_broken_inside_quotes)
{
	add_failure(patch->failures,
		    sample_explanation(
			    STRINGS("FAIL"),
			    "drypmu run --patch 'it'\\''s a name that is too long to fit on a "
			    "line of a mail, by far' --log"),
		    STRINGS(MTC_CASE));
	assert_has(
		"    rerun: drypmu run \\\n"
		"        --patch 'it'\\''s a name that is too long to fit on a line of a mail, by "
		"far' \\\n        --log\n");
}

TEST(what_fails_anyway_is_not_blamed_on_the_patch)
{
	add_failure(patch->excused, NULL, STRINGS(MTC_CASE));
	add_failure(patch->still_failing, NULL, STRINGS("pt/a [x]", "pt/b [x]"));
	assert_starts(VERDICT "no new failures");
	assert_has("at another seed: 1 (in 1 case)\n");
	assert_has("    in 2 cases: pt/a [x], pt/b [x]\n");
	assert_lacks("FAIL");
}

TEST(fixes_are_named)
{
	add_file(patch, PT_C, 1, "r");
	add_fix(patch, "pt-leak", "It leaks.", STRINGS(MTC_CASE));
	assert_has("1 changed line ran; fixes 1 known\n  finding\n");
	assert_has("Known findings fixed: 1\n\n  pt-leak: It leaks.\n    in " MTC_CASE "\n\n");
	add_fix(patch, NULL, "It hangs.", STRINGS(MTC_CASE));
	assert_has("Known findings fixed: 1; other failures: 1\n");
	assert_has("  another failure: It hangs.\n");
}

TEST(a_difference_has_both_call_sites)
{
	add_difference(patch,
		       (struct review_difference){ DIFFERENCE_REGISTERS, "CTL: MTCFreq 3 -> 0",
						   .before = { "WRMSR CTL {3}", "pt.c:1 old" },
						   .after = { "WRMSR CTL {}", "pt.c:2 new" } },
		       STRINGS("pt/a [x]", "pt/b [x]"));
	add_difference(patch,
		       (struct review_difference){ DIFFERENCE_ERRNO, "open fails",
						   .after = { .text = "EINVAL" } },
		       STRINGS("pt/c [x]"));
	assert_has("behaviour differs\n");
	assert_has("Behaviour: 2 differences, in 3 of 900 cases\n\n"
		   "  registers: CTL: MTCFreq 3 -> 0\n"
		   "    before: WRMSR CTL {3}\n            at pt.c:1 old\n"
		   "    after:  WRMSR CTL {}\n            at pt.c:2 new\n"
		   "    in 2 cases: pt/a [x], pt/b [x]\n\n"
		   "  errno: open fails\n    before: (nothing)\n    after:  EINVAL\n");
	assert_lacks("identical");
}

TEST(sysfs_differs_by_profile)
{
	add_difference(patch,
		       (struct review_difference){ DIFFERENCE_SYSFS, .summary = "a new file" },
		       STRINGS("skylake", "zen4"));
	assert_has("register traffic identical in 900 cases; 1 difference in\n  sysfs\n");
	assert_has("in 2 profiles: skylake, zen4\n");
}

TEST(only_compared_cases_are_called_identical)
{
	patch->cases_identical = 890;
	assert_has("identical in 890 cases; 10 more not compared\n");
	patch->cases_identical = 0;
	assert_has("Behaviour: no case was compared\n");
}

TEST(warnings_are_in_the_verdict)
{
	add_file(patch, PT_C, 1, "r");
	g_ptr_array_add(patch->warnings, "pt.c:1: warning: unused");
	assert_has("changed line ran; 1 new compiler\n  warning\n");
	assert_has("New compiler warnings: 1\n\n  pt.c:1: warning: unused\n");
}

TEST(an_error_is_no_failure)
{
	patch->verdict = REVIEW_CANNOT_JUDGE;
	add_failure(patch->errors, sample_explanation(STRINGS("ERROR pt/a [x]", "no kfoo()"), NULL),
		    STRINGS("pt/a [x]"));
	assert_starts(VERDICT "no new failures, but drypmu cannot judge 1 case\n");
	assert_has("  ERROR pt/a [x]\n    no kfoo()\n");
}

static const struct {
	enum review_verdict verdict;
	const char *problem, *start, *part;
} unrun[] = {
	{ REVIEW_NOT_BUILT_HERE, NULL,
	  VERDICT "inconclusive; it changes nothing that drypmu builds\n",
	  "not compiled here: README:1\n" },
	{ REVIEW_CANNOT_JUDGE, "no kfoo()\n",
	  VERDICT "not tested; drypmu cannot judge this patch\n", "No case ran:\n\n  no kfoo()\n" },
	{ REVIEW_BREAKS_BUILD, "error\n    1 |   a  b\n      |      ^\n",
	  VERDICT "the build breaks with this patch\n", "      1 |   a  b\n        |      ^\n" },
};

TEST_EACH(without_a_run_nothing_is_claimed, unrun)
{
	patch->verdict = unrun[_i].verdict;
	patch->problem = (char *)unrun[_i].problem;
	patch->cases_run = patch->cases_identical = 0;
	add_file(patch, "README", 1, "x");
	assert_starts(unrun[_i].start);
	assert_has(unrun[_i].part);
	assert_lacks("none");
	assert_lacks("Behaviour");
}

TEST(a_series_has_a_line_for_each_patch)
{
	review = sample_series();
	assert_starts(VERDICT
		      "the build breaks with patch 6; new failures in patch 2;\n"
		      "  drypmu cannot judge patch 5\n\n"
		      "  1/6  no new failures   perf/x86/intel/bts: Free the buffer\n"
		      "  2/6  fails             perf/x86/intel/pt: Simplify the check of the...\n"
		      "  3/6  inconclusive      perf/x86/amd/ibs: Handle an error\n"
		      "  4/6  not built here    perf docs: Describe it\n"
		      "  5/6  not judged        perf/core: Use a new service\n"
		      "  6/6  breaks the build  perf/x86/intel/pt: Rename a member\n\n");
	assert_has("Patch 3/6: perf/x86/amd/ibs: Handle an error\n"
		   "Verdict: inconclusive; none of the changed code ran\n");
	assert_has("Note:     left out the cover letter");
}

TEST(a_good_series_admits_what_was_not_tried)
{
	add_patch(review, "b", REVIEW_GOOD);
	assert_starts(VERDICT "no new failures in patches 1-2\n");
	add_file(add_patch(review, "c", REVIEW_NOT_RUN), PT_C, 1, "n");
	add_patch(review, "d", REVIEW_NOT_BUILT_HERE);
	assert_starts(VERDICT "no new failures in patches 1-2; no changed code of patch\n"
			      "  3 ran; nothing in patch 4 is built here\n");
}

TEST(a_missing_sandbox_is_mentioned)
{
	assert_lacks("sandbox");
	review->sandboxed = false;
	assert_has("without a sandbox");
}

TEST(long_lists_are_cut_with_a_count)
{
	for (int i = 0; i < 20; i++) {
		add_file(patch, "a.c", 1, "nn n");
		add_failure(patch->failures, NULL, STRINGS("a", "b", "c", "d", "e"));
		add_fix(patch, "f", "g", STRINGS("a"));
		add_difference(patch, (struct review_difference){ .summary = "h" }, STRINGS("a"));
		g_ptr_array_add(patch->warnings, "w");
	}
	assert_has(" and 42 more lines\n");
	assert_has("in 5 cases: a, b, c and 2 more\n");
	assert_has("and 17 more failures, in index.html\n");
	assert_has("and 12 more findings, in index.html\n");
	assert_has("and 12 more differences, in index.html\n");
	assert_has("and 12 more warnings, in index.html\n");
}

TEST(wide_characters_take_two_columns)
{
	g_autoptr(GString) subject = g_string_new(NULL);

	for (int i = 0; i < 21; i++)
		g_string_append(subject, "\xe6\xbc\xa2 ");
	patch->subject = g_string_append(subject, "end")->str;
	assert_has("\xe6\xbc\xa2\n          end\n");
}

static void assert_no_line(const char *text, const char *pattern)
{
	ck_assert_msg(!g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0),
		      "a line matches %s", pattern);
}

TEST_RANGE(hostile_text_is_inert, 0, g_strv_length((char **)hostile_texts))
{
	g_autofree char *text = review_as_text(sample_hostile(hostile_texts[_i]));
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

	ck_assert(g_utf8_validate(text, -1, NULL));
	assert_no_line(text, "(?!\n)[\\p{Cc}\\p{Cf}\\p{Zl}]");
	assert_no_line(text, "^ *(--- |---$|--$|\\+\\+\\+|@@|diff -|Index: |>|Reviewed-by:)");
	assert_no_line(text, "^From | $");
	for (char **line = lines; *line; line++) {
		const char *words = *line + strspn(*line, " |");

		ck_assert_uint_le(strlen(*line), 998);
		/* Only a word that cannot be broken sticks out. */
		if (g_utf8_strlen(*line, -1) > 72)
			ck_assert_msg(g_regex_match_simple("^\\S+( \\S{1,2})?$", words, 0, 0),
				      "too long: %s", *line);
	}
}

TEST(hidden_characters_are_spelled_out)
{
	patch->subject = "a\x1b[2J\xe2\x80\xae\xe2\x80\xac\nZo\xc3\xab";
	assert_has("Patch:    a<U+001B>[2J<U+202E><U+202C><U+000A>Zo\xc3\xab\n");
}
