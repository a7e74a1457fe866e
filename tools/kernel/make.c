// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/make.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "tools/kernel/failure.h"
#include "tools/process/output.h"
#include "tools/process/spawn.h"
#include "tools/util/error.h"
#include "tools/util/files.h"
#include "tools/util/progress.h"
#include "tools/util/text.h"

#define RUNNER_MAKEFILE "drypmu/driver/runner.mk"
#define COMPILER_VERSION "compiler-version"
#define TEMPORARY "tmp"

/* What a sandboxed make takes for the work folder. */
#define STAGE "stage"

/* Left to kbuild, a missing one would show as a failure deep in the log. */
static const char *const build_programs[] = {
	"make", "flex", "bison", "bc", "ld", "objcopy", "pkg-config",
};

static const char *compiler(void)
{
	return getenv_or("CC", "gcc");
}

static bool warnings_are_errors(void)
{
	return !g_strcmp0(g_getenv("DRYPMU_WERROR"), "1");
}

static char *describe_toolchain(const struct work *work, GError **error)
{
	g_autofree char *command = g_strconcat(compiler(), " --version", NULL);
	g_autofree char *version = NULL;
	g_auto(GStrv) argv = NULL;
	int status;

	if (!g_shell_parse_argv(command, NULL, &argv, error))
		return NULL;
	status = work_run(work, COMPILER_VERSION, (const char *const *)argv, NULL, error);
	if (status < 0)
		return NULL;

	version = work_read(work, COMPILER_VERSION);
	if (status || !version) {
		cannot_build(error, "\"%s\" fails; set CC to a working gcc or clang", command);
		return NULL;
	}
	return g_strdup_printf("CC=%s\nWERROR=%d\n%s", compiler(), warnings_are_errors(), version);
}

