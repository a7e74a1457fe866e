/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The four enables, and the CPL, CR3 and address filters behind them: the PT-EN rules. */
#ifndef DRYPMU_MODELS_PT_ENABLES_H
#define DRYPMU_MODELS_PT_ENABLES_H

#include <stdbool.h>
#include <stdint.h>

struct dry_pt;

struct dry_pt_enables {
	bool trigger;
	bool context;
	bool filter;
	bool packet;
	/* A bit for each address range in that use. */
	uint8_t filter_ranges;
	uint8_t stop_ranges;
};

/* Sets TriggerEn, and evaluates the rest but PacketEn, for a CTL that has just set TraceEn. */
void dry_pt_enables_start(struct dry_pt *pt);
void dry_pt_update_context(struct dry_pt *pt);
/* Tests the core's ip against the filter ranges. */
void dry_pt_update_filter(struct dry_pt *pt);
/* Whether an instruction at @ip raises TraceStop. */
bool dry_pt_stops_at(const struct dry_pt *pt, uint64_t ip);
/* What PacketEn has to become. */
bool dry_pt_packets_wanted(const struct dry_pt *pt);
/* Clears TriggerEn, giving @reason (Stopped or Error) in STATUS. */
void dry_pt_halt(struct dry_pt *pt, uint64_t reason);

#endif
