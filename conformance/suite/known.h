/* SPDX-License-Identifier: GPL-2.0-only */
/* Recognises known findings by their causes. Case ids and CPU names play no part. */
#ifndef DRYPMU_CONFORMANCE_SUITE_KNOWN_H
#define DRYPMU_CONFORMANCE_SUITE_KNOWN_H

#include "conformance/suite/outcome.h"

/*
 * Gives each failure the finding whose cause it has, among @findings (struct finding). If the
 * outcome's release is known to be free of that finding, the failure gets the reason why it is no
 * excuse.
 */
void known_recognise(const GArray *findings, struct outcome *outcome);

/* Would some finding explain @failure if its function had another name? */
bool known_may_explain(const GArray *findings, const struct outcome *outcome,
		       const struct failure *failure);

#endif
