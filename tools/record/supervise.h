/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs the recorder and the program side by side, and passes signals and messages on. */
#ifndef DRYPMU_TOOLS_RECORD_SUPERVISE_H
#define DRYPMU_TOOLS_RECORD_SUPERVISE_H

#include "conformance/protocol/job.h"
#include "tools/kernel/kernel.h"
#include "tools/record/output.h"
#include "tools/record/program.h"

/*
 * Returns the status to exit with. @summary is left NULL unless @output is whole.
 * The signals that would end drypmu stay blocked, so that the caller can finish the file.
 */
int supervise(const struct job *job, const struct kernel_build *build,
	      const struct program *program, const struct record_output *output, char **summary);

#endif
