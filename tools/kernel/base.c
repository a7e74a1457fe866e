// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/base.h"

#include <string.h>

#include "tools/kernel/eviction.h"
#include "tools/kernel/make.h"
#include "tools/kernel/repository.h"
#include "tools/kernel/source.h"
#include "tools/kernel/tarball.h"
#include "tools/patches/subset.h"
#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/paths.h"
#include "tools/util/progress.h"

static bool is_visible(G_GNUC_UNUSED int from_fd, const char *path)
{
	return path[0] != '.' && !strstr(path, "/.") && !g_str_has_suffix(path, "~");
}

static bool is_header(int from_fd, const char *path)
{
	return is_visible(from_fd, path) && g_str_has_suffix(path, ".h");
}

static const struct {
	const char *directory;
	bool (*wants_file)(int from_fd, const char *path);
} own_sources[] = {
	{ "driver", is_visible },
	{ "sim", is_header },
	{ "models", is_header },
};

static const char *const own_libraries[] = { "libconformance.a", "libsim.a", "libmodels.a" };

/* The sources are few enough to compare in full. */
static bool update_drypmu(struct work *work, GError **error)
{
	struct mirror mirror = { .before_change = work_before_drypmu_change, .data = work };

	for (size_t i = 0; i < G_N_ELEMENTS(own_sources); i++) {
		const char *directory = own_sources[i].directory;
		g_autofree char *from = g_build_filename(paths_data_dir(), directory, NULL);
		g_autofree char *to = g_build_filename(work->dir, "drypmu", directory, NULL);

		mirror.from = from;
		mirror.to = to;
		mirror.wants_file = own_sources[i].wants_file;
		if (!mirror_tree(&mirror, error))
			return false;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(own_libraries); i++) {
		g_autofree char *from = paths_private_file(own_libraries[i]);
		g_autofree char *to =
			g_build_filename(work->dir, "drypmu/lib", own_libraries[i], NULL);
		g_autofree char *manifest =
			g_strconcat(work->dir, "/" MANIFEST "-", own_libraries[i], NULL);

		mirror.from = from;
		mirror.to = to;
		mirror.manifest = manifest;
		mirror.signature = "library";
		if (!mirror_file(&mirror, error))
			return false;
	}
	return true;
}

static bool update_src(struct work *work, const char *tree, const char *manifest, GError **error)
{
	g_autofree char *src = work_path(work, "src");
	g_autofree char *signature = subset_signature();
	const struct mirror mirror = {
		.from = tree,
		.to = src,
		.wants_file = subset_wants_file,
		.wants_directory = subset_wants_directory,
		.manifest = manifest,
		.signature = signature,
		.before_change = work_before_kernel_change,
		.data = work,
	};

	return mirror_tree(&mirror, error);
}

static bool update_from_tree(struct work *work, const char *tree, GError **error)
{
	g_autofree char *manifest = work_path(work, MANIFEST);

	progress_begin("Reading %s", tree);
	return work_discard(work, STAMP_TARBALL, error) && update_src(work, tree, manifest, error);
}

static char *export_commit(const struct work *work, const struct kernel_build *build,
			   GError **error)
{
	g_autofree char *directory = work_path(work, UNPACKED);

	if (!work_discard(work, UNPACKED, error) ||
	    !repository_export(build->source, build->commit, directory, error))
		return NULL;
	if (source_is_tree(directory))
		return g_steal_pointer(&directory);
	bad_input(error, "commit %.12s of %s is not a kernel tree", build->commit, build->source);
	return NULL;
}

/* From a tarball or a commit, which @identity tells from any other. */
static bool update_by_unpacking(struct work *work, const struct kernel_build *build,
				const char *identity, GError **error)
{
	g_autofree char *signature = subset_signature();
	g_autofree char *stamp = g_strdup_printf("%s %s\n", identity, signature);
	g_autofree char *tree = NULL;

	if (work_stamp_is(work, STAMP_TARBALL, stamp) && work_has(work, "src"))
		return true;

	progress_begin("Unpacking %s", build->source);
	if (!work_discard(work, STAMP_TARBALL, error) || !work_discard(work, MANIFEST, error))
		return false;
	tree = build->commit ? export_commit(work, build, error)
			     : tarball_unpack(work, build->source, subset_roots, error);
	if (!tree) {
		work_discard(work, UNPACKED, NULL);
		return false;
	}
	return update_src(work, tree, NULL, error) && work_discard(work, UNPACKED, error) &&
	       work_set_stamp(work, STAMP_TARBALL, stamp, error);
}

