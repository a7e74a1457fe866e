// SPDX-License-Identifier: GPL-2.0-only
#include "tools/process/view.h"

#include <fnmatch.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "tools/util/files.h"
#include "tools/util/text.h"

struct view {
	GStrvBuilder *command;
	GPtrArray *shown; /* paths */
	char *home;	  /* its real path, or NULL */
};

/* The lists are of glob patterns, and end with NULL. */

/* What packages fill. Not all of /usr, since src/, etc/ and local/ hold the owner's own files. */
static const char *const system_folders[] = {
	"/usr/bin", "/usr/sbin", "/usr/lib*", "/usr/include", "/usr/share", "/usr/x86_64-*",
	"/bin",	    "/sbin",	 "/lib*",     "/nix/store",   "/gnu/store", NULL,
};

/* For the dynamic linker, the links to the default compiler, clang, genhtml and gdb. */
static const char *const files_in_etc[] = {
	"ld.so.cache", "ld.so.conf", "ld.so.conf.d", "ld-musl-*.path", "alternatives", "clang",
	"env.d/gcc",   "lcovrc",     "localtime",    "terminfo",       NULL,
};

/* What a toolchain keeps beside its bin/. */
static const char *const toolchain_folders[] = {
	"lib",	       "lib64",	    "libexec",	  "include",	 "x86_64-*",	    "etc/lcovrc",
	"share/bison", "share/gdb", "share/lcov", "share/perl*", "share/pkgconfig", NULL,
};

/* What is taken from a folder of the user's own. All else comes from the system's folders. */
static const char *const tools[] = {
	"cc",	  "gcc",      "gcc-*",	 "cpp",	    "clang",   "clang-*",    "clang.cfg",
	"llvm-*", "x86_64-*", "ccache",	 "as",	    "ar",      "ld",	     "ld.*",
	"lld",	  "nm",	      "objcopy", "objdump", "readelf", "strip",	     "make",
	"bc",	  "bison",    "flex",	 "m4",	    "perl",    "pkg-config", "pkgconf",
	"git",	  "gcov",     "gcov-*",	 "genhtml", "gdb",     NULL,
};
static const char *const libraries[] = { "*.so", "*.so.*", "*.a", "*.pc", NULL };

static const char *const library_paths[] = {
	"LD_LIBRARY_PATH",
	"LIBRARY_PATH",
	"PKG_CONFIG_PATH",
	NULL,
};
static const char *const library_folders[] = {
	"lib", "lib32", "lib64", "x86_64-*", "pkgconfig", NULL,
};

/* The rest of /proc is hidden: it describes the host, and shows root even more. */
static const char *const open_in_proc[] = {
	"[0-9]*", "self", "thread-self", "mounts", "net", "cpuinfo", "meminfo", "stat", NULL,
};

static bool matches_any(const char *name, const char *const *patterns)
{
	for (; *patterns; patterns++)
		if (!fnmatch(*patterns, name, 0))
			return true;
	return false;
}

static bool is_shown(const struct view *view, const char *path)
{
	for (unsigned int i = 0; i < view->shown->len; i++)
		if (files_is_within(path, view->shown->pdata[i]))
			return true;
	return false;
}

static bool is_private(const struct view *view, const char *real)
{
	return files_is_within(VIEW_TMP, real) || files_is_within("/run", real) ||
	       files_is_within(real, "/proc") || (view->home && files_is_within(view->home, real));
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
	is_at_home = view->home && files_is_within(real, view->home);
	/* Within the home folder, it may be covered by the empty one. */
	if (is_at_home ? !g_ptr_array_find_with_equal_func(view->shown, real, g_str_equal, NULL)
		       : !is_shown(view, real)) {
		g_strv_builder_add_many(view->command, "--ro-bind", real, real, NULL);
		g_ptr_array_add(view->shown, g_strdup(real));
	}
	link_to(view, real, path);
}

/* Calls @show_one for each match in @folder. Returns whether there was one. */
static bool show_matches(struct view *view, const char *folder, const char *const *patterns,
			 void (*show_one)(struct view *view, const char *path))
{
	g_autoptr(GString) literal = g_string_new(NULL);
	bool any = false;

	for (; *folder; folder++)
		g_string_append_printf(literal, "%s%c", strchr("*?[\\", *folder) ? "\\" : "",
				       *folder);
	for (; *patterns; patterns++) {
		g_autofree char *pattern = g_build_filename(literal->str, *patterns, NULL);
		glob_t found;

		if (glob(pattern, 0, NULL, &found))
			continue;
		for (size_t i = 0; i < found.gl_pathc; i++)
			show_one(view, found.gl_pathv[i]);
		globfree(&found);
		any = true;
	}
	return any;
}

