// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/report/page_diff.h"

#include "tools/review/report/changes.h"
#include "tools/util/markup.h"

/* A longer file starts folded, unless some of its lines could run. */
#define MAX_OPEN_LINES 60

static const struct {
	const char *class;
	const char *word;
	const char *meaning;
} statuses[] = {
	[LINE_RAN] = { "ran", "ran", "ran in at least one case" },
	[LINE_NOT_RUN] = { "not-run", "not run", "not run by any case" },
	[LINE_TABLE] = { "not-run", "no effect", "in a table, with no effect on any case" },
	[LINE_NOT_COMPILED] = { "not-compiled", "not compiled", "not compiled here" },
	[LINE_NO_CODE] = { "added", "", "added, with no code of its own" },
	[LINE_FRAME] = { "added", "", NULL },
};

static const enum line_status measured_statuses[] = { LINE_RAN, LINE_NOT_RUN, LINE_TABLE,
						      LINE_NOT_COMPILED };

static void append_legend(GString *out)
{
	markup(out, "<ul class=\"legend\" aria-label=\"Legend\">\n");
	for (size_t i = 0; i < G_N_ELEMENTS(measured_statuses); i++)
		markup(out, "<li><span class=\"key %s\"></span> %s</li>\n",
		       statuses[measured_statuses[i]].class,
		       statuses[measured_statuses[i]].meaning);
	markup(out, "<li><span class=\"key added\">+</span> %s</li>\n",
	       statuses[LINE_NO_CODE].meaning);
	markup(out, "<li><span class=\"key removed\">-</span> removed</li>\n</ul>\n");
}

static void append_line(GString *out, const struct changed_line *line, bool measured)
{
	const enum line_status status = measured ? line->status : LINE_NO_CODE;
	const char *class = statuses[status].class;

	if (line->sign == '@') {
		markup(out, "<tr class=\"hunk\"><td></td><td></td><td></td><td>%s</td></tr>\n",
		       line->text);
		return;
	}
	if (line->sign != '+')
		class = line->sign == '-' ? "removed" : "context";
	markup(out, "<tr class=\"%s\"><td>", class);
	if (line->sign != '-')
		markup(out, "%u", line->number);
	markup(out, "</td><td class=\"fate\"><span>%s</span></td><td>%c</td><td>%s</td></tr>\n",
	       statuses[status].word, line->sign, line->text);
}

static void append_file_heading(GString *out, const struct changed_file *file, bool measured)
{
	const struct change_tally tally = tally_file(file, '+');

	markup(out, "<summary><code>%s</code> <span class=\"aside\">+%u -%u", file->path,
	       tally.count, tally_file(file, '-').count);
	for (size_t i = 0; measured && i < G_N_ELEMENTS(measured_statuses); i++)
		if (tally.of[measured_statuses[i]])
			markup(out, ", %u %s", tally.of[measured_statuses[i]],
			       statuses[measured_statuses[i]].word);
	if (file->note)
		markup(out, ", %s", file->note);
	markup(out, "</span></summary>\n");
}

static void append_file(GString *out, const struct changed_file *file, bool measured)
{
	const struct change_tally tally = tally_file(file, '+');
	const bool open = file->lines->len <= MAX_OPEN_LINES ||
			  (measured &&
			   (tally.of[LINE_RAN] || tally.of[LINE_NOT_RUN] || tally.of[LINE_TABLE]));

	markup(out, "<details class=\"file\"%s>\n", open ? " open" : "");
	append_file_heading(out, file, measured);
	if (file->lines->len) {
		markup(out, "<table class=\"diff\">\n<thead><tr><th><span>Line</span></th>"
			    "<th><span>Coverage</span></th><th><span>Change</span></th>"
			    "<th><span>Text</span></th></tr></thead>\n<tbody>\n");
		for (guint i = 0; i < file->lines->len; i++)
			append_line(out, &g_array_index(file->lines, struct changed_line, i),
				    measured);
		markup(out, "</tbody></table>\n");
	}
	markup(out, "</details>\n");
}

void page_diff(GString *out, const struct review_patch *patch)
{
	const bool measured = !patch->problem;

	if (!patch->files->len)
		return;
	markup(out, "<h3>The diff</h3>\n");
	if (measured)
		append_legend(out);
	for (guint i = 0; i < patch->files->len; i++)
		append_file(out, patch->files->pdata[i], measured);
}
