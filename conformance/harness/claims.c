// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/claims.h"

struct side {
	uint32_t cpus, reserved;
	const struct task *task;
	unsigned int step_cpu; /* its harness->cpu, while the other side has the turn */
};

struct request {
	const struct harness *harness;
	const struct side *other;
	uint32_t cpus;
	const struct task *task;
};

static struct side operation, disturbance;
static struct side *own = &operation, *other = &disturbance;
static bool racing;

static void change_sides(struct harness *harness)
{
	struct side *next = other;

	own->step_cpu = harness->cpu;
	harness->cpu = next->step_cpu;
	other = own;
	own = next;
}

static void see_turn(void *context)
{
	struct harness *harness = context;

	if (harness->kernel->is_disturbing() != (own == &disturbance))
		change_sides(harness);
}

void claims_run_beside(struct harness *harness, unsigned int cpu,
		       void (*run)(struct harness *harness, const cJSON *steps), const cJSON *steps)
{
	disturbance.step_cpu = cpu;
	change_sides(harness);
	racing = harness->kernel->is_disturbing();
	harness->kernel->watch_turns(see_turn, harness);
	run(harness, steps);
	harness->kernel->watch_turns(NULL, NULL);
	racing = false;
	change_sides(harness);
}

/* The task may move while the request waits. */
static uint32_t cpus_of(const struct request *request)
{
	uint32_t cpus = request->cpus;

	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		if (request->task && request->harness->running[cpu] == request->task)
			cpus |= 1U << cpu;
	return cpus;
}

static bool is_unclaimed(const struct request *request)
{
	return !(cpus_of(request) & (request->other->cpus | request->other->reserved)) &&
	       (!request->task || request->task != request->other->task);
}

/* The other side also enters CPUs that it has not claimed, by interrupts. */
static bool can_grant(const void *subject)
{
	const struct request *request = subject;
	const uint32_t cpus = cpus_of(request);

	for (unsigned int cpu = 0; racing && cpu < SIM_CPUS; cpu++)
		if (cpus >> cpu & 1 && request->harness->machine.cpus[cpu].depth)
			return false;
	return is_unclaimed(request);
}

static void drop(void)
{
	own->cpus = 0;
	own->task = NULL;
}

void claims_take(struct harness *harness, uint32_t cpus, const struct task *task)
{
	const struct request request = { harness, other, cpus, task };

	if (racing && (cpus_of(&request) & ~own->cpus || !is_unclaimed(&request))) {
		drop();
		harness->kernel->wait_until(can_grant, &request, "a CPU to leave the kernel");
	}
	own->cpus = cpus_of(&request);
	own->task = task || !cpus ? task : harness->running[__builtin_ctz(cpus)];
}

void claims_release(struct harness *harness)
{
	drop();
	if (racing)
		harness->kernel->yield();
}

void claims_reserve(struct harness *harness, uint32_t cpus)
{
	claims_take(harness, cpus, NULL);
	own->reserved = cpus;
}

bool claims_is_contested(unsigned int cpu)
{
	return racing && ((other->cpus | other->reserved) >> cpu & 1 || other->step_cpu == cpu);
}
