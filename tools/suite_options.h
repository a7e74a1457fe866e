/* SPDX-License-Identifier: GPL-2.0-only */
/* The options of every command that runs cases: which CPUs, the seed, the jobs and the kernel. */
#ifndef DRYPMU_TOOLS_SUITE_OPTIONS_H
#define DRYPMU_TOOLS_SUITE_OPTIONS_H

#include "conformance/suite/message.h"
#include "tools/kernel/kernel.h"

/* Starts out zeroed. */
struct suite_options {
	GStrv words; /* the arguments that are no options */
	GStrv cpus;
	gboolean all_cpus;
	uint64_t seed;
	unsigned int jobs;
	struct kernel_options kernel;
};

/* Parses these and the command's own, which are in @context. Clear @options even if it fails. */
bool suite_options_parse(struct suite_options *options, GOptionContext *context, char **argv,
			 GError **error);
void suite_options_clear(struct suite_options *options);

/* The cases that @words name, or all, on the chosen CPUs. */
struct selection *suite_options_select(const struct suite_options *options, struct catalog *catalog,
				       char **words, GError **error);
/* Points into @options and @catalog. */
struct message_context suite_options_context(const struct suite_options *options,
					     const struct catalog *catalog);

#endif
