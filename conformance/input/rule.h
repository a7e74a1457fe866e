/* SPDX-License-Identifier: GPL-2.0-only */
/* The rules that cases and messages cite: vectors/rules/. */
#ifndef DRYPMU_CONFORMANCE_INPUT_RULE_H
#define DRYPMU_CONFORMANCE_INPUT_RULE_H

#include "conformance/input/document.h"

/* How well a rule is known to hold. */
struct grade {
	const char *letter;
	const char *word;
	const char *weakness; /* NULL if the evidence is sound */
};

/* The strings are the document's. */
struct rule {
	const char *id;
	const struct grade *grade;
	const char *summary;
	const char *not_modelled; /* why not, or NULL */
	const cJSON *formerly;	  /* ids that files of earlier releases may cite, or NULL */
	const char *tested_by;	  /* what tests it besides the cases that cite it, or NULL */
};

extern const struct shape shape_rule_file;

/* Appends each rule of @document to @rules, an array of struct rule. */
bool rules_add(GArray *rules, const struct document *document, GError **error);
const struct rule *rules_find(const GArray *rules, const char *id);
/* Rejects the string @id unless it names one of @rules. A former id becomes the present one. */
bool rules_check_id(const GArray *rules, const cJSON *id, struct json_problem *problem);

#endif
