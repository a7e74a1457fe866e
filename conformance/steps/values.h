/* SPDX-License-Identifier: GPL-2.0-only */
/* A register's value in a vector: a number, an object of fields, or a function's edge. */
#ifndef DRYPMU_CONFORMANCE_STEPS_VALUES_H
#define DRYPMU_CONFORMANCE_STEPS_VALUES_H

#include "conformance/steps/kind.h"

struct value {
	uint64_t bits;
	uint64_t mask; /* the bits that the vector speaks of */
};

/* @fields may be NULL, and so may @json. */
bool value_check(const struct dry_field *fields, const cJSON *json, struct json_problem *problem);
/* Likewise for each in a list. */
bool values_check(const struct dry_field *fields, const cJSON *values,
		  struct json_problem *problem);
struct value value_of(const struct harness *harness, const struct dry_field *fields,
		      const cJSON *json);

extern const struct shape shape_function;

#endif
