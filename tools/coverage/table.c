// SPDX-License-Identifier: GPL-2.0-only
#include "tools/coverage/table.h"

#include <stdio.h>

#include "conformance/harness/pmu.h"
#include "tools/gcov/outline.h"
#include "tools/gcov/safe_read.h"

#define NAME_WIDTH 28

/* What the suite sets out to cover. */
static GStrv list_first_files(void)
{
	g_autoptr(GStrvBuilder) files = g_strv_builder_new();

	for_each_pmu(pmu)
		if (pmu->driver)
			g_strv_builder_add(files, pmu->driver);
	for_each_pmu(pmu)
		if (pmu->also_covers)
			g_strv_builder_addv(files, (const char **)pmu->also_covers);
	return g_strv_builder_end(files);
}

double table_percentage(struct ratio ratio)
{
	const double exact = 100.0 * ratio.hit / ratio.found;

	return ratio.hit && ratio.hit < ratio.found ? CLAMP(exact, 0.1, 99.9) : exact;
}

static void print_ratio(struct ratio ratio, int width)
{
	g_autofree char *fraction = g_strdup_printf("%u/%u", ratio.hit, ratio.found);

	if (ratio.found)
		printf(" %*s %5.1f%%", width, fraction, table_percentage(ratio));
	else
		printf(" %*s %6s", width, fraction, "-");
}

static void print_row(const struct table_row *row)
{
	printf("%-*s", NAME_WIDTH, row->name);
	print_ratio(row->totals.lines, 11);
	print_ratio(row->totals.functions, 9);
	print_ratio(row->totals.branches, 11);
	putchar('\n');
}

static void add_row(GArray *rows, const struct file_counts *file, bool is_target)
{
	struct table_row row = { .name = file->path, .file = file, .is_target = is_target };

	totals_add(&row.totals, file);
	g_array_append_val(rows, row);
}

GArray *table_rows(const struct counts *counts)
{
	GArray *rows = g_array_new(false, false, sizeof(struct table_row));
	struct table_row headers = { .name = "headers" }, all = { .name = "total" };
	g_auto(GStrv) first_files = list_first_files();

	for (char **path = first_files; *path; path++)
		if (counts_file(counts, *path))
			add_row(rows, counts_file(counts, *path), true);
	for (guint i = 0; i < counts->files->len; i++) {
		const struct file_counts *file = counts->files->pdata[i];

		totals_add(&all.totals, file);
		if (!g_str_has_suffix(file->path, ".c"))
			totals_add(&headers.totals, file);
		else if (!g_strv_contains((const char *const *)first_files, file->path))
			add_row(rows, file, false);
	}
	g_array_append_val(rows, headers);
	g_array_append_val(rows, all);
	return rows;
}

void table_print(const struct counts *counts)
{
	g_autoptr(GArray) rows = table_rows(counts);
	const struct table_row *row = (struct table_row *)rows->data;
	guint i = 0;

	printf("%-*s %18s %16s %18s\n", NAME_WIDTH, "", "lines", "functions", "branches");
	for (; row[i].is_target; i++)
		print_row(&row[i]);
	putchar('\n');
	for (; i < rows->len; i++)
		print_row(&row[i]);
	putchar('\n');
}

static bool lacks_branch(const struct line_count *line)
{
	for (guint i = 0; line->branches && i < line->branches->len; i++)
		if (!g_array_index(line->branches, struct branch_count, i).count)
			return true;
	return false;
}

static void clear_missed(void *data)
{
	struct missed_function *missed = data;

	g_free(missed->name);
	g_array_unref(missed->unrun);
	g_array_unref(missed->partial);
}

static void add_missed(GArray *functions, const char *name, const struct line_count *lines,
		       unsigned int count)
{
	GArray *unrun = g_array_new(false, false, sizeof(struct line_range));
	GArray *partial = g_array_new(false, false, sizeof(struct line_range));
	struct missed_function missed = {
		.name = g_strdup(name),
		.line = lines[0].number,
		.lines.found = count,
		.unrun = unrun,
		.partial = partial,
	};

	for (unsigned int i = 0; i < count; i++) {
		const struct line_range range = { lines[i].number, lines[i].number };

		if (lines[i].count) {
			missed.lines.hit++;
			if (lacks_branch(&lines[i]))
				g_array_append_val(partial, range);
		} else if (i == 0 || lines[i - 1].count) {
			g_array_append_val(unrun, range);
		} else {
			g_array_index(unrun, struct line_range, unrun->len - 1).last = range.last;
		}
	}
	if (unrun->len || partial->len)
		g_array_append_val(functions, missed);
	else
		clear_missed(&missed);
}

/* gcov knows no function that is always inlined, and the outline none that a macro defines. */
static const char *function_at(const struct file_counts *file, const struct outline *outline,
			       unsigned int line)
{
	const struct outline_function *written = outline_function_at(outline, line);

	for (guint i = 0; i < file->functions->len; i++) {
		const struct function_count *function =
			&g_array_index(file->functions, struct function_count, i);

		if (written ? function->line >= written->first && function->line <= written->last
			    : function->line == line)
			return function->name;
	}
	return written ? written->name : "a macro";
}

GArray *table_missed(const struct file_counts *file, const struct kernel_build *build)
{
	const struct line_count *lines = (struct line_count *)file->lines->data;
	g_autofree char *source = read_source(build, file->path);
	g_autoptr(Outline) outline = source ? outline_new(source, NULL) : NULL;
	GArray *functions;

	if (!outline)
		return NULL;
	functions = g_array_new(false, false, sizeof(struct missed_function));
	g_array_set_clear_func(functions, clear_missed);
	for (guint first = 0, end; first < file->lines->len; first = end) {
		const char *function = function_at(file, outline, lines[first].number);

		for (end = first + 1; end < file->lines->len; end++)
			if (function_at(file, outline, lines[end].number) != function)
				break;
		add_missed(functions, function, lines + first, end - first);
	}
	return functions;
}

/* "@label 12-15, 20", or nothing if there are no @ranges. */
static void print_ranges(const char *label, const GArray *ranges)
{
	for (guint i = 0; i < ranges->len; i++) {
		const struct line_range *range = &g_array_index(ranges, struct line_range, i);

		printf("%s %u", i ? "," : label, range->first);
		if (range->last != range->first)
			printf("-%u", range->last);
	}
}

static void print_missed(const char *path, const GArray *functions)
{
	printf("%s\n", path);
	for (guint i = 0; i < functions->len; i++) {
		const struct missed_function *missed =
			&g_array_index(functions, struct missed_function, i);

		printf("  %s:", missed->name);
		print_ranges(" not run", missed->unrun);
		print_ranges(missed->unrun->len ? "; branches at" : " branches at",
			     missed->partial);
		putchar('\n');
	}
	putchar('\n');
}

void table_print_missed(const struct counts *counts, const struct kernel_build *build)
{
	g_auto(GStrv) first_files = list_first_files();

	for (char **path = first_files; *path; path++) {
		const struct file_counts *file = counts_file(counts, *path);
		g_autoptr(GArray) functions = file ? table_missed(file, build) : NULL;

		if (functions)
			print_missed(*path, functions);
	}
}
