/* SPDX-License-Identifier: GPL-2.0-only */
/* --save-trace: keeps the traces of a whole run. docs/saved-traces.md describes the files. */
#ifndef DRYPMU_TOOLS_TRIALS_SAVING_H
#define DRYPMU_TOOLS_TRIALS_SAVING_H

#include "conformance/protocol/job.h"
#include "conformance/suite/selection.h"

struct saving;

struct saving *saving_new(const char *folder, uint64_t seed);

/* One of conformance/observe/traces.h. After an error nothing more is saved, and the run goes on.
 */
void saving_take_message(struct saving *saving, const struct trial *trial,
			 const struct message *message);
void saving_end_trial(struct saving *saving, const struct trial *trial);

/* Frees @saving. False if something could not be written, or if no trial had a trace. */
bool saving_end(struct saving *saving, GError **error);

#endif
