/* SPDX-License-Identifier: GPL-2.0-only */
/* Keys of a case that are well formed, but have no effect where they stand. */
#ifndef DRYPMU_CONFORMANCE_SUITE_UNUSED_H
#define DRYPMU_CONFORMANCE_SUITE_UNUSED_H

#include "conformance/suite/vector.h"

/* Rejects boot options in a register case, which would pass without having tried them. */
bool unused_check_boot_options(const cJSON *json, struct json_problem *problem);

/*
 * Appends a line to @notes for each other such key. The case still tests what its steps say.
 * @units has a bit for each unit that any CPU which it runs on has.
 */
void unused_note_keys(const struct vector_case *vector, unsigned int units, GPtrArray *notes);

#endif
