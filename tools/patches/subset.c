// SPDX-License-Identifier: GPL-2.0-only
#include "tools/patches/subset.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/util/files.h"

#define EVENT_LISTS "tools/perf/pmu-events/arch/x86"

const char *const subset_roots[] = {
	"Makefile",
	"Kbuild",
	"arch/arc",
	"arch/x86",
	"include",
	"kernel/Makefile",
	"kernel/bounds.c",
	"kernel/cpu.c",
	"kernel/events",
	"kernel/exit.c",
	"kernel/locking",
	"kernel/sched",
	"kernel/time/timeconst.bc",
	"kernel/workqueue_internal.h",
	"lib",
	"mm",
	"scripts",
	"tools/include",
	EVENT_LISTS,
	NULL,
};

/*
 * What a build in the tree, an editor or patch(1) leaves behind. kbuild would refuse the copy, or
 * take these in place of its own. Here and below, '*' also matches '/'.
 */
static const char *const leftovers[] = {
	".*",
	"*/.*",
	"*~",
	"*#",
	"*.orig",
	"*.rej",
	"*.a",
	"*.bin",
	"*.gcda",
	"*.gcno",
	"*.i",
	"*.ko",
	"*.mod",
	"*.mod.c",
	"*.o",
	"*.pyc",
	"*.s",
	"*.so",
	"*.lex.c",
	"*.tab.c",
	"*.tab.h",
	"*/modules.order",
	"include/config/*",
	"include/generated/*",
	"arch/*/include/generated/*",
	"arch/*/boot/*Image",
	"arch/*/boot/*vmlinux.bin*",
	"arch/*/kernel/vmlinux.lds",
	"arch/x86/entry/vdso/vdso-image-*.c",
	"arch/x86/kernel/cpu/capflags.c",
	"arch/x86/kvm/kvm-asm-offsets.h",
	"arch/x86/lib/inat-tables.c",
	"lib/crc*table.h",
	"lib/oid_registry_data.c",
	"scripts/mod/devicetable-offsets.h",
	"scripts/mod/elfconfig.h",
	"scripts/module.lds",
	NULL,
};

/* Most of the bytes in EVENT_LISTS say nothing about the counters of a core. */
static const char *const other_lists[] = {
	EVENT_LISTS "/amd*",
	EVENT_LISTS "/*/uncore-*",
	EVENT_LISTS "/*/*metric*",
	NULL,
};

/* Headers count because bounds.h and the offset headers are computed from them. */
static const char *const configuration_inputs[] = {
	"*Kbuild*",	    "*Kconfig*", "*Makefile*",	"*/asm-offsets*",  "*/syscalls/*",
	"arch/x86/tools/*", "include/*", "*/include/*", "kernel/bounds.c", "kernel/sched/*",
	"kernel/time/*.bc", "scripts/*", NULL,
};

/* @compiled is filled on first use: a walk of the tree asks half a million times. */
static bool matches_any(const char *const *patterns, GPatternSpec **compiled, const char *path)
{
	/* GLib aborts on a name that is not UTF-8. */
	g_autofree char *valid = g_utf8_make_valid(path, -1);
	size_t length = strlen(valid);

	for (size_t i = 0; patterns[i]; i++) {
		if (!compiled[i])
			compiled[i] = g_pattern_spec_new(patterns[i]);
		if (g_pattern_spec_match(compiled[i], length, valid, NULL))
			return true;
	}
	return false;
}

static bool is_leftover(const char *path)
{
	static GPatternSpec *compiled[G_N_ELEMENTS(leftovers)];

	return matches_any(leftovers, compiled, path);
}

static bool is_other_list(const char *path)
{
	static GPatternSpec *compiled[G_N_ELEMENTS(other_lists)];

	return files_is_within(path, EVENT_LISTS) && matches_any(other_lists, compiled, path);
}

bool subset_affects_configuration(const char *path)
{
	static GPatternSpec *compiled[G_N_ELEMENTS(configuration_inputs)];

	return matches_any(configuration_inputs, compiled, path);
}

static const char *last_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

bool subset_contains(const char *path)
{
	bool listed = !strncmp(last_name(path), SUBSET_ANYWHERE, strcspn(SUBSET_ANYWHERE, "*"));

	for (const char *const *root = subset_roots; *root && !listed; root++)
		listed = files_is_within(path, *root);
	return listed && !is_leftover(path) && !is_other_list(path);
}

/* Host programs have names like any script's, and differ from one version to the next. */
static bool is_built_program(int tree_fd, const char *path)
{
	char magic[SELFMAG];
	bool is_elf;
	int fd;

	if (strchr(last_name(path), '.'))
		return false;
	fd = openat(tree_fd, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (fd < 0)
		return false;
	is_elf = read(fd, magic, SELFMAG) == SELFMAG && !memcmp(magic, ELFMAG, SELFMAG);
	close(fd);
	return is_elf;
}

bool subset_wants_file(int tree_fd, const char *path)
{
	return subset_contains(path) && !is_built_program(tree_fd, path);
}

bool subset_wants_directory(int tree_fd, const char *path)
{
	g_autofree char *inside = g_strconcat(path, "/", NULL);
	g_autofree char *cache_tag = g_strconcat(inside, "CACHEDIR.TAG", NULL);
	struct stat status;

	for (const char *const *root = subset_roots; *root; root++)
		if (files_is_within(*root, path))
			return true;

	/* Other links to directories only repeat the tree, as "source -> ." does without end. */
	if (fstatat(tree_fd, path, &status, AT_SYMLINK_NOFOLLOW) || !S_ISDIR(status.st_mode))
		return false;
	/* CI jobs often keep the cache inside the tree. */
	return !is_leftover(inside) && faccessat(tree_fd, cache_tag, F_OK, 0) != 0 &&
	       faccessat(tree_fd, path, R_OK | X_OK, 0) == 0;
}

char *subset_signature(void)
{
	g_autofree char *taken = g_strjoinv(" ", (char **)subset_roots);
	g_autofree char *left = g_strjoinv(" ", (char **)leftovers);
	g_autofree char *lists = g_strjoinv(" ", (char **)other_lists);
	g_autofree char *all = g_strjoin("\n", taken, SUBSET_ANYWHERE, left, lists, NULL);

	return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}
