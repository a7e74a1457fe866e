// SPDX-License-Identifier: GPL-2.0-only
#include "tools/coverage/lcov.h"

#include <inttypes.h>
#include <string.h>

#include "tools/common/command.h"
#include "tools/coverage/front_page.h"
#include "tools/gcov/safe_read.h"
#include "tools/process/output.h"
#include "tools/process/temp_cleaner.h"
#include "tools/util/files.h"
#include "tools/util/output_file.h"

#define TRACEFILE "coverage.info"

bool lcov_prepare(const char *folder, GError **error)
{
	g_autofree char *tracefile = g_build_filename(folder, TRACEFILE, NULL);
	g_autofree char *page = g_build_filename(folder, FRONT_PAGE, NULL);

	return command_prepare_folder(folder, error) && output_file_check(tracefile, error) &&
	       output_file_check(page, error) && spawn_require("genhtml", error);
}

static bool have_lcov_2(void)
{
	const char *const argv[] = { "genhtml", "--version", NULL };
	g_autofree char *version = capture((struct spawn_request){ .argv = argv }, NULL);

	return version && !strstr(version, "version 1.");
}

/* A macro such as SYSCALL_DEFINE starts several functions on a line, and lcov wants one end. */
static unsigned int common_end(const struct file_counts *file, unsigned int line)
{
	const struct function_count *functions = (struct function_count *)file->functions->data;
	unsigned int end = line;

	for (guint i = 0; i < file->functions->len; i++)
		if (functions[i].line == line)
			end = MAX(end, functions[i].last_line);
	return end;
}

static void append_functions(GString *out, const struct file_counts *file, bool ends)
{
	const struct function_count *functions = (struct function_count *)file->functions->data;

	for (guint i = 0; i < file->functions->len; i++) {
		g_string_append_printf(out, "FN:%u,", functions[i].line);
		if (ends)
			g_string_append_printf(out, "%u,", common_end(file, functions[i].line));
		g_string_append_printf(out, "%s\n", functions[i].name);
	}
	for (guint i = 0; i < file->functions->len; i++)
		g_string_append_printf(out, "FNDA:%" PRIu64 ",%s\n", functions[i].count,
				       functions[i].name);
}

static void append_branches(GString *out, const struct line_count *line)
{
	for (guint i = 0; line->branches && i < line->branches->len; i++) {
		const struct branch_count *branch =
			&g_array_index(line->branches, struct branch_count, i);

		/* lcov merges the branches of one "block", as counts.h does those of one size. */
		g_string_append_printf(out, "BRDA:%u,%u,%u,", line->number, branch->among,
				       branch->index);
		if (line->count || branch->count)
			g_string_append_printf(out, "%" PRIu64 "\n", branch->count);
		else
			g_string_append(out, "-\n");
	}
}

static void append_file(GString *out, const char *tree, const struct file_counts *file, bool ends)
{
	const struct line_count *lines = (struct line_count *)file->lines->data;
	struct totals totals = { 0 };

	totals_add(&totals, file);
	g_string_append_printf(out, "TN:\nSF:%s/%s\n", tree, file->path);
	append_functions(out, file, ends);
	g_string_append_printf(out, "FNF:%u\nFNH:%u\n", totals.functions.found,
			       totals.functions.hit);
	for (guint i = 0; i < file->lines->len; i++)
		append_branches(out, &lines[i]);
	g_string_append_printf(out, "BRF:%u\nBRH:%u\n", totals.branches.found, totals.branches.hit);
	for (guint i = 0; i < file->lines->len; i++)
		g_string_append_printf(out, "DA:%u,%" PRIu64 "\n", lines[i].number, lines[i].count);
	g_string_append_printf(out, "LF:%u\nLH:%u\nend_of_record\n", totals.lines.found,
			       totals.lines.hit);
}

/* Where the source will still be later: the user's own tree, if that is what was built. */
static char *lasting_tree(const struct kernel_build *build)
{
	if (!build->base_runner && !build->commit && g_file_test(build->source, G_FILE_TEST_IS_DIR))
		return g_canonicalize_filename(build->source, NULL);
	return g_build_filename(build->work_dir, "src", NULL);
}

static bool write_tracefile(const struct counts *counts, const char *tree, const char *folder,
			    GError **error)
{
	g_autofree char *path = g_build_filename(folder, TRACEFILE, NULL);
	g_autoptr(GString) out = g_string_new(NULL);
	/*
	 * Unless it is told where a function ends, lcov 2 takes it to reach as far as the next, and
	 * so to hold any inlined function in between. lcov 1 would read that number as the name.
	 */
	const bool ends = have_lcov_2();

	for (guint i = 0; i < counts->files->len; i++)
		append_file(out, tree, counts->files->pdata[i], ends);
	return output_file_write(path, out->str, out->len, error);
}

