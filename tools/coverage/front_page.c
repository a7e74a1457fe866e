// SPDX-License-Identifier: GPL-2.0-only
#include "tools/coverage/front_page.h"

#include "tools/coverage/table.h"
#include "tools/util/markup.h"
#include "tools/util/text.h"

static const char style[] =
	":root { color-scheme: light dark; --paper: #fff; --ink: #1c2128; --faint: #565f6b;\n"
	"  --rule: #d5d9df; --link: #0b5cc4; --ran: #14682f; --unrun: #e9b949 }\n"
	"@media (prefers-color-scheme: dark) {\n"
	"  :root { --paper: #12161c; --ink: #e3e8ee; --faint: #a0aab7;\n"
	"    --rule: #363e4a; --link: #79b4ff; --ran: #76d892; --unrun: #8a6114 } }\n"
	"body { max-width: 64rem; margin: 0 auto; padding: 1rem 1rem 4rem; color: var(--ink);\n"
	"  background: var(--paper); font: 1rem/1.5 system-ui, sans-serif;\n"
	"  overflow-wrap: anywhere }\n"
	"h1 { margin: .5rem 0; font-size: 1.6rem }\n"
	"h2 { margin: 2.5rem 0 .25rem; font-size: 1.2rem }\n"
	"p, summary { margin: .5rem 0; color: var(--faint) }\n"
	"summary { cursor: pointer }\n"
	"a { color: var(--link) }\n"
	"table { width: 100%; border-collapse: collapse; table-layout: fixed;\n"
	"  font: .8125rem/1.5 ui-monospace, 'DejaVu Sans Mono', Menlo, monospace }\n"
	"th, td { padding: .3rem 1rem .3rem 0; border-bottom: 1px solid var(--rule);\n"
	"  font-weight: normal; text-align: left; vertical-align: top }\n"
	"thead th { color: var(--faint) }\n"
	"thead th:first-child { width: 36% }\n"
	".missed thead th:nth-child(2) { width: 12% }\n"
	"td a { white-space: nowrap }\n"
	"td b, td span { display: inline-block }\n"
	"td b { min-width: 6ch }\n"
	".bar { height: 4px; margin: .15rem 0; background: var(--unrun) }\n"
	".bar div { height: 100%; background: var(--ran) }\n"
	"@media (max-width: 40rem) {\n"
	"  table { font-size: .6875rem }\n"
	"  th, td { padding-right: .4rem }\n"
	"  thead th:first-child { width: 30% }\n"
	"  .missed thead th:nth-child(2) { width: 16% } }\n";

struct page {
	GString *out;
	const struct kernel_build *build;
	const char *anchor;
};

/* A link to lcov's page for @path: to @line, or to its top if that is 0. */
static void append_link(struct page *page, const char *path, unsigned int line, const char *text)
{
	g_autofree char *address = g_uri_escape_string(path, "/", false);
	g_autofree char *printable = text_printable(text);

	markup(page->out, "<a href=\"%s.gcov.html", address);
	if (line)
		markup(page->out, "#%s%u", page->anchor, line);
	markup(page->out, "\">%s</a>", printable);
}

static void append_ratio(struct page *page, struct ratio ratio)
{
	g_autofree char *percentage = NULL;

	if (!ratio.found) {
		markup(page->out, "<td><b>-</b> <span>0/0</span></td>");
		return;
	}
	percentage = g_strdup_printf("%.1f%%", table_percentage(ratio));
	markup(page->out, "<td><b>%s</b> <span>%u/%u</span>", percentage, ratio.hit, ratio.found);
	markup(page->out, "<div class=\"bar\"><div style=\"width: %s\"></div></div></td>",
	       percentage);
}

/* The rows of the drivers and perf's core, or all the others. */
static void append_figures(struct page *page, const GArray *rows, bool targets)
{
	markup(page->out, "<table>\n<thead><tr><th>File</th><th>Lines</th><th>Functions</th>"
			  "<th>Branches</th></tr></thead>\n");
	for (guint i = 0; i < rows->len; i++) {
		const struct table_row *row = &g_array_index(rows, struct table_row, i);

		if (row->is_target != targets)
			continue;
		markup(page->out, "<tr><th scope=\"row\">");
		if (row->is_target)
			markup(page->out, "<a href=\"#%s\">%s</a>", row->name, row->name);
		else if (row->file)
			append_link(page, row->file->path, 0, row->name);
		else
			markup(page->out, "%s", row->name);
		markup(page->out, "</th>");
		append_ratio(page, row->totals.lines);
		append_ratio(page, row->totals.functions);
		append_ratio(page, row->totals.branches);
		markup(page->out, "</tr>\n");
	}
	markup(page->out, "</table>\n");
}

