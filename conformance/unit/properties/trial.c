// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/properties/trial.h"

#include <inttypes.h>
#include <sys/mman.h>

#include "models/random.h"
#include "sim/msr.h"

struct trial trial;

static void pass_on(void *observer G_GNUC_UNUSED, const struct sim_event *event)
{
	if (event->kind == SIM_VIOLATION && !trial.lawless)
		trial_fail("legal programming is reported: %s", event->violation->reason);
	trial.observe(event);
}

void trial_start(const struct profile *profile, int seed,
		 void (*observe)(const struct sim_event *event))
{
	struct sim_setup setup = {
		.core_types = { &profile->core_types[0], &profile->core_types[1] },
		.observe = pass_on,
	};

	trial.profile = profile;
	trial.seed = seed;
	/* By name, so that a new profile changes no other's trials. */
	trial.random = (uint64_t)seed << 32 | g_str_hash(profile->name);
	trial.lawless = false;
	trial.observe = observe;
	setup.seed = some_of(UINT64_MAX);
	setup.high_memory = one_in(2);
	setup.varied_data = one_in(2);
	if (!sim_machine_init(&trial.machine, &setup))
		trial_fail("%s", "there is no room for RAM");
	trial.cpu = &trial.machine.cpus[between(0, SIM_CPUS - 1)];
	sim_thread_init(&trial.task, &trial.machine.program, SIM_USER_BASE, some_of(UINT64_MAX));
	sim_interrupt(trial.cpu, SIM_VECTOR_RESCHEDULE);
	sim_switch_task(trial.cpu, &trial.task);
}

void trial_end(void)
{
	munmap(trial.machine.memory.bytes, SIM_RAM_SIZE);
}

uint64_t capability(enum dry_capability_id id)
{
	return dry_capability_get(trial.cpu->identity, id);
}

void write_register(uint32_t address, uint64_t value)
{
	if (!sim_wrmsr(trial.cpu, address, value))
		trial_fail("the legal write of %#" PRIx64 " to %#x faults: %s", value, address,
			   trial.cpu->fault.reason);
}

uint32_t between(uint32_t least, uint32_t most)
{
	return dry_random_between(&trial.random, least, most);
}

bool one_in(uint32_t times)
{
	return between(1, times) == 1;
}

uint64_t some_of(uint64_t bits)
{
	return dry_random(&trial.random) & bits;
}

uint64_t some_if(enum dry_capability_id id, uint64_t bits)
{
	return capability(id) ? some_of(bits) : 0;
}
