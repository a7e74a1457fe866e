// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Counting, overflow and the interrupt. */
#include "models/counters/counters.h"
#include "models/bts/bts.h"
#include "models/counters/control.h"
#include "models/counters/metrics.h"

void dry_counters_init(struct dry_counters *counters, const struct dry_identity *identity,
		       const struct dry_core *core, const struct dry_port *port, uint64_t seed)
{
	*counters = (struct dry_counters){
		.core = core,
		.port = port,
		.caps = dry_counters_caps_of(identity),
		.random = seed,
	};
	dry_counters_reset(counters);
}

void dry_counters_connect(struct dry_counters *counters, struct dry_bts *bts)
{
	counters->bts = bts;
}

void dry_counters_reset(struct dry_counters *counters)
{
	const struct dry_counters before = *counters;

	*counters = (struct dry_counters){
		.core = before.core,
		.port = before.port,
		.bts = before.bts,
		.caps = before.caps,
		.random = before.random,
		.skid = before.skid,
		.global_ctrl = before.caps.present & DRY_GLOBAL_PMCS, /* CNT-REG-06 */
		.interrupt_due = DRY_NEVER,
	};
	dry_counters_decode(counters, UINT64_MAX);
}

bool dry_counters_is_counting(const struct dry_counters *counters)
{
	return counters->global_ctrl & (counters->in_user | counters->in_kernel);
}

/* Adds @count of its event. True if that takes it through 0. */
static inline bool add(const struct dry_counters *counters, struct dry_counter *counter,
		       uint64_t count)
{
	const struct dry_clock *clock = counters->core->clock;
	const uint64_t before = counter->count & counter->mask;

	if (counter->event.kind == DRY_EVENT_REFERENCE_CYCLES) {
		const uint64_t scaled = counter->reference_remainder + count * clock->tsc_ratio;

		counter->reference_remainder = scaled % clock->core_ratio;
		count = scaled / clock->core_ratio;
	}
	counter->is_fresh = false;
	counter->count = (before + count) & counter->mask;
	return count > counter->mask - before;
}

/* CNT-FRZ-01, AMDC-RUN-01. */
static void freeze(struct dry_counters *counters)
{
	const uint64_t debugctl = counters->bts ? counters->bts->debugctl : 0;
	const bool branches = debugctl & DRY_DEBUGCTL_FREEZE_LBRS_ON_PMI;
	const bool counts = debugctl & DRY_DEBUGCTL_FREEZE_PERFMON_ON_PMI;

	if (counters->caps.freezes_by_status) {
		counters->global_status |= ((branches ? DRY_GLOBAL_LBR_FROZEN : 0) |
					    (counts ? DRY_GLOBAL_COUNTERS_FROZEN : 0)) &
					   counters->caps.status_bits;
		return;
	}
	if (branches)
		counters->bts->debugctl &= ~DRY_DEBUGCTL_LBR;
	if (counts && counters->caps.version >= 2)
		counters->global_ctrl = 0;
}

/* An interrupt merges with one that is still on its way. */
void dry_counters_raise_interrupt(struct dry_counters *counters)
{
	freeze(counters);
	if (counters->interrupt_due == DRY_NEVER)
		counters->interrupt_due =
			dry_skid_end(&counters->skid, counters->core->clock->cycle,
				     &counters->random, DRY_COUNTERS_MOST_SKID);
}

/* CNT-INT-01, CNT-INT-02, CNT-ACR-01, PEBS-ARM-01. */
static void overflow(struct dry_counters *counters)
{
	uint64_t shown = counters->overflowed;

	if (counters->port->mark)
		counters->port->mark(counters->port->context, DRY_MARK_COUNTER_OVERFLOW, shown);
	dry_for_each_counter(number, shown & counters->caps.reloadable & ~counters->precise)
		shown &= ~(counters->counters[number].cfg_b & DRY_BIT(number));
	if (counters->caps.version >= 2)
		counters->global_status |= shown;
	counters->armed |= shown & counters->precise;
	dry_counters_auto_reload(counters, counters->overflowed & ~counters->precise);
	/* PEBS-INT-01: a precise counter interrupts only after its record. */
	shown &= counters->interrupting & ~counters->precise;
	counters->interrupt_is_held |= !!(shown & counters->holding);
	if (shown & ~counters->holding)
		dry_counters_raise_interrupt(counters);
}

