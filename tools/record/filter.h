/* SPDX-License-Identifier: GPL-2.0-only */
/* Turns perf's address filters, which may name functions, into the kernel's. */
#ifndef DRYPMU_TOOLS_RECORD_FILTER_H
#define DRYPMU_TOOLS_RECORD_FILTER_H

#include "conformance/record/request.h"

/* Sets the filter and its files in @request. One without a file is in @program. */
bool filter_resolve(struct record_request *request, char **texts, const char *program,
		    GError **error);

#endif
