/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What differs between x86 cores, and only the family and model tell. */
#ifndef DRYPMU_MODELS_MICROARCHITECTURE_H
#define DRYPMU_MODELS_MICROARCHITECTURE_H

#include "models/identity.h"

enum dry_microarchitecture_id {
	DRY_UNKNOWN_CORE,
	DRY_CORE_2,
	DRY_BONNELL,
	DRY_NEHALEM,
	DRY_WESTMERE,
	DRY_SANDY_BRIDGE,
	DRY_IVY_BRIDGE,
	DRY_SILVERMONT,
	DRY_KNIGHTS_LANDING,
	DRY_HASWELL,
	DRY_BROADWELL,
	DRY_SKYLAKE,
	DRY_GOLDMONT,
	DRY_GOLDMONT_PLUS,
	DRY_SUNNY_COVE,
	DRY_TREMONT,
	DRY_GOLDEN_COVE,
	DRY_GRACEMONT,
	DRY_REDWOOD_COVE,
	DRY_CRESTMONT,
	DRY_LION_COVE,
	DRY_SKYMONT,
	DRY_K10, /* and the small cores of families 14H and 16H */
	DRY_BULLDOZER,
	DRY_ZEN,
};

/* The layout of a PEBS record's data source: PEBS-REC-05. */
enum dry_source_layout {
	DRY_SOURCE_NEHALEM, /* the level alone */
	DRY_SOURCE_SANDY_BRIDGE,
	DRY_SOURCE_GRACEMONT,
	DRY_SOURCE_CRESTMONT,
	DRY_SOURCE_LION_COVE,
};

#define DRY_FRONTEND_EVENTS 4

/* An event is its unit mask and then its code, or 0 for none. Sets of counters are global bits. */
struct dry_microarchitecture {
	enum dry_microarchitecture_id id;
	uint8_t general, fixed; /* on a hybrid whose leaf 0AH shows fewer */
	uint8_t slots;		/* in a cycle */
	uint8_t metrics;

	uint64_t offcore_bits[2];
	uint16_t offcore_events[2];
	uint16_t frontend_events[DRY_FRONTEND_EVENTS];
	bool snoop_events;

	bool facility_enables; /* the next two need bits of their own in IA32_PEBS_ENABLE */
	uint16_t load_latency_event, store_event;
	bool split_latency; /* of the instruction, and of the cache */
	enum dry_source_layout source_layout;
	uint64_t pebs_counters; /* 0 if all */
	uint64_t pdist_counters;

	/* Of the last branch records that are not architectural. */
	uint32_t lbr_from, lbr_to;
	uint16_t lbr_select_bits;
	uint8_t lbr_depth;
	bool lbr_jumps_include_calls;
	bool lbr_lost_in_sleep;

	bool pin_control; /* bit 19 of a select */
};

/* Never NULL. A core that is newer than this table gets the registers that CPUID enumerates. */
const struct dry_microarchitecture *dry_microarchitecture_of(const struct dry_identity *identity);

#endif
