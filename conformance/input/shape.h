/* SPDX-License-Identifier: GPL-2.0-only */
/* What a JSON value must look like, as data. */
#ifndef DRYPMU_CONFORMANCE_INPUT_SHAPE_H
#define DRYPMU_CONFORMANCE_INPUT_SHAPE_H

#include "conformance/input/json.h"

enum shape_kind {
	SHAPE_ANY, /* left to @check */
	SHAPE_NULL,
	SHAPE_BOOL,
	SHAPE_NUMBER, /* as json_to_u64(), from @least to @most; a @most of 0 means no limit */
	SHAPE_STRING, /* not empty; one of @choices, if given */
	SHAPE_LIST,   /* of @element; not empty */
	SHAPE_MAP,    /* free keys (or @choices, if given), each holding an @element; not empty */
	SHAPE_OBJECT, /* of @members */
	SHAPE_EITHER, /* whichever of @options is meant for the value */
};

struct member {
	const char *key;
	const struct shape *shape;
	bool required;
};

struct shape {
	enum shape_kind kind;
	uint64_t least, most;
	const char *const *choices; /* NULL-ended */
	const struct shape *element;
	const struct member *members;	    /* ends with a NULL key */
	const struct shape *const *options; /* NULL-ended */
	/* Runs last, for what the fields above cannot say. */
	bool (*check)(const cJSON *value, struct json_problem *problem);
	/* Adds to the JSON Schema of the fields above as much of @check as that can say. */
	void (*refine)(cJSON *schema);
};

/* For shapes at file scope, where compound literals are static. */
#define MEMBERS(...) ((const struct member[]){ __VA_ARGS__, { 0 } })
#define STRINGS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define OPTIONS(...) ((const struct shape *const[]){ __VA_ARGS__, NULL })
#define SHAPE(...) (&(const struct shape){ .kind = __VA_ARGS__ })
#define RANGE(low, high) SHAPE(SHAPE_NUMBER, .least = (low), .most = (high))
#define ONE_OF(...) SHAPE(SHAPE_STRING, .choices = STRINGS(__VA_ARGS__))
#define LIST_OF(shape) SHAPE(SHAPE_LIST, .element = (shape))
#define REQUIRED(name, what)                                     \
	{                                                        \
		.key = (name), .shape = (what), .required = true \
	}
#define OPTIONAL(name, what)                   \
	{                                      \
		.key = (name), .shape = (what) \
	}

extern const struct shape shape_bool, shape_number, shape_string, shape_strings;

bool shape_check(const struct shape *shape, const cJSON *value, struct json_problem *problem);

#endif
