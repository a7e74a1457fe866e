/* SPDX-License-Identifier: GPL-2.0-only */
/* Small mechanical changes to the functions of a C file. Some will not compile. */
#ifndef DRYPMU_TOOLS_MUTATE_MUTATION_H
#define DRYPMU_TOOLS_MUTATE_MUTATION_H

#include <glib.h>

struct span {
	const char *start, *end; /* in the source */
	unsigned int first_line, last_line;
};

struct mutation {
	struct span replaced;
	struct span statement; /* around it; or a head, such as "if (...)" */
	char *replacement;
};

/* Each struct mutation, in the order of the text. They point into @source. */
GArray *mutations_find(const char *source);

/* The whole changed file. Every line keeps its number, which the code may depend on. */
char *mutation_apply(const struct mutation *mutation, const char *source);

/* The statement on one printable line. */
char *mutation_before(const struct mutation *mutation);
char *mutation_after(const struct mutation *mutation);

#endif
