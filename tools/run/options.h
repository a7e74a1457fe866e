/* SPDX-License-Identifier: GPL-2.0-only */
/* The command line of `drypmu run`: docs/running.md describes it. */
#ifndef DRYPMU_TOOLS_RUN_OPTIONS_H
#define DRYPMU_TOOLS_RUN_OPTIONS_H

#include "conformance/suite/report.h"
#include "tools/kernel/kernel.h"

/* Starts out zeroed. */
struct run_options {
	GStrv words;
	GStrv cpus;
	gboolean all_cpus;
	gboolean list;
	gboolean log;
	uint64_t seed;
	unsigned int jobs;
	const struct format *format;
	struct kernel_options kernel;
};

/* @options must be cleared even if this fails. */
bool run_options_parse(struct run_options *options, char **argv, GError **error);
void run_options_clear(struct run_options *options);

#endif
