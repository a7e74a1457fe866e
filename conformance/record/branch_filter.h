/* SPDX-License-Identifier: GPL-2.0-only */
/* The words of `perf record -j`, and the bits of branch_sample_type that they stand for. */
#ifndef DRYPMU_CONFORMANCE_RECORD_BRANCH_FILTER_H
#define DRYPMU_CONFORMANCE_RECORD_BRANCH_FILTER_H

#include <stdint.h>

/* 0 if there is no such word. */
uint64_t branch_filter_bit(const char *word);
/* Such as "u, any_call", to be freed. */
char *branch_filter_words(uint64_t bits);

#endif
