// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/interval.h"

#include "conformance/harness/callback.h"
#include "conformance/harness/enablement.h"
#include "conformance/harness/monitor.h"

static uint32_t bit_of(const struct task *task)
{
	return task ? 1U << task->index : 0;
}

void interval_enter_kernel(struct harness *harness)
{
	struct interval *interval = &harness->interval;

	if (!interval->in_kernel) {
		monitors_end_interval(harness);
		interval->start = harness_now(harness);
	}
	interval->in_kernel = true;
}

static void drop_closed_events(GPtrArray *live)
{
	guint kept = 0;

	for (guint i = 0; i < live->len; i++) {
		struct opened *opened = live->pdata[i];

		opened->live_index = kept;
		if (opened->fd >= 0)
			live->pdata[kept++] = opened;
	}
	g_ptr_array_set_size(live, (int)kept);
}

void interval_settle(struct harness *harness)
{
	struct interval *interval = &harness->interval;

	interval->overlaps |= harness->disturbed;
	if (!interval->in_kernel || harness->disturbed)
		return;
	for_each_live(opened, harness)
		reader_watch_records(harness, opened);
	monitors_end_interval(harness);
	drop_closed_events(harness->live);
	if (interval->ticks)
		harness->settings.highest_sample_rate = harness->settings.sample_rate;
	*interval = (struct interval){ .start = harness_now(harness) };
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		interval->tasks[cpu] = (struct set_bounds){ bit_of(harness->running[cpu]),
							    bit_of(harness->running[cpu]) };
		interval->idles[cpu] = !harness->running[cpu];
	}
	enablement_begin_interval(harness);
}

static void see_callback(struct opened *opened, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;
	const uint32_t cpu = 1U << event->cpu;

	if (event->kind == LINUX_CALL && call->callback == LINUX_ADD)
		opened->placed |= cpu;
	else if (event->kind == LINUX_RETURN && call_leaves(call))
		opened->placed &= ~cpu;
	if (call->callback == LINUX_STOP)
		opened->stopped |= cpu;
	else if (call_starts(call) || call_leaves(call))
		opened->stopped &= ~cpu;
	opened->interval.placed.least &= opened->placed;
	opened->interval.placed.most |= opened->placed;
	opened->interval.stopped |= !!opened->stopped;
}

void interval_see_kernel(struct harness *harness, const struct linux_event *event)
{
	struct interval *interval = &harness->interval;
	const unsigned int cpu = event->cpu;

	if (event->kind == LINUX_ENTRY) {
		interval_enter_kernel(harness);
		interval->has_calls = true;
		interval->overlaps |= harness->disturbed;
	} else if (event->kind == LINUX_TICK) {
		interval->ticks = true;
	} else if (event->kind == LINUX_SWITCH) {
		interval->switches = true;
		interval->tasks[cpu].least = 0;
		interval->tasks[cpu].most |= bit_of(harness->running[cpu]);
		interval->idles[cpu] |= !harness->running[cpu];
	} else if (is_callback(event) && opened_with_id(harness, event->call.opened_id)) {
		see_callback(opened_with_id(harness, event->call.opened_id), event);
	}
}
