/* SPDX-License-Identifier: GPL-2.0-only */
/* The messages that a runner sent for one job, not yet judged. */
#ifndef DRYPMU_TOOLS_COMPARE_TRANSCRIPT_H
#define DRYPMU_TOOLS_COMPARE_TRANSCRIPT_H

#include "conformance/protocol/digest.h"
#include "conformance/suite/outcome.h"

struct transcript {
	GPtrArray *messages;  /* struct message */
	struct digest digest; /* zeroed unless it sent one */
	/* It sent a digest. If not, it timed out or lost its runner, which may be the host's fault.
	 */
	bool is_repeatable;
	uint64_t points; /* that its sweeps tried */
};

struct transcript *transcript_new(void);
void transcript_free(void *transcript);

/* Keeps a copy. */
void transcript_add(struct transcript *transcript, const struct message *message);
bool transcript_has(const struct transcript *transcript, enum message_kind kind);

/* Such as "pt/caps/mtc [skylake]". Free it with g_free(). */
char *trial_name(const struct trial *trial);

#endif
