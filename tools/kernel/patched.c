// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/patched.h"

#include <stdlib.h>
#include <string.h>

#include "tools/kernel/eviction.h"
#include "tools/kernel/kernel.h"
#include "tools/kernel/make.h"
#include "tools/kernel/repository.h"
#include "tools/kernel/source.h"
#include "tools/kernel/tarball.h"
#include "tools/patches/diff.h"
#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/progress.h"

static const char *const copied_names[] = {
	"src", "obj", "build", "drypmu", "runner", STAMP_TOOLCHAIN, NULL,
};

/* For the first @count patches. What ran outside the sandbox is kept apart from what ran in it. */
static char *folder_name(const struct work *base, bool sandboxed, const struct patches *patches,
			 unsigned int count)
{
	g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);

	g_checksum_update(hash, (const guchar *)base->dir, strlen(base->dir) + 1);
	g_checksum_update(hash, (const guchar *)&sandboxed, sizeof(sandboxed));
	for (unsigned int i = 0; i < count; i++) {
		const struct patch *patch = patches->list->pdata[i];
		g_autoptr(GString) text = diff_join(patch->files);

		g_checksum_update(hash, (const guchar *)text->str, text->len + 1);
	}
	return g_strdup_printf(PATCHED_PREFIX "%.24s", g_checksum_get_string(hash));
}

bool patched_copy_base(const struct work *base, const struct work *work, GError **error)
{
	return work_copy(base, work, copied_names, error);
}

/* Returns the finished build with the most of the patches, and their number in @count; or NULL. */
static struct work *open_earlier_build(const struct work *base, bool sandboxed,
				       const struct patches *patches, unsigned int *count)
{
	g_autofree char *base_build = work_read(base, STAMP_BUILT);

	/* It would lack the files that only a later patch turns out to need. */
	*count = g_hash_table_size(patches->extra_files) ? 0 : patches->list->len;
	while (*count && --*count) {
		g_autofree char *name = folder_name(base, sandboxed, patches, *count);
		g_autofree char *sibling = g_build_filename("..", name, NULL);
		g_autoptr(Work) work = work_has(base, sibling) ? work_try_open(name) : NULL;

		if (work && work_stamp_is(work, STAMP_COPY_OF, base_build) &&
		    work_has(work, STAMP_BUILT))
			return g_steal_pointer(&work);
	}
	return NULL;
}

/* A patch chooses the path, so it must not lead out of the tree or into .git. */
static GString *read_from_tree(const char *tree, const char *path)
{
	g_autofree char *file = g_build_filename(tree, path, NULL);
	g_autofree char *real = realpath(file, NULL);

	if (g_strcmp0(real, file) || path[0] == '.' || strstr(path, "/.") ||
	    !g_file_test(file, G_FILE_TEST_IS_REGULAR))
		return NULL;
	return files_read(file, NULL);
}

static char *unpack(const char *const *paths, const char *tarball, const struct work *work,
		    GError **error)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_auto(GStrv) wanted = NULL;

	g_strv_builder_add_many(builder, SOURCE_MARKS, NULL);
	g_strv_builder_addv(builder, (const char **)paths);
	wanted = g_strv_builder_end(builder);
	return tarball_unpack(work, tarball, (const char *const *)wanted, error);
}

/* Adds to src/ those of the set @paths that the base of @build has. A patch may create the rest. */
static bool fetch_extra_files(GHashTable *paths, const struct kernel_build *build,
			      const struct work *work, GError **error)
{
	g_autofree const char **list = (const char **)g_hash_table_get_keys_as_array(paths, NULL);
	g_autofree char *tree = NULL;

	if (!*list)
		return true;
	tree = g_file_test(build->source, G_FILE_TEST_IS_DIR)
		       ? g_strdup(build->source)
		       : unpack(list, build->source, work, error);
	if (!tree)
		return false;

	for (const char **path = list; *path; path++) {
		g_autofree char *copy = g_build_filename(work->dir, "src", *path, NULL);
		g_autoptr(GString) contents =
			build->commit ? repository_read_file(tree, build->commit, *path, NULL)
				      : read_from_tree(tree, *path);

		if (contents &&
		    !files_write_with_parents(copy, contents->str, contents->len, 0644, error))
			return false;
	}
	return work_discard(work, UNPACKED, error);
}

static bool remember_base(const struct work *work, GError **error)
{
	g_autofree char *src = work_path(work, "src");
	g_autofree char *drypmu = work_path(work, "drypmu");
	g_autofree char *objects = work_path(work, "build");
	const struct spawn_mount mounts[] = {
		{ src, src, false },
		{ objects, objects, false },
		{ drypmu, drypmu, true },
		{ 0 },
	};
	const char *const argv[] = { "sh", "drypmu/driver/remember-base", NULL };
	const int status = work_run_confined(work, argv, NULL, mounts, error);

	if (status > 0)
		cannot_build(error,
			     "cannot list what the kernel has before a patch; see %s/" WORK_LOG,
			     work->dir);
	return status == 0;
}

static bool describe(const struct work *work, const struct kernel_build *build,
		     const struct patches *patches, GError **error)
{
	const unsigned int count = patches->list->len;
	g_autofree char *about =
		g_strdup_printf("%s with %u patch%s", build->source, count, count == 1 ? "" : "es");

	return work_set_stamp(work, STAMP_ABOUT, about, error);
}

static bool copy_and_patch(const struct work *base, struct work *work,
			   const struct kernel_build *build, const struct patches *patches,
			   GError **error)
{
	unsigned int applied;
	g_autoptr(Work) earlier = open_earlier_build(base, work->sandboxed, patches, &applied);

	progress_begin("Patching Linux %s", build->release);
	if (!eviction_empty(work, error) || !describe(work, build, patches, error) ||
	    !patched_copy_base(earlier ? earlier : base, work, error) ||
	    !fetch_extra_files(patches->extra_files, build, work, error))
		return false;
	for (; applied < patches->list->len; applied++)
		if (!remember_base(work, error) ||
		    !patch_apply(patches->list->pdata[applied], work, build->release, error))
			return false;
	return true;
}

struct work *patched_open(const struct work *base, const struct kernel_build *build,
			  const struct patches *patches, GError **error)
{
	g_autofree char *base_build = work_read(base, STAMP_BUILT);
	g_autofree char *name = folder_name(base, build->sandboxed, patches, patches->list->len);
	g_autoptr(Work) work = work_open(name, error);

	if (!work)
		return NULL;
	work->sandboxed = build->sandboxed;
	if (!work_stamp_is(work, STAMP_COPY_OF, base_build)) {
		if (!copy_and_patch(base, work, build, patches, error) ||
		    !work_set_stamp(work, STAMP_COPY_OF, base_build, error)) {
			eviction_remove(work, NULL);
			return NULL;
		}
		eviction_trim(work);
	}
	return g_steal_pointer(&work);
}
