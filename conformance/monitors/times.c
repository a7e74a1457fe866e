// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/times.h"

#include <inttypes.h>

#include "conformance/harness/enablement.h"
#include "conformance/harness/monitor.h"

/* Up to the start of the current interval. */
static struct times *totals_of(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(struct times));
}

/* A task's event is enabled only while that task runs, on whichever CPU. */
static struct tally enabled_instances(const struct harness *harness, const struct opened *opened)
{
	const struct set_bounds on = opened->interval.on;
	struct set_bounds running = { 0 };

	if (!opened->task)
		return (struct tally){ !!on.least, !!on.most };
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		running.least |= harness->interval.tasks[cpu].least;
		running.most |= harness->interval.tasks[cpu].most;
	}
	return (struct tally){ __builtin_popcount(on.least & running.least),
			       __builtin_popcount(on.most & running.most) };
}

static struct times in_interval(const struct harness *harness, const struct opened *opened)
{
	const uint64_t length = harness_now(harness) - harness->interval.start;
	const struct set_bounds placed = opened->interval.placed;
	struct tally enabled = enabled_instances(harness, opened);
	struct tally running = { __builtin_popcount(placed.least),
				 __builtin_popcount(placed.most) };

	/* A call that is still under way may have enabled it for a task that has only just come. */
	if (harness->disturbed)
		enabled.most = SIM_CPUS;
	/* A direct call takes it off the PMU behind the back of perf's core. */
	if (opened->untracked)
		running.least = 0;
	/* Older kernels stop the clock of all of a task's events while a call changes one. */
	if (harness->interval.has_calls)
		enabled.least = 0;
	/* perf stamps a change with the time at which it began the work. */
	if (harness->interval.in_kernel)
		running.least = MIN(running.least, enabled.least);
	return (struct times){ { length * enabled.least, length * enabled.most },
			       { length * running.least, length * running.most } };
}

struct times times_of(const struct harness *harness, const struct opened *opened)
{
	const struct times recent = in_interval(harness, opened);
	struct times times = *totals_of(opened);

	times.enabled.most += recent.enabled.most;
	times.running.most += recent.running.most;
	/* Linux may date the start of such an event back, and of one that is losing its leader. */
	if (opened->untracked ||
	    (harness->interval.overlaps && opened->leader && opened->leader->closing))
		times.enabled.most = times.running.most = SIM_CPUS * harness_now(harness);
	return times;
}

static void end_interval(struct harness *harness)
{
	for_each_live(opened, harness) {
		const struct times recent = in_interval(harness, opened);
		struct times *totals = totals_of(opened);

		totals->enabled.least += recent.enabled.least;
		totals->enabled.most += recent.enabled.most;
		totals->running.least += recent.running.least;
		totals->running.most += recent.running.most;
	}
}

static void check(struct harness *harness, const struct opened *opened, const char *source,
		  const char *name, uint64_t time, struct tally bounds)
{
	g_autofree char *symptom = NULL;
	g_autofree char *range = NULL;

	if (tally_admits(bounds, time))
		return;
	symptom = g_strconcat(name, time < bounds.least ? " too low" : " too high", NULL);
	range = tally_text(bounds);
	harness_fail(harness,
		     (struct failed_check){ "times", harness->cpu, .rule = "PERF-TIME-01",
					    .symptom = symptom },
		     "%s gives %s a %s of %" PRIu64 " ns, but by the machine's clock it is %s",
		     source, opened->event, name, time, range);
}

static struct tally spanning(struct tally one, struct tally other)
{
	return (struct tally){ MIN(one.least, other.least), MAX(one.most, other.most) };
}

void times_check(struct harness *harness, const struct opened *opened,
		 const struct reading *reading, const char *source)
{
	const bool of_group = reading->format & PERF_FORMAT_GROUP;
	struct times times;

	if (of_group && (harness->interval.overlaps || !enablement_knows_group(harness, opened)))
		return;
	times = times_of(harness, of_group ? opened_leader(opened) : opened);
	/* The manual does not say whose times those of a group are, and Linux has it both ways. */
	times.enabled = spanning(times.enabled, times_of(harness, opened).enabled);
	times.running = spanning(times.running, times_of(harness, opened).running);
	/* A read that meets the event between two PMUs gives the times of its last update. */
	if (harness->interval.overlaps)
		times.enabled.least = times.running.least = 0;
	if (reading->format & PERF_FORMAT_TOTAL_TIME_ENABLED) {
		check(harness, opened, source, "time_enabled", reading->time_enabled,
		      times.enabled);
		/* The two are fetched one after the other, and a race may update them between. */
		if (!harness->interval.overlaps)
			times.running.most = MIN(times.running.most,
						 MAX(reading->time_enabled, times.running.least));
	}
	if (reading->format & PERF_FORMAT_TOTAL_TIME_RUNNING)
		check(harness, opened, source, "time_running", reading->time_running,
		      times.running);
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	if (event->kind == USER_READ && event->reading)
		times_check(harness, event->opened, event->reading, "read()");
}

const struct monitor monitor_times = { .user = see_user, .interval = end_interval };
