// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What CPUID and IA32_PERF_CAPABILITIES say of the counters. */
#include "models/capability.h"
#include "models/counters/layout.h"

#define HAS(name) dry_capability_get(identity, DRY_CAP_##name)
#define IF(condition, bits) ((condition) ? (bits) : 0)

#define GENERAL_COUNTERS DRY_MASK(DRY_MAX_GENERAL_COUNTERS - 1, 0)
#define FIXED_COUNTERS DRY_MASK(DRY_MAX_FIXED_COUNTERS - 1, 0)
#define COMMON_SELECT (DRY_MASK(31, 0) & ~(DRY_EVTSEL_PIN | DRY_EVTSEL_ANY_THREAD))
#define SLOTS_EVENT_BIT 7

static uint64_t lowest_bits(uint64_t count)
{
	return count < 64 ? DRY_BIT(count) - 1 : UINT64_MAX;
}

static uint64_t counter_set(uint64_t general, uint64_t fixed)
{
	return (general & GENERAL_COUNTERS) | (fixed & FIXED_COUNTERS) << DRY_GLOBAL_FIRST_FIXED;
}

/* The counters that two registers of a subleaf of leaf 23H list. */
static uint64_t listed(const struct dry_identity *identity, uint32_t subleaf,
		       enum dry_cpuid_register general, enum dry_cpuid_register fixed)
{
	uint32_t leaf[4];

	dry_cpuid(identity, 0x23, subleaf, leaf);
	return counter_set(leaf[general], leaf[fixed]);
}

/* CNT-ID-01, CNT-ID-02, CNT-ID-05. */
static uint64_t intel_counters(const struct dry_identity *identity,
			       const struct dry_counters_caps *caps)
{
	uint64_t fixed = lowest_bits(HAS(COUNTERS_FIXED));

	if (HAS(COUNTERS_LEAF_23) && HAS(COUNTERS_OWN_GENERAL))
		return listed(identity, 1, DRY_EAX, DRY_EBX);
	if (HAS(HYBRID) && caps->core->general)
		return counter_set(lowest_bits(caps->core->general),
				   lowest_bits(caps->core->fixed));
	/* The first parts of version 2 have three, and enumerate none. */
	if (caps->core->id == DRY_CORE_2 || caps->core->id == DRY_BONNELL)
		fixed |= lowest_bits(3);
	return counter_set(lowest_bits(HAS(COUNTERS_GENERAL)),
			   IF(caps->version >= 2, fixed) |
				   IF(caps->version >= 5, HAS(COUNTERS_FIXED_MAP)));
}

/* CNT-REG-02. */
static uint64_t select_bits(const struct dry_identity *identity,
			    const struct dry_counters_caps *caps)
{
	return COMMON_SELECT | IF(caps->core->pin_control, DRY_EVTSEL_PIN) |
	       IF(caps->version >= 3, DRY_EVTSEL_ANY_THREAD) |
	       IF(HAS(HLE) || HAS(RTM), DRY_EVTSEL_IN_TX | DRY_EVTSEL_IN_TXCP) |
	       IF(HAS(PEBS_BASELINE), DRY_EVTSEL_ADAPTIVE) |
	       IF(HAS(LBR_COUNTERS), DRY_EVTSEL_LOG_TO_LBR) | IF(HAS(COUNTERS_EQ), DRY_EVTSEL_EQ) |
	       IF(HAS(COUNTERS_UMASK2), DRY_EVTSEL_UMASK2);
}

/* CNT-REG-03, TMA-RUN-02. */
static uint64_t fixed_ctrl_bits(const struct dry_identity *identity,
				const struct dry_counters_caps *caps)
{
	uint64_t bits = IF(caps->metrics && HAS(COUNTERS_METRICS_CLEAR), DRY_FIXED_METRICS_CLEAR);

	dry_for_each_counter(n, caps->present >> DRY_GLOBAL_FIRST_FIXED)
		bits |= DRY_FIXED_OS(n) | DRY_FIXED_USR(n) | DRY_FIXED_PMI(n) |
			IF(caps->version >= 3 && n < DRY_SLOTS_COUNTER, DRY_FIXED_ANY_THREAD(n)) |
			IF(HAS(PEBS_BASELINE), DRY_FIXED_ADAPTIVE(n));
	return bits;
}

/* CNT-REG-07. */
static uint64_t status_bits(const struct dry_identity *identity,
			    const struct dry_counters_caps *caps)
{
	return caps->present | DRY_GLOBAL_PEBS_BUFFER | DRY_GLOBAL_CHANGED |
	       IF(caps->version >= 3, DRY_GLOBAL_UNCORE) |
	       IF(caps->version >= 4,
		  DRY_GLOBAL_LBR_FROZEN | DRY_GLOBAL_COUNTERS_FROZEN | DRY_GLOBAL_SGX) |
	       IF(caps->metrics, DRY_GLOBAL_METRICS) | IF(HAS(PT), DRY_GLOBAL_TRACE_TOPA_PMI) |
	       IF(HAS(PEBS_ARCHITECTURAL), DRY_GLOBAL_ARCH_PEBS);
}

