// SPDX-License-Identifier: GPL-2.0-only
/* `drypmu cache` */
#include <stdio.h>
#include <sys/stat.h>

#include "conformance/suite/report.h"
#include "tools/common/command.h"
#include "tools/kernel/eviction.h"
#include "tools/process/usage.h"
#include "tools/util/cache.h"
#include "tools/util/error.h"
#include "tools/util/text.h"

#define BYTES_A_MEGABYTE 1e6

static double megabytes_in(char *folder)
{
	return (double)usage_of_folders((char *[]){ folder, NULL }) / BYTES_A_MEGABYTE;
}

/* Returns its size. It takes no lock, so that it need not wait for a build. */
static double print_folder(const char *cache, const struct cached_folder *folder)
{
	g_autoptr(GDateTime) used =
		g_date_time_new_from_unix_local(folder->last_use / G_USEC_PER_SEC);
	g_autofree char *date = g_date_time_format(used, "%F %R");
	g_autofree char *path = g_build_filename(cache, folder->name, NULL);
	g_autofree char *about = work_read(&(struct work){ .dir = path }, STAMP_ABOUT);
	g_autofree char *printable = text_printable(about ? about : "");
	const double megabytes = megabytes_in(path);

	printf("%5.0f MB  %s  %s  %s\n", megabytes, date, folder->name, printable);
	return megabytes;
}

static void list(const char *cache, const GArray *folders)
{
	double megabytes = 0;

	for (guint i = 0; i < folders->len; i++)
		megabytes += print_folder(cache, &g_array_index(folders, struct cached_folder, i));
	printf("%5.0f MB  in %u folder%s of %s\n", megabytes, folders->len, plural(folders->len),
	       cache);
}

static bool clear(const GArray *folders, GError **error)
{
	unsigned int removed = 0;

	for (guint i = 0; i < folders->len; i++) {
		const char *name = g_array_index(folders, struct cached_folder, i).name;
		g_autoptr(Work) work = work_try_open(name);

		if (work && eviction_remove(work, error))
			removed++;
		else if (*error)
			return false;
		else
			printf("Kept %s: a run is using it, or it cannot be written\n", name);
	}
	printf("Removed %u folder%s\n", removed, plural(removed));
	return true;
}

int command_cache(char **argv)
{
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	gboolean wants_clear = false;
	const GOptionEntry entries[] = {
		{ "clear", 0, 0, G_OPTION_ARG_NONE, &wants_clear,
		  "Remove every folder that no run is using", NULL },
		{ 0 },
	};
	g_autofree char *cache = cache_path();
	g_autoptr(GArray) folders = eviction_list(cache);
	g_autoptr(GError) error = NULL;
	g_auto(GStrv) words = NULL;

	g_option_context_set_summary(
		context, "Lists the kernel builds in the cache, with their size and last use.");
	g_option_context_add_main_entries(context, entries, NULL);
	words = command_parse(context, argv, &error);
	if (words && *words)
		bad_input(&error,
			  "`drypmu cache` lists the cache and `drypmu cache --clear` empties it; "
			  "neither takes \"%s\"",
			  *words);
	if (error || (wants_clear && !clear(folders, &error)))
		return command_fail(error);
	if (!wants_clear)
		list(cache, folders);
	return STATUS_GOOD;
}
