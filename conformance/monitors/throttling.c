// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/throttling.h"

#include "conformance/harness/monitor.h"
#include "conformance/monitors/lost.h"

struct rate {
	bool throttled;
	unsigned int surely_in_tick, perhaps_in_tick; /* samples since the last one */

	/* Of the current interval. */
	unsigned int samples;
	bool throttles, unthrottles;
};

static struct rate *rate_of(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(struct rate));
}

/*
 * Each child has a limit of its own, and a record does not say which child it is of. The limit is
 * on interrupts, of which one may bring many samples that have waited.
 */
static bool is_judged(const struct opened *opened)
{
	const struct opened *output = opened->output;

	return opened->attr.sample_period &&
	       (!opened_is_software(opened) || opened_is_clock(opened)) &&
	       !opened->state.was_inherited && !opened->untracked && !opened->samples_wait &&
	       output->records.handle &&
	       (output->writers->len == 1 || opened->attr.sample_type & PERF_SAMPLE_IDENTIFIER);
}

bool throttling_may_hold(const struct opened *opened)
{
	return opened->attr.sample_period &&
	       (rate_of(opened)->throttled || !lost_nothing(opened->output));
}

static void fail(struct harness *harness, const struct opened *opened, const char *problem)
{
	harness_fail(harness,
		     (struct failed_check){ "throttling", harness->cpu, .rule = "PERF-RATE-01",
					    .symptom = problem },
		     "%s %s", opened->event, problem);
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const uint32_t type = event->kind == USER_RECORD ? event->header->type : 0;
	const struct opened *writer = event->opened;
	struct record record;
	struct rate *rate;

	/* It may have taken samples before it had a buffer. */
	if (event->kind == USER_NEW_RECORDS && writer->placed)
		rate_of(writer)->perhaps_in_tick = harness_most_in_a_tick(harness);
	if (event->kind == USER_PERIOD)
		rate_of(writer)->unthrottles = true;
	if (type != PERF_RECORD_SAMPLE && type != PERF_RECORD_THROTTLE &&
	    type != PERF_RECORD_UNTHROTTLE)
		return;
	if (writer->writers->len > 1)
		writer = reader_parse(writer, event->header, NULL, &record);
	if (!writer)
		return;
	rate = rate_of(writer);
	rate->samples += type == PERF_RECORD_SAMPLE;
	if (type == PERF_RECORD_SAMPLE)
		return;
	rate->throttled = type == PERF_RECORD_THROTTLE;
	rate->throttles |= rate->throttled;
	rate->unthrottles |= !rate->throttled;
}

static bool has_group(const struct harness *harness, const struct opened *opened)
{
	for_each_live(other, harness)
		if (other->leader == opened)
			return true;
	return opened->leader;
}

/* A driver may count interrupts that give no sample, and newer kernels throttle a whole group. */
static bool is_throttled_early(struct harness *harness, const struct opened *opened,
			       const struct rate *rate)
{
	return rate->throttles && opened_may_hide_records(opened) && !has_group(harness, opened) &&
	       opened->output == opened && !opened->has_unknown_term &&
	       (int)rate->perhaps_in_tick + 1 <
		       harness->kernel->read_sysctl("perf_event_max_sample_rate") / LINUX_HZ;
}

/* Either the last sample that is allowed throttles, or the next. */
static void judge(struct harness *harness, const struct opened *opened, struct rate *rate)
{
	const struct set_bounds placed = opened->interval.placed;
	const bool stays = placed.least && placed.least == placed.most;
	const bool complete = lost_nothing(opened->output) && !harness->interval.overlaps;

	rate->surely_in_tick = stays && !harness->interval.ticks && !rate->unthrottles
				       ? rate->surely_in_tick + rate->samples
				       : 0;
	rate->perhaps_in_tick += rate->samples;
	if (rate->surely_in_tick > harness_most_in_a_tick(harness) + 1)
		fail(harness, opened, "takes more samples in one tick than the rate allows");
	if (complete && is_throttled_early(harness, opened, rate))
		fail(harness, opened, "is throttled below the rate");
	if (complete && stays && harness->interval.ticks && rate->throttled && !rate->throttles &&
	    !opened->refreshed)
		fail(harness, opened, "is still throttled after a tick");
	if (harness->interval.ticks)
		rate->perhaps_in_tick = rate->samples;
}

static void end_interval(struct harness *harness)
{
	if (!harness->interval.in_kernel)
		return;
	for_each_live(opened, harness) {
		struct rate *rate = rate_of(opened);

		if (is_judged(opened))
			judge(harness, opened, rate);
		else
			*rate = (struct rate){ .perhaps_in_tick = harness_most_in_a_tick(harness) *
								  !!opened->interval.placed.most };
		rate->samples = 0;
		rate->throttles = rate->unthrottles = false;
	}
}

const struct monitor monitor_throttling = { .user = see_user, .interval = end_interval };
