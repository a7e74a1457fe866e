// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/software_counts.h"

#include <inttypes.h>

#include "conformance/harness/enablement.h"
#include "conformance/harness/monitor.h"
#include "conformance/monitors/records.h"
#include "conformance/monitors/sample_content.h"
#include "conformance/monitors/times.h"

#define NANOSECONDS 1000000000

struct count {
	struct tally total;
	uint64_t least_before; /* the current interval */
	struct tally at_reset; /* as in counted.c */
	bool period_changed;
	bool was_stopped; /* or may have been, if it is a clock */
};

struct occurrence {
	uint64_t config;
	const struct task *task;
	unsigned int cpu;
	bool in_user;
	bool sure;
	void (*check)(struct harness *harness, const struct opened *opened,
		      const struct sample *sample);
};

static struct count *count_of(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(struct count));
}

static struct tally since_open(const struct harness *harness, const struct opened *opened)
{
	const struct count *count = count_of(opened);
	struct tally tally = { count->least_before, count->total.most };

	if (opened_is_clock(opened))
		tally = times_of(harness, opened).running;
	if (count->was_stopped || (harness->interval.overlaps && opened_is_clock(opened)) ||
	    opened->interval.stopped || opened->untracked)
		tally.least = 0;
	if (harness->disturbed || opened->untracked)
		tally.most = UINT64_MAX;
	return tally;
}

struct tally software_counts_of(const struct harness *harness, const struct opened *opened)
{
	const struct tally tally = since_open(harness, opened), gone = count_of(opened)->at_reset;
	/* A reset that is under way may have taken effect. */
	const bool may_be_reset = harness->interval.overlaps && harness->interval.changes_events;

	return (struct tally){ may_be_reset ? 0 : tally.least - MIN(gone.least, tally.least),
			       tally.most == UINT64_MAX ? tally.most : tally.most - gone.most };
}

/*
 * One sample for each period. Linux takes one for each occurrence if samples have PERIOD, and then
 * gives that as 1.
 */
static void expect_sample(struct harness *harness, const struct opened *opened,
			  const struct occurrence *occurrence, bool sure)
{
	const struct count *count = count_of(opened);
	const uint64_t period = opened->attr.sample_period;
	const bool is_fixed = !opened->attr.freq && !count->period_changed && !opened->period_calls;
	const bool is_known =
		is_fixed && (period == 1 || (count->total.least == count->total.most &&
					     !opened->state.was_inherited));
	const bool ends_period = count->total.most % period == 0;
	const struct due_record due = {
		opened,		 sure && is_known && ends_period,   occurrence->task,
		occurrence->cpu, .record.type = PERF_RECORD_SAMPLE, .check = occurrence->check
	};

	if (is_known && !ends_period && !(opened->attr.sample_type & PERF_SAMPLE_PERIOD))
		return;
	records_expect(harness, &due);
	/* Where a period has just changed, the old one may end here too. */
	if (!is_fixed)
		records_expect(harness, &due);
}

/* Beside hardware, an event counts only while its group has the PMU. */
static void occur(struct harness *harness, const struct occurrence *occurrence)
{
	for_each_live(opened, harness) {
		const struct event_interval *interval = &opened->interval;
		const bool on = enablement_includes(opened, interval->on.least, occurrence->task);
		const bool placed =
			!opened->beside_hardware || interval->placed.least >> occurrence->cpu & 1;
		const bool sure = occurrence->sure && on && placed && !interval->stopped &&
				  !harness->sweeping && !harness->disturbed;

		if (!opened_is_software(opened) || opened->attr.config != occurrence->config ||
		    !opened_watches_cpu(opened, occurrence->cpu) ||
		    (occurrence->in_user ? opened->attr.exclude_user
					 : opened->attr.exclude_kernel) ||
		    !(enablement_includes(opened, interval->on.most, occurrence->task) ||
		      harness->sweeping || harness->disturbed))
			continue;
		count_of(opened)->total.least += sure;
		count_of(opened)->total.most++;
		if (opened->attr.sample_period)
			expect_sample(harness, opened, occurrence, sure);
	}
}

/* The last fault of a case's step, and the code that took it if that is the task's own. */
static struct linux_fault fault;
static struct interrupted faulting_code;

