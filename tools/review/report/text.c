// SPDX-License-Identifier: GPL-2.0-only
/* report.txt. Long lists are cut here, and whole on the page. */
#include <inttypes.h>
#include <string.h>

#include "tools/review/report/mail.h"
#include "tools/review/report/report.h"
#include "tools/review/report/wording.h"

#define MAX_FAILURES 3
#define MAX_ENTRIES 8
#define MAX_CASES 3
#define MAX_RANGES 12
#define MAX_LINES 20

/* The width of "Profiles: ". */
#define VALUE_COLUMN 10

static void append_rest(GString *out, guint count, guint shown, const char *noun)
{
	if (count > shown)
		mail_wrap(out, 2, 2, "and %u more %s%s, in index.html", count - shown, noun,
			  plural(count - shown));
}

static void end_paragraph(GString *out)
{
	if (!g_str_has_suffix(out->str, "\n\n"))
		g_string_append_c(out, '\n');
}

/* Frees @summary. */
static void append_heading(GString *out, const char *heading, char *summary)
{
	mail_wrap(out, 0, 2, "%s: %s", heading, summary);
	g_free(summary);
}

static void append_cases(GString *out, const GPtrArray *cases, const char *unit)
{
	g_autofree char *list = say_list(cases, MAX_CASES);

	if (cases->len == 1)
		mail_wrap(out, 4, 6, "in %s", list);
	else
		mail_wrap(out, 4, 6, "in %u %ss: %s", cases->len, unit, list);
}

static void append_failure(GString *out, const struct review_failure *failure)
{
	const struct explanation *explanation = failure->explanation;
	const GPtrArray *lines = explanation->first;

	end_paragraph(out);
	for (guint i = 0; i < lines->len; i++) {
		const char *line = lines->pdata[i];

		mail_wrap(out, !i ? 2 : *line == ' ' ? 6 : 4, 6, "%s", line + strspn(line, " "));
	}
	if (explanation->further_count)
		mail_wrap(out, 4, 6, "and %lu more complaint%s in this case",
			  explanation->further_count, plural(explanation->further_count));
	if (explanation->command)
		mail_command(out, 4, "rerun: ", explanation->command);
	if (failure->cases->len > 1)
		append_cases(out, failure->cases, "case");
	end_paragraph(out);
}

static void append_failures(GString *out, const char *heading, const GPtrArray *failures,
			    const char *noun)
{
	append_heading(out, heading, say_failures(failures));
	for (guint i = 0; i < MIN(failures->len, MAX_FAILURES); i++)
		append_failure(out, failures->pdata[i]);
	append_rest(out, failures->len, MAX_FAILURES, noun);
	if (failures->len > MAX_FAILURES)
		end_paragraph(out);
}

/* Only index.html has their whole messages: in a reply they would seem to blame the patch. */
static void append_excused(GString *out, const char *heading, const GPtrArray *failures)
{
	if (failures->len)
		append_heading(out, heading, say_failures(failures));
	for (guint i = 0; i < MIN(failures->len, MAX_FAILURES); i++) {
		const struct review_failure *failure = failures->pdata[i];

		end_paragraph(out);
		mail_wrap(out, 2, 4, "%s", (char *)failure->explanation->first->pdata[1]);
		append_cases(out, failure->cases, "case");
		end_paragraph(out);
	}
	append_rest(out, failures->len, MAX_FAILURES, "failure");
}

static void append_fix(GString *out, const struct review_fix *fix)
{
	g_autofree char *remaining = say_list(fix->detail, MAX_CASES);

	end_paragraph(out);
	mail_wrap(out, 2, 4, "%s: %s", fix->finding ? fix->finding : UNLISTED_FIX, fix->about);
	append_cases(out, fix->cases, "case");
	if (fix->kind == FIX_PARTIAL)
		mail_wrap(out, 4, 6, NOT_FIXED " %s", remaining);
	for (guint i = 0; fix->kind == FIX_ALTERED && i < fix->detail->len; i++)
		mail_wrap(out, 4, 6, "%s", (char *)fix->detail->pdata[i]);
	end_paragraph(out);
}

static void append_fixes(GString *out, const struct review_patch *patch, enum fix_kind kind)
{
	char *summary = say_fixes(patch, kind);
	guint count = 0;

	if (summary)
		append_heading(out, fix_heading(kind), summary);
	for (guint i = 0; i < patch->fixes->len; i++) {
		const struct review_fix *fix = patch->fixes->pdata[i];

		if (fix->kind == kind && count++ < MAX_ENTRIES)
			append_fix(out, fix);
	}
	append_rest(out, count, MAX_ENTRIES, "finding");
}

static void append_side(GString *out, const char *label, const struct review_side *side)
{
	const unsigned int column = 4 + strlen(label);

	mail_wrap(out, 4, column + 2, "%s%s", label, side->text ? side->text : "(nothing)");
	if (side->site)
		mail_wrap(out, column, column + 2, "at %s", side->site);
}

static void append_behaviour(GString *out, const struct review_patch *patch)
{
	append_heading(out, "Behaviour", say_behaviour(patch));
	for (guint i = 0; i < MIN(patch->differences->len, MAX_ENTRIES); i++) {
		const struct review_difference *difference = patch->differences->pdata[i];

		end_paragraph(out);
		mail_wrap(out, 2, 6, "%s: %s", difference_label(difference->kind),
			  difference->summary);
		append_side(out, "before: ", &difference->before);
		append_side(out, "after:  ", &difference->after);
		append_cases(out, difference->cases, difference_unit(difference->kind));
		end_paragraph(out);
	}
	append_rest(out, patch->differences->len, MAX_ENTRIES, "difference");
}

