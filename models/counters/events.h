/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * What an event counts. The architectural events, loads and stores count what their names say. Any
 * other occurs on a part of the instructions that depends on its whole encoding, and on nothing
 * else, so that two counters agree exactly if they were given the same event.
 */
#ifndef DRYPMU_MODELS_COUNTERS_EVENTS_H
#define DRYPMU_MODELS_COUNTERS_EVENTS_H

#include "models/counters/layout.h"
#include "models/instruction.h"

enum dry_event_kind {
	DRY_EVENT_NOTHING,
	DRY_EVENT_CYCLES,
	DRY_EVENT_REFERENCE_CYCLES, /* which the caller has to scale to the TSC's rate */
	DRY_EVENT_SLOTS,
	DRY_EVENT_INSTRUCTIONS,
	DRY_EVENT_BRANCHES,
	DRY_EVENT_TAKEN_BRANCHES,
	DRY_EVENT_MISPREDICTS,
	DRY_EVENT_LLC_REFERENCES,
	DRY_EVENT_LLC_MISSES,
	DRY_EVENT_LOADS,
	DRY_EVENT_STORES,
	DRY_EVENT_SLOW_LOADS,
	DRY_EVENT_FLOPS, /* AMD's, with a large increment */
	DRY_EVENT_OTHER,
	/* The slots of each top-down metric, in the order of PERF_METRICS. */
	DRY_EVENT_RETIRING,
	DRY_EVENT_BAD_SPECULATION,
	DRY_EVENT_FRONT_END,
	DRY_EVENT_BACK_END,
	DRY_EVENT_HEAVY_OPERATIONS,
	DRY_EVENT_MISPREDICT_SLOTS,
	DRY_EVENT_FETCH_LATENCY,
	DRY_EVENT_MEMORY_BOUND,
};

#define DRY_METRICS 8

struct dry_event {
	uint64_t subset; /* if not 0, picks the instructions on which it can occur */
	enum dry_event_kind kind;
	uint16_t latency; /* that a slow load exceeds */
	uint8_t slots;	  /* in a cycle */
	uint8_t most;	  /* in a cycle, or 0 for no limit */
	uint8_t threshold;
	bool inverted, equal, edge;
};

/* The register that qualifies the event of a select register, or DRY_EXTRA_REGISTERS. */
enum dry_extra_register dry_event_extra_register(const struct dry_counters_caps *caps,
						 uint64_t select);
/* @extra is the value of that register. The enables and privilege levels play no part. */
struct dry_event dry_event_of_select(const struct dry_counters_caps *caps, uint64_t select,
				     uint64_t extra);
struct dry_event dry_event_of_fixed(const struct dry_counters_caps *caps, unsigned int n);

/*
 * What it adds to a counter. For edge detection, @level is whether its condition held in the cycle
 * before, and is brought up to date.
 */
unsigned int dry_event_count(const struct dry_event *event,
			     const struct dry_instruction *instruction, bool *level);

/* It occurs in every cycle, and not as an instruction retires. */
static inline bool dry_event_is_steady(const struct dry_event *event)
{
	return event->kind >= DRY_EVENT_CYCLES && event->kind <= DRY_EVENT_SLOTS;
}

/* In cycles. */
static inline unsigned int dry_data_latency(const struct dry_instruction *instruction)
{
	const unsigned int of_l1_hit = 5;

	return of_l1_hit + instruction->data.latency;
}

#endif
