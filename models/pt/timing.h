/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* TSC, TMA, MTC, CBR and the cycle counter: the PT-TIME rules. */
#ifndef DRYPMU_MODELS_PT_TIMING_H
#define DRYPMU_MODELS_PT_TIMING_H

#include <stdbool.h>
#include <stdint.h>

struct dry_pt;

/* The cycle counter's largest value. */
#define DRY_PT_CYC_LIMIT ((UINT64_C(1) << 26) - 1)

struct dry_pt_timing {
	uint64_t last_cyc;	/* in waking cycles */
	uint64_t cyc_threshold; /* DRY_NEVER without CYCEn */
	uint64_t cycles_slept;
	uint64_t asleep_since;
	uint64_t mtc_due;
	uint64_t mtc_ticks; /* the crystal clock, once that MTC is due */
	bool asleep;
};

/* The time that CYC counts: it stands still while the core sleeps (PT-TIME-09). */
static inline uint64_t dry_pt_waking_cycle(const struct dry_pt_timing *timing, uint64_t now)
{
	return (timing->asleep ? timing->asleep_since : now) - timing->cycles_slept;
}

void dry_pt_timing_start(struct dry_pt *pt);
void dry_pt_timing_sleep(struct dry_pt *pt);
/* After a sleep or a change of frequency. */
void dry_pt_timing_resume(struct dry_pt *pt);

/* TSC and TMA if they are enabled, then CBR. */
void dry_pt_send_time(struct dry_pt *pt);

/* When an MTC or a lone CYC is next due, or DRY_NEVER. */
uint64_t dry_pt_timing_next(const struct dry_pt *pt);
/* Sends the first of them. */
void dry_pt_timing_tick(struct dry_pt *pt);

#endif
