/* SPDX-License-Identifier: GPL-2.0-only */
/* A scratch folder with a small catalog, which is the current folder while a test runs. */
#ifndef DRYPMU_CONFORMANCE_UNIT_INPUT_FIXTURE_H
#define DRYPMU_CONFORMANCE_UNIT_INPUT_FIXTURE_H

#include "conformance/suite/vector.h"
#include "conformance/unit/test.h"

/* The tests write JSON with ' for ". */
#define REGISTER_STEPS "'steps': [{'rdmsr': 'IA32_RTIT_CTL'}]"
#define DRIVER_STEPS "'steps': [{'probe': ['intel_pt//u']}]"
#define CASE(id, rest) "{'id': '" id "', 'about': 'A case.', " rest "}"
#define VECTOR(cases) "{'format': 1, 'cases': [" cases "]}"
#define PROFILE(name, rest) \
	"{'format': 1, 'name': '" name "', 'about': 'A CPU.', 'source': 'None.', " rest "}"

struct refusal {
	const char *input;
	const char *message; /* a glob, also with ' for " */
};

/*
 * Rules PT-A (manual), PT-D (driver only) and PT-R (recalled). Findings "old-bug" and "fixed-bug".
 * Profiles, in model order: "plain" has no PT; "older" and "newer" have the same PT but different
 * physical widths; "mtc" adds MTC; "hybrid" is like "mtc", with pt.lip on its other core type.
 */
void fixture_set_up(void);
void fixture_tear_down(void);

void fixture_write(const char *path, const char *text);
/* Loads the catalog, which lasts until the test ends. */
struct catalog *fixture_catalog(void);
/* @call must set the GError *error that this declares, and return NULL or false. */
#define assert_refused(call, message)               \
	do {                                        \
		g_autoptr(GError) error = NULL;     \
		ck_assert(!(call));                 \
		assert_input_error(error, message); \
	} while (0)
void assert_input_error(const GError *error, const char *message);
/* Loads the input as the vector file "f". */
void assert_vector_refused(const struct refusal *refusal);

#endif
