// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* CNT-ID-05, the XREG rules, PEBS-ID-02, PEBS-ARM-03 and LBR-ID-01. */
#include "models/microarchitecture.h"

#include <string.h>

#include "models/bits.h"

#define FIXED_0 DRY_BIT(32)
#define ATOM_TYPE 0x20

#define OFFCORE(first, second, first_bits, second_bits) \
	.offcore_events = { first, second }, .offcore_bits = { first_bits, second_bits }
#define BIG_OFFCORE(bits) OFFCORE(0x01b7, 0x01bb, bits, bits)
#define COVE_OFFCORE(bits) OFFCORE(0x012a, 0x012b, bits, bits)
#define ATOM_OFFCORE(first_bits, second_bits) OFFCORE(0x01b7, 0x02b7, first_bits, second_bits)

#define EARLY_LBR(depth, select) \
	.lbr_depth = (depth), .lbr_from = 0x40, .lbr_to = 0x60, .lbr_select_bits = (select)
#define LBR(depth, select) \
	.lbr_depth = (depth), .lbr_from = 0x680, .lbr_to = 0x6c0, .lbr_select_bits = (select)

/* clang-format off */
#define NEHALEM \
	.pin_control = true, .pebs_counters = 0xf, .load_latency_event = 0x100b, \
	.facility_enables = true, LBR(16, 0x1ff), .lbr_jumps_include_calls = true
#define BIG_CORE \
	.load_latency_event = 0x01cd, .source_layout = DRY_SOURCE_SANDY_BRIDGE
#define TO_SKYLAKE \
	BIG_CORE, BIG_OFFCORE(0x3fffff8fff), .pebs_counters = 0xf, .facility_enables = true
#define GOLDMONT \
	ATOM_OFFCORE(0x760005ffbf, 0x360005ffbf), LBR(32, 0x3ff), .lbr_lost_in_sleep = true
#define COVE \
	.load_latency_event = 0x01cd, .store_event = 0x02cd, .split_latency = true, .metrics = 8
#define MONT \
	.load_latency_event = 0x05d0, .store_event = 0x06d0, .split_latency = true
#define CRESTMONT \
	MONT, ATOM_OFFCORE(0x800ff3ffffffffff, 0xff3ffffffffff), .snoop_events = true, \
	.pdist_counters = FIXED_0 | 0x3, .source_layout = DRY_SOURCE_CRESTMONT

#define BRIDGE_CLIENT \
	BIG_CORE, BIG_OFFCORE(0x3f807f8fff), .pebs_counters = 0xf, .facility_enables = true, \
	.store_event = 0x02cd, LBR(16, 0x1ff)

#define CORE(name, ...) [name] = { .id = (name), __VA_ARGS__ }

/* Further rows of the table. These lack the servers' off-core bits for remote suppliers. */
enum {
	SANDY_BRIDGE_CLIENT = DRY_ZEN + 1,
	IVY_BRIDGE_CLIENT,
};

