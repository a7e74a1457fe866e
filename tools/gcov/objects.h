/* SPDX-License-Identifier: GPL-2.0-only */
/* The objects of a build that count lines, and the kernel source that went into each. */
#ifndef DRYPMU_TOOLS_GCOV_OBJECTS_H
#define DRYPMU_TOOLS_GCOV_OBJECTS_H

#include "tools/kernel/kernel.h"

struct line_range {
	unsigned int first, last;
};

struct object {
	char *name; /* below build/ and without ".o", such as "arch/x86/events/intel/pt.c" */
	unsigned int number;
	GBytes *graph; /* its .gcno file */
	/* From the path of each kernel file in it to the ranges that the preprocessor kept. */
	GHashTable *kept;
};

/* Returns them in order of name. They stay as they are, even if another run rebuilds. */
GPtrArray *objects_read(const struct kernel_build *build, GError **error);
/* A new array of those among @objects that hold any of the NULL-ended @paths. */
GPtrArray *objects_holding(const GPtrArray *objects, const char *const *paths);
/* The path of each kernel file in any of @objects, sorted. The strings stay theirs. */
GPtrArray *objects_paths(const GPtrArray *objects);

/* From a path as the compiler had it to one from the top of the tree. NULL if it is outside. */
char *path_in_tree(const char *compiled);

#endif
