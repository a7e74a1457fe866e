// SPDX-License-Identifier: GPL-2.0-only
/* index.html. It has no script, and its policy lets it load nothing. */
#include <inttypes.h>

#include "tools/review/report/page_diff.h"
#include "tools/review/report/report.h"
#include "tools/review/report/timeline.h"
#include "tools/review/report/wording.h"
#include "tools/util/markup.h"

#define ALL G_MAXUINT

/* page.css, compiled in. */
extern const unsigned char page_css[];

static const char *const tones[STANDINGS] = {
	[STANDING_BREAKS_BUILD] = "bad",  [STANDING_FAILS] = "bad",
	[STANDING_CANNOT_JUDGE] = "open", [STANDING_GOOD] = "good",
	[STANDING_PARTLY_RUN] = "open",	  [STANDING_NOT_RUN] = "open",
	[STANDING_NOT_BUILT] = "plain",
};

/* The same words as in report.txt. Frees @summary. */
static void append_heading(GString *out, const char *heading, char *summary)
{
	markup(out, "<h3>%s: <span>%s</span></h3>\n", heading, summary);
	g_free(summary);
}

static void append_cases(GString *out, const GPtrArray *cases, const char *unit)
{
	if (cases->len == 1) {
		markup(out, "<p class=\"aside\">In <code>%s</code></p>\n", (char *)cases->pdata[0]);
		return;
	}
	markup(out, "<details><summary>In %u %ss</summary>\n<ul class=\"cases\">\n", cases->len,
	       unit);
	for (guint i = 0; i < cases->len; i++)
		markup(out, "<li>%s</li>\n", (char *)cases->pdata[i]);
	markup(out, "</ul></details>\n");
}

static void append_explanation(GString *out, const GPtrArray *lines, guint first)
{
	for (guint i = first; i < lines->len; i++)
		markup(out, "<p class=\"message\">%s</p>\n", (char *)lines->pdata[i]);
}

static void append_failure(GString *out, const struct review_failure *failure, const char *tone,
			   bool open)
{
	const struct explanation *explanation = failure->explanation;
	const GPtrArray *lines = explanation->first;

	/* The first line names the case, and the second says what happened. */
	markup(out,
	       "<details class=\"card %s\"%s>\n<summary><strong>%s</strong> <span>%s</span></summary>\n",
	       tone, open ? " open" : "", lines->len ? (char *)lines->pdata[0] : "",
	       lines->len > 1 ? (char *)lines->pdata[1] : "");
	append_explanation(out, lines, 2);
	if (explanation->command)
		markup(out, "<p class=\"rerun\">rerun: <code>%s</code></p>\n",
		       explanation->command);
	if (explanation->further_count) {
		markup(out, "<details><summary>%lu more complaint%s in this case</summary>\n",
		       explanation->further_count, plural(explanation->further_count));
		append_explanation(out, explanation->further, 0);
		markup(out, "</details>\n");
	}
	if (failure->cases->len > 1)
		append_cases(out, failure->cases, "case");
	page_timeline(out, failure);
	markup(out, "</details>\n");
}

/* A timeline takes a screen, so all but the first start folded. */
static void append_failures(GString *out, const char *heading, const GPtrArray *failures,
			    const char *tone, bool open_first)
{
	append_heading(out, heading, say_failures(failures));
	for (guint i = 0; i < failures->len; i++)
		append_failure(out, failures->pdata[i], tone, open_first && i == 0);
}

static void append_fix(GString *out, const struct review_fix *fix)
{
	g_autofree char *remaining = say_list(fix->detail, ALL);

	markup(out, "<div class=\"card %s\">\n<p><strong>%s:</strong> %s</p>\n",
	       fix->kind == FIX_WHOLE ? "good" : "open", fix->finding ? fix->finding : UNLISTED_FIX,
	       fix->about);
	append_cases(out, fix->cases, "case");
	if (fix->kind == FIX_PARTIAL)
		markup(out, "<p class=\"aside\">" NOT_FIXED " %s</p>\n", remaining);
	else
		append_explanation(out, fix->detail, 0);
	markup(out, "</div>\n");
}

static void append_fixes(GString *out, const struct review_patch *patch, enum fix_kind kind)
{
	char *summary = say_fixes(patch, kind);

	if (summary)
		append_heading(out, fix_heading(kind), summary);
	for (guint i = 0; i < patch->fixes->len; i++)
		if (((const struct review_fix *)patch->fixes->pdata[i])->kind == kind)
			append_fix(out, patch->fixes->pdata[i]);
}

static void append_outcomes(GString *out, const struct review_patch *patch)
{
	append_failures(out, "New failures", patch->failures, "bad", true);
	if (patch->errors->len)
		append_failures(out, ERRORS_HEADING, patch->errors, "open", true);
	if (patch->still_failing->len)
		append_failures(out, STILL_FAILING_HEADING, patch->still_failing, "plain", false);
	if (patch->excused->len)
		append_failures(out, EXCUSED_HEADING, patch->excused, "plain", false);
	for (enum fix_kind kind = 0; kind < FIX_KINDS; kind++)
		append_fixes(out, patch, kind);
}

