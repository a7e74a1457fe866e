// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/timing.h"

#include "models/pt/pt.h"
#include "models/random.h"

/* PT-SIL-18: what a big core has counted by its first packet. The one recording shows 159. */
#define LEAST_HEAD_START 128
#define MOST_HEAD_START 192

static bool crystal_traced(const struct dry_pt *pt)
{
	return (pt->ctl & DRY_CTL_MTC_EN) && pt->caps.tsc_numerator;
}

/* PT-TIME-01. Dividing first keeps the products within 64 bits. */
static uint64_t crystal_at(const struct dry_pt_caps *caps, uint64_t tsc)
{
	const uint64_t numerator = caps->tsc_numerator, denominator = caps->tsc_denominator;

	return tsc / numerator * denominator + tsc % numerator * denominator / numerator;
}

/* The first TSC value at which the crystal clock reads @ticks. */
static uint64_t tsc_at_edge(const struct dry_pt_caps *caps, uint64_t ticks)
{
	const uint64_t numerator = caps->tsc_numerator, denominator = caps->tsc_denominator;

	return ticks / denominator * numerator +
	       (ticks % denominator * numerator + denominator - 1) / denominator;
}

static uint64_t tsc_now(const struct dry_pt *pt)
{
	return dry_clock_tsc_at(pt->core->clock, pt->now);
}

/* PT-TIME-04. */
static void schedule_mtc_after(struct dry_pt *pt, uint64_t ticks)
{
	const unsigned int shift = dry_get_bits(pt->ctl, DRY_CTL_MTC_FREQ);
	struct dry_pt_timing *timing = &pt->timing;

	timing->mtc_ticks = ((ticks >> shift) + 1) << shift;
	timing->mtc_due =
		dry_clock_cycle_at(pt->core->clock, tsc_at_edge(&pt->caps, timing->mtc_ticks));
}

static void restart_mtc(struct dry_pt *pt)
{
	if (crystal_traced(pt))
		schedule_mtc_after(pt, crystal_at(&pt->caps, tsc_now(pt)));
}

void dry_pt_timing_start(struct dry_pt *pt)
{
	const unsigned int threshold = dry_get_bits(pt->ctl, DRY_CTL_CYC_THRESH);

	pt->timing = (struct dry_pt_timing){
		.last_cyc = pt->now,
		.cyc_threshold = DRY_NEVER,
		.mtc_due = DRY_NEVER,
	};
	/* PT-TIME-07. With no threshold there is still only one CYC a clock. */
	if (pt->ctl & DRY_CTL_CYC_EN)
		pt->timing.cyc_threshold = threshold ? DRY_BIT(threshold - 1) : 1;
	if ((pt->ctl & DRY_CTL_CYC_EN) && pt->caps.big_core)
		pt->timing.last_cyc -=
			dry_random_between(&pt->random, LEAST_HEAD_START, MOST_HEAD_START);
	restart_mtc(pt);
}

void dry_pt_timing_sleep(struct dry_pt *pt)
{
	if (!pt->timing.asleep)
		pt->timing.asleep_since = pt->now;
	pt->timing.asleep = true;
}

void dry_pt_timing_resume(struct dry_pt *pt)
{
	if (pt->timing.asleep)
		pt->timing.cycles_slept += pt->now - pt->timing.asleep_since;
	pt->timing.asleep = false;
	restart_mtc(pt);
	dry_pt_send_time(pt);
}

/* PT-TIME-02, PT-TIME-03, PT-TIME-05. */
void dry_pt_send_time(struct dry_pt *pt)
{
	if (pt->ctl & DRY_CTL_TSC_EN) {
		const uint64_t tsc = tsc_now(pt);

		dry_pt_send_timed(pt, DRY_PT_TSC(tsc));
		if (crystal_traced(pt)) {
			const uint64_t ticks = crystal_at(&pt->caps, tsc);

			dry_pt_send(pt, DRY_PT_TMA(ticks, tsc - tsc_at_edge(&pt->caps, ticks)));
		}
	}
	dry_pt_send(pt, DRY_PT_CBR(pt->core->clock->core_ratio));
}

/* PT-TIME-09. During an overflow the count is kept for the CYC ahead of the OVF (PT-OVF-04). */
static uint64_t cyc_wrap(const struct dry_pt *pt)
{
	if (!(pt->ctl & DRY_CTL_CYC_EN) || pt->buffer.overflowed)
		return DRY_NEVER;
	return pt->timing.last_cyc + pt->timing.cycles_slept + DRY_PT_CYC_LIMIT;
}

uint64_t dry_pt_timing_next(const struct dry_pt *pt)
{
	uint64_t wrap;

	if (!pt->enables.trigger || pt->timing.asleep)
		return DRY_NEVER;
	wrap = cyc_wrap(pt);
	return pt->timing.mtc_due < wrap ? pt->timing.mtc_due : wrap;
}

void dry_pt_timing_tick(struct dry_pt *pt)
{
	struct dry_pt_timing *timing = &pt->timing;

	if (timing->mtc_due <= pt->now) {
		const unsigned int shift = dry_get_bits(pt->ctl, DRY_CTL_MTC_FREQ);

		dry_pt_send_timed(pt, DRY_PT_MTC(timing->mtc_ticks >> shift));
		schedule_mtc_after(pt, timing->mtc_ticks);
	} else {
		dry_pt_send_cyc(pt);
	}
}
