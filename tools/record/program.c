// SPDX-License-Identifier: GPL-2.0-only
#include "tools/record/program.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "conformance/record/stream.h"
#include "tools/util/files.h"
#include "tools/util/paths.h"

#define TRACER "drypmu-tracer"
#define PLATFORM "-amd64-linux"
/* Valgrind looks for a tool in a folder of its own; this leads from any such to the root. */
#define TO_ROOT "../../../../../../../../../../../../../../../.."
#define FIRST_LINE 256
/* Valgrind leaves one slot unused. Each costs every process 7K, and each thread fills a stack. */
#define THREAD_OPTIONS "--max-threads=4097", "--valgrind-stacksize=262144"

enum {
	STATUS_NOT_EXECUTABLE = 126,
	STATUS_NOT_FOUND = 127
};

G_DEFINE_QUARK(drypmu_program_error, program_error)

static bool is_traceable(const char *path, bool may_be_script, GError **error)
{
	FILE *file = fopen(path, "re");
	char start[FIRST_LINE + 1] = "";
	char *interpreter;

	if (!file) {
		g_set_error(error, PROGRAM_ERROR,
			    errno == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE, "%s: %s",
			    path, g_strerror(errno));
		return false;
	}
	start[fread(start, 1, FIRST_LINE, file)] = '\0';
	fclose(file);
	if (stream_elf_obstacle((const uint8_t *)start))
		return input_fail(error, "cannot trace %s, which is %s", path,
				  stream_elf_obstacle((const uint8_t *)start));
	if (!may_be_script || !g_str_has_prefix(start, "#!"))
		return true;
	interpreter = start + 2 + strspn(start + 2, " \t");
	interpreter[strcspn(interpreter, " \t\n")] = '\0';
	return is_traceable(interpreter, false, error);
}

static bool find_executable(struct program *program, GError **error)
{
	const char *name = program->argv[0];
	struct stat status;

	program->path = g_find_program_in_path(name);
	if (!program->path || stat(program->path, &status) != 0) {
		const bool exists = strchr(name, '/') && access(name, F_OK) == 0;

		g_set_error(error, PROGRAM_ERROR, exists ? STATUS_NOT_EXECUTABLE : STATUS_NOT_FOUND,
			    exists ? "%s is not executable" : "there is no program %s", name);
		return false;
	}
	if (status.st_mode & (S_ISUID | S_ISGID))
		return input_fail(error, "cannot trace %s, which is set-user-ID or set-group-ID",
				  program->path);
	return is_traceable(program->path, true, error);
}

static bool find_tracer(struct program *program, GError **error)
{
	/* Debian's `valgrind` is a script around this, and changes the program's environment. */
	program->valgrind = g_find_program_in_path("valgrind.bin");
	if (!program->valgrind)
		program->valgrind = g_find_program_in_path("valgrind");
	program->tracer = paths_private_file(TRACER PLATFORM);
	if (program->valgrind && access(program->tracer, X_OK) == 0)
		return true;
	g_set_error(error, G_FILE_ERROR, 0, "`drypmu record` needs valgrind; install it%s",
		    access(program->tracer, X_OK) == 0
			    ? ""
			    : " with its static libraries, then configure and build drypmu again "
			      "(meson setup --wipe)");
	return false;
}

bool program_find(struct program *program, char **argv, GError **error)
{
	program->argv = argv;
	return find_executable(program, error) && find_tracer(program, error);
}

void program_clear(struct program *program)
{
	g_free(program->path);
	g_free(program->valgrind);
	g_free(program->tracer);
}

char *program_mark(int stream_fd)
{
	struct stat status = { 0 };

	fstat(stream_fd, &status);
	return g_strdup_printf("--stream-inode=%ju", (uintmax_t)status.st_ino);
}

/* The pipe goes by name, since the program may close its descriptors before an exec. */
static GStrv command_for(const struct program *program, int stream_fd, bool details)
{
	g_autoptr(GStrvBuilder) words = g_strv_builder_new();
	g_autofree char *tool =
		g_strdup_printf("--tool=" TO_ROOT "%.*s",
				(int)(strlen(program->tracer) - strlen(PLATFORM)), program->tracer);
	g_autofree char *self = g_file_read_link("/proc/self", NULL);
	g_autofree char *stream = g_strdup_printf("--stream=/proc/%s/fd/%d", self, stream_fd);
	/* Twice the stack limit, so that the tracer still sees a large frame overflow it. */
	g_autofree char *stack =
		g_strdup_printf("--main-stacksize=%ju", (uintmax_t)STREAM_MAX_STACK * 2);
	g_autofree char *inode = program_mark(stream_fd);

	g_strv_builder_add_many(words, program->valgrind, tool, "--command-line-only=yes", "-q",
				"--log-fd=-1", "--vgdb=no", "--trace-children=yes",
				"--fair-sched=try", "--run-libc-freeres=no", "--run-cxx-freeres=no",
				THREAD_OPTIONS, stack, stream, inode,
				details ? "--details=yes" : "--details=no", "--", NULL);
	g_strv_builder_addv(words, (const char **)program->argv);
	return g_strv_builder_end(words);
}

pid_t program_start(const struct program *program, int stream_fd, bool details,
		    const sigset_t *mask, GError **error)
{
	g_auto(GStrv) command = command_for(program, stream_fd, details);
	const pid_t pid = fork();

	if (pid == 0) {
		/* In case whatever kills drypmu kills the orphan killer too. */
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		sigprocmask(SIG_SETMASK, mask, NULL);
		execv(command[0], command);
		_exit(STATUS_NOT_EXECUTABLE);
	}
	if (pid < 0)
		files_fail(error, "start", "a process");
	return pid;
}