static bool is_in_system(const struct view *view, const char *real)
{
	return is_shown(view, real) && !(view->home && files_is_within(real, view->home));
}

/* Shows a program, and the toolchain that it really belongs to. */
static void show_tool(struct view *view, const char *path)
{
	g_autofree char *real = realpath(path, NULL);
	g_autofree char *folder = real ? g_path_get_dirname(real) : NULL;
	g_autofree char *prefix = real ? g_path_get_dirname(folder) : NULL;

	show(view, path);
	if (!real || !g_str_has_suffix(folder, "/bin") || is_in_system(view, folder))
		return;
	show_matches(view, folder, tools, show);
	show_matches(view, prefix, toolchain_folders, show);
}

static void show_tools_in(struct view *view, const char *folder)
{
	g_autofree char *real = realpath(folder, NULL);

	if (real && (is_in_system(view, real) || show_matches(view, real, tools, show_tool)))
		link_to(view, real, folder);
}

static void show_libraries(struct view *view, const char *folder)
{
	g_autofree char *name = g_path_get_basename(folder);

	if (matches_any(name, library_folders))
		show(view, folder);
	else
		show_matches(view, folder, libraries, show);
}

static void show_search_path(struct view *view, const char *variable,
			     void (*show_folder)(struct view *view, const char *folder))
{
	g_auto(GStrv) folders = g_strsplit(getenv_or(variable, ""), ":", -1);

	for (char **folder = folders; *folder; folder++)
		if (g_path_is_absolute(*folder))
			show_folder(view, *folder);
}

static void show_program(struct view *view, const char *program)
{
	g_autofree char *path = g_find_program_in_path(program);

	if (path)
		show_tool(view, path);
}

static void show_tools(struct view *view)
{
	g_auto(GStrv) words = g_strsplit(getenv_or("CC", "gcc"), " ", -1);

	show_search_path(view, "PATH", show_tools_in);
	for (const char *const *variable = library_paths; *variable; variable++)
		show_search_path(view, *variable, show_libraries);
	for (char **word = words; *word; word++)
		show_program(view, *word);
}

static void show_system(struct view *view)
{
	g_autofree char *home = g_steal_pointer(&view->home);

	show_matches(view, "/", system_folders, show);
	show_matches(view, "/etc", files_in_etc, show);
	show_matches(view, "/usr/local", toolchain_folders, show);
	/* A home directory of "/" or "/usr/sbin" must not hide these. */
	for (unsigned int i = 0; home && i < view->shown->len; i++)
		if (files_is_within(view->shown->pdata[i], home))
			return;
	if (home && is_shown(view, home))
		g_strv_builder_add_many(view->command, "--tmpfs", home, NULL);
	view->home = g_steal_pointer(&home);
}

/* Folders are covered with an empty one, and files with a device that cannot be opened there. */
static void mount_proc(GStrvBuilder *command)
{
	g_autoptr(GDir) listing = g_dir_open("/proc", 0, NULL);
	const char *name;

	g_strv_builder_add_many(command, "--proc", "/proc", NULL);
	while (listing && (name = g_dir_read_name(listing))) {
		g_autofree char *path = g_build_filename("/proc", name, NULL);

		if (matches_any(name, open_in_proc))
			continue;
		if (g_file_test(path, G_FILE_TEST_IS_DIR))
			g_strv_builder_add_many(command, "--tmpfs", path, "--remount-ro", path,
						NULL);
		else
			g_strv_builder_add_many(command, "--ro-bind", "/dev/null", path, NULL);
	}
}

static void mount_requested(struct view *view, const struct spawn_request *request)
{
	g_autofree char *writable = request->writable ? realpath(request->writable, NULL) : NULL;

	if (request->directory)
		show(view, request->directory);
	if (request->readable)
		show(view, request->readable);
	if (writable) {
		g_strv_builder_add_many(view->command, "--bind", writable, writable, NULL);
		link_to(view, writable, request->writable);
	}
	for (const struct spawn_mount *mount = request->mounts; mount && mount->from; mount++)
		g_strv_builder_add_many(view->command, mount->writable ? "--bind" : "--ro-bind",
					mount->from, mount->to, NULL);
}

void view_add_mounts(GStrvBuilder *command, const struct spawn_request *request,
		     const char *program)
{
	g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
	const char *home = g_getenv("HOME");
	struct view view = { command, shown, realpath(home ? home : g_get_home_dir(), NULL) };

	mount_proc(command);
	g_strv_builder_add_many(command, "--dev", "/dev", "--tmpfs", VIEW_TMP, NULL);
	show_system(&view);
	show_tools(&view);
	show_program(&view, program);
	mount_requested(&view, request);
	g_strv_builder_add_many(command, "--remount-ro", "/", NULL);
	free(view.home);
}