static void append_warnings(GString *out, const GPtrArray *warnings)
{
	if (!warnings->len) {
		mail_wrap(out, 0, 2, "New compiler warnings: none");
		return;
	}
	mail_wrap(out, 0, 2, "New compiler warnings: %u", warnings->len);
	end_paragraph(out);
	for (guint i = 0; i < MIN(warnings->len, MAX_ENTRIES); i++)
		mail_wrap(out, 2, 4, "%s", (char *)warnings->pdata[i]);
	append_rest(out, warnings->len, MAX_ENTRIES, "warning");
}

static void append_problem(GString *out, const char *problem)
{
	g_autofree char *trimmed = g_strchomp(g_strdup(problem));
	g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
	const guint count = g_strv_length(lines);

	mail_wrap(out, 0, 2, "No case ran:");
	end_paragraph(out);
	for (guint i = 0; i < MIN(count, MAX_LINES); i++) {
		/* The compiler points into the source from the line below. */
		if (g_regex_match_simple("^ +[0-9]* \\|", lines[i], 0, 0))
			mail_verbatim(out, 2, lines[i]);
		else
			mail_wrap(out, 2, 4, "%s", lines[i]);
	}
	append_rest(out, count, MAX_LINES, "line");
	end_paragraph(out);
}

static void append_findings(GString *out, const struct review_patch *patch)
{
	if (patch->problem)
		append_problem(out, patch->problem);
	if (patch->cases_run) {
		append_failures(out, "New failures", patch->failures, "failure");
		if (patch->errors->len)
			append_failures(out, ERRORS_HEADING, patch->errors, "error");
		append_excused(out, STILL_FAILING_HEADING, patch->still_failing);
		append_excused(out, EXCUSED_HEADING, patch->excused);
		for (enum fix_kind kind = 0; kind < FIX_KINDS; kind++)
			append_fixes(out, patch, kind);
	}
	if (!patch->problem)
		say_changes(out, patch, MAX_RANGES, append_heading);
	if (patch->cases_run)
		append_behaviour(out, patch);
	if (patch->cases_run || patch->warnings->len)
		append_warnings(out, patch->warnings);
}

static void append_overview(GString *out, const GPtrArray *patches)
{
	g_autofree char *last = g_strdup_printf("%u", patches->len);
	int width = 0;

	for (guint i = 0; i < patches->len; i++)
		width = MAX(width, (int)strlen(standing_label(patch_standing(patches->pdata[i]))));
	for (guint i = 0; i < patches->len; i++) {
		const struct review_patch *patch = patches->pdata[i];

		mail_clip(out, 2, "%0*u/%s  %-*s  %s", (int)strlen(last), i + 1, last, width,
			  standing_label(patch_standing(patch)), patch->subject);
	}
}

static void append_setting(GString *out, const struct review *review)
{
	g_autofree char *profiles = say_list(review->profiles, G_MAXUINT);

	mail_wrap(out, 0, VALUE_COLUMN, "Kernel:   %s (%s)", review->release, review->source);
	mail_wrap(out, 0, VALUE_COLUMN, "Profiles: %s", profiles);
	mail_wrap(out, 0, VALUE_COLUMN, "Seed:     %" PRIu64, review->seed);
	for (guint i = 0; i < MIN(review->notes->len, MAX_ENTRIES); i++)
		mail_wrap(out, 0, VALUE_COLUMN, "Note:     %s", (char *)review->notes->pdata[i]);
	append_rest(out, review->notes->len, MAX_ENTRIES, "note");
	end_paragraph(out);
	mail_wrap(out, 0, 0, MODEL_CAVEAT);
	if (!review->sandboxed)
		mail_wrap(out, 0, 0, SANDBOX_CAVEAT);
}

static void append_patch_heading(GString *out, const GPtrArray *patches, guint index)
{
	const struct review_patch *patch = patches->pdata[index];
	g_autofree char *verdict = say_verdict(patch);

	g_string_append_c(out, '\n');
	mail_wrap(out, 0, 2, "Patch %u/%u: %s", index + 1, patches->len, patch->subject);
	mail_wrap(out, 0, 2, "Verdict: %s", verdict);
	end_paragraph(out);
}

char *review_as_text(const struct review *review)
{
	const GPtrArray *patches = review->patches;
	const struct review_patch *first = patches->pdata[0];
	g_autofree char *verdict = say_review_verdict(review);
	GString *out = g_string_new(NULL);

	mail_wrap(out, 0, 2, "drypmu review: %s", verdict);
	end_paragraph(out);
	if (patches->len > 1) {
		append_overview(out, patches);
		end_paragraph(out);
	} else {
		mail_wrap(out, 0, VALUE_COLUMN, "Patch:    %s", first->subject);
	}
	append_setting(out, review);

	for (guint i = 0; i < patches->len; i++) {
		end_paragraph(out);
		if (patches->len > 1)
			append_patch_heading(out, patches, i);
		append_findings(out, patches->pdata[i]);
	}
	end_paragraph(out);
	return g_string_free(g_string_truncate(out, out->len - 1), FALSE);
}
