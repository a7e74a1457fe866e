// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/report/timeline.h"

#include <inttypes.h>

#include "tools/review/report/chart.h"
#include "tools/util/markup.h"
#include "tools/util/text.h"

/* Around the failure. The others are folded away. */
#define ROWS_BEFORE 10
#define ROWS_AFTER 3

static void append_row(GString *out, const struct moment *moment)
{
	static const char *const classes[] = {
		[MOMENT_ACCESS] = "access",  [MOMENT_INTERRUPT] = "interrupt",
		[MOMENT_FILL] = "fill",	     [MOMENT_OTHER] = "other",
		[MOMENT_FAILURE] = "failed",
	};

	markup(out, "<tr class=\"%s\"><td>%" PRIu64 "</td><td>%u</td><td>", classes[moment->kind],
	       moment->cycle, moment->cpu);
	if (moment->kind == MOMENT_FAILURE)
		markup(out, "<strong>Failure:</strong> ");
	markup(out, "%s</td><td>%s</td></tr>\n", moment->text, moment->site ? moment->site : "");
}

static void append_table(GString *out, const GArray *moments, guint first, guint end)
{
	markup(out, "<table class=\"events\">\n<thead><tr><th>Cycle</th><th>CPU</th><th>Event</th>"
		    "<th>Call site</th></tr></thead>\n<tbody>\n");
	for (guint i = first; i < end; i++)
		append_row(out, &g_array_index(moments, struct moment, i));
	markup(out, "</tbody></table>\n");
}

static void append_folded(GString *out, const GArray *moments, guint first, guint end,
			  const char *when)
{
	if (first == end)
		return;
	markup(out, "<details><summary>%u %s event%s</summary>\n", end - first, when,
	       plural(end - first));
	append_table(out, moments, first, end);
	markup(out, "</details>\n");
}

void page_timeline(GString *out, const struct review_failure *failure)
{
	const GArray *moments = failure->timeline;
	guint focus, first, end;

	if (!moments->len)
		return;
	focus = chart_focus(moments);
	first = focus - MIN(focus, ROWS_BEFORE);
	end = MIN(focus + 1 + ROWS_AFTER, moments->len);

	chart_draw(out, moments);
	if (failure->moments_omitted)
		markup(out,
		       "<p class=\"aside\">The timeline leaves out the first %lu event%s. "
		       "<code>--log</code> prints the whole case.</p>\n",
		       failure->moments_omitted, plural(failure->moments_omitted));
	append_folded(out, moments, 0, first, "earlier");
	append_table(out, moments, first, end);
	append_folded(out, moments, end, moments->len, "later");
}
