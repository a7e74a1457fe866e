/* SPDX-License-Identifier: GPL-2.0-only */
/* What a search has met, grouped by cause, and how often. */
#ifndef DRYPMU_TOOLS_EXPLORE_RESULTS_H
#define DRYPMU_TOOLS_EXPLORE_RESULTS_H

#include "conformance/suite/report.h"
#include "tools/explore/first_failure.h"

enum entry_kind {
	ENTRY_FAILURE,
	ENTRY_ERROR,
	ENTRY_AFTER_KNOWN, /* either of those, but seen only after a known finding */
	ENTRY_KNOWN,
	ENTRY_KINDS,
};

struct entry {
	enum entry_kind kind;
	char *name; /* of a vector's file, or of the finding */
	char *text;
	uint64_t count;
};

struct results {
	GPtrArray *entries;   /* in the order of discovery */
	GHashTable *by_cause; /* findings go by their id */
	uint64_t cases;
	uint64_t unlisted[ENTRY_KINDS]; /* cases whose cause came when the list was full */
	unsigned int edges;
};

struct results *results_new(void);
void results_free(struct results *results);

/* Counts a case. False if it has a cause that the caller is to shrink and give to results_add(). */
bool results_count(struct results *results, const struct first_failure *first);
/* @after is the finding that the shrunk case still shows first, or NULL. */
void results_add(struct results *results, const struct failure *failure,
		 const struct finding *after, const char *path);

enum entry_kind results_kind_of(const struct failure *failure, const struct finding *after);
unsigned int results_total(const struct results *results, enum entry_kind kind);
/* Prints the summary, and returns the exit status. */
enum exit_status results_print(const struct results *results);

#endif
