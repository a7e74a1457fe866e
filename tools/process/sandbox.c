// SPDX-License-Identifier: GPL-2.0-only
#include "tools/process/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cache.h"

struct view {
	GStrvBuilder *command;
	GPtrArray *shown; /* paths */
	char *home;	  /* its real path, or NULL */
};

static const char *const system_folders[] = {
	"/usr",	  "/etc",   "/bin",    "/sbin",	     "/lib",
	"/lib32", "/lib64", "/libx32", "/nix/store", "/gnu/store",
};

static const char *const search_paths[] = {
	"PATH",
	"LD_LIBRARY_PATH",
	"LIBRARY_PATH",
	"PKG_CONFIG_PATH",
};

/* What a toolchain keeps beside its bin/. */
static const char *const toolchain_folders[] = {
	"lib", "lib64", "libexec", "include", "share/bison", "x86_64-*",
};

static bool is_within(const char *path, const char *folder)
{
	size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);

	return !strncmp(path, folder, length) && (!path[length] || path[length] == '/');
}

static bool is_shown(const struct view *view, const char *path)
{
	for (unsigned int i = 0; i < view->shown->len; i++)
		if (is_within(path, view->shown->pdata[i]))
			return true;
	return false;
}

static bool is_private(const struct view *view, const char *real)
{
	return is_within(SANDBOX_TMP, real) || is_within("/run", real) ||
	       is_within(real, "/proc") || (view->home && is_within(view->home, real));
}

/* Keeps the name @path working if it leads through a symbolic link. */
static void link_to(struct view *view, const char *real, const char *path)
{
	g_autofree char *name = g_canonicalize_filename(path, NULL);

	if (g_str_equal(name, real) || is_shown(view, name))
		return;
	g_strv_builder_add_many(view->command, "--symlink", real, name, NULL);
	g_ptr_array_add(view->shown, g_steal_pointer(&name));
}

static void show(struct view *view, const char *path)
{
	g_autofree char *real = realpath(path, NULL);
	bool is_at_home;

	if (!real || is_private(view, real))
		return;
	is_at_home = view->home && is_within(real, view->home);
	if (is_at_home || !is_shown(view, real)) {
		g_strv_builder_add_many(view->command, "--ro-bind", real, real, NULL);
		g_ptr_array_add(view->shown, g_strdup(real));
	}
	link_to(view, real, path);
}

static void show_toolchain(struct view *view, const char *bin)
{
	g_autofree char *real = realpath(bin, NULL);

	if (!real || !g_str_has_suffix(real, "/bin"))
		return;
	show(view, real);
	for (size_t i = 0; i < G_N_ELEMENTS(toolchain_folders); i++) {
		g_autofree char *pattern = g_build_filename(real, "..", toolchain_folders[i], NULL);
		glob_t found;

		if (glob(pattern, 0, NULL, &found))
			continue;
		for (size_t j = 0; j < found.gl_pathc; j++)
			show(view, found.gl_pathv[j]);
		globfree(&found);
	}
}

static void show_program(struct view *view, const char *program)
{
	g_autofree char *path = g_find_program_in_path(program);
	g_autofree char *real = path ? realpath(path, NULL) : NULL;
	g_autofree char *folder = real ? g_path_get_dirname(real) : NULL;

	if (!real)
		return;
	show_toolchain(view, folder);
	show(view, path);
}

static void show_tools(struct view *view)
{
	const char *compiler = g_getenv("CC");
	g_auto(GStrv) words = g_strsplit(compiler && *compiler ? compiler : "gcc", " ", -1);

	for (size_t i = 0; i < G_N_ELEMENTS(search_paths); i++) {
		const char *value = g_getenv(search_paths[i]);
		g_auto(GStrv) folders = g_strsplit(value ? value : "", ":", -1);

		for (char **folder = folders; *folder; folder++) {
			if (!g_path_is_absolute(*folder))
				continue;
			show(view, *folder);
			show_toolchain(view, *folder);
		}
	}
	for (char **word = words; *word; word++)
		show_program(view, *word);
}

