// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/make.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "tools/kernel/failure.h"
#include "tools/progress.h"
#include "tools/spawn.h"

#define COMPILER_VERSION "compiler-version"

/* Left to kbuild, a missing one would show as a failure deep in the log. */
static const char *const build_programs[] = {
	"make", "flex", "bison", "bc", "ld", "objcopy", "pkg-config",
};

static const char *compiler(void)
{
	const char *chosen = g_getenv("CC");

	return chosen && *chosen ? chosen : "gcc";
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
		g_set_error(error, KERNEL_ERROR, KERNEL_ERROR_CANNOT_BUILD,
			    "\"%s\" fails; set CC to a working gcc or clang", command);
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
		[KERNEL_PLAIN] = "plain",
		[KERNEL_COVERAGE] = "coverage",
		[KERNEL_SANITIZE] = "sanitize",
	};

	return names[mode];
}

static int run_make(const struct work *work, enum kernel_mode mode, GError **error)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_autofree char *jobs = g_strdup_printf("-j%u", g_get_num_processors());
	g_autofree char *cc = g_strconcat("CC=", compiler(), NULL);
	g_autofree char *chosen_mode = g_strconcat("MODE=", make_mode_name(mode), NULL);
	g_auto(GStrv) argv = NULL;

	g_strv_builder_add_many(command, "make", "-s", jobs, "--output-sync", "-f",
				"drypmu/driver/runner.mk", cc, chosen_mode, NULL);
	if (warnings_are_errors())
		g_strv_builder_add(command, "WERROR=1");
	/*
	 * kbuild cannot cope with spaces and the like in its source path, and sees through symbolic
	 * links. Its output path must be left alone: it recurses until that equals CURDIR.
	 */
	if (!kbuild_accepts_path(work->dir))
		g_strv_builder_add(command, "abs_srctree=" WORK_PLAIN_PATH "/src");
	argv = g_strv_builder_end(command);
	return work_run(work, WORK_LOG, (const char *const *)argv, NULL, error);
}

static bool prepare(const struct work *work, const char *toolchain, GError **error)
{
	bool reusable = work_stamp_is(work, STAMP_TOOLCHAIN, toolchain);

	for (size_t i = 0; i < G_N_ELEMENTS(build_programs); i++)
		if (!spawn_require(build_programs[i], error))
			return false;

	if (!work_discard(work, STAMP_BUILT, error) || !work_discard(work, STAMP_TOOLCHAIN, error))
		return false;
	return reusable ||
	       (work_discard(work, "obj", error) && work_discard(work, "build", error) &&
		work_discard(work, "runner", error));
}

bool make_runner(const struct work *work, enum kernel_mode mode, const char *release, bool patched,
		 GError **error)
{
	g_autofree char *toolchain = describe_toolchain(work, error);
	g_autofree char *build_name = g_uuid_string_random();
	int status;

	if (!toolchain)
		return false;
	if (work_stamp_is(work, STAMP_TOOLCHAIN, toolchain) && work_has(work, STAMP_BUILT) &&
	    work_has(work, "runner"))
		return true;

	progress_begin("Building Linux %s%s", release, patched ? " with the patches" : "");
	if (!prepare(work, toolchain, error))
		return false;
	status = run_make(work, mode, error);
	if (status < 0)
		return false;

	/* Only a make that ended by itself has removed what failing commands left. */
	if (WIFEXITED(status) && !work_set_stamp(work, STAMP_TOOLCHAIN, toolchain, error))
		return false;
	if (status) {
		failure_explain(work, release, patched && WIFEXITED(status), error);
		return false;
	}
	return work_set_stamp(work, STAMP_BUILT, build_name, error);
}
