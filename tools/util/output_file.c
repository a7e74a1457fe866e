// SPDX-License-Identifier: GPL-2.0-only
#include "tools/util/output_file.h"

#include <string.h>
#include <sys/stat.h>

#define COVERAGE_PAGE "<title>LCOV - Linux \\d+\\.\\d+\\S*(, patched)?( - [^<]*)?</title>"

static const struct {
	const char *name;     /* a glob */
	const char *contents; /* a regular expression */
	const char *marker;   /* a file in the same folder to match instead, or NULL */
} own_files[] = {
	{ "report.txt*", "\\Adrypmu review: ", NULL },
	{ "index.html*", "<title>drypmu review: ", NULL },

	/* No real kernel has the drivers of both architectures. */
	{ "coverage.info",
	  "(?s)\\ATN:\nSF:(?=.*?/arch/arc/kernel/perf_event\\.c\n)(?=.*?/arch/x86/events/)", NULL },
	{ "*.html*", COVERAGE_PAGE, NULL },
	{ "*.png", COVERAGE_PAGE, "index.html" },
	{ "gcov.css", COVERAGE_PAGE, "index.html" },
	{ "cmd_line", COVERAGE_PAGE, "index.html" },

	{ "trace.json", "(?s)\\A\\{\\s*\"format\":\\s*\\d+,(?=.*?\"case\":)(?=.*?\"traces\":)",
	  NULL },

	{ "*.json", "\"generated\": \"by drypmu regen", NULL },
	{ "*.md", "drypmu regen.* writes this page|^# Bugs in stock kernels$", NULL },
};

static GBytes *read_plain_file(const char *path)
{
	g_autoptr(GMappedFile) file = NULL;
	struct stat status;

	if (!lstat(path, &status) && S_ISREG(status.st_mode) && status.st_size)
		file = g_mapped_file_new(path, false, NULL);
	return file ? g_mapped_file_get_bytes(file) : NULL;
}

static bool matches(const char *path, const char *pattern)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GBytes) bytes = read_plain_file(path);

	return bytes && g_regex_match_full(regex, g_bytes_get_data(bytes, NULL),
					   (gssize)g_bytes_get_size(bytes), 0, 0, NULL, NULL);
}

bool output_file_is_own(const char *path)
{
	g_autofree char *name = g_path_get_basename(path);
	g_autofree char *folder = g_path_get_dirname(path);
	struct stat status;

	if (lstat(path, &status) || !S_ISREG(status.st_mode))
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(own_files); i++) {
		const char *marker = own_files[i].marker;
		g_autofree char *read = g_build_filename(folder, marker ? marker : name, NULL);

		if (g_pattern_match_simple(own_files[i].name, name) &&
		    matches(read, own_files[i].contents))
			return true;
	}
	return false;
}

bool output_file_check(const char *path, GError **error)
{
	struct stat status;

	if (lstat(path, &status) || output_file_is_own(path))
		return true;
	g_set_error(error, OUTPUT_FILE_ERROR, 0,
		    "%s is in the way, and is not drypmu's own output; move it elsewhere", path);
	return false;
}

static bool holds(const char *path, const char *data, size_t size)
{
	g_autoptr(GBytes) found = read_plain_file(path);

	return found && g_bytes_get_size(found) == size &&
	       !memcmp(g_bytes_get_data(found, NULL), data, size);
}

bool output_file_check_for(const char *path, const char *data, size_t size, GError **error)
{
	return holds(path, data, size) || output_file_check(path, error);
}

bool output_file_write(const char *path, const char *data, size_t size, GError **error)
{
	return output_file_check_for(path, data, size, error) &&
	       g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
					0666, error);
}
