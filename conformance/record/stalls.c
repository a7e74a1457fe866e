// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/stalls.h"

#include <inttypes.h>

/* A fetch holds many instructions, and at a frequency one period may be 30 times the last. */
#define MOST_PERIODS 64
/* PEBS may keep its records until they fill 64K, and the shortest has 32 bytes. */
#define MOST_BUFFERED 2048
#define LEAST_STALL 1000000
/* Throttling and multiplexing both go by the tick. */
#define LEAST_HZ 100

/* A trace brings one more event with it. */
static unsigned int requested_events(const struct recording *recording)
{
	return recording->event_count - !!recording->trace;
}

/* For any other, such as branches or one with a filter, a silence may be right. */
static bool follows_instructions(const struct recording *recording,
				 const struct recorded_event *event)
{
	const struct perf_event_attr *attr = &event->attr;

	if (event == recording->trace || attr->exclude_user)
		return false;
	if (!event->pmu)
		return attr->type == PERF_TYPE_HARDWARE &&
		       (attr->config == PERF_COUNT_HW_CPU_CYCLES ||
			attr->config == PERF_COUNT_HW_INSTRUCTIONS);
	for (guint i = 0; i < event->spec.terms->len; i++) {
		const struct event_term *term =
			&g_array_index(event->spec.terms, struct event_term, i);

		if (term->value &&
		    !g_strv_contains(event->pmu->recording->steady_terms, term->name))
			return false;
	}
	return true;
}

/* In instructions, which take a cycle each. */
static uint64_t longest_silence(const struct recording *recording,
				const struct recorded_event *event, bool throttled)
{
	const struct perf_event_attr *attr = &event->attr;
	const uint64_t second =
		UINT64_C(1000000) * DRY_BUS_MHZ * recording->machine.clock.core_ratio;
	const uint64_t asked =
		attr->freq ? second / MAX(attr->sample_freq, 1) : attr->sample_period;
	const uint64_t period = MAX(asked, event->last_period);
	const uint64_t periods =
		MOST_PERIODS + (attr->precise_ip && !attr->freq ? MOST_BUFFERED : 0);
	const unsigned int rivals = requested_events(recording) - !!recording->trace - 1;

	return LEAST_STALL + periods * MIN(period, UINT64_MAX / periods / 2) +
	       (second / LEAST_HZ) * 2 * (throttled + rivals);
}

static void end_silence(struct recording *recording, struct stalls *stalls, unsigned int index)
{
	struct recorded_event *event = &recording->events[index];
	const uint64_t silence = stalls->instructions - stalls->events[index].instructions;

	stalls->events[index].instructions = stalls->instructions;
	if (silence > event->longest_stall && follows_instructions(recording, event) &&
	    silence > longest_silence(recording, event, stalls->events[index].throttled))
		event->longest_stall = silence;
}

static uint64_t period_in(const uint64_t *sample, const struct perf_event_attr *attr)
{
	const uint64_t before = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID |
				PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR | PERF_SAMPLE_CPU;

	return sample[__builtin_popcountll(attr->sample_type & before)];
}

void stalls_see_record(struct recording *recording, struct stalls *stalls, uint32_t type,
		       const uint64_t body[STALLS_WORDS])
{
	const bool is_sample = type == PERF_RECORD_SAMPLE;

	if (!is_sample && type != PERF_RECORD_THROTTLE && type != PERF_RECORD_UNTHROTTLE)
		return;
	for (unsigned int i = 0; i < requested_events(recording); i++) {
		struct recorded_event *event = &recording->events[i];

		/* THROTTLE and UNTHROTTLE records have a time before the id. */
		if (event->id != body[!is_sample])
			continue;
		if (is_sample)
			event->last_period = period_in(body, &event->attr);
		end_silence(recording, stalls, i);
		/* The sample that throttles an event comes after the record of that. */
		if (!is_sample)
			stalls->events[i].throttled = type == PERF_RECORD_THROTTLE;
	}
}

void stalls_see_exit(struct recording *recording, struct stalls *stalls)
{
	for (unsigned int i = 0; i < requested_events(recording); i++)
		end_silence(recording, stalls, i);
}

void stalls_warn(const struct recording *recording)
{
	for (unsigned int i = 0; i < requested_events(recording); i++)
		if (recording->events[i].longest_stall)
			recording_say(RECORD_LOSS,
				      "%s stopped sampling: a thread ran %" PRIu64
				      " instructions without a sample; " RECORDING_ADVICE,
				      recording->events[i].text,
				      recording->events[i].longest_stall);
}