static const struct dry_microarchitecture cores[] = {
	CORE(DRY_UNKNOWN_CORE, .slots = 8, .metrics = 8),
	CORE(DRY_CORE_2, .pin_control = true, .pebs_counters = 0x1, EARLY_LBR(4, 0)),
	CORE(DRY_BONNELL, .pin_control = true, .pebs_counters = 0x1, EARLY_LBR(8, 0)),
	CORE(DRY_NEHALEM, NEHALEM, OFFCORE(0x01b7, 0, 0xffff, 0)),
	CORE(DRY_WESTMERE, NEHALEM, BIG_OFFCORE(0xffff), .source_layout = DRY_SOURCE_SANDY_BRIDGE),
	CORE(DRY_SANDY_BRIDGE, TO_SKYLAKE, .store_event = 0x02cd, LBR(16, 0x1ff)),
	CORE(DRY_IVY_BRIDGE, TO_SKYLAKE, .store_event = 0x02cd, LBR(16, 0x1ff)),
	CORE(DRY_SILVERMONT, ATOM_OFFCORE(0x768005ffff, 0x368005ffff), .pebs_counters = 0x1,
	     EARLY_LBR(8, 0x1ff), .lbr_jumps_include_calls = true),
	CORE(DRY_KNIGHTS_LANDING, ATOM_OFFCORE(0x799ffbb6e7, 0x399ffbffe7), .pebs_counters = 0x1,
	     LBR(8, 0x1ff)),
	CORE(DRY_HASWELL, TO_SKYLAKE, LBR(16, 0x3ff)),
	CORE(DRY_BROADWELL, TO_SKYLAKE, LBR(16, 0x3ff)),
	CORE(DRY_SKYLAKE, TO_SKYLAKE, .frontend_events = { 0x01c6 }, LBR(32, 0x3ff),
	     .lbr_lost_in_sleep = true),
	CORE(DRY_GOLDMONT, GOLDMONT, .pebs_counters = 0x1),
	CORE(DRY_GOLDMONT_PLUS, GOLDMONT),
	CORE(DRY_SUNNY_COVE, BIG_CORE, .slots = 5, .metrics = 4, BIG_OFFCORE(0x3fffffbfff),
	     .frontend_events = { 0x01c6 }, LBR(32, 0x3ff), .lbr_lost_in_sleep = true),
	CORE(DRY_TREMONT, ATOM_OFFCORE(0x800ff0ffffff9fff, 0xff0ffffff9fff), LBR(32, 0x3ff),
	     .lbr_lost_in_sleep = true),
	CORE(DRY_GOLDEN_COVE, COVE, .general = 8, .fixed = 4, .slots = 6,
	     COVE_OFFCORE(0x3fffffffff), .frontend_events = { 0x01c6, 0x40ad, 0x04c2 },
	     .pdist_counters = FIXED_0 | 0x1, .source_layout = DRY_SOURCE_SANDY_BRIDGE),
	CORE(DRY_GRACEMONT, MONT, ATOM_OFFCORE(0x8003f03fffffffff, 0x3f03fffffffff),
	     .pdist_counters = FIXED_0 | 0x1, .source_layout = DRY_SOURCE_GRACEMONT),
	CORE(DRY_REDWOOD_COVE, COVE, .slots = 6, COVE_OFFCORE(0x3fffffffff),
	     .frontend_events = { 0x02c6, 0x03c6, 0x40ad, 0x04c2 },
	     .pdist_counters = FIXED_0 | 0x1, .source_layout = DRY_SOURCE_SANDY_BRIDGE),
	CORE(DRY_CRESTMONT, CRESTMONT),
	CORE(DRY_LION_COVE, COVE, .slots = 8, COVE_OFFCORE(0xfffffffffff),
	     .frontend_events = { 0x02c6, 0x03c6, 0x40ad, 0x04c2 },
	     .pdist_counters = FIXED_0 | 0x3, .source_layout = DRY_SOURCE_LION_COVE),
	CORE(DRY_SKYMONT, CRESTMONT, .slots = 8),
	CORE(DRY_K10),
	CORE(DRY_BULLDOZER),
	CORE(DRY_ZEN),
	[SANDY_BRIDGE_CLIENT] = { .id = DRY_SANDY_BRIDGE, BRIDGE_CLIENT },
	[IVY_BRIDGE_CLIENT] = { .id = DRY_IVY_BRIDGE, BRIDGE_CLIENT },
};