static void append_ranges(struct page *page, const char *path, const GArray *ranges)
{
	markup(page->out, "<td>");
	for (guint i = 0; i < ranges->len; i++) {
		const struct line_range *range = &g_array_index(ranges, struct line_range, i);
		g_autofree char *text =
			range->first == range->last
				? g_strdup_printf("%u", range->first)
				: g_strdup_printf("%u-%u", range->first, range->last);

		markup(page->out, "%s", i ? ", " : "");
		append_link(page, path, range->first, text);
	}
	markup(page->out, "</td>");
}

static void append_functions(struct page *page, const char *path, const GPtrArray *functions)
{
	markup(page->out, "<table class=\"missed\">\n<thead><tr><th>Function</th><th>Lines run</th>"
			  "<th>Not run</th><th>Branch not taken at</th></tr></thead>\n");
	for (guint i = 0; i < functions->len; i++) {
		const struct missed_function *missed = functions->pdata[i];

		markup(page->out, "<tr><th scope=\"row\">");
		append_link(page, path, missed->line, missed->name);
		markup(page->out, "</th><td>%u/%u</td>", missed->lines.hit, missed->lines.found);
		append_ranges(page, path, missed->unrun);
		append_ranges(page, path, missed->partial);
		markup(page->out, "</tr>\n");
	}
	markup(page->out, "</table>\n");
}

/* Functions that lack only branches are folded away. */
static void append_missed(struct page *page, const struct table_row *row, const GArray *functions)
{
	const unsigned int left = row->totals.lines.found - row->totals.lines.hit;
	g_autoptr(GPtrArray) unrun = g_ptr_array_new();
	g_autoptr(GPtrArray) partial = g_ptr_array_new();

	for (guint i = 0; i < functions->len; i++) {
		struct missed_function *missed =
			&g_array_index(functions, struct missed_function, i);

		g_ptr_array_add(missed->unrun->len ? unrun : partial, missed);
	}
	if (left) {
		markup(page->out, "<p>%u line%s in %u function%s did not run.</p>\n", left,
		       plural(left), unrun->len, plural(unrun->len));
		append_functions(page, row->file->path, unrun);
	} else {
		markup(page->out, "<p>Every line ran.</p>\n");
	}
	if (partial->len) {
		markup(page->out,
		       "<details>\n<summary>%u function%s ran every line, but did not take every "
		       "branch</summary>\n",
		       partial->len, plural(partial->len));
		append_functions(page, row->file->path, partial);
		markup(page->out, "</details>\n");
	}
}

static void append_target(struct page *page, const struct table_row *row)
{
	g_autoptr(GArray) functions = table_missed(row->file, page->build);

	markup(page->out, "<h2 id=\"%s\">", row->name);
	append_link(page, row->file->path, 0, row->name);
	markup(page->out, "</h2>\n");
	if (functions)
		append_missed(page, row, functions);
}

char *front_page(const struct counts *counts, const struct kernel_build *build, const char *kernel,
		 const char *anchor)
{
	struct page page = { .out = g_string_new(NULL), .build = build, .anchor = anchor };
	g_autoptr(GArray) rows = table_rows(counts);
	/* output_file.c tells drypmu's own pages by their title, so this one has the form of
	 * lcov's. */
	g_autofree char *title = g_strdup_printf("LCOV - %s - drivers", kernel);

	markup_head(page.out, title, style);
	markup(page.out, "<body>\n<h1>Coverage of %s</h1>\n", kernel);
	append_figures(&page, rows, true);
	markup(page.out, "<p>The figures are for the cases that ran. Below, each function and line "
			 "number links to the source with its counts.</p>\n");
	for (guint i = 0; i < rows->len; i++) {
		const struct table_row *row = &g_array_index(rows, struct table_row, i);

		if (row->is_target)
			append_target(&page, row);
	}
	markup(page.out,
	       "<h2>Other files</h2>\n<p>The suite does not set out to cover these. "
	       "The total includes the files above. "
	       "<a href=\"" FOLDERS_PAGE "\">lcov's list of folders</a> has every file.</p>\n");
	append_figures(&page, rows, false);
	markup(page.out, "</body>\n</html>\n");
	return g_string_free(page.out, false);
}
