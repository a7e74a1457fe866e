// SPDX-License-Identifier: GPL-2.0-only
#include "tools/tests/kernel/fixture.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/util/files.h"
#include "tools/util/paths.h"

/* $HOME is the scratch directory. The file "hook" there runs in the middle of a compilation. */
static const char runner_mk[] =
	".NOTPARALLEL:\n"
	"step = printf '%s ' $(1) >>\"$$HOME/steps\"\n"
	"compile = mkdir -p $(@D); $(call step,$(<F)); "
	"! grep '\\#error' $< | sed 's,^,$<:1: error: ,' | grep . && : >$@ && "
	"{ test ! -e \"$$HOME/hook\" || sh \"$$HOME/hook\"; } && cat $< >$@\n"
	"SOURCES := src/" PT_C " $(wildcard src/kernel/events/*.c)\n"
	"runner: $(SOURCES:src/%=build/%.o) build/shim/shim.c.o drypmu/lib/libsim.a\n"
	"\t$(call step,link); cat $^ >$@; echo 'WERROR=$(WERROR)' >>$@; env >>$@\n"
	"obj/configured:\n"
	"\t$(call step,configure); mkdir -p obj; touch $@\n"
	"build/%.o: src/% | obj/configured\n"
	"\t$(compile)\n"
	"build/shim/%.o: drypmu/driver/%\n"
	"\t$(compile)\n"
	"include src/Makefile\n";

static const char *const initial_files[][2] = {
	{ "tree/Makefile", "VERSION = 6\nPATCHLEVEL = 12\nSUBLEVEL = 3\nEXTRAVERSION = -rc1\n" },
	{ "tree/" PT_C, "old pt\n" },
	{ "tree/" CORE_C, "old core\n" },
	{ "tree/include/linux/perf_event.h", "old header\n" },
	{ "tree/drivers/net/Kconfig.debug", "old option\n" },
	{ "tree/drivers/net/dummy.c", "old dummy\n" },
	{ "data/driver/runner.mk", runner_mk },
	{ "data/driver/remember-base", "" },
	{ "data/driver/shim.c", "old shim\n" },
	{ "data/sim/machine.h", "" },
	{ "data/models/pt/pt.h", "" },
	{ "data/libconformance.a", "" },
	{ "data/libmodels.a", "" },
	{ "data/libsim.a", "old library\n" },
	{ "hook", "" },
};

struct kernel_options fixture_options;

static char *scratch;
static char *data_dir;

const char *paths_data_dir(void)
{
	return data_dir;
}

char *paths_private_file(const char *name)
{
	return g_build_filename(data_dir, name, NULL);
}

void put(const char *path, const char *text)
{
	g_autofree char *parent = g_path_get_dirname(path);

	ck_assert(files_make_directory(parent, NULL));
	ck_assert(files_write(path, text, strlen(text), 0644, NULL));
}

bool contains(const char *path, const char *text)
{
	g_autofree char *contents = NULL;

	ck_assert_msg(g_file_get_contents(path, &contents, NULL, NULL), "cannot read %s", path);
	return strstr(contents, text) != NULL;
}

void shell(const char *format, ...)
{
	const char *argv[] = { "sh", "-ec", NULL, NULL };
	const struct spawn_request request = { .argv = argv };
	g_autofree char *command = NULL;
	va_list arguments;

	va_start(arguments, format);
	command = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	argv[2] = command;
	ck_assert_msg(spawn_run(&request, NULL) == 0, "failed: %s", command);
}

static struct kernel_build *try_build(const char *kernel, const char *patches, GError **error)
{
	g_auto(GStrv) files = patches ? g_strsplit(patches, " ", -1) : NULL;
	struct kernel_options options = fixture_options;

	options.kernel = (char *)kernel;
	options.patches = files;
	return kernel_build(&options, error);
}

struct kernel_build *build_ok(const char *kernel, const char *patches)
{
	g_autoptr(GError) error = NULL;
	struct kernel_build *build = try_build(kernel, patches, &error);

	ck_assert_msg(build, "%s", error ? error->message : "");
	return build;
}

void build_fails(const char *kernel, const char *patches, int status, const char *words)
{
	g_autoptr(GError) error = NULL;

	ck_assert_ptr_null(try_build(kernel, patches, &error));
	ck_assert_msg(g_error_matches(error, KERNEL_ERROR, status) && strstr(error->message, words),
		      "expected %d with \"%s\", not %d: %s", status, words, error->code,
		      error->message);
}

bool in_view(const struct kernel_build *build, const char *path)
{
	g_autofree char *file = g_build_filename(build->work_dir, "src", path, NULL);

	return g_file_test(file, G_FILE_TEST_EXISTS);
}

void assert_steps(const char *expected)
{
	g_autofree char *steps = NULL;

	g_file_get_contents("steps", &steps, NULL, NULL);
	ck_assert_str_eq(steps ? steps : "", expected);
	unlink("steps");
}

struct kernel_build *build_first(void)
{
	struct kernel_build *build = build_ok("tree", NULL);

	assert_steps("configure pt.c core.c shim.c link ");
	return build;
}

void assert_none_outlives_parent(struct spawn_child *(*start)(int fd), int fatal_signal)
{
	int ends[2];
	pid_t parent;
	char byte;

	ck_assert(!pipe(ends));
	parent = fork();
	if (!parent) {
		signal(SIGINT, SIG_DFL);
		signal(SIGTERM, SIG_DFL);
		_exit(spawn_wait(start(ends[1])));
	}
	close(ends[1]);
	ck_assert_int_eq(read(ends[0], &byte, 1), 1);
	kill(parent, fatal_signal);
	ck_assert_int_eq(read(ends[0], &byte, 1), 0);
	waitpid(parent, NULL, 0);
}

void make_repository(void)
{
	shell("cd tree; git init -q; git config user.name 'Zoë Hacker'; "
	      "git config user.email zoe@example.org; git add .; git commit -qm base; git tag base");
}

void commit(const char *subject, const char *command)
{
	shell("cd tree; %s; git add -A; git commit -q --allow-empty -m '%s'", command, subject);
}

void fixture_set_up(void)
{
	g_autofree char *cache = NULL;

	scratch = g_dir_make_tmp("drypmu-test-XXXXXX", NULL);
	ck_assert(scratch && !chdir(scratch));
	data_dir = g_build_filename(scratch, "data", NULL);
	cache = g_build_filename(scratch, "cache", NULL);
	fixture_options = (struct kernel_options){ .no_sandbox = true };
	g_setenv("HOME", scratch, true);
	g_setenv("XDG_CACHE_HOME", cache, true);
	g_setenv("GIT_CONFIG_NOSYSTEM", "1", true);
	g_unsetenv("XDG_CONFIG_HOME");
	g_unsetenv("CC");
	g_unsetenv("DRYPMU_KERNEL");
	g_unsetenv("DRYPMU_LIMITS");
	g_unsetenv("DRYPMU_WERROR");
	for (size_t i = 0; i < G_N_ELEMENTS(initial_files); i++)
		put(initial_files[i][0], initial_files[i][1]);
}

void fixture_tear_down(void)
{
	ck_assert(!chdir("/") && files_remove(scratch, NULL));
	g_free(data_dir);
	g_free(scratch);
}
