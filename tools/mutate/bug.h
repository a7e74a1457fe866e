/* SPDX-License-Identifier: GPL-2.0-only */
/* Bugs that Linux once had, as edits that put them back: vectors/bugs/, and the user's files. */
#ifndef DRYPMU_TOOLS_MUTATE_BUG_H
#define DRYPMU_TOOLS_MUTATE_BUG_H

#include "conformance/input/catalog.h"

/* The strings are the document's. */
struct bug {
	const char *id, *about;
	const char *check, *rule; /* that must catch it; each may be NULL */
	const cJSON *edits;
	bool chosen;
};

struct bugs {
	GArray *list;	 /* struct bug: those that were chosen, and never none */
	bool from_users; /* they are not the project's own */
};

/* Files among @words take the place of vectors/bugs/. Ids, drivers and paths narrow the choice. */
bool bugs_choose(struct bugs *bugs, struct catalog *catalog, char **words, GError **error);

#endif
