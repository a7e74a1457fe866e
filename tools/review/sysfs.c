// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/sysfs.h"

#include <string.h>

#include "conformance/suite/description.h"
#include "tools/review/model.h"
#include "tools/util/text.h"

struct comparison {
	struct review_patch *patch;
	GHashTable *causes; /* struct review_difference, by file or PMU */
	const char *profile;
	GHashTable *before, *after; /* the contents of files, by path */
};

static GPtrArray *describe(const struct instance *instance)
{
	const GPtrArray *profiles = instance->plan->profiles;
	g_autofree struct trial *trials = g_new(struct trial, profiles->len);
	g_autoptr(GArray) specs = g_array_new(false, false, sizeof(struct job_spec));

	for (guint i = 0; i < profiles->len; i++) {
		trials[i] = (struct trial){ description_case(), profiles->pdata[i] };
		g_array_append_vals(
			specs, &(struct job_spec){ &trials[i], .seed = instance->plan->seed }, 1);
	}
	return job_specs_run(instance->pool, specs, false);
}

/* Appends each path to @paths. */
static GHashTable *files_of(const struct transcript *transcript, GPtrArray *paths)
{
	GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (guint i = 0; i < transcript->messages->len; i++) {
		const struct message *message = transcript->messages->pdata[i];
		const char *equals = strchr(message->text, '=');

		if (message->kind != MESSAGE_LOG || !equals)
			continue;
		g_ptr_array_add(paths, g_strndup(message->text, equals - message->text));
		g_hash_table_insert(files, g_strdup(paths->pdata[paths->len - 1]),
				    (char *)equals + 1);
	}
	return files;
}

static char *summarise(const char *what, const char *old, const char *new)
{
	if (old && new)
		return g_strdup_printf("%s: %s -> %s", what, old, new);
	return g_strdup_printf("%s is %s", what, new ? "new" : "gone");
}

static void compare_file(const struct comparison *comparison, const char *path)
{
	const char *old = g_hash_table_lookup(comparison->before, path);
	const char *new = g_hash_table_lookup(comparison->after, path);
	g_autofree char *pmu = g_strndup(path, strcspn(path, "/") + 1);
	g_autofree char *type = g_strconcat(pmu, "type", NULL);
	const bool whole_pmu = g_hash_table_contains(comparison->before, type) !=
			       g_hash_table_contains(comparison->after, type);
	const char *what = whole_pmu ? pmu : path;
	struct review_difference *difference = g_hash_table_lookup(comparison->causes, what);

	if (!g_strcmp0(old, new))
		return;
	if (!difference) {
		difference = review_add_difference(comparison->patch, DIFFERENCE_SYSFS);
		difference->summary = summarise(what, old, new);
		difference->before.text = old ? g_strconcat(path, "=", old, NULL) : NULL;
		difference->after.text = new ? g_strconcat(path, "=", new, NULL) : NULL;
		g_hash_table_insert(comparison->causes, g_strdup(what), difference);
	}
	text_add_once(difference->cases, comparison->profile);
}

static void compare_profile(struct comparison comparison, const struct transcript *before,
			    const struct transcript *after)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GHashTable) old = files_of(before, paths);
	g_autoptr(GHashTable) new = files_of(after, paths);

	comparison.before = old;
	comparison.after = new;
	for (guint i = 0; i < paths->len; i++)
		compare_file(&comparison, paths->pdata[i]);
}

/* A kernel that cannot boot publishes nothing, and its cases say why. */
static bool is_whole(const struct transcript *transcript)
{
	return !transcript_has(transcript, MESSAGE_FAILURE) &&
	       !transcript_has(transcript, MESSAGE_ERROR);
}

void sysfs_compare(const struct instance *before, const struct instance *after,
		   struct review_patch *patch)
{
	g_autoptr(GHashTable) causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) old = describe(before), new = describe(after);

	for (guint i = 0; i < old->len; i++) {
		const struct profile *profile = after->plan->profiles->pdata[i];

		if (is_whole(old->pdata[i]) && is_whole(new->pdata[i]))
			compare_profile(
				(struct comparison){ patch, causes, .profile = profile->name },
				old->pdata[i], new->pdata[i]);
	}
}
