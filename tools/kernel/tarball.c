// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/tarball.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "tools/kernel/source.h"
#include "tools/patches/subset.h"
#include "tools/process/spawn.h"
#include "tools/util/error.h"
#include "tools/util/files.h"

static bool is_xz(const char *tarball)
{
	static const unsigned char xz_magic[] = { 0xfd, '7', 'z', 'X', 'Z', 0 };
	unsigned char magic[sizeof(xz_magic)];
	FILE *file = fopen(tarball, "rbe");
	bool found;

	if (!file)
		return false;
	found = fread(magic, sizeof(magic), 1, file) && !memcmp(magic, xz_magic, sizeof(magic));
	fclose(file);
	return found;
}

static char **tar_command(const char *tarball, bool xz, const char *const *paths)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();

	g_strv_builder_add_many(command, "tar", "--extract", "--force-local", "--file", tarball,
				"--directory", UNPACKED, "--touch", "--no-same-owner", NULL);
	/* tar detects any compression, but would decode on one core. */
	if (xz)
		g_strv_builder_add(command, "--use-compress-program=xz -T0");

	g_strv_builder_add_many(command, "--wildcards", "--no-wildcards-match-slash", NULL);
	for (const char *const *path = paths; *path; path++) {
		/* A name from a patch must not pass for an option. */
		g_autofree char *at_top = g_strconcat("--add-file=", *path, NULL);
		g_autofree char *in_top_folder = g_strconcat("*/", *path, NULL);
		g_autofree char *below_dot = g_strconcat("./", in_top_folder, NULL);

		g_strv_builder_add_many(command, at_top, in_top_folder, below_dot, NULL);
	}
	g_strv_builder_add_many(command, "--no-anchored", SUBSET_ANYWHERE, NULL);
	return g_strv_builder_end(command);
}

/* tar fails if a pattern matched nothing, which some never do. Returns any other complaint. */
static char *find_complaint(const struct work *work, int status)
{
	g_auto(GStrv) lines = work_log_lines(work);

	if (!WIFEXITED(status))
		return g_strdup("tar was killed");
	if (!WEXITSTATUS(status))
		return NULL;
	if (!lines[0])
		return g_strdup("tar failed");

	for (char **line = lines; *line; line++)
		if (**line && !g_str_has_suffix(*line, ": Not found in archive") &&
		    !strstr(*line, "due to previous errors"))
			return g_strdup(*line);
	return NULL;
}

static char *find_top(const char *directory)
{
	g_autoptr(GPtrArray) names = files_names_in(directory);

	if (source_is_tree(directory))
		return g_strdup(directory);
	for (unsigned int i = 0; i < names->len; i++) {
		g_autofree char *inner = g_build_filename(directory, names->pdata[i], NULL);

		if (source_is_tree(inner))
			return g_steal_pointer(&inner);
	}
	return NULL;
}

static void set_unpack_error(const char *tarball, const char *complaint, GError **error)
{
	bool tarball_is_innocent = strstr(complaint, "Cannot write") ||
				   strstr(complaint, "Wrote only") ||
				   strstr(complaint, "No space left") ||
				   strstr(complaint, "Cannot exec") || strstr(complaint, "killed");

	if (tarball_is_innocent)
		cannot_build(error, "cannot unpack %s: %s", tarball, complaint);
	else
		bad_input(error,
			  "%s is cut short, damaged or not a tarball (%s); fetch it again, or "
			  "give --kernel a source tree",
			  tarball, complaint);
}

char *tarball_unpack(const struct work *work, const char *tarball, const char *const *paths,
		     GError **error)
{
	bool xz = is_xz(tarball);
	g_autofree char *directory = work_path(work, UNPACKED);
	g_auto(GStrv) command = tar_command(tarball, xz, paths);
	g_autofree char *complaint = NULL;
	char *top;
	int status;

	if ((xz && !spawn_require("xz", error)) || !work_discard(work, UNPACKED, error) ||
	    !files_make_directory(directory, error))
		return NULL;
	status = work_run(work, WORK_LOG, (const char *const *)command, NULL, error);
	if (status < 0)
		return NULL;

	complaint = find_complaint(work, status);
	if (complaint) {
		set_unpack_error(tarball, complaint, error);
		return NULL;
	}
	top = find_top(directory);
	if (!top)
		bad_input(error,
			  "%s holds no kernel tree; give --kernel a tarball of Linux's source",
			  tarball);
	return top;
}