/* Of Intel's family 6. Panther Lake's cores are as Lunar Lake's in all that is modelled. */
static const struct {
	unsigned int core, atom; /* rows of the table; the second only for a hybrid */
	uint8_t models[8];
} parts[] = {
	{ DRY_CORE_2, 0, { 0x0f, 0x16, 0x17, 0x1d } },
	{ DRY_BONNELL, 0, { 0x1c, 0x26, 0x27, 0x35, 0x36 } },
	{ DRY_NEHALEM, 0, { 0x1a, 0x1e, 0x1f, 0x2e } },
	{ DRY_WESTMERE, 0, { 0x25, 0x2c, 0x2f } },
	{ SANDY_BRIDGE_CLIENT, 0, { 0x2a } },
	{ DRY_SANDY_BRIDGE, 0, { 0x2d } },
	{ IVY_BRIDGE_CLIENT, 0, { 0x3a } },
	{ DRY_IVY_BRIDGE, 0, { 0x3e } },
	{ DRY_SILVERMONT, 0, { 0x37, 0x4a, 0x4c, 0x4d, 0x5a, 0x5d, 0x75 } },
	{ DRY_KNIGHTS_LANDING, 0, { 0x57, 0x85 } },
	{ DRY_HASWELL, 0, { 0x3c, 0x3f, 0x45, 0x46 } },
	{ DRY_BROADWELL, 0, { 0x3d, 0x47, 0x4f, 0x56 } },
	{ DRY_SKYLAKE, 0, { 0x4e, 0x55, 0x5e, 0x66, 0x8e, 0x9e, 0xa5, 0xa6 } },
	{ DRY_GOLDMONT, 0, { 0x5c, 0x5f } },
	{ DRY_GOLDMONT_PLUS, 0, { 0x7a } },
	{ DRY_SUNNY_COVE, 0, { 0x6a, 0x6c, 0x7d, 0x7e, 0x8c, 0x8d, 0xa7 } },
	{ DRY_TREMONT, 0, { 0x86, 0x96, 0x9c } },
	{ DRY_SUNNY_COVE, DRY_TREMONT, { 0x8a } },
	{ DRY_GOLDEN_COVE, DRY_GRACEMONT, { 0x8f, 0x97, 0x9a, 0xb7, 0xba, 0xbf, 0xcf } },
	{ DRY_GRACEMONT, 0, { 0xbe } },
	{ DRY_REDWOOD_COVE, DRY_CRESTMONT, { 0xaa, 0xac, 0xad, 0xae, 0xb5 } },
	{ DRY_CRESTMONT, 0, { 0xaf, 0xb6 } },
	{ DRY_LION_COVE, DRY_SKYMONT, { 0xbd, 0xc5, 0xc6, 0xcc, 0xd5 } },
	{ DRY_SKYMONT, 0, { 0xdd } },
};
/* clang-format on */

static unsigned int intel_row(const struct dry_identity *identity, uint8_t model)
{
	uint32_t hybrid[4];
	bool is_atom;

	dry_cpuid(identity, 0x1a, 0, hybrid);
	is_atom = hybrid[DRY_EAX] >> 24 == ATOM_TYPE;
	for (size_t i = 0; model && i < DRY_COUNT(parts); i++)
		if (memchr(parts[i].models, model, sizeof(parts[i].models)))
			return is_atom && parts[i].atom ? parts[i].atom : parts[i].core;
	return DRY_UNKNOWN_CORE;
}

const struct dry_microarchitecture *dry_microarchitecture_of(const struct dry_identity *identity)
{
	uint32_t vendor[4], signature[4];
	unsigned int family, model;

	dry_cpuid(identity, 0, 0, vendor);
	dry_cpuid(identity, 1, 0, signature);
	family = dry_get_bits(signature[DRY_EAX], DRY_MASK(11, 8)) +
		 dry_get_bits(signature[DRY_EAX], DRY_MASK(27, 20));
	model = dry_get_bits(signature[DRY_EAX], DRY_MASK(19, 16)) << 4 |
		dry_get_bits(signature[DRY_EAX], DRY_MASK(7, 4));
	if (vendor[DRY_EBX] == DRY_VENDOR_AMD)
		return &cores[family >= 0x17 ? DRY_ZEN : family == 0x15 ? DRY_BULLDOZER : DRY_K10];
	if (vendor[DRY_EBX] == DRY_VENDOR_INTEL && family == 6)
		return &cores[intel_row(identity, model)];
	return &cores[DRY_UNKNOWN_CORE];
}
