// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/kernel.h"

#include <unistd.h>

#include "tools/kernel/base.h"
#include "tools/kernel/linking.h"
#include "tools/kernel/make.h"
#include "tools/kernel/patch.h"
#include "tools/kernel/patched.h"
#include "tools/kernel/repository.h"
#include "tools/kernel/runner_copy.h"
#include "tools/kernel/sandbox_check.h"
#include "tools/kernel/source.h"
#include "tools/util/error.h"
#include "tools/util/progress.h"

void kernel_options_add(struct kernel_options *options, GOptionContext *context)
{
	const GOptionEntry entries[] = {
		{ "kernel", 0, 0, G_OPTION_ARG_FILENAME, &options->kernel,
		  "Linux source to test (default: $DRYPMU_KERNEL, else Debian's newest)",
		  "TREE|TARBALL" },
		{ "commit", 0, 0, G_OPTION_ARG_FILENAME, &options->commit,
		  "Take the kernel from this commit of its git tree", "REV" },
		{ "patch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->patches,
		  "Apply this patch, mailbox or folder to a private copy; may be repeated",
		  "FILE" },
		{ "no-sandbox", 0, 0, G_OPTION_ARG_NONE, &options->no_sandbox,
		  "Build and run patches with your own rights, without bubblewrap", NULL },
		{ 0 },
	};

	g_option_context_add_main_entries(context, entries, NULL);
}

void kernel_options_clear(struct kernel_options *options)
{
	g_free(options->kernel);
	g_free(options->commit);
	g_strfreev(options->patches);
	*options = (struct kernel_options){ 0 };
}

static bool choose_source(struct kernel_build *build, const struct kernel_options *options,
			  GError **error)
{
	if (!options->commit) {
		build->source = source_choose(options->kernel, error);
		return build->source != NULL;
	}
	build->source = repository_choose(options->kernel, error);
	if (build->source)
		build->commit = repository_resolve(build->source, options->commit, error);
	return build->commit != NULL;
}

static bool read_release(struct kernel_build *build, const struct work *base, GError **error)
{
	g_autofree char *src = work_path(base, "src");

	build->release = source_release(src);
	if (!build->release)
		cannot_build(error, "the copy of the kernel is damaged; remove %s", base->dir);
	return build->release != NULL;
}

static bool build_in(struct kernel_build *build, const struct work *work, enum kernel_mode mode,
		     bool patched, GError **error)
{
	if (!make_runner(work, mode, build->release, patched, error))
		return false;
	g_free(build->name);
	build->name = work_read(work, STAMP_BUILT);
	g_free(build->work_dir);
	build->work_dir = g_strdup(work->dir);
	build->runner = runner_copy_open(work, build->runner_fds, error);
	return build->runner != NULL;
}

static bool build_runners(struct kernel_build *build, const struct kernel_options *options,
			  GError **error)
{
	bool has_patches = (options->patches && *options->patches) || options->series_count;
	g_autoptr(Patches) patches = NULL;
	g_autoptr(Work) patched = NULL;
	g_autoptr(Work) base = NULL;

	if (!choose_source(build, options, error))
		return false;
	patches = patches_read(options, error);
	if (!patches)
		return false;
	build->sandboxed =
		!options->no_sandbox && (has_patches || options->untrusted || options->commit);
	if (build->sandboxed && !sandbox_check(error))
		return false;

	base = base_open(build, options, error);
	if (!base || !read_release(build, base, error) ||
	    !build_in(build, base, options->mode, false, error))
		return false;
	if (!has_patches)
		return true;

	build->base_runner = g_steal_pointer(&build->runner);
	build->base_dir = g_steal_pointer(&build->work_dir);
	build->base_name = g_steal_pointer(&build->name);
	patched = patched_open(base, build, patches, error);
	/* Other runs need not wait for the patched build. */
	work_close(g_steal_pointer(&base));
	return patched && build_in(build, patched, options->mode, true, error) &&
	       linking_check(patched, patches, build->release, error);
}

struct kernel_build *kernel_build(const struct kernel_options *options, GError **error)
{
	struct kernel_build *build = g_new0(struct kernel_build, 1);
	g_autoptr(GError) failure = NULL;
	bool built;

	build->runner_fds = g_array_new(false, false, sizeof(int));
	built = build_runners(build, options, &failure);
	progress_end();
	if (built)
		return build;
	kernel_error_propagate(error, failure);
	kernel_build_free(build);
	return NULL;
}

static struct kernel_build *without_patches(const struct kernel_build *build)
{
	const struct kernel_build base = {
		.runner = g_strdup(build->base_runner),
		.release = g_strdup(build->release),
		.work_dir = g_strdup(build->base_dir),
		.name = g_strdup(build->base_name),
		.sandboxed = build->sandboxed,
		.runner_fds = g_array_new(false, false, sizeof(int)),
	};

	return g_memdup2(&base, sizeof(base));
}

struct kernel_build *kernel_build_base(const struct kernel_options *options,
				       const struct kernel_build *build, GError **error)
{
	struct kernel_options base = *options;

	if (options->base_patches) {
		g_autoptr(GPtrArray) patches = g_ptr_array_new();

		for (unsigned int i = 0; i < options->base_patches; i++)
			g_ptr_array_add(patches, options->patches[i]);
		g_ptr_array_add(patches, NULL);
		base.patches = (char **)patches->pdata;
		return kernel_build(&base, error);
	}
	if (build->base_runner)
		return without_patches(build);
	if (build->commit || !repository_has_changes(build->source))
		return NULL;
	base.kernel = build->source;
	base.commit = "HEAD";
	/* It is trusted as far as the tree is. */
	base.no_sandbox = !build->sandboxed;
	return kernel_build(&base, error);
}

void kernel_build_free(struct kernel_build *build)
{
	if (!build)
		return;
	for (unsigned int i = 0; i < build->runner_fds->len; i++)
		close(g_array_index(build->runner_fds, int, i));
	g_array_unref(build->runner_fds);
	g_free(build->runner);
	g_free(build->base_runner);
	g_free(build->release);
	g_free(build->source);
	g_free(build->commit);
	g_free(build->work_dir);
	g_free(build->base_dir);
	g_free(build->base_name);
	g_free(build->name);
	g_free(build);
}
