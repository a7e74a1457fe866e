/* SPDX-License-Identifier: GPL-2.0-only */
/* One CPU of a machine of some profile, and the random numbers that decide what is done to it. */
#ifndef DRYPMU_CONFORMANCE_UNIT_PROPERTIES_TEST_MACHINE_H
#define DRYPMU_CONFORMANCE_UNIT_PROPERTIES_TEST_MACHINE_H

#include "conformance/unit/properties/property.h"
#include "models/capability.h"
#include "sim/execute.h"

struct test_machine {
	struct sim_machine machine;
	struct sim_cpu *cpu;
	struct sim_thread task;
	const struct profile *profile;
	int seed;
	uint64_t random;
	bool allows_violations; /* else any violation fails the test */
	void (*observe)(const struct sim_event *event);
};

/* A process has room for one machine's RAM at a time. */
extern struct test_machine test;

/* The CPU is in ring 0, with a task to return to. The same arguments give the same machine. */
void test_machine_start(const struct profile *profile, int seed,
			void (*observe)(const struct sim_event *event));
void test_machine_end(void);

/* Fails the test, and says how to run it again. */
#define property_fail(format, ...)                                                           \
	ck_abort_msg("DRYPMU_SEEDS=%d, %s, cycle %" G_GUINT64_FORMAT ": " format, test.seed, \
		     test.profile->name, test.machine.clock.cycle, __VA_ARGS__)

uint64_t capability(enum dry_capability_id id);
/* A write that has to be accepted. */
void write_register(uint32_t address, uint64_t value);

/* Both ends are included. */
uint32_t between(uint32_t least, uint32_t most);
bool one_in(uint32_t times);
/* Each of @bits, or not. */
uint64_t some_of(uint64_t bits);
/* The same if the part has the capability, else 0. */
uint64_t some_if(enum dry_capability_id id, uint64_t bits);

#endif
