/* SPDX-License-Identifier: GPL-2.0-only */
/* What a search has met, grouped by cause, and how often. */
#ifndef DRYPMU_TOOLS_EXPLORE_TALLY_H
#define DRYPMU_TOOLS_EXPLORE_TALLY_H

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

struct tally {
	GPtrArray *entries;   /* in the order of discovery */
	GHashTable *by_cause; /* findings go by their id */
	uint64_t cases;
	uint64_t unlisted[ENTRY_KINDS]; /* cases whose cause came when the tally was full */
	unsigned int edges;
};

struct tally *tally_new(void);
void tally_free(struct tally *tally);

/* Counts a case. False if it has a cause that the caller is to shrink and give to tally_add(). */
bool tally_count(struct tally *tally, const struct first_failure *first);
/* @after is the finding that the shrunk case still shows first, or NULL. */
void tally_add(struct tally *tally, const struct failure *failure, const struct finding *after,
	       const char *path);

enum entry_kind tally_kind_of(const struct failure *failure, const struct finding *after);
unsigned int tally_total(const struct tally *tally, enum entry_kind kind);
/* Prints the summary, and returns the exit status. */
enum exit_status tally_print(const struct tally *tally);

#endif
