// SPDX-License-Identifier: GPL-2.0-only
/* An event is on a PMU only while it is enabled there, and always if nothing competes with it. */
#include "conformance/harness/enablement.h"
#include "conformance/harness/monitor.h"
#include "conformance/monitors/counted.h"

static bool is_wanted_on(const struct harness *harness, const struct opened *opened, uint32_t tasks,
			 unsigned int cpu)
{
	return opened_watches_cpu(opened, cpu) &&
	       enablement_includes(opened, tasks, harness->running[cpu]);
}

/* On a hybrid CPU, a counter belongs to one type of core. */
static bool is_sure_of_counter(const struct harness *harness, const struct opened *opened,
			       unsigned int cpu)
{
	const enum meaning meaning = harness->counting->meaning_of(harness, opened);
	/* Threads of a core share some registers, and cores of a node some counters. */
	const uint32_t rivals =
		harness->machine.setup.smt || meaning <= MEANS_ENCODED ? UINT32_MAX : 1U << cpu;

	if (meaning == MEANS_UNKNOWN || job_is_hybrid(harness->job))
		return false;
	for_each_live(other, harness)
		if (other != opened && other->beside_hardware &&
		    (other->interval.placed.most & rivals ||
		     is_wanted_on(harness, other, other->state.has.most, cpu)))
			return false;
	return true;
}

/* One that has had to wait may go on waiting, until the next rotation or switch. */
static bool *has_waited(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(bool));
}

static const char *problem_on(const struct harness *harness, const struct opened *opened,
			      unsigned int cpu)
{
	const struct set_bounds on = enablement_asked(opened);

	if (opened->untracked || opened_leader(opened)->untracked)
		return NULL;
	if (opened->placed >> cpu & 1)
		return is_wanted_on(harness, opened, on.most, cpu)
			       ? NULL
			       : "is scheduled in, but is not enabled for what runs there";
	if (!is_wanted_on(harness, opened, on.least, cpu) || enablement_may_end(opened))
		return NULL;
	if (opened_leader(opened)->placed >> cpu & 1 && opened_leader(opened) != opened &&
	    enablement_knows_group(harness, opened))
		return "is enabled, but its leader is scheduled in without it";
	*has_waited(opened) |= opened->beside_hardware && !is_sure_of_counter(harness, opened, cpu);
	return *has_waited(opened) ? NULL : "is enabled and has no rival, but is not scheduled in";
}

static void end_interval(struct harness *harness)
{
	if (!harness->interval.in_kernel)
		return;
	for_each_live(opened, harness) {
		*has_waited(opened) &= !opened->placed || opened->state.was_inherited;
		for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
			const char *problem = problem_on(harness, opened, cpu);

			if (problem)
				harness_fail(harness,
					     (struct failed_check){ "scheduling", cpu,
								    .rule = "PERF-SCHED-01",
								    .symptom = problem },
					     "%s %s", opened->event, problem);
		}
	}
}

const struct monitor monitor_scheduling = { .interval = end_interval };
