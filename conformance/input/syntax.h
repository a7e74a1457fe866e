/* SPDX-License-Identifier: GPL-2.0-only */
/* Checks JSON's grammar, because cJSON is lax about it and says neither why nor where. */
#ifndef DRYPMU_CONFORMANCE_INPUT_SYNTAX_H
#define DRYPMU_CONFORMANCE_INPUT_SYNTAX_H

#include <glib.h>

#define SYNTAX_MAX_DEPTH 64

/* Byte offsets of one value. */
struct syntax_place {
	guint32 start; /* of its key, if it has one */
	guint32 value;
};

/*
 * Appends a struct syntax_place to @places for each value, in the order of the text, which has a
 * NUL after its @length bytes. Returns NULL, or the cause of a mistake and its @offset.
 */
const char *syntax_scan(const char *text, size_t length, GArray *places, size_t *offset);

#endif
