/* SPDX-License-Identifier: GPL-2.0-only */
/* Outcomes of the driver case pt/a/b on "mtc", which cites PT-A and has its step on line 2. */
#ifndef DRYPMU_CONFORMANCE_UNIT_SUITE_SAMPLE_H
#define DRYPMU_CONFORMANCE_UNIT_SUITE_SAMPLE_H

#include "conformance/suite/outcome.h"
#include "conformance/unit/input/fixture.h"

#define MESSAGES(...) ((const struct message *const[]){ __VA_ARGS__, NULL })

/* The first two match the fixture's findings. */
extern const struct message old_bug, fixed_bug, new_bug, harness_error, missing_feature;

/* These include fixture_set_up() and fixture_tear_down(). */
void sample_set_up(void);
void sample_tear_down(void);

/* In a message: a stack of these lines of pt.c, which has pt_event_start() from line 500 on. */
#define LINES(...)                                                            \
	{                                                                     \
		{ __VA_ARGS__ }, sizeof((int[]){ __VA_ARGS__ }) / sizeof(int) \
	}
#define AT(line) .blame = BLAME_PLACE, .stacks[STACK_HERE] = LINES(line)

/* The caller's to free. */
struct outcome *sample_run(const char *release, uint64_t seed,
			   const struct message *const *messages);
/* At seed 1, with its findings recognised. It lasts until the test ends. */
struct outcome *sample_outcome(const char *release, const struct message *const *messages);

#endif
