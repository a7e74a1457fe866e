// SPDX-License-Identifier: GPL-2.0-only
/* A task that follows the recipe of linux/perf_event.h gets from the control page what read()
 * gives. */
#include "conformance/harness/enablement.h"
#include "conformance/harness/monitor.h"
#include "conformance/monitors/counted.h"
#include "conformance/monitors/times.h"
#include "conformance/monitors/throttling.h"

#define STALE "is out of date while the event waits for the PMU"

/* The recipe multiplies by a number of 32 bits, and rounds down. */
static bool is_near(struct tally bounds, uint64_t time, uint64_t now)
{
	const uint64_t error = 2 + (now >> 28);

	return time + error >= bounds.least && time <= bounds.most + error;
}

static uint64_t time_since_update(const struct harness *harness,
				  const struct perf_event_mmap_page *page)
{
	const struct dry_clock *clock = &harness->machine.clock;

	return page->time_offset +
	       (uint64_t)((unsigned __int128)dry_clock_tsc_at(clock, clock->cycle) *
				  page->time_mult >>
			  page->time_shift % 64);
}

/* The CPU on which the task that may read the page runs, with the event enabled; or SIM_CPUS. */
static unsigned int cpu_of_reader(const struct harness *harness, const struct opened *opened)
{
	const uint32_t on = enablement_may_end(opened) ? 0 : enablement_asked(opened).least;
	unsigned int cpu = 0;

	while (cpu < SIM_CPUS && !(opened_watches_cpu(opened, cpu) &&
				   enablement_includes(opened, on, harness->running[cpu])))
		cpu++;
	return cpu;
}

static const char *problem_with_count(const struct harness *harness, const struct opened *opened,
				      const struct perf_event_mmap_page *page, unsigned int cpu)
{
	const unsigned int unused_bits = (64 - page->pmc_width) % 64;
	uint64_t value, count;

	if (!page->index || !page->cap_user_rdpmc || !counted_is_judged(harness, opened))
		return NULL;
	if (dry_counters_rdpmc((struct dry_counters *)&harness->machine.cpus[cpu].counters,
			       page->index - 1, &value) != DRY_ACCESS_OK)
		return "names a counter that RDPMC cannot read";
	if (harness->counting->reads_otherwise &&
	    harness->counting->reads_otherwise(harness, opened))
		return NULL;
	count = page->offset + ((int64_t)(value << unused_bits) >> unused_bits);
	if (tally_admits(counted_tally(opened), count))
		return NULL;
	if (tally_admits(counted_tally(opened), count + DRY_BIT(page->pmc_width % 64)))
		return "gives a count that is short by the counter's whole range";
	return "gives the wrong count with RDPMC";
}

static bool has_just_come(const struct harness *harness, const struct task *task)
{
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		if (harness->interval.tasks[cpu].least >> task->index & 1)
			return false;
	return true;
}

/* Only a switch to its task is sure to have tried its group. */
static bool was_tried(const struct harness *harness, const struct opened *member)
{
	return member->task && member->leader->records.handle && !harness->interval.overlaps &&
	       has_just_come(harness, member->task) && enablement_knows_group(harness, member);
}

static const char *problem_with(struct harness *harness, const struct opened *opened)
{
	const struct perf_event_mmap_page *page = reader_control_page(harness, opened);
	const uint64_t now = harness_now(harness), since = time_since_update(harness, page);
	const struct times times = times_of(harness, opened);
	const unsigned int cpu = cpu_of_reader(harness, opened);

	if (page->lock % 2 || page->data_offset != SIM_PAGE_SIZE ||
	    page->data_size != opened->records.size - SIM_PAGE_SIZE || page->cap_bit0 ||
	    !page->cap_bit0_is_deprecated ||
	    page->size < offsetof(struct perf_event_mmap_page, time_cycles))
		return "is malformed";
	/* Children and the other events of a shared buffer write to the page too. */
	if (opened->state.was_inherited || opened->writers->len > 1 || opened->untracked)
		return NULL;
	if (page->time_enabled > times.enabled.most || page->time_running > times.running.most)
		return "has a time that is too high";
	/* perf passes over the events of another type of core, and over a group that waits if its
	 * leader has no page. */
	if (cpu == SIM_CPUS || !page->cap_user_time ||
	    (!opened->placed &&
	     (job_is_hybrid(harness->job) || (opened->leader && !was_tried(harness, opened)))))
		return NULL;
	if (!is_near(times.enabled, page->time_enabled + since, now))
		return opened->placed ? "gives the wrong time_enabled" : STALE;
	if (!is_near(times.running, page->time_running + (opened->placed ? since : 0), now))
		return opened->placed ? "gives the wrong time_running" : STALE;
	/* Nothing says what RDPMC gives for a stopped event, which may even move to another
	 * counter. */
	if (opened->stopped || throttling_may_hold(opened))
		return NULL;
	return problem_with_count(harness, opened, page, cpu);
}

static void end_interval(struct harness *harness)
{
	if (!harness->interval.in_kernel)
		return;
	for_each_live(opened, harness) {
		const char *problem = opened->records.handle ? problem_with(harness, opened) : NULL;

		if (problem)
			harness_fail(harness,
				     (struct failed_check){ "user-page", harness->cpu,
							    .rule = "PERF-TIME-02",
							    .symptom = problem },
				     "the control page of %s %s", opened->event, problem);
	}
}

const struct monitor monitor_user_page = { .interval = end_interval };