static void add_extra_registers(struct dry_counters_caps *caps, const struct dry_identity *identity)
{
	const struct dry_microarchitecture *core = caps->core;
	uint64_t *bits = caps->extra_bits;

	bits[DRY_EXTRA_OFFCORE_0] = core->offcore_bits[0];
	bits[DRY_EXTRA_OFFCORE_1] = core->offcore_bits[1];
	bits[DRY_EXTRA_SNOOP_0] = bits[DRY_EXTRA_SNOOP_1] = IF(core->snoop_events, UINT64_MAX);
	bits[DRY_EXTRA_LOAD_LATENCY] = IF(core->load_latency_event, DRY_MASK(15, 0));
	bits[DRY_EXTRA_FRONTEND] = IF(core->frontend_events[0], DRY_MASK(22, 0));
	bits[DRY_EXTRA_FORCE_ABORT] = HAS(TSX_FORCE_ABORT);
}

/* PEBS-ID-02, PEBS-ARCH-01. */
static void add_pebs(struct dry_counters_caps *caps, const struct dry_identity *identity)
{
	const uint64_t able = caps->core->pebs_counters;
	uint32_t groups[4];

	if (!HAS(PEBS))
		return;
	if (!HAS(PEBS_ARCHITECTURAL)) {
		caps->pebs = caps->present & (able ? able : UINT64_MAX);
		return;
	}
	dry_cpuid(identity, 0x23, 4, groups);
	caps->pebs_in_cfg_c = true;
	caps->pebs = caps->present & listed(identity, 5, DRY_EAX, DRY_ECX);
	caps->cfg_c_bits |= (uint64_t)groups[DRY_EBX] << 32 | DRY_CFG_C_PEBS;
}

static void add_intel(struct dry_counters_caps *caps, const struct dry_identity *identity)
{
	const uint64_t fixed_width = HAS(COUNTERS_FIXED_WIDTH);
	uint32_t leaf[4];

	caps->version = HAS(CORE_INTEL_VERSION);
	if (!caps->version)
		return;
	caps->present = intel_counters(identity, caps);
	caps->general_mask = lowest_bits(HAS(COUNTERS_WIDTH));
	caps->fixed_mask = fixed_width ? lowest_bits(fixed_width) : caps->general_mask;
	caps->metrics =
		IF(caps->present & DRY_GLOBAL_FIXED(DRY_SLOTS_COUNTER), HAS(COUNTERS_TOPDOWN));
	caps->full_width = HAS(COUNTERS_FULL_WIDTH);
	caps->aliases = caps->version >= 6;
	caps->freezes_by_status = caps->version >= 4;
	dry_cpuid(identity, 0xa, 0, leaf);
	caps->has_events_in_slots = caps->core->slots && leaf[DRY_EAX] >> 24 > SLOTS_EVENT_BIT + 1;
	caps->select_bits = select_bits(identity, caps);
	caps->fixed_ctrl_bits = fixed_ctrl_bits(identity, caps);
	caps->status_bits = status_bits(identity, caps);
	caps->reloadable = caps->present & listed(identity, 2, DRY_EAX, DRY_EBX);
	caps->cfg_b_bits = listed(identity, 2, DRY_ECX, DRY_EDX);
	caps->cfg_c_bits = DRY_CFG_C_RELOAD;
	add_extra_registers(caps, identity);
	add_pebs(caps, identity);
}

/* AMDC-ID-01, AMDC-ID-02, AMDC-REG-01. */
static void add_amd(struct dry_counters_caps *caps, const struct dry_identity *identity)
{
	uint64_t count =
		HAS(CORE_AMD_EXTENSION) ? DRY_AMD_EXTENDED_COUNTERS : DRY_AMD_LEGACY_COUNTERS;

	if (HAS(CORE_AMD_V2) && HAS(COUNTERS_AMD_GENERAL))
		count = HAS(COUNTERS_AMD_GENERAL);
	caps->version = 1 + HAS(CORE_AMD_V2);
	caps->present = counter_set(lowest_bits(count), 0);
	caps->general_mask = DRY_MASK(47, 0);
	caps->aliases = HAS(CORE_AMD_EXTENSION);
	caps->freezes_by_status = true;
	caps->select_bits = COMMON_SELECT | DRY_EVTSEL_AMD_EVENT_HIGH | DRY_EVTSEL_AMD_GUEST_ONLY |
			    DRY_EVTSEL_AMD_HOST_ONLY;
	caps->status_bits = caps->present | IF(HAS(LBR_AMD_FREEZE),
					       DRY_GLOBAL_LBR_FROZEN | DRY_GLOBAL_COUNTERS_FROZEN);
}

struct dry_counters_caps dry_counters_caps_of(const struct dry_identity *identity)
{
	struct dry_counters_caps caps = { .core = dry_microarchitecture_of(identity),
					  .vendor = HAS(VENDOR) };

	if (caps.vendor == DRY_VENDOR_INTEL)
		add_intel(&caps, identity);
	else if (caps.vendor == DRY_VENDOR_AMD)
		add_amd(&caps, identity);
	return caps;
}
