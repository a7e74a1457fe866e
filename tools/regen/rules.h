/* SPDX-License-Identifier: GPL-2.0-only */
/* The rules in vectors/rules/, each with the cases that cite it. */
#ifndef DRYPMU_TOOLS_REGEN_RULES_H
#define DRYPMU_TOOLS_REGEN_RULES_H

#include <glib.h>

enum standing {
	RULE_CITED,
	RULE_TESTED_OTHERWISE,
	RULE_NOT_MODELLED,
	RULE_OPEN,
	STANDING_COUNT
};

/* The strings are interned. */
struct rule {
	const char *list; /* the name of its file, without .json */
	const char *id, *grade, *summary;
	const char *tested_by, *not_modelled; /* or NULL */
	GPtrArray *cases;		      /* their ids */
};

typedef struct rules {
	GPtrArray *all; /* in the order of the files */
	GHashTable *by_id;
	GHashTable *case_files; /* for each case's id, its path */
} Rules;

/* Reads @vectors/rules and every case below @vectors. NULL on bad input. */
struct rules *rules_load(const char *vectors, GError **error);
void rules_free(struct rules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rules, rules_free)

/* The first member of enum standing that applies to @rule. */
enum standing rule_standing(const struct rule *rule);

/*
 * Prints a line for each entry of "tested_by" that is not a file below the current folder, or
 * does not mention the rule's id as a whole word. Returns how many there are.
 */
unsigned int rule_report_bad_tests(const struct rule *rule);

#endif
