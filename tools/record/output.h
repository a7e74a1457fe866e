/* SPDX-License-Identifier: GPL-2.0-only */
/* The recording's file. It takes the place of an earlier one only once it is whole. */
#ifndef DRYPMU_TOOLS_RECORD_OUTPUT_H
#define DRYPMU_TOOLS_RECORD_OUTPUT_H

#include "conformance/input/json.h"

struct record_output {
	int fd;
	char *path;
	char *temporary; /* NULL for a device, such as /dev/null */
};

bool record_output_open(struct record_output *output, const char *path, GError **error);
/* An earlier file stays as PATH.old, as it does with perf. */
bool record_output_keep(struct record_output *output, GError **error);
/* Removes the file, unless it was kept. */
void record_output_close(struct record_output *output);

#endif
