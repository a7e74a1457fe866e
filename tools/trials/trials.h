/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs trials on a build, and prints the report as it grows. */
#ifndef DRYPMU_TOOLS_TRIALS_TRIALS_H
#define DRYPMU_TOOLS_TRIALS_TRIALS_H

#include "conformance/suite/pool.h"
#include "conformance/suite/report.h"
#include "tools/common/suite_options.h"
#include "tools/trials/trace_saver.h"

struct trials_request {
	const struct suite_options *suite;
	const struct catalog *catalog;
	const GArray *trials;
	const struct kernel_build *build;
	const struct launcher *launcher;
	const struct format *format;
	uint64_t point; /* as in a job */
	bool log;
	struct trace_saver *saver; /* may be NULL */

	void (*see_outcome)(void *data, const struct outcome *outcome); /* may be NULL */
	void *data;
};

/* Returns the exit status. */
int trials_run(const struct trials_request *request);

#endif