static bool kbuild_accepts_path(const char *path)
{
	g_autofree char *real = realpath(path, NULL);

	return real && !real[strspn(real, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._-+")];
}

const char *make_mode_name(enum kernel_mode mode)
{
	static const char *const names[] = {
		[KERNEL_PLAIN] = "plain",	[KERNEL_DEBUG] = "debug",
		[KERNEL_COVERAGE] = "coverage", [KERNEL_SANITIZE] = "sanitize",
		[KERNEL_COMPARE] = "compare",
	};

	return names[mode];
}

/*
 * An empty directory is mounted over the work folder, so make cannot reach the lock, the stamps,
 * the log or the runners in use. Links and special files that it writes are removed.
 */
static int run_staged(const struct work *work, const char *const *argv, GError **error)
{
	g_autofree char *stage = work_path(work, STAGE);
	g_autofree char *src = work_path(work, "src");
	g_autofree char *drypmu = work_path(work, "drypmu");
	g_autofree char *obj = work_path(work, "obj");
	g_autofree char *build = work_path(work, "build");
	g_autofree char *staged_runner = work_path(work, STAGE "/runner");
	g_autofree char *runner = work_path(work, "runner");
	const struct spawn_mount mounts[] = {
		{ stage, work->dir, true }, { src, src, false },    { drypmu, drypmu, false },
		{ obj, obj, true },	    { build, build, true }, { 0 },
	};
	int status;

	if (!work_discard(work, STAGE, error) || !work_discard(work, "runner", error) ||
	    !work_set_stamp(work, STAMP_CONFINED, "yes", error))
		return -1;
	for (const struct spawn_mount *mount = mounts; mount->from; mount++)
		if (!files_make_directory(mount->from, error))
			return -1;
	status = work_run_confined(work, argv, NULL, mounts, error);
	if (status < 0) {
		/* If it went past a limit, what it wrote may be huge. */
		work_discard(work, STAGE, NULL);
		work_discard(work, "obj", NULL);
		work_discard(work, "build", NULL);
		work_discard(work, WORK_LOG, NULL);
		g_prefix_error(error, "the build did not finish: ");
		return -1;
	}

	for (const struct spawn_mount *mount = mounts; mount->from; mount++)
		if (mount->writable && !files_keep_plain(mount->from, error))
			return -1;
	if (!status && (!g_file_test(staged_runner, G_FILE_TEST_IS_REGULAR) ||
			rename(staged_runner, runner))) {
		cannot_build(error, "the build in %s left no runner", work->dir);
		return -1;
	}
	return work_discard(work, STAGE, error) ? status : -1;
}

/* A compiler that is killed leaves its temporary files, which must not pile up in $TMPDIR. */
static int run_in_place(const struct work *work, const char *const *argv, GError **error)
{
	g_autofree char *folder = work_path(work, TEMPORARY);
	g_autofree char *setting = g_strconcat("TMPDIR=", folder, NULL);
	const char *const settings[] = { setting, NULL };

	if (!work_discard(work, TEMPORARY, error) || !files_make_directory(folder, error))
		return -1;
	return work_run(work, WORK_LOG, argv, kbuild_accepts_path(folder) ? settings : NULL, error);
}

static int run_make(const struct work *work, enum kernel_mode mode, bool patched, GError **error)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_autofree char *jobs = g_strdup_printf("-j%u", g_get_num_processors());
	g_autofree char *cc = g_strconcat("CC=", compiler(), NULL);
	g_autofree char *chosen_mode = g_strconcat("MODE=", make_mode_name(mode), NULL);
	g_auto(GStrv) argv = NULL;

	/*
	 * kbuild cannot cope with spaces and the like in its source path, and sees through symbolic
	 * links. Its output path must be left alone: it recurses until that equals CURDIR. A
	 * descriptor that we opened would lead out of the sandbox.
	 */
	if (!kbuild_accepts_path(work->dir))
		g_strv_builder_add_many(command, "sh", "-c",
					"exec \"$@\" abs_srctree=/proc/self/fd/4/src 4<.", "sh",
					NULL);
	g_strv_builder_add_many(command, "make", "-s", jobs, "--output-sync", "-f", RUNNER_MAKEFILE,
				cc, chosen_mode, NULL);
	/* Only kbuild's own -Werror flags decide what a patch breaks. */
	if (warnings_are_errors() && !patched)
		g_strv_builder_add(command, "WERROR=1");
	argv = g_strv_builder_end(command);
	if (work->sandboxed)
		return run_staged(work, (const char *const *)argv, error);
	return run_in_place(work, (const char *const *)argv, error);
}

/* A compiler that needs files which the sandbox hides fails just as a bad patch does. */
static bool check_sandboxed_compiler(GError **error)
{
	g_autofree char *command = g_strconcat(compiler(), " -x c - -o \"$TMPDIR/probe\"", NULL);
	g_autoptr(GString) program = g_string_new("#include <stdio.h>\nint main(void) {}\n");
	const struct spawn_request request = {
		.argv = (const char *const[]){ "sh", "-c", command, NULL },
		.sandboxed = true,
	};
	g_autoptr(GError) cause = NULL;
	g_autoptr(GString) output = output_of(&request, program, &cause);

	if (!output)
		cannot_build(
			error,
			"%s does not work in the sandbox, which hides most of your files:\n  %s\n"
			"It sees the lib, libexec and include folders beside the compiler's bin, "
			"and the libraries in LD_LIBRARY_PATH. Else give --no-sandbox.",
			compiler(), cause->message);
	return output != NULL;
}

static bool is_reusable(const struct work *work, const char *toolchain)
{
	return work_stamp_is(work, STAMP_TOOLCHAIN, toolchain) &&
	       (work->sandboxed || !work_has(work, STAMP_SUSPECT));
}

static bool prepare(const struct work *work, const char *toolchain, GError **error)
{
	bool reusable = is_reusable(work, toolchain);

	for (size_t i = 0; i < G_N_ELEMENTS(build_programs); i++)
		if (!spawn_require(build_programs[i], error))
			return false;

	if (!work_discard(work, STAMP_BUILT, error) || !work_discard(work, STAMP_TOOLCHAIN, error))
		return false;
	return reusable ||
	       (work_discard(work, "obj", error) && work_discard(work, "build", error) &&
		work_discard(work, "runner", error) && work_discard(work, STAMP_CONFINED, error) &&
		work_discard(work, STAMP_SUSPECT, error));
}

bool make_runner(const struct work *work, enum kernel_mode mode, const char *release, bool patched,
		 GError **error)
{
	g_autofree char *toolchain = describe_toolchain(work, error);
	g_autofree char *build_name = g_uuid_string_random();
	int status;

	if (!toolchain)
		return false;
	if (is_reusable(work, toolchain) && work_has(work, STAMP_BUILT) && work_has(work, "runner"))
		return true;

	progress_begin("Building Linux %s%s", release, patched ? " with the patches" : "");
	if (!prepare(work, toolchain, error))
		return false;
	status = run_make(work, mode, patched, error);
	if (status < 0)
		return false;

	/*
	 * Only a make that ended by itself has removed what failing commands left; and on a full
	 * disk, even a command that succeeds may leave part of a file.
	 */
	if (WIFEXITED(status) && !(status && failure_is_full_disk(work)) &&
	    !work_set_stamp(work, STAMP_TOOLCHAIN, toolchain, error))
		return false;
	if (status) {
		if (!work->sandboxed || check_sandboxed_compiler(error))
			failure_explain(work, release, patched && WIFEXITED(status), error);
		return false;
	}
	return work_set_stamp(work, STAMP_BUILT, build_name, error);
}

bool make_mutant(const struct work *work, const char *release, GError **error)
{
	const int status = run_make(work, KERNEL_PLAIN, true, error);

	if (status <= 0)
		return status == 0;
	if (work->sandboxed && !check_sandboxed_compiler(error))
		return false;
	if (WIFEXITED(status) && failure_is_in_arc(work))
		g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_PATCH_BREAKS_BUILD,
			    "ARC's driver does not compile with the change");
	else
		failure_explain(work, release, WIFEXITED(status), error);
	return false;
}
