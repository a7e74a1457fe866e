// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/report.h"

#include "conformance/unit/suite/sample.h"

TEST_FIXTURE(sample_set_up, sample_tear_down);

#define AWKWARD "<a b=\"c\"> & ]]> \\ \x01 \xc3\xa9"

static const struct message awkward = { MESSAGE_FAILURE, .check = "x", .text = AWKWARD };
static const struct message harmless = { MESSAGE_LOG, .text = "RDMSR" };

/* Reports a trial for each message. */
static char *report_on(const struct format *format, const struct message *const *messages,
		       enum exit_status expected)
{
	const struct explanation_context context = { .rules = fixture_catalog()->rules };
	struct report *report = report_new(format, &context, g_strv_length((char **)messages));
	char *output;

	for (; *messages; messages++)
		report_add(report, sample_outcome("6.12.1", MESSAGES(*messages)));
	ck_assert_int_eq(report_end(report), expected);
	output = g_strdup(report->out->str);
	report_free(report);
	return output;
}

static char *report_on_every_verdict(const struct format *format)
{
	return report_on(
		format,
		MESSAGES(&harmless, &awkward, &old_bug, &old_bug, &missing_feature, &harness_error),
		STATUS_FAILURE);
}

static void assert_matches(const char *output, const char *glob)
{
	ck_assert_msg(g_pattern_match_simple(glob, output), "got:\n%s", output);
}

TEST(text_shows_each_finding_once_and_ends_with_the_counts)
{
	g_autofree char *output = report_on_every_verdict(&format_text);

	assert_matches(output, "FAIL pt/a/b [mtc] *" AWKWARD "*--log\n\n"
			       "ERROR pt/a/b [mtc] *--log\n\n"
			       "KNOWN old-bug: 2 cases, first pt/a/b [mtc]\n  It leaks.\n\n"
			       "SKIP 1 case: no aux_pause\n\n"
			       "pt/a: 1 passed, 1 failed, 2 known, 1 skipped, 1 error\n\n"
			       "2 known, 1 error\n"
			       "1 passed, 1 failed, 1 skipped\n");
}

TEST(text_shows_each_cause_once)
{
	const struct message one = { MESSAGE_FAILURE, .check = "x", .text = "3 bytes lost",
				     .symptom = "lost" };
	const struct message same = { MESSAGE_FAILURE, .check = "x", .text = "0x40 bytes lost",
				      .symptom = "lost" };
	const struct message other = { MESSAGE_FAILURE, .check = "x", .text = "3 bytes too many",
				       .symptom = "many" };
	g_autofree char *output = report_on(
		&format_text,
		MESSAGES(&one, &harness_error, &same, &other, &one, &harness_error, &one, &one),
		STATUS_FAILURE);
	g_auto(GStrv) entries = g_strsplit(output, "\n\n", -1);

	assert_matches(entries[0], "FAIL *3 bytes lost*--log\n  the same in 4 more cases: "
				   "pt/a/b [mtc], pt/a/b [mtc], pt/a/b [mtc], ...");
	assert_matches(entries[1], "ERROR *--log\n  the same in 1 more case: pt/a/b [mtc]");
	assert_matches(entries[2], "FAIL *3 bytes too many*--log");
	assert_matches(entries[3], "pt/a: 0 passed, 6 failed, 2 errors");
}

TEST(text_hides_no_cause_behind_another)
{
	const struct explanation_context context = { .rules = fixture_catalog()->rules };
	struct report *report = report_new(&format_text, &context, 2);

	report_add(report, sample_outcome("6.12.1", MESSAGES(&new_bug)));
	report_add(report, sample_outcome("6.12.1", MESSAGES(&new_bug, &awkward)));
	report_end(report);
	assert_matches(report->out->str, "FAIL *\n\nFAIL *" AWKWARD "*");
	report_free(report);
}

TEST(tap_keeps_messages_in_comments)
{
	g_autofree char *output = report_on_every_verdict(&format_tap);
	g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
	g_autoptr(GString) protocol = g_string_new(NULL);

	for (char **line = lines; *line; line++)
		if (**line && **line != '#')
			g_string_append_printf(protocol, "%s\n", *line);
	ck_assert_str_eq(protocol->str, "TAP version 13\n1..6\n"
					"ok 1 - pt/a/b [mtc]\n"
					"not ok 2 - pt/a/b [mtc]\n"
					"not ok 3 - pt/a/b [mtc] # TODO known finding\n"
					"not ok 4 - pt/a/b [mtc] # TODO known finding\n"
					"ok 5 - pt/a/b [mtc] # SKIP no aux_pause\n"
					"not ok 6 - pt/a/b [mtc]\n");
	assert_matches(output, "*not ok 2 - pt/a/b [mtc]\n# FAIL *\n#   *" AWKWARD "\n*");
}

TEST(junit_is_well_formed)
{
	g_autofree char *output = report_on_every_verdict(&format_junit);
	const GMarkupParser parser = { 0 };
	g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, NULL, NULL);

	ck_assert(g_markup_parse_context_parse(context, output, -1, NULL));
	ck_assert(g_markup_parse_context_end_parse(context, NULL));
	assert_matches(output,
		       "*<testsuite name=\"pt/a\" tests=\"6\" failures=\"1\" errors=\"1\" "
		       "skipped=\"3\">*<failure message=\"&lt;a b=&quot;c&quot;&gt; &amp; ]]&gt; "
		       "\\ \xef\xbf\xbd \xc3\xa9\">FAIL *<skipped *<error *");
}

TEST(json_reads_back)
{
	static const char *const verdicts[] = { "pass", "fail", "known", "known", "skip", "error" };
	g_autofree char *output = report_on_every_verdict(&format_json);
	cJSON *root = cJSON_ParseWithOpts(output, NULL, true);
	const cJSON *cases = json_get(root, "cases");

	ck_assert_uint_eq(json_get_u64(root, "passed", 0), 1);
	ck_assert_uint_eq(json_get_u64(root, "failed", 0), 1);
	ck_assert_uint_eq(json_get_u64(root, "known", 0), 2);
	ck_assert_uint_eq(json_get_u64(root, "skipped", 0), 1);
	ck_assert_uint_eq(json_get_u64(root, "errors", 0), 1);
	ck_assert_int_eq(cJSON_GetArraySize(cases), G_N_ELEMENTS(verdicts));
	for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
		const cJSON *entry = cJSON_GetArrayItem(cases, i);

		ck_assert_str_eq(json_get_string(entry, "id", ""), "pt/a/b");
		ck_assert_str_eq(json_get_string(entry, "cpu", ""), "mtc");
		ck_assert_str_eq(json_get_string(entry, "verdict", ""), verdicts[i]);
		ck_assert_int_eq(!json_get(entry, "message"), i == 0);
	}
	assert_matches(json_get_string(cJSON_GetArrayItem(cases, 1), "message", ""),
		       "FAIL *" AWKWARD "\n*");
	cJSON_Delete(root);
}

TEST(the_exit_status_suits_git_bisect)
{
	g_free(report_on(&format_text, MESSAGES(&harmless, &missing_feature), STATUS_GOOD));
	g_free(report_on(&format_text, MESSAGES(&old_bug, &missing_feature), STATUS_GOOD));
	g_free(report_on(&format_text, MESSAGES(&missing_feature), STATUS_CANNOT_JUDGE));
	g_free(report_on(&format_text, MESSAGES(&harmless, &harness_error), STATUS_CANNOT_JUDGE));
	g_free(report_on(&format_text, MESSAGES(&harness_error, &new_bug), STATUS_FAILURE));
}
