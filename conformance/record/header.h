/* SPDX-License-Identifier: GPL-2.0-only */
/* What perf has to know of the machine, so that it does not ask the host that it runs on. */
#ifndef DRYPMU_CONFORMANCE_RECORD_HEADER_H
#define DRYPMU_CONFORMANCE_RECORD_HEADER_H

#include "conformance/record/perf_file.h"

static inline void header_add(GArray *words, uint64_t word)
{
	g_array_append_val(words, word);
}

/* The first records of the file, once the program's pid is known. */
void header_write_records(struct recording *recording);
void header_make_features(const struct recording *recording,
			  GByteArray *features[PERF_FILE_FEATURES]);

#endif
