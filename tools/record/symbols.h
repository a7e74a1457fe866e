/* SPDX-License-Identifier: GPL-2.0-only */
/* Where a function lies in an ELF file. Address filters take offsets in the file. */
#ifndef DRYPMU_TOOLS_RECORD_SYMBOLS_H
#define DRYPMU_TOOLS_RECORD_SYMBOLS_H

#include "conformance/input/json.h"

struct file_range {
	uint64_t offset;
	uint64_t size;
};

/* @nth counts from 1 among those of that name, by address. 0 asks for the only one. */
bool symbols_find(const char *path, const char *name, unsigned int nth, struct file_range *range,
		  GError **error);

#endif