static bool write_with_parents(const char *path, const char *data, size_t size, GError **error)
{
	g_autofree char *parent = g_path_get_dirname(path);

	if (g_mkdir_with_parents(parent, 0777) != 0)
		return files_fail(error, "create", parent);
	return g_file_set_contents_full(path, data, size, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
					error);
}

/* Hands the file @path of @from to @take, as that of @to. */
static bool pass_file(const char *from, const char *path, const char *to,
		      bool (*take)(const char *path, const char *data, size_t size, GError **error),
		      GError **error)
{
	g_autoptr(GBytes) bytes = read_file_within(from, path);
	g_autofree char *copy = g_build_filename(to, path, NULL);

	if (!bytes)
		return files_fail(error, "read", path);
	/* An empty GBytes has no data. */
	return take(copy, g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "",
		    g_bytes_get_size(bytes), error);
}

/* All are checked first, since a new index.html would make the images beside it count as ours. */
static bool copy_files(const char *from, const char *to, GError **error)
{
	g_autoptr(GPtrArray) paths = files_below(from);

	for (guint i = 0; i < paths->len; i++)
		if (!pass_file(from, paths->pdata[i], to, output_file_check_for, error))
			return false;
	for (guint i = 0; i < paths->len; i++)
		if (!pass_file(from, paths->pdata[i], to, write_with_parents, error))
			return false;
	return true;
}

static bool write_text(const char *folder, const char *name, const char *text, GError **error)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);

	return write_with_parents(path, text, strlen(text), error);
}

/* Writes genhtml's list of folders @from as @to, with "sort by name" leading to FOLDERS_PAGE. */
static bool relink_folders(const char *pages, const char *from, const char *to, GError **error)
{
	g_autofree char *text = read_text_within(pages, from);
	g_autoptr(GString) page = g_string_new(text);

	if (!text)
		return files_fail(error, "read", from);
	g_string_replace(page, "href=\"" FRONT_PAGE "\"", "href=\"" FOLDERS_PAGE "\"", 0);
	return write_text(pages, to, page->str, error);
}

/* Moves genhtml's front page to FOLDERS_PAGE, and puts ours in its place. */
static bool replace_front_page(const struct counts *counts, const struct kernel_build *build,
			       const char *kernel, const char *pages, GError **error)
{
	g_autoptr(GPtrArray) paths = files_below(pages);
	g_autofree char *page = front_page(counts, build, kernel, have_lcov_2() ? "L" : "");

	for (guint i = 0; i < paths->len; i++)
		if (g_str_has_prefix(paths->pdata[i], "index-sort-") &&
		    !relink_folders(pages, paths->pdata[i], paths->pdata[i], error))
			return false;
	return relink_folders(pages, FRONT_PAGE, FOLDERS_PAGE, error) &&
	       write_text(pages, FRONT_PAGE, page, error);
}

/* genhtml gets a folder of its own, with copies of the source that was built and nothing else. */
static bool write_pages(const struct counts *counts, const struct kernel_build *build,
			const char *scratch, const char *folder, GError **error)
{
	g_autofree char *src = g_build_filename(build->work_dir, "src", NULL);
	g_autofree char *tree = g_build_filename(scratch, "linux", NULL);
	g_autofree char *pages = g_build_filename(scratch, "pages", NULL);
	g_autofree char *kernel = g_strdup_printf("Linux %s%s", build->release,
						  build->base_runner ? ", patched" : "");
	g_autofree char *title = g_strconcat("--title=", kernel, NULL);
	const char *const argv[] = {
		"genhtml",
		"--quiet",
		"--legend",
		"--branch-coverage",
		"--function-coverage",
		/* gcov has lines that ran and took none of their branches, which lcov 2 refuses. */
		"--rc=check_data_consistency=0",
		title,
		"--prefix",
		tree,
		"--output-directory=pages",
		TRACEFILE,
		NULL,
	};
	const struct spawn_request request = {
		.argv = argv,
		.directory = scratch,
		.sandboxed = build->sandboxed,
		.writable = scratch,
	};
	g_autofree char *output = NULL;

	for (guint i = 0; i < counts->files->len; i++) {
		const struct file_counts *file = counts->files->pdata[i];

		if (!pass_file(src, file->path, tree, write_with_parents, error))
			return false;
	}
	if (!write_tracefile(counts, tree, scratch, error))
		return false;
	output = capture(request, error);
	return output && replace_front_page(counts, build, kernel, pages, error) &&
	       copy_files(pages, folder, error);
}

bool lcov_write(const struct counts *counts, const struct kernel_build *build, const char *folder,
		GError **error)
{
	g_autofree char *tree = lasting_tree(build);
	g_autofree char *scratch = NULL;
	g_autoptr(TempCleaner) temp_cleaner = NULL;

	if (!write_tracefile(counts, tree, folder, error))
		return false;
	temp_cleaner = temp_cleaner_start_temporary("drypmu-pages-XXXXXX", &scratch, error);
	return temp_cleaner && write_pages(counts, build, scratch, folder, error);
}
