/* SPDX-License-Identifier: GPL-2.0-only */
/* --save-trace: keeps the traces of a whole run. docs/saved-traces.md describes the files. */
#ifndef DRYPMU_TOOLS_TRIALS_TRACE_SAVER_H
#define DRYPMU_TOOLS_TRIALS_TRACE_SAVER_H

#include "conformance/protocol/job.h"
#include "conformance/suite/selection.h"

struct trace_saver;

struct trace_saver *trace_saver_new(const char *folder, uint64_t seed);

/* One of conformance/observe/traces.h. After an error nothing more is saved, and the run goes on.
 */
void trace_saver_take_message(struct trace_saver *saver, const struct trial *trial,
			      const struct message *message);
void trace_saver_end_trial(struct trace_saver *saver, const struct trial *trial);

/* Frees @saver. False if something could not be written, or if no trial had a trace. */
bool trace_saver_end(struct trace_saver *saver, GError **error);

#endif
