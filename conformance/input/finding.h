/* SPDX-License-Identifier: GPL-2.0-only */
/* Bugs that stock kernels are known to have: vectors/known/. */
#ifndef DRYPMU_CONFORMANCE_INPUT_FINDING_H
#define DRYPMU_CONFORMANCE_INPUT_FINDING_H

#include "conformance/input/document.h"

/* What it points to is the document's. docs/findings.md describes the members. */
struct finding {
	const char *id;
	const char *about;
	const char *upstream; /* the commit that fixes it, or NULL */
	const cJSON *cases;   /* id prefixes of some that show it */
	const char *since;    /* no earlier release has it; or NULL */
	const cJSON
		*backported_to; /* but for these stable releases, and the rest of their series */
	const cJSON *fixed_in;

	/* Its cause. */
	const cJSON *when;	   /* names of circumstances */
	const cJSON *has, *lacks;  /* names of the CPU's capabilities */
	const cJSON *symptoms;	   /* each shows it */
	const cJSON *consequences; /* these are its doing only beside one of the symptoms */
};

extern const struct shape shape_finding_file;

/* Does @check stand for a warning, a crash or the like, which only its line tells from others? */
bool is_kernels_own_report(const char *check);

/* Appends each finding of @document to @findings, an array of struct finding. */
bool findings_add(GArray *findings, const struct document *document, GError **error);

/* The entry of "fixed_in" by which the kernel @release ("6.12.48") has the fix, or NULL. */
const char *finding_fixed_since(const struct finding *finding, const char *release);
/* Is @release known to be free of it: fixed, or older than the bug? */
bool finding_is_absent(const struct finding *finding, const char *release);

#endif