/* The page may still be absent when PERF_COUNT_SW_PAGE_FAULTS counts the fault. */
static void check_fault(struct harness *harness, const struct opened *opened,
			const struct sample *sample)
{
	const struct failed_check failed = { "sample-fields", faulting_code.cpu,
					     .rule = "PERF-REC-10" };
	const bool may_be_absent = opened->attr.config == PERF_COUNT_SW_PAGE_FAULTS;

	if (harness->interval.overlaps)
		return;
	if (sample->type & PERF_SAMPLE_ADDR && sample->addr != fault.address)
		harness_fail(harness, failed,
			     "a sample of %s does not have the address of its fault",
			     opened->event);
	if (sample->type & PERF_SAMPLE_DATA_PAGE_SIZE &&
	    sample->data_page_size != fault.page_size &&
	    !(may_be_absent && !sample->data_page_size))
		harness_fail(harness, failed, "a sample of %s has the wrong data_page_size",
			     opened->event);
	if (sample->type & PERF_SAMPLE_PHYS_ADDR &&
	    (sample->phys_addr ? (sample->phys_addr ^ fault.address) % SIM_PAGE_SIZE ||
					 sample->phys_addr < harness->machine.memory.base
			       : !may_be_absent))
		harness_fail(harness, failed, "a sample of %s has the wrong phys_addr",
			     opened->event);
	if (!fault.in_kernel)
		sample_check_code(harness, opened, sample, &faulting_code);
}

static void see_fault(struct harness *harness, const struct user_call *call)
{
	struct occurrence occurrence = { PERF_COUNT_SW_PAGE_FAULTS, call->task, call->cpu,
					 !call->fault->in_kernel,   true,	check_fault };

	fault = *call->fault;
	faulting_code = interrupted_code(&harness->machine.cpus[call->cpu]);
	occur(harness, &occurrence);
	occurrence.config =
		fault.major ? PERF_COUNT_SW_PAGE_FAULTS_MAJ : PERF_COUNT_SW_PAGE_FAULTS_MIN;
	occur(harness, &occurrence);
}

/* The count goes on while the call is under way, so its bounds are taken at either end. */
static void see_reset(struct harness *harness, const struct user_call *call)
{
	for_each_live(opened, harness) {
		struct count *count = count_of(opened);
		const struct tally now = since_open(harness, opened);
		const uint64_t recent =
			opened_is_clock(opened)
				? SIM_CPUS * (harness_now(harness) - harness->interval.start)
				: 0;

		if (!opened_is_software(opened) || !user_call_names(call, opened))
			continue;
		if (call->returned)
			count->at_reset.least =
				opened_is_clock(opened)
					? times_of(harness, opened).running.least + recent
					: count->total.least;
		else if (enablement_resets_all(harness, call, opened) && now.most < UINT64_MAX)
			count->at_reset.most = now.most - MIN(now.most, recent);
	}
}

static void see_call(struct harness *harness, const struct user_call *call)
{
	if (call->kind == CALL_FAULT && !call->returned)
		see_fault(harness, call);
	else if (call->kind == CALL_RESET)
		see_reset(harness, call);
}

/* A task's first CPU may or may not count as a migration. */
static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	static uint32_t last_cpu[LINUX_MAX_TASKS]; /* as a bit */
	const struct task *task = harness->running[event->cpu];

	if (event->kind != LINUX_SWITCH)
		return;
	occur(harness,
	      &(struct occurrence){ PERF_COUNT_SW_CONTEXT_SWITCHES, harness->preceding[event->cpu],
				    event->cpu, .sure = true });
	if (!task || last_cpu[task->index] == 1U << event->cpu)
		return;
	occur(harness, &(struct occurrence){ PERF_COUNT_SW_CPU_MIGRATIONS, task, event->cpu,
					     .sure = last_cpu[task->index] });
	last_cpu[task->index] = 1U << event->cpu;
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct opened *opened = event->opened;
	g_autofree char *range = NULL;
	struct tally tally;

	if (event->kind == USER_PERIOD)
		count_of(opened)->period_changed = true;
	if (event->kind != USER_COUNT || !opened_is_software(opened))
		return;
	tally = software_counts_of(harness, opened);
	if (tally_admits(tally, event->count))
		return;
	range = tally_text(tally);
	harness_fail(harness,
		     (struct failed_check){ "software-count", harness->cpu, .rule = "PERF-SW-01",
					    .symptom = event->count < tally.least ? "too low"
										  : "too high" },
		     "%s reads %" PRIu64 ", but it should be %s", opened->event, event->count,
		     range);
}

/* Nothing says whether a clock counts while it is throttled, which its records need not show. */
static bool may_be_throttled(const struct harness *harness, const struct opened *opened)
{
	const uint64_t asked = opened->attr.sample_period;
	const uint64_t in_a_tick =
		(opened->attr.freq ? asked : NANOSECONDS / MAX(asked, 1)) / LINUX_HZ;

	return asked &&
	       (int)in_a_tick + 1 >=
		       harness->kernel->read_sysctl("perf_event_max_sample_rate") / LINUX_HZ;
}

static void end_interval(struct harness *harness)
{
	for_each_live(opened, harness) {
		if (!opened_is_software(opened))
			continue;
		count_of(opened)->least_before = count_of(opened)->total.least;
		count_of(opened)->was_stopped |=
			opened_is_clock(opened) &&
			(opened->interval.stopped || may_be_throttled(harness, opened));
	}
}

const struct monitor monitor_software_counts = {
	.kernel = see_kernel, .user = see_user, .call = see_call, .interval = end_interval
};