static bool counts_metrics(const struct dry_counters *counters, uint64_t running)
{
	return running & DRY_GLOBAL_FIXED(DRY_SLOTS_COUNTER) &&
	       counters->global_ctrl & DRY_GLOBAL_METRICS;
}

void dry_counters_retire(struct dry_counters *counters, const struct dry_instruction *instruction)
{
	const uint64_t running = dry_counters_running(counters, instruction->cpl);

	counters->ran = running;
	counters->occurred = counters->overflowed = 0;
	dry_for_each_counter(number, running) {
		struct dry_counter *counter = &counters->counters[number];
		unsigned int count;

		if (counter->only_in_transaction && !counters->core->in_transaction)
			continue;
		count = dry_event_count(&counter->event, instruction, &counter->level);
		if (!count)
			continue;
		counters->occurred |= DRY_BIT(number);
		if (add(counters, counter, count))
			counters->overflowed |= DRY_BIT(number);
	}
	if (counts_metrics(counters, running))
		dry_metrics_count(counters, instruction, 1);
	if (counters->overflowed)
		overflow(counters);
}

/* CNT-REG-02. */
void dry_counters_flow(struct dry_counters *counters, const struct dry_flow *flow)
{
	struct dry_counter *counter = &counters->counters[DRY_CHECKPOINTED_COUNTER];

	if (counters->caps.vendor != DRY_VENDOR_INTEL || !(counter->select & DRY_EVTSEL_IN_TXCP))
		return;
	if (flow->kind == DRY_FLOW_XBEGIN)
		counters->checkpoint = counter->count;
	else if (flow->kind == DRY_FLOW_ABORT)
		counter->count = counters->checkpoint;
}

/* For an event without edge detection. */
static uint64_t count_in_lap(const struct dry_counters *counters, unsigned int number,
			     const struct dry_lap *lap)
{
	const struct dry_counter *counter = &counters->counters[number];
	uint64_t sum = 0;

	if (counter->only_in_transaction && !counters->core->in_transaction)
		return 0;
	for (unsigned int i = 0; i < lap->count; i++)
		sum += dry_event_count(&counter->event, &lap->instructions[i], NULL);
	return sum;
}

uint64_t dry_counters_headroom(const struct dry_counters *counters, const struct dry_lap *lap)
{
	const struct dry_clock *clock = counters->core->clock;
	const uint64_t running = dry_counters_running(counters, lap->instructions->cpl);
	const uint64_t armed = counters->armed & counters->precise;
	uint64_t times = UINT64_MAX;

	dry_for_each_counter(number, running) {
		const struct dry_counter *counter = &counters->counters[number];
		const uint64_t room = counter->mask & ~counter->count;
		uint64_t each;

		if (counter->event.edge)
			return 0;
		each = count_in_lap(counters, number, lap);
		if (armed >> number & 1 && (each || dry_event_is_steady(&counter->event)))
			return 0;
		if (counter->event.kind == DRY_EVENT_REFERENCE_CYCLES)
			each = each * clock->tsc_ratio / clock->core_ratio + 1;
		if (each && room / each < times)
			times = room / each;
	}
	return times;
}

void dry_counters_retire_laps(struct dry_counters *counters, const struct dry_lap *lap,
			      uint64_t times)
{
	const uint64_t running = dry_counters_running(counters, lap->instructions->cpl);

	dry_for_each_counter(number, running) {
		const uint64_t count = times * count_in_lap(counters, number, lap);

		if (count)
			add(counters, &counters->counters[number], count);
	}
	if (!counts_metrics(counters, running))
		return;
	for (unsigned int i = 0; i < lap->count; i++)
		dry_metrics_count(counters, &lap->instructions[i], times);
}

uint64_t dry_counters_next_event(const struct dry_counters *counters)
{
	return counters->interrupt_due;
}

void dry_counters_advance(struct dry_counters *counters)
{
	if (counters->interrupt_due > counters->core->clock->cycle)
		return;
	counters->interrupt_due = DRY_NEVER;
	counters->port->interrupt(counters->port->context);
}

void dry_counters_set_skid(struct dry_counters *counters, uint64_t cycles)
{
	dry_skid_fix(&counters->skid, cycles);
}

bool dry_counters_interrupt_is_coming(const struct dry_counters *counters)
{
	return counters->interrupt_due != DRY_NEVER;
}

void dry_counters_hasten_interrupts(struct dry_counters *counters)
{
	if (dry_counters_interrupt_is_coming(counters))
		counters->interrupt_due = counters->core->clock->cycle;
}
