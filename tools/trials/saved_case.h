/* SPDX-License-Identifier: GPL-2.0-only */
/* The files of one trial. They grow in a folder apart, and go to their place once all are whole. */
#ifndef DRYPMU_TOOLS_TRIALS_SAVED_CASE_H
#define DRYPMU_TOOLS_TRIALS_SAVED_CASE_H

#include "conformance/protocol/job.h"
#include "conformance/suite/selection.h"

/* That folder. It stays behind if drypmu is killed, so its name says what it holds. */
#define SAVED_CASE_STAGE "incomplete-XXXXXX"

struct saved_case;

struct saved_case *saved_case_new(const char *folder, const struct trial *trial, uint64_t seed);
/* Removes whatever was not published. */
void saved_case_free(struct saved_case *saved);

/* One of observe/traces.h. An error waits for saved_case_publish(). */
void saved_case_take(struct saved_case *saved, const struct message *message);
bool saved_case_has_trace(const struct saved_case *saved);
/* Replaces what an earlier run saved of this trial; with nothing, if there is no trace. */
bool saved_case_publish(struct saved_case *saved, GError **error);

#endif
