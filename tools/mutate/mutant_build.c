// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/mutant_build.h"

#include "tools/compare/object_code.h"
#include "tools/kernel/make.h"
#include "tools/kernel/patched.h"
#include "tools/mutate/overlay.h"
#include "tools/util/error.h"

/* The overlay links to the original's sources. Its stamp is removed before they change. */
static bool check_original(const struct kernel_build *build, GError **error)
{
	const struct work original = { .dir = build->work_dir };

	if (work_stamp_is(&original, STAMP_BUILT, build->name))
		return true;
	return cannot_build(error, "another run has rebuilt the kernel in %s; try again",
			    build->work_dir);
}

static bool copy_build(const struct mutant_build *mutant_build, GError **error)
{
	g_autofree char *name = g_path_get_basename(mutant_build->build->work_dir);
	g_autofree char *sources = g_build_filename(mutant_build->build->work_dir, "src", NULL);
	g_autofree char *overlay = work_path(&mutant_build->work, "src");
	g_autoptr(Work) original = work_open(name, error);

	return original && check_original(mutant_build->build, error) &&
	       overlay_make(overlay, sources, error) &&
	       patched_copy_base(original, &mutant_build->work, error);
}

struct mutant_build *mutant_build_new(const struct work *scratch, unsigned int number,
				      const struct kernel_build *build, GError **error)
{
	struct mutant_build *mutant_build = g_new0(struct mutant_build, 1);

	mutant_build->build = build;
	mutant_build->work = (struct work){
		.dir = g_strdup_printf("%s/%u", scratch->dir, number),
		.lock_fd = scratch->lock_fd,
		.sandboxed = build->sandboxed,
		.linked_sources = build->work_dir,
	};
	mutant_build->runner = work_path(&mutant_build->work, "runner");
	mutant_build->originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	if (!copy_build(mutant_build, error))
		mutant_build_free(g_steal_pointer(&mutant_build));
	return mutant_build;
}

void mutant_build_free(void *mutant_build)
{
	struct mutant_build *self = mutant_build;

	g_hash_table_unref(self->originals);
	g_free(self->runner);
	g_free(self->work.dir);
	g_free(self);
}

static bool write_sources(struct mutant_build *mutant_build, GHashTable *texts, GError **error)
{
	g_autofree char *overlay = work_path(&mutant_build->work, "src");
	GHashTableIter files;
	void *path, *text;

	g_hash_table_iter_init(&files, texts);
	while (g_hash_table_iter_next(&files, &path, &text)) {
		g_autofree char *file = g_build_filename(overlay, path, NULL);
		char *original;

		if (!g_hash_table_contains(mutant_build->originals, path)) {
			if (!g_file_get_contents(file, &original, NULL, error))
				return false;
			g_hash_table_insert(mutant_build->originals, g_strdup(path), original);
		}
		if (!overlay_write(overlay, path, text, error))
			return false;
	}
	return true;
}

static enum mutant_build_result compare_code(const struct mutant_build *mutant_build,
					     GError **error)
{
	bool same;

	if (!object_code_compare(mutant_build->build->runner, mutant_build->runner, &same, error))
		return MUTANT_BUILD_TROUBLE;
	return same ? MUTANT_BUILD_SAME_CODE : MUTANT_BUILD_BUILT;
}

enum mutant_build_result mutant_build_make(struct mutant_build *mutant_build, GHashTable *texts,
					   GError **error)
{
	g_autoptr(GError) failure = NULL;
	bool built, breaks;

	if (!write_sources(mutant_build, mutant_build->originals, error))
		return MUTANT_BUILD_TROUBLE;
	g_hash_table_remove_all(mutant_build->originals);
	if (!write_sources(mutant_build, texts, error))
		return MUTANT_BUILD_TROUBLE;
	built = make_mutant(&mutant_build->work, mutant_build->build->release, &failure);
	if (!check_original(mutant_build->build, error))
		return MUTANT_BUILD_TROUBLE;
	if (built)
		return compare_code(mutant_build, error);
	breaks = g_error_matches(failure, KERNEL_ERROR, KERNEL_ERROR_PATCH_BREAKS_BUILD);
	kernel_error_propagate(error, failure);
	return breaks ? MUTANT_BUILD_DOES_NOT_COMPILE : MUTANT_BUILD_TROUBLE;
}
