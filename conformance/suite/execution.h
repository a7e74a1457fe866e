/* SPDX-License-Identifier: GPL-2.0-only */
/* Runs trials in parallel, and hands over their outcomes in order. */
#ifndef DRYPMU_CONFORMANCE_SUITE_EXECUTION_H
#define DRYPMU_CONFORMANCE_SUITE_EXECUTION_H

#include "conformance/runner/pool.h"
#include "conformance/suite/outcome.h"

/* A failure that a patch meets by chance shows on the base at one of this many seeds, */
#define CHANCE_SEEDS 128
/* and in no more cases than this. */
#define MAX_CHANCE_CASES 6

struct execution {
	const struct trial *trials;
	size_t count;
	const bool *passed; /* for each trial, whether it has run and passed already; or NULL */
	uint64_t seed;
	uint64_t point; /* as in a job */
	bool log;	/* asks the cases for their logs */
	bool traces;	/* and for their traces, which come to take_log() too */
	struct watch watch;

	const struct launcher *launcher;
	const char *runner;
	const char *base_runner; /* without the patches; NULL if there are none */
	unsigned int jobs;
	const struct judge *judge;

	/* May be NULL. With @log, cases run one at a time so that their logs do not mix. */
	void (*take_log)(void *data, const struct trial *trial, const struct remark *remark);
	void (*take_outcome)(void *data, const struct outcome *outcome);
	void *data;
};

void execution_run(const struct execution *execution);

#endif
