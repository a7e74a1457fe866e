/* SPDX-License-Identifier: GPL-2.0-only */
/* A change to one line of a function, as `sed -E` would make it. */
#ifndef DRYPMU_TOOLS_MUTATE_EDIT_H
#define DRYPMU_TOOLS_MUTATE_EDIT_H

#include "conformance/input/shape.h"

/* Of "file", "function", "find" and "replace": see docs/mutate.md. */
extern const struct shape shape_edit;

/* Returns @source with @edit, which has that shape. If it does not fit, the error says why. */
char *edit_apply(const cJSON *edit, const char *source, GError **error);

#endif