static void append_side(GString *out, const char *label, const struct review_side *side)
{
	markup(out, "<dt>%s</dt><dd>", label);
	if (side->text)
		markup(out, "<code>%s</code>", side->text);
	else
		markup(out, "(nothing)");
	if (side->site)
		markup(out, " <code class=\"site\">%s</code>", side->site);
	markup(out, "</dd>\n");
}

static void append_behaviour(GString *out, const struct review_patch *patch)
{
	append_heading(out, "Behaviour", say_behaviour(patch));
	for (guint i = 0; i < patch->differences->len; i++) {
		const struct review_difference *difference = patch->differences->pdata[i];

		markup(out, "<div class=\"card plain\">\n<p>%s: <strong>%s</strong></p>\n<dl>\n",
		       difference_label(difference->kind), difference->summary);
		append_side(out, "before", &difference->before);
		append_side(out, "after", &difference->after);
		markup(out, "</dl>\n");
		append_cases(out, difference->cases, difference_unit(difference->kind));
		markup(out, "</div>\n");
	}
}

static void append_warnings(GString *out, const GPtrArray *warnings)
{
	append_heading(out, "New compiler warnings",
		       warnings->len ? g_strdup_printf("%u", warnings->len) : g_strdup("none"));
	for (guint i = 0; i < warnings->len; i++)
		markup(out, "<pre>%s</pre>\n", (char *)warnings->pdata[i]);
}

static void append_patch(GString *out, const GPtrArray *patches, guint index)
{
	const struct review_patch *patch = patches->pdata[index];
	g_autofree char *verdict = say_verdict(patch);

	markup(out, "<section id=\"patch-%u\">\n<h2>", index + 1);
	if (patches->len > 1)
		markup(out, "<span>%u/%u</span> ", index + 1, patches->len);
	markup(out, "%s</h2>\n", patch->subject);
	if (patch->author)
		markup(out, "<p class=\"aside\">%s</p>\n", patch->author);
	if (patches->len > 1)
		markup(out, "<p class=\"verdict %s\">Verdict: %s</p>\n",
		       tones[patch_standing(patch)], verdict);

	if (patch->problem)
		markup(out, "<h3>No case ran</h3>\n<pre>%s</pre>\n", patch->problem);
	if (patch->cases_run)
		append_outcomes(out, patch);
	if (!patch->problem)
		say_changes(out, patch, ALL, append_heading);
	if (patch->cases_run)
		append_behaviour(out, patch);
	if (patch->cases_run || patch->warnings->len)
		append_warnings(out, patch->warnings);
	page_diff(out, patch);
	markup(out, "</section>\n");
}

static void append_overview(GString *out, const GPtrArray *patches)
{
	markup(out, "<nav aria-label=\"Patches\"><ol>\n");
	for (guint i = 0; i < patches->len; i++) {
		const struct review_patch *patch = patches->pdata[i];
		const enum standing standing = patch_standing(patch);

		markup(out,
		       "<li><span>%u/%u</span> <span class=\"badge %s\">%s</span> "
		       "<a href=\"#patch-%u\">%s</a></li>\n",
		       i + 1, patches->len, tones[standing], standing_label(standing), i + 1,
		       patch->subject);
	}
	markup(out, "</ol></nav>\n");
}

static void append_setting(GString *out, const struct review *review)
{
	g_autofree char *profiles = say_list(review->profiles, ALL);

	markup(out,
	       "<dl>\n<dt>Kernel</dt><dd>%s (%s)</dd>\n<dt>Profiles</dt><dd>%s</dd>\n"
	       "<dt>Seed</dt><dd>%" PRIu64 "</dd>\n",
	       review->release, review->source, profiles, review->seed);
	for (guint i = 0; i < review->notes->len; i++)
		markup(out, "<dt>Note</dt><dd>%s</dd>\n", (char *)review->notes->pdata[i]);
	markup(out, "</dl>\n<p class=\"aside\">" MODEL_CAVEAT "</p>\n");
	if (!review->sandboxed)
		markup(out, "<p><strong>" SANDBOX_CAVEAT "</strong></p>\n");
}

char *review_as_html(const struct review *review)
{
	g_autofree char *verdict = say_review_verdict(review);
	g_autofree char *title = g_strconcat("drypmu review: ", verdict, NULL);
	GString *out = g_string_new(NULL);

	markup_head(out, title, (const char *)page_css);
	markup(out,
	       "<body>\n<header>\n<h1 id=\"verdict\" class=\"verdict %s\">"
	       "<span>drypmu review:</span> %s</h1>\n",
	       tones[review_standing(review)], verdict);
	if (review->patches->len > 1)
		append_overview(out, review->patches);
	append_setting(out, review);
	markup(out, "</header>\n<main>\n");
	for (guint i = 0; i < review->patches->len; i++)
		append_patch(out, review->patches, i);
	markup(out, "</main>\n</body>\n</html>\n");
	return g_string_free(out, FALSE);
}