static void show_system(struct view *view)
{
	g_autofree char *home = g_steal_pointer(&view->home);

	/* A home directory of "/" or "/usr" must not hide these. */
	for (size_t i = 0; i < G_N_ELEMENTS(system_folders); i++)
		show(view, system_folders[i]);
	for (size_t i = 0; home && i < G_N_ELEMENTS(system_folders); i++)
		if (is_within(system_folders[i], home))
			return;
	if (home && is_shown(view, home))
		g_strv_builder_add_many(view->command, "--tmpfs", home, NULL);
	view->home = g_steal_pointer(&home);
}

static void mount_requested(struct view *view, const struct spawn_request *request)
{
	g_autofree char *writable = request->writable ? realpath(request->writable, NULL) : NULL;

	if (request->directory)
		show(view, request->directory);
	if (writable) {
		g_strv_builder_add_many(view->command, "--bind", writable, writable, NULL);
		link_to(view, writable, request->writable);
	}
	for (const struct spawn_mount *mount = request->mounts; mount && mount->from; mount++)
		g_strv_builder_add_many(view->command, mount->writable ? "--bind" : "--ro-bind",
					mount->from, mount->to, NULL);
}

char **sandbox_command(const struct spawn_request *request, const char *program, int info_fd)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *info = g_strdup_printf("%d", info_fd);
	g_autofree char *cache = cache_path();
	g_autofree char *directory = request->directory ? realpath(request->directory, NULL) : NULL;
	const char *home = g_getenv("HOME");
	struct view view = { command, shown, realpath(home ? home : g_get_home_dir(), NULL) };

	/* Root would keep its capabilities, and could mount anything writable again. */
	g_strv_builder_add_many(command, SANDBOX_PROGRAM, "--unshare-all", "--cap-drop", "ALL",
				"--new-session", "--die-with-parent", "--info-fd", info, "--proc",
				"/proc", "--dev", "/dev", "--tmpfs", SANDBOX_TMP, NULL);
	show_system(&view);
	show_tools(&view);
	show(&view, cache);
	show_program(&view, program);
	mount_requested(&view, request);
	g_strv_builder_add_many(command, "--remount-ro", "/", "--chdir",
				directory ? directory : "/", "--", program, NULL);
	g_strv_builder_addv(command, (const char **)request->argv + 1);
	free(view.home);
	return g_strv_builder_end(command);
}

static int copy_to_memory(int fd)
{
	int copy = memfd_create("drypmu", MFD_CLOEXEC);
	ssize_t size = 1;

	while (copy >= 0 && size > 0)
		size = sendfile(copy, fd, NULL, G_MAXINT);
	if (copy >= 0 && (size < 0 || lseek(copy, 0, SEEK_SET))) {
		close(copy);
		return -1;
	}
	return copy;
}

int sandbox_admit(int fd, GError **error)
{
	struct stat status = { 0 };
	int admitted = -1;

	fstat(fd, &status);
	if (S_ISDIR(status.st_mode))
		errno = EISDIR;
	else if (S_ISREG(status.st_mode) && (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY)
		admitted = copy_to_memory(fd);
	else
		admitted = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	if (admitted < 0)
		g_set_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED,
			    "cannot pass a file into the sandbox: %s", g_strerror(errno));
	return admitted;
}

int sandbox_watch(int info_fd)
{
	static const char key[] = "\"child-pid\":";
	g_autoptr(GString) info = g_string_new(NULL);
	const char *found;
	char block[256];
	ssize_t size;

	/* That process is orphaned at the end, and a container may have no init to reap it. */
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	while ((size = read(info_fd, block, sizeof(block))) > 0 || (size < 0 && errno == EINTR))
		g_string_append_len(info, block, MAX(size, 0));
	found = strstr(info->str, key);
	return found ? (int)syscall(SYS_pidfd_open, strtol(found + strlen(key), NULL, 10), 0) : -1;
}

/* bubblewrap exits without waiting, and a straggler could change what we are about to read. */
void sandbox_end(int pidfd)
{
	struct pollfd process = { .fd = pidfd, .events = POLLIN };
	siginfo_t ending;

	if (pidfd < 0)
		return;
	if (!syscall(SYS_pidfd_send_signal, pidfd, SIGKILL, NULL, 0))
		while (poll(&process, 1, -1) < 0 && errno == EINTR)
			continue;
	waitid(P_PIDFD, pidfd, &ending, WEXITED | WNOHANG);
	close(pidfd);
}
