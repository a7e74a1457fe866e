// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/counters/metrics.h"

#define WHOLE 255
#define FIRST_LEVEL 4
#define SLOTS DRY_FIXED_COUNTER(DRY_SLOTS_COUNTER)

void dry_metrics_count(struct dry_counters *counters, const struct dry_instruction *instruction,
		       uint64_t times)
{
	struct dry_event event = { .slots = counters->caps.core->slots };

	for (unsigned int n = 0; n < counters->caps.metrics; n++) {
		event.kind = DRY_EVENT_RETIRING + n;
		counters->metric_slots[n] += times * dry_event_count(&event, instruction, NULL);
	}
}

static uint64_t share(uint64_t part, uint64_t slots)
{
	return part < slots ? (part * WHOLE + slots / 2) / slots : WHOLE;
}

/* TMA-RUN-03: running totals are rounded, so that the first four add up to the whole. */
uint64_t dry_metrics_read(const struct dry_counters *counters)
{
	const uint64_t slots = counters->counters[SLOTS].count;
	uint64_t value = 0, before = 0;

	for (unsigned int n = 0; slots && n < counters->caps.metrics; n++) {
		const uint64_t own = counters->metric_slots[n];

		if (n >= FIRST_LEVEL)
			before = 0;
		value |= (share(before + own, slots) - share(before, slots)) << 8 * n;
		before += own;
	}
	return value;
}

/* TMA-RUN-01: the shares are of whatever the counter of slots holds now. */
void dry_metrics_write(struct dry_counters *counters, uint64_t value)
{
	const uint64_t slots = counters->counters[SLOTS].count;

	for (unsigned int n = 0; n < DRY_METRICS; n++)
		counters->metric_slots[n] = ((value >> 8 * n & WHOLE) * slots + WHOLE / 2) / WHOLE;
}

void dry_metrics_clear(struct dry_counters *counters)
{
	counters->counters[SLOTS].count = 0;
	dry_metrics_write(counters, 0);
}
