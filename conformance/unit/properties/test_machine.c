// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/properties/test_machine.h"

#include <inttypes.h>
#include <sys/mman.h>

#include "models/random.h"
#include "sim/msr.h"

struct test_machine test;

static void pass_on(void *observer G_GNUC_UNUSED, const struct sim_event *event)
{
	if (event->kind == SIM_VIOLATION && !test.allows_violations)
		property_fail("legal programming is reported: %s", event->violation->reason);
	if (test.observe)
		test.observe(event);
}

void test_machine_start(const struct profile *profile, int seed,
			void (*observe)(const struct sim_event *event))
{
	struct sim_setup setup = {
		.core_types = { &profile->core_types[0], &profile->core_types[1] },
		.observe = pass_on,
	};

	test.profile = profile;
	test.seed = seed;
	/* The name is hashed, so that a new profile changes no other's random numbers. */
	test.random = (uint64_t)seed << 32 | g_str_hash(profile->name);
	test.allows_violations = false;
	test.observe = observe;
	setup.seed = some_of(UINT64_MAX);
	setup.high_memory = one_in(2);
	setup.varied_data = one_in(2);
	if (!sim_machine_init(&test.machine, &setup))
		property_fail("%s", "there is no room for RAM");
	test.cpu = &test.machine.cpus[between(0, SIM_CPUS - 1)];
	sim_thread_init(&test.task, &test.machine.program, SIM_USER_BASE, some_of(UINT64_MAX));
	sim_interrupt(test.cpu, SIM_VECTOR_RESCHEDULE);
	sim_switch_task(test.cpu, &test.task);
}

void test_machine_end(void)
{
	munmap(test.machine.memory.bytes, SIM_RAM_SIZE);
}

uint64_t capability(enum dry_capability_id id)
{
	return dry_capability_get(test.cpu->identity, id);
}

void write_register(uint32_t address, uint64_t value)
{
	if (!sim_wrmsr(test.cpu, address, value))
		property_fail("the legal write of %#" PRIx64 " to %#x faults: %s", value, address,
			      test.cpu->fault.reason);
}

uint32_t between(uint32_t least, uint32_t most)
{
	return dry_random_between(&test.random, least, most);
}

bool one_in(uint32_t times)
{
	return between(1, times) == 1;
}

uint64_t some_of(uint64_t bits)
{
	return dry_random(&test.random) & bits;
}

uint64_t some_if(enum dry_capability_id id, uint64_t bits)
{
	return capability(id) ? some_of(bits) : 0;
}
