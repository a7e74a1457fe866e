/* SPDX-License-Identifier: GPL-2.0-only */
/* Strict JSON on top of cJSON, with errors that name the file, the place and the cause. */
#ifndef DRYPMU_CONFORMANCE_INPUT_JSON_H
#define DRYPMU_CONFORMANCE_INPUT_JSON_H

#include <stdbool.h>
#include <stdint.h>

#include <cJSON.h>
#include <glib.h>

#define INPUT_ERROR (input_error_quark())
GQuark input_error_quark(void);

/* Sets an INPUT_ERROR as g_set_error() does, and is false. */
#define input_fail(error, ...)                                   \
	({                                                       \
		g_set_error(error, INPUT_ERROR, 0, __VA_ARGS__); \
		false;                                           \
	})

/* A problem with one value of a document. The loader turns @at into a line and a column. */
struct json_problem {
	const cJSON *at;
	char *text;
};

/* Fills in @problem and returns false. */
bool json_reject(struct json_problem *problem, const cJSON *at, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
/* Rejects @word as an unknown @what ("register"), offering the nearest of the NULL-ended @known. */
bool json_reject_unknown(struct json_problem *problem, const cJSON *at, const char *what,
			 const char *word, const char *const *known);

/* A whole number below 2^53, or a "0x..." string of up to 64 bits. */
bool json_to_u64(const cJSON *value, uint64_t *number);

/* Members of an object whose shape has been checked. @object may be NULL. */
const cJSON *json_get(const cJSON *object, const char *key);
uint64_t json_get_u64(const cJSON *object, const char *key, uint64_t otherwise);
const char *json_get_string(const cJSON *object, const char *key, const char *otherwise);
bool json_get_bool(const cJSON *object, const char *key, bool otherwise);
/* @list may be NULL. */
bool json_has_word(const cJSON *list, const char *word);

#endif
