/* SPDX-License-Identifier: GPL-2.0-only */
/* Shapes as JSON Schema, draft 7, for editors. It admits all that the shape does. */
#ifndef DRYPMU_CONFORMANCE_INPUT_SCHEMA_H
#define DRYPMU_CONFORMANCE_INPUT_SCHEMA_H

#include "conformance/input/shape.h"

cJSON *schema_of(const struct shape *shape);
/* For a whole file, which has "format": 1. */
cJSON *schema_of_file(const struct shape *shape, const char *title);

/* For the refine() of a shape. */
void schema_add_pattern(cJSON *schema, const char *pattern);
/* Appends @word to the list @keyword, such as "enum". */
void schema_add_word(cJSON *schema, const char *keyword, const char *word);

#endif
