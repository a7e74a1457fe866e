// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Counting, overflow and the interrupt. */
#include "models/counters/counters.h"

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

void dry_counters_reset(struct dry_counters *counters)
{
	const struct dry_counters before = *counters;

	*counters = (struct dry_counters){
		.core = before.core,
		.port = before.port,
		.caps = before.caps,
		.random = before.random,
		.skid = before.skid,
		.global_ctrl = DRY_BIT(before.caps.general) - 1, /* CORE-REG-02 */
		.interrupt_due = DRY_NEVER,
	};
}

bool dry_counters_is_counting(const struct dry_counters *counters)
{
	return counters->running_count;
}

/* The ticks of the TSC in @cycles. */
static uint64_t reference_cycles(struct dry_counters *counters, uint64_t cycles)
{
	const struct dry_clock *clock = counters->core->clock;
	const uint64_t scaled = counters->reference_remainder + cycles * clock->tsc_ratio;

	counters->reference_remainder = scaled % clock->core_ratio;
	return scaled / clock->core_ratio;
}

static uint64_t increment(struct dry_counters *counters, enum dry_counted event,
			  const struct dry_instruction *instruction)
{
	switch (event) {
	case DRY_COUNTED_CYCLES:
		return instruction->cycles;
	case DRY_COUNTED_REFERENCE_CYCLES:
		return reference_cycles(counters, instruction->cycles);
	case DRY_COUNTED_INSTRUCTIONS:
		return 1;
	case DRY_COUNTED_BRANCHES:
		return dry_is_branch(instruction->kind);
	case DRY_COUNTED_MISPREDICTS:
		return instruction->mispredicted;
	case DRY_COUNTED_UNKNOWN:
		break;
	}
	return 0;
}

/* CORE-INT-01. An interrupt merges with one that is still on its way. */
static void overflow(struct dry_counters *counters, const struct dry_running_counter *counter)
{
	const uint64_t now = counters->core->clock->cycle;

	counters->counts[counter->slot] &= DRY_COUNTER_MASK;
	if (counters->caps.global)
		counters->global_status |= counter->global_bit;
	if (counter->interrupts && counters->interrupt_due == DRY_NEVER)
		counters->interrupt_due = dry_skid_end(&counters->skid, now, &counters->random,
						       DRY_COUNTERS_MOST_SKID);
}

void dry_counters_retire(struct dry_counters *counters, const struct dry_instruction *instruction)
{
	for (unsigned int i = 0; i < counters->running_count; i++) {
		const struct dry_running_counter *counter = &counters->running[i];

		if (!(instruction->cpl ? counter->in_user : counter->in_kernel))
			continue;
		counters->counts[counter->slot] += increment(counters, counter->event, instruction);
		if (counters->counts[counter->slot] > DRY_COUNTER_MASK)
			overflow(counters, counter);
	}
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
