/* SPDX-License-Identifier: GPL-2.0-only */
/* Retires the instructions that the stream's runs stand for. */
#ifndef DRYPMU_CONFORMANCE_RECORD_RUNS_H
#define DRYPMU_CONFORMANCE_RECORD_RUNS_H

#include "conformance/record/threads.h"

/*
 * Takes the runs from @word on, and adds their instructions to @retired. Returns the message that
 * ends them, or NULL if they are malformed.
 */
const uint32_t *runs_retire(struct threads *threads, struct thread *thread, const uint32_t *word,
			    const uint32_t *end, uint64_t *retired);

#endif
