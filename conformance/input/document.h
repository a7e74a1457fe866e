/* SPDX-License-Identifier: GPL-2.0-only */
/* One of drypmu's JSON files. Errors are INPUT_ERRORs that read `FILE:LINE:COLUMN: cause`. */
#ifndef DRYPMU_CONFORMANCE_INPUT_DOCUMENT_H
#define DRYPMU_CONFORMANCE_INPUT_DOCUMENT_H

#include "conformance/input/shape.h"

struct document {
	char *path;
	cJSON *root;
	GString *text;
	GArray *places; /* struct syntax_place */
};

/* Reads @path, which must have "format": 1 and be of @shape. */
struct document *document_load(const char *path, const struct shape *shape, GError **error);
/* Likewise from @text, the content of @path, which it takes over. */
struct document *document_parse(const char *path, GString *text, const struct shape *shape,
				GError **error);
void document_free(struct document *document);

/* Turns @problem into @error, frees its text and returns false. */
bool document_reject(const struct document *document, struct json_problem *problem, GError **error);
/* The line on which @value starts, from 1. */
unsigned int document_line(const struct document *document, const cJSON *value);

/* The paths of the .json files in and below @folder, sorted. A missing folder has none. */
GPtrArray *document_list(const char *folder, GError **error);

#endif