static bool update_kernel(struct work *work, const struct kernel_build *build, GError **error)
{
	g_autofree char *fingerprint = NULL;
	struct stat status;

	if (build->commit)
		return update_by_unpacking(work, build, build->commit, error);
	if (stat(build->source, &status))
		return files_fail(error, "read", build->source);
	if (S_ISDIR(status.st_mode))
		return update_from_tree(work, build->source, error);
	fingerprint = g_strdup_printf("%" G_GINT64_MODIFIER "x", files_fingerprint(&status));
	return update_by_unpacking(work, build, fingerprint, error);
}

/* All commits of a tree share one folder, so that another commit rebuilds only what differs. */
static char *folder_name(const char *source, const struct kernel_options *options,
			 enum kernel_mode mode)
{
	g_autofree char *key = g_strconcat(options->commit ? "commit " : "", source, NULL);
	g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
	g_autofree char *name = g_path_get_basename(source);

	g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
	return g_strdup_printf("%s-%.40s-%.16s",
			       mode == KERNEL_PLAIN ? "base" : make_mode_name(mode), name, hash);
}

/* Before a new folder is filled, so that it can have the room of an old one. */
static bool set_up_new_folder(const struct work *work, const char *source, GError **error)
{
	if (work_has(work, STAMP_ABOUT))
		return true;
	eviction_trim(work);
	return work_set_stamp(work, STAMP_ABOUT, source, error);
}

/* All modes but the sanitizers' compile only the code under test in another way. */
static bool copy_helpers_and_shim(const struct work *plain, const struct work *work, GError **error)
{
	return work_copy(plain, work, (const char *const[]){ "build", NULL }, error) &&
	       work_discard(work, "build/arch", error) && work_discard(work, "build/kernel", error);
}

/*
 * A new folder for another mode need not unpack, configure or compile what the built folder
 * @plain_name has. The copy may be stale, as after any earlier run.
 */
static bool copy_plain_build(const struct work *work, enum kernel_mode mode, const char *plain_name,
			     GError **error)
{
	static const char *const folders[] = { "src", "drypmu", "obj", NULL };
	/* They say that the folders are complete, so they come last. */
	static const char *const stamps[] = {
		STAMP_CONFINED, STAMP_SUSPECT, STAMP_TARBALL, MANIFEST, STAMP_TOOLCHAIN, NULL,
	};
	g_autofree char *plain_stamp = g_build_filename("..", plain_name, STAMP_BUILT, NULL);
	g_autoptr(Work) plain = NULL;

	if (mode == KERNEL_PLAIN || work_has(work, "src") || work_has(work, "obj") ||
	    !work_has(work, plain_stamp))
		return true;
	plain = work_open(plain_name, error);
	if (!plain)
		return false;
	progress_begin("Copying the plain build");
	return work_copy(plain, work, folders, error) &&
	       (mode == KERNEL_SANITIZE || copy_helpers_and_shim(plain, work, error)) &&
	       work_copy(plain, work, stamps, error);
}

struct work *base_open(const struct kernel_build *build, const struct kernel_options *options,
		       GError **error)
{
	g_autofree char *name = folder_name(build->source, options, options->mode);
	g_autofree char *plain = folder_name(build->source, options, KERNEL_PLAIN);
	g_autoptr(Work) work = work_open(name, error);

	if (!work || !set_up_new_folder(work, build->source, error) ||
	    !copy_plain_build(work, options->mode, plain, error) ||
	    !update_kernel(work, build, error) || !update_drypmu(work, error))
		return NULL;
	work->sandboxed = build->sandboxed && (options->untrusted || options->commit);
	return g_steal_pointer(&work);
}
