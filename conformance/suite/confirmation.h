/* SPDX-License-Identifier: GPL-2.0-only */
/* A known finding excuses a failure of a patched kernel only if the base shows it too. */
#ifndef DRYPMU_CONFORMANCE_SUITE_CONFIRMATION_H
#define DRYPMU_CONFORMANCE_SUITE_CONFIRMATION_H

#include "conformance/suite/execution.h"

/* All but @execution starts out zeroed. */
struct confirmation {
	const struct execution *execution;
	struct pool *pool;	  /* of its base runner */
	unsigned int unconfirmed; /* outcomes so far */
};

/* Runs the trial of @outcome on the base, and objects to each finding that does not show there. */
void confirmation_seek(struct confirmation *confirmation, struct outcome *outcome);
void confirmation_clear(struct confirmation *confirmation);

#endif
