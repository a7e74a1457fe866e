/* SPDX-License-Identifier: GPL-2.0-only */
/* From --kernel and --patch to a runner that was built for them in the cache. */
#ifndef DRYPMU_TOOLS_KERNEL_KERNEL_H
#define DRYPMU_TOOLS_KERNEL_KERNEL_H

#include <glib.h>
#include <stdbool.h>

#include "tools/util/error.h"

/* How the code under test is instrumented. Each has its file in driver/modes/. */
enum kernel_mode {
	KERNEL_PLAIN,
	KERNEL_DEBUG, /* plain, with what gdb needs */
	KERNEL_COVERAGE,
	KERNEL_SANITIZE, /* counts lines too, but its checks would pass for branches */
	KERNEL_COMPARE,	 /* never run: its code does not depend on line numbers */
};

struct series;

/* Starts out zeroed. */
struct kernel_options {
	char *kernel;	/* a tree or tarball; if NULL, $DRYPMU_KERNEL or Debian's newest */
	char **patches; /* files, in the order they apply; NULL if there are none */
	unsigned int base_patches; /* so many of those are part of the base */
	/* The first patches of a series that has been read apply after those. Not freed. */
	const struct series *series;
	unsigned int series_count;
	enum kernel_mode mode;

	/* --commit: the base is this commit of the git tree @kernel. A rerun line must name it. */
	char *commit;
	bool untrusted; /* the base may be a stranger's: use the sandbox even without patches */
	gboolean no_sandbox; /* --no-sandbox, which a rerun line must repeat too */
};

/* Adds these options to the main group of @context, to be stored in @options. */
void kernel_options_add(struct kernel_options *options, GOptionContext *context);
void kernel_options_clear(struct kernel_options *options);

struct kernel_build {
	char *runner;	    /* with the patches; stays as it is until kernel_build_free() */
	char *base_runner;  /* likewise without them; NULL if there are no patches */
	char *release;	    /* of the base, such as "6.12.122" */
	char *source;	    /* the tree or tarball */
	char *commit;	    /* the full id, if the base is a commit of that tree; else NULL */
	char *work_dir;	    /* where the runner was built; the kernel's files are in src/ */
	char *base_dir;	    /* likewise for @base_runner */
	char *name;	    /* that no other build has */
	char *base_name;    /* likewise for @base_runner */
	bool sandboxed;	    /* whatever runs its code, or reads what that wrote, must be too */
	GArray *runner_fds; /* private: descriptors that keep other runs from removing the runners
			     */
};

/*
 * Brings the runner up to date, showing progress. On failure, returns NULL with a KERNEL_ERROR,
 * whose message may have several lines and has no prefix and no final newline.
 */
struct kernel_build *kernel_build(const struct kernel_options *options, GError **error);
void kernel_build_free(struct kernel_build *build);

typedef struct kernel_build KernelBuild;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KernelBuild, kernel_build_free)

/*
 * What @build, which was made from @options and has to outlast the result, is judged against: the
 * kernel without its patches, or HEAD if its tree has changes that are not committed. NULL with no
 * error if there is no such base.
 */
struct kernel_build *kernel_build_base(const struct kernel_options *options,
				       const struct kernel_build *build, GError **error);

#endif
