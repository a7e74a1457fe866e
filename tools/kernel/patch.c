// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/patch.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/kernel/files.h"
#include "tools/kernel/kernel.h"
#include "tools/kernel/subset.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define PATCH_FILE "patch"

static const char *const top_directories[] = {
	"Documentation", "LICENSES", "arch",	"block",   "certs",
	"crypto",	 "drivers",  "fs",	"include", "init",
	"io_uring",	 "ipc",	     "kernel",	"lib",	   "mm",
	"net",		 "rust",     "samples", "scripts", "security",
	"sound",	 "tools",    "usr",	"virt",	   NULL,
};

/* No repository around the cache, and no settings but git's defaults. */
static const char *const git_settings[] = {
	"GIT_DIR=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1", "HOME=/dev/null", NULL,
};

static GString *normalise(const char *text, size_t size)
{
	const char *first_newline = strchr(text, '\n');
	/* If only later lines end in CRLF, that is the patch's own doing. */
	bool crlf = first_newline && first_newline > text && first_newline[-1] == '\r';
	size_t start = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
	GString *clean = g_string_sized_new(size);

	for (size_t i = start; i < size; i++)
		if (!crlf || text[i] != '\r' || text[i + 1] != '\n')
			g_string_append_c(clean, text[i]);
	if (clean->len && clean->str[clean->len - 1] != '\n')
		g_string_append_c(clean, '\n');
	return clean;
}

struct patch *patch_read(const char *file, GError **error)
{
	g_autofree char *text = NULL;
	struct patch *patch;
	size_t size;

	if (!g_file_get_contents(file, &text, &size, NULL)) {
		g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_BAD_INPUT,
			    "cannot read the patch %s: %s", file,
			    access(file, R_OK) ? g_strerror(errno) : "it is not a file");
		return NULL;
	}
	if (strspn(text, BYTE_ORDER_MARK " \t\r\n") == size) {
		g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_BAD_INPUT,
			    "the patch %s is empty; make one with git format-patch or diff -u",
			    file);
		return NULL;
	}
	patch = g_new(struct patch, 1);
	patch->name = g_strdup(file);
	patch->text = normalise(text, size);
	return patch;
}

void patch_free(struct patch *patch)
{
	g_string_free(patch->text, true);
	g_free(patch->name);
	g_free(patch);
}

/* If git refuses, the error is @problem, then git's words, then @advice. */
static bool git_apply(const struct work *work, const char *const *options, const char *problem,
		      const char *advice, GError **error)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_autofree char *reason = NULL;
	g_auto(GStrv) lines = NULL;
	g_auto(GStrv) argv = NULL;
	int status;

	g_strv_builder_add_many(command, "git", "-C", "src", "apply", "--whitespace=nowarn", NULL);
	g_strv_builder_addv(command, (const char **)options);
	g_strv_builder_add(command, "../" PATCH_FILE);
	argv = g_strv_builder_end(command);
	status = work_run(work, WORK_LOG, (const char *const *)argv, git_settings, error);
	if (status <= 0)
		return status == 0;

	lines = work_log_lines(work);
	reason = g_strjoinv("\n  ", lines);
	if (!WIFEXITED(status) || strstr(reason, "No space left"))
		g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_CANNOT_BUILD,
			    "git could not finish patching %s:\n  %s", work->dir, reason);
	else
		g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_BAD_INPUT, "%s:\n  %s\n%s", problem,
			    reason, advice);
	return false;
}

/* The paths that the patch changes, as git reads them with the option @strip. */
static GPtrArray *list_paths(const struct patch *patch, const struct work *work, const char *strip,
			     GError **error)
{
	const char *const options[] = { strip, "--numstat", "-z", NULL };
	g_autofree char *problem = g_strdup_printf("%s is not a patch, or is damaged", patch->name);
	g_autofree char *log = work_path(work, WORK_LOG);
	g_autofree char *records = NULL;
	GPtrArray *paths;
	size_t size;

	if (!git_apply(work, options, problem, "Make one with git format-patch or diff -u.",
		       error) ||
	    !g_file_get_contents(log, &records, &size, error))
		return NULL;

	paths = g_ptr_array_new_with_free_func(g_free);
	for (const char *record = records; record < records + size; record += strlen(record) + 1) {
		g_auto(GStrv) added_removed_path = g_strsplit(record, "\t", 3);

		if (g_strv_length(added_removed_path) == 3)
			g_ptr_array_add(paths, g_strdup(added_removed_path[2]));
	}
	return paths;
}

static bool starts_at_top(const char *path)
{
	g_autofree char *first = g_strndup(path, strcspn(path, "/"));

	return g_strv_contains(top_directories, first);
}

/* Paths mostly start with "a/" or a tree's name, but not if diff ran at the top of the tree. */
static const char *choose_strip(const struct patch *patch, const struct work *work)
{
	g_autoptr(GPtrArray) paths = list_paths(patch, work, "-p0", NULL);

	for (unsigned int i = 0; paths && i < paths->len; i++)
		if (starts_at_top(paths->pdata[i]))
			return "-p0";
	return "-p1";
}

/* Skipping a change to "pt.c" as outside the subset would pass a patch that was never tried. */
static bool check_paths(const struct patch *patch, const GPtrArray *paths, GError **error)
{
	for (unsigned int i = 0; i < paths->len; i++) {
		const char *path = paths->pdata[i];
		bool is_code = g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h");

		if (is_code && !starts_at_top(path)) {
			g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_BAD_INPUT,
				    "%s changes %s, which is not a path in a kernel tree; make the "
				    "patch from the top of the tree",
				    patch->name, path);
			return false;
		}
	}
	return true;
}

static char *exclude_option(const char *path)
{
	GString *option = g_string_new("--exclude=");

	for (; *path; path++) {
		if (strchr("*?[\\", *path))
			g_string_append_c(option, '\\');
		g_string_append_c(option, *path);
	}
	return g_string_free(option, false);
}

bool patch_apply(const struct patch *patch, const struct work *work, const char *release,
		 bool *applied, GError **error)
{
	g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *file = work_path(work, PATCH_FILE);
	g_autofree char *problem =
		g_strdup_printf("%s does not apply to Linux %s", patch->name, release);
	g_autoptr(GPtrArray) paths = NULL;
	const char *strip;

	if (!files_write(file, patch->text->str, patch->text->len, 0644, error))
		return false;
	strip = choose_strip(patch, work);
	paths = list_paths(patch, work, strip, error);
	if (!paths)
		return false;

	*applied = false;
	g_ptr_array_add(options, g_strdup(strip));
	for (unsigned int i = 0; i < paths->len; i++) {
		if (subset_contains(paths->pdata[i]))
			*applied = true;
		else
			g_ptr_array_add(options, exclude_option(paths->pdata[i]));
	}
	g_ptr_array_add(options, NULL);
	if (!*applied)
		return check_paths(patch, paths, error);
	return git_apply(work, (const char *const *)options->pdata, problem,
			 "Give --kernel the tree that it was made for, and the patches that come "
			 "before it first.",
			 error);
}
