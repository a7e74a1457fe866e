/* SPDX-License-Identifier: GPL-2.0-only */
/* Counts of what PT has written, on all CPUs together, for "expect" steps. */
#ifndef DRYPMU_CONFORMANCE_PMUS_PT_PACKETS_H
#define DRYPMU_CONFORMANCE_PMUS_PT_PACKETS_H

#include "conformance/harness/harness.h"

#define PT_PACKET_KINDS 32

/* Ends with NULL. A packet's kind is its index here. */
extern const char *const pt_packet_names[];

struct pt_packets {
	uint64_t counts[PT_PACKET_KINDS];
	uint64_t traced_instructions;
	uint64_t psb_gaps, shortest_psb_gap, longest_psb_gap;
	guint recent_count;
	uint8_t recent[65536]; /* the first packets since the count was last cleared */
};

/* Once every whole packet in memory has been counted. */
struct pt_packets *pt_packets_of(struct harness *harness);

#endif
