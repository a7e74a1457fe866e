// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/capability.h"

#include <string.h>

#include "models/bits.h"
#include "models/microarchitecture.h"

#define CPUID(leaf, subleaf, reg, high, low) \
	DRY_MASK(high, low), DRY_FROM_CPUID, leaf, subleaf, reg, NULL
#define MSR(address, high, low) DRY_MASK(high, low), DRY_FROM_MSR, address, 0, DRY_EAX, NULL
#define ERRATUM(id) DRY_BIT(id), DRY_FROM_ERRATA, 0, 0, DRY_EAX, NULL
#define BOARD(high, low) DRY_MASK(high, low), DRY_FROM_BOARD, 0, 0, DRY_EAX, NULL
#define DERIVED(function) UINT8_MAX, DRY_FROM_OTHERS, 0, 0, DRY_EAX, function

#define HAS(name) dry_capability_get(identity, DRY_CAP_##name)

static uint64_t microarchitecture(const struct dry_identity *identity)
{
	return dry_microarchitecture_of(identity)->id;
}

/* The P-cores of some hybrids have metrics, although bit 15 shows only what all cores share. */
static uint64_t metrics(const struct dry_identity *identity)
{
	return HAS(COUNTERS_METRICS) || (HAS(HYBRID) && microarchitecture(identity))
		       ? dry_microarchitecture_of(identity)->metrics
		       : 0;
}

static uint64_t offcore_registers(const struct dry_identity *identity)
{
	const uint16_t *events = dry_microarchitecture_of(identity)->offcore_events;

	return HAS(CORE_INTEL_VERSION) ? !!events[0] + !!events[1] : 0;
}

/* PEBS-ID-01, PEBS-ARCH-01. */
static uint64_t has_pebs(const struct dry_identity *identity)
{
	return HAS(CORE_INTEL_VERSION) >= 2 &&
	       (HAS(PEBS_ARCHITECTURAL) || (HAS(BTS) && HAS(BTS_64_BIT) && !HAS(PEBS_UNAVAILABLE)));
}

static uint64_t has_load_latency(const struct dry_identity *identity)
{
	return has_pebs(identity) && dry_microarchitecture_of(identity)->load_latency_event;
}

static uint64_t has_lbr(const struct dry_identity *identity)
{
	if (HAS(VENDOR) == DRY_VENDOR_AMD)
		return HAS(LBR_AMD_V2) || HAS(LBR_BRS);
	return HAS(CORE_INTEL_VERSION) &&
	       (HAS(LBR_ARCHITECTURAL) || dry_microarchitecture_of(identity)->lbr_depth);
}

static uint64_t has_call_stack(const struct dry_identity *identity)
{
	if (HAS(LBR_ARCHITECTURAL))
		return HAS(LBR_STACK_MODE);
	return has_lbr(identity) && dry_microarchitecture_of(identity)->lbr_select_bits >> 9;
}

/* By the rules whose ids have ID, and PT-VMX-01, IBS-CTL2-01, ARC-BCR-01 and 02. */
const struct dry_capability dry_capabilities[DRY_CAP_COUNT] = {
	[DRY_CAP_PHYSICAL_BITS] = { "physical_bits", CPUID(0x80000008, 0, DRY_EAX, 7, 0) },
	[DRY_CAP_LINEAR_BITS] = { "linear_bits", CPUID(0x80000008, 0, DRY_EAX, 15, 8) },
	[DRY_CAP_BASE_RATIO] = { "base_ratio", MSR(DRY_MSR_PLATFORM_INFO, 15, 8) },
	[DRY_CAP_TSC_DENOMINATOR] = { "tsc_denominator", CPUID(0x15, 0, DRY_EAX, 31, 0) },
	[DRY_CAP_TSC_NUMERATOR] = { "tsc_numerator", CPUID(0x15, 0, DRY_EBX, 31, 0) },
	[DRY_CAP_HYBRID] = { "hybrid", CPUID(0x7, 0, DRY_EDX, 15, 15) },
	[DRY_CAP_BUS_LOCK_DETECT] = { "bus_lock_detect", CPUID(0x7, 0, DRY_ECX, 24, 24) },
	[DRY_CAP_PT] = { "pt", CPUID(0x7, 0, DRY_EBX, 25, 25) },
	[DRY_CAP_PT_MAX_SUBLEAF] = { "pt.max_subleaf", CPUID(0x14, 0, DRY_EAX, 31, 0) },
	[DRY_CAP_PT_CR3_FILTER] = { "pt.cr3_filter", CPUID(0x14, 0, DRY_EBX, 0, 0) },
	[DRY_CAP_PT_PSB_CYC] = { "pt.psb_cyc", CPUID(0x14, 0, DRY_EBX, 1, 1) },
	[DRY_CAP_PT_IP_FILTER] = { "pt.ip_filter", CPUID(0x14, 0, DRY_EBX, 2, 2) },
	[DRY_CAP_PT_MTC] = { "pt.mtc", CPUID(0x14, 0, DRY_EBX, 3, 3) },
	[DRY_CAP_PT_PTWRITE] = { "pt.ptwrite", CPUID(0x14, 0, DRY_EBX, 4, 4) },
	[DRY_CAP_PT_POWER_EVENTS] = { "pt.power_events", CPUID(0x14, 0, DRY_EBX, 5, 5) },
	[DRY_CAP_PT_PSB_PMI_PRESERVE] = { "pt.psb_pmi_preserve", CPUID(0x14, 0, DRY_EBX, 6, 6) },
	[DRY_CAP_PT_EVENT_TRACE] = { "pt.event_trace", CPUID(0x14, 0, DRY_EBX, 7, 7) },
	[DRY_CAP_PT_TNT_DISABLE] = { "pt.tnt_disable", CPUID(0x14, 0, DRY_EBX, 8, 8) },
	[DRY_CAP_PT_TOPA] = { "pt.topa", CPUID(0x14, 0, DRY_ECX, 0, 0) },
	[DRY_CAP_PT_TOPA_MULTI] = { "pt.topa_multi", CPUID(0x14, 0, DRY_ECX, 1, 1) },
	[DRY_CAP_PT_SINGLE_RANGE] = { "pt.single_range", CPUID(0x14, 0, DRY_ECX, 2, 2) },
	[DRY_CAP_PT_FABRIC] = { "pt.fabric", CPUID(0x14, 0, DRY_ECX, 3, 3) },
	[DRY_CAP_PT_LIP] = { "pt.lip", CPUID(0x14, 0, DRY_ECX, 31, 31) },
	[DRY_CAP_PT_ADDRESS_RANGES] = { "pt.address_ranges", CPUID(0x14, 1, DRY_EAX, 2, 0) },
	[DRY_CAP_PT_MTC_PERIODS] = { "pt.mtc_periods", CPUID(0x14, 1, DRY_EAX, 31, 16) },
	[DRY_CAP_PT_CYC_THRESHOLDS] = { "pt.cyc_thresholds", CPUID(0x14, 1, DRY_EBX, 15, 0) },
	[DRY_CAP_PT_PSB_PERIODS] = { "pt.psb_periods", CPUID(0x14, 1, DRY_EBX, 31, 16) },
	[DRY_CAP_PT_IN_VMX] = { "pt.in_vmx", MSR(DRY_MSR_VMX_MISC, 14, 14) },
	[DRY_CAP_PT_BDM106] = { "pt.BDM106", ERRATUM(DRY_ERRATUM_BDM106) },
	[DRY_CAP_PT_TGL052] = { "pt.TGL052", ERRATUM(DRY_ERRATUM_TGL052) },
	[DRY_CAP_VENDOR] = { "vendor", CPUID(0, 0, DRY_EBX, 31, 0) },
	[DRY_CAP_EXTENDED_FAMILY] = { "extended_family", CPUID(1, 0, DRY_EAX, 27, 20) },
	[DRY_CAP_BASE_MODEL] = { "base_model", CPUID(1, 0, DRY_EAX, 7, 4) },
	[DRY_CAP_EXTENDED_MODEL] = { "extended_model", CPUID(1, 0, DRY_EAX, 19, 16) },
	[DRY_CAP_MAX_EXTENDED_LEAF] = { "max_extended_leaf", CPUID(0x80000000, 0, DRY_EAX, 31, 0) },
	[DRY_CAP_CORE_INTEL_VERSION] = { "core.intel_version", CPUID(0xa, 0, DRY_EAX, 7, 0) },
	[DRY_CAP_CORE_AMD_EXTENSION] = { "core.amd_extension",
					 CPUID(0x80000001, 0, DRY_ECX, 23, 23) },
	[DRY_CAP_CORE_AMD_V2] = { "core.amd_v2", CPUID(0x80000022, 0, DRY_EAX, 0, 0) },
	[DRY_CAP_BTS] = { "bts", CPUID(1, 0, DRY_EDX, 21, 21) },
	[DRY_CAP_BTS_64_BIT] = { "bts.dtes64", CPUID(1, 0, DRY_ECX, 2, 2) },
	[DRY_CAP_BTS_CPL] = { "bts.ds_cpl", CPUID(1, 0, DRY_ECX, 4, 4) },
	[DRY_CAP_BTS_UNAVAILABLE] = { "bts.unavailable", MSR(DRY_MSR_MISC_ENABLE, 11, 11) },
	[DRY_CAP_BTS_PAUSED_BY_PT] = { "bts.PAUSED_BY_PT", ERRATUM(DRY_ERRATUM_PAUSED_BY_PT) },
	[DRY_CAP_IBS] = { "ibs", CPUID(0x80000001, 0, DRY_ECX, 10, 10) },
	[DRY_CAP_IBS_FLAGS_VALID] = { "ibs.flags_valid", CPUID(0x8000001b, 0, DRY_EAX, 0, 0) },
	[DRY_CAP_IBS_FETCH] = { "ibs.fetch", CPUID(0x8000001b, 0, DRY_EAX, 1, 1) },
	[DRY_CAP_IBS_OP] = { "ibs.op", CPUID(0x8000001b, 0, DRY_EAX, 2, 2) },
	[DRY_CAP_IBS_OP_COUNT_RW] = { "ibs.op_count_rw", CPUID(0x8000001b, 0, DRY_EAX, 3, 3) },
	[DRY_CAP_IBS_OP_COUNTING] = { "ibs.op_counting", CPUID(0x8000001b, 0, DRY_EAX, 4, 4) },
	[DRY_CAP_IBS_BRANCH_TARGET] = { "ibs.branch_target", CPUID(0x8000001b, 0, DRY_EAX, 5, 5) },
	[DRY_CAP_IBS_COUNT_EXTENSION] = { "ibs.count_extension",
					  CPUID(0x8000001b, 0, DRY_EAX, 6, 6) },
	[DRY_CAP_IBS_RIP_INVALID] = { "ibs.rip_invalid", CPUID(0x8000001b, 0, DRY_EAX, 7, 7) },
	[DRY_CAP_IBS_FUSED_BRANCH] = { "ibs.fused_branch", CPUID(0x8000001b, 0, DRY_EAX, 8, 8) },
	[DRY_CAP_IBS_FETCH_EXTENSION] = { "ibs.fetch_extension",
					  CPUID(0x8000001b, 0, DRY_EAX, 9, 9) },
	[DRY_CAP_IBS_DATA4] = { "ibs.data4", CPUID(0x8000001b, 0, DRY_EAX, 10, 10) },
	[DRY_CAP_IBS_ZEN4] = { "ibs.zen4", CPUID(0x8000001b, 0, DRY_EAX, 11, 11) },
	[DRY_CAP_IBS_LATENCY_FILTER] = { "ibs.latency_filter",
					 CPUID(0x8000001b, 0, DRY_EAX, 12, 12) },
	[DRY_CAP_IBS_DISABLE_BIT] = { "ibs.disable_bit", CPUID(0x8000001b, 0, DRY_EAX, 13, 13) },
	[DRY_CAP_IBS_FETCH_LATENCY_FILTER] = { "ibs.fetch_latency_filter",
					       CPUID(0x8000001b, 0, DRY_EAX, 14, 14) },
	[DRY_CAP_IBS_BIT63_FILTER] = { "ibs.bit63_filter", CPUID(0x8000001b, 0, DRY_EAX, 15, 15) },
	[DRY_CAP_IBS_STREAMING_STORES] = { "ibs.streaming_stores",
					   CPUID(0x8000001b, 0, DRY_EAX, 16, 16) },
	[DRY_CAP_IBS_420] = { "ibs.420", ERRATUM(DRY_ERRATUM_420) },
	[DRY_CAP_IBS_718] = { "ibs.718", ERRATUM(DRY_ERRATUM_718) },
	[DRY_CAP_IBS_1197] = { "ibs.1197", ERRATUM(DRY_ERRATUM_1197) },
	[DRY_CAP_IBS_1238] = { "ibs.1238", ERRATUM(DRY_ERRATUM_1238) },
	[DRY_CAP_IBS_1293] = { "ibs.1293", ERRATUM(DRY_ERRATUM_1293) },
	[DRY_CAP_IBS_COUNT_NEEDS_EDGE] = { "ibs.COUNT_NEEDS_EDGE",
					   ERRATUM(DRY_ERRATUM_COUNT_NEEDS_EDGE) },
	[DRY_CAP_ARC] = { "arc", MSR(DRY_ARC_PCT_BUILD, 7, 0) },
	[DRY_CAP_ARC_SIZE] = { "arc.size", MSR(DRY_ARC_PCT_BUILD, 9, 8) },
	[DRY_CAP_ARC_INTERRUPT] = { "arc.interrupt", MSR(DRY_ARC_PCT_BUILD, 10, 10) },
	[DRY_CAP_ARC_COUNTERS] = { "arc.counters", MSR(DRY_ARC_PCT_BUILD, 23, 16) },
	[DRY_CAP_ARC_CC_VERSION] = { "arc.cc_version", MSR(DRY_ARC_CC_BUILD, 7, 0) },
	[DRY_CAP_ARC_CONDITIONS] = { "arc.conditions", MSR(DRY_ARC_CC_BUILD, 31, 16) },
	[DRY_CAP_ARC_IRQ] = { "arc.irq", BOARD(7, 0) },
	[DRY_CAP_ARC_700] = { "arc.arc700", BOARD(8, 8) },
	[DRY_CAP_ARC_V2] = { "arc.v2", BOARD(9, 9) },
	[DRY_CAP_ARC_MMU] = { "arc.mmu", BOARD(10, 10) },
	[DRY_CAP_MICROARCHITECTURE] = { "microarchitecture", DERIVED(microarchitecture) },
	[DRY_CAP_CORE_TYPE] = { "hybrid_type", CPUID(0x1a, 0, DRY_EAX, 31, 24) },
	[DRY_CAP_HLE] = { "hle", CPUID(0x7, 0, DRY_EBX, 4, 4) },
	[DRY_CAP_RTM] = { "rtm", CPUID(0x7, 0, DRY_EBX, 11, 11) },
	[DRY_CAP_TSX_FORCE_ABORT] = { "tsx_force_abort", CPUID(0x7, 0, DRY_EDX, 13, 13) },
	[DRY_CAP_XSAVES] = { "xsaves", CPUID(0xd, 1, DRY_EAX, 3, 3) },
	[DRY_CAP_COUNTERS_GENERAL] = { "counters.general", CPUID(0xa, 0, DRY_EAX, 15, 8) },
	[DRY_CAP_COUNTERS_WIDTH] = { "counters.width", CPUID(0xa, 0, DRY_EAX, 23, 16) },
	[DRY_CAP_COUNTERS_ABSENT_EVENTS] = { "counters.absent_events",
					     CPUID(0xa, 0, DRY_EBX, 31, 0) },
	[DRY_CAP_COUNTERS_FIXED] = { "counters.fixed", CPUID(0xa, 0, DRY_EDX, 4, 0) },
	[DRY_CAP_COUNTERS_FIXED_WIDTH] = { "counters.fixed_width", CPUID(0xa, 0, DRY_EDX, 12, 5) },
	[DRY_CAP_COUNTERS_FIXED_MAP] = { "counters.fixed_map", CPUID(0xa, 0, DRY_ECX, 31, 0) },
	[DRY_CAP_COUNTERS_NO_ANY_THREAD] = { "counters.no_any_thread",
					     CPUID(0xa, 0, DRY_EDX, 15, 15) },
	[DRY_CAP_COUNTERS_LEAF_23] = { "counters.leaf_23", CPUID(0x7, 1, DRY_EAX, 8, 8) },
	[DRY_CAP_COUNTERS_UMASK2] = { "counters.umask2", CPUID(0x23, 0, DRY_EBX, 0, 0) },
	[DRY_CAP_COUNTERS_EQ] = { "counters.eq", CPUID(0x23, 0, DRY_EBX, 1, 1) },
	[DRY_CAP_COUNTERS_OWN_GENERAL] = { "counters.own_general", CPUID(0x23, 1, DRY_EAX, 31, 0) },
	[DRY_CAP_COUNTERS_OWN_FIXED] = { "counters.own_fixed", CPUID(0x23, 1, DRY_EBX, 31, 0) },
	[DRY_CAP_COUNTERS_RELOADABLE] = { "counters.reloadable", CPUID(0x23, 2, DRY_EAX, 31, 0) },
	[DRY_CAP_COUNTERS_FULL_WIDTH] = { "counters.full_width",
					  MSR(DRY_PERF_CAPABILITIES, 13, 13) },
	[DRY_CAP_COUNTERS_METRICS] = { "counters.metrics", MSR(DRY_PERF_CAPABILITIES, 15, 15) },
	[DRY_CAP_COUNTERS_METRICS_CLEAR] = { "counters.metrics_clear",
					     MSR(DRY_PERF_CAPABILITIES, 19, 19) },
	[DRY_CAP_COUNTERS_TOPDOWN] = { "counters.topdown", DERIVED(metrics) },
	[DRY_CAP_COUNTERS_OFFCORE] = { "counters.offcore", DERIVED(offcore_registers) },
	[DRY_CAP_COUNTERS_AMD_GENERAL] = { "counters.amd_general",
					   CPUID(0x80000022, 0, DRY_EBX, 3, 0) },
	[DRY_CAP_PEBS] = { "pebs", DERIVED(has_pebs) },
	[DRY_CAP_PEBS_UNAVAILABLE] = { "pebs.unavailable", MSR(DRY_MSR_MISC_ENABLE, 12, 12) },
	[DRY_CAP_PEBS_FORMAT] = { "pebs.format", MSR(DRY_PERF_CAPABILITIES, 11, 8) },
	[DRY_CAP_PEBS_TRAP] = { "pebs.trap", MSR(DRY_PERF_CAPABILITIES, 6, 6) },
	[DRY_CAP_PEBS_BASELINE] = { "pebs.baseline", MSR(DRY_PERF_CAPABILITIES, 14, 14) },
	[DRY_CAP_PEBS_TO_PT] = { "pebs.to_pt", MSR(DRY_PERF_CAPABILITIES, 16, 16) },
	[DRY_CAP_PEBS_RETIRE_LATENCY] = { "pebs.retire_latency",
					  MSR(DRY_PERF_CAPABILITIES, 17, 17) },
	[DRY_CAP_PEBS_ARCHITECTURAL] = { "pebs.architectural", CPUID(0x23, 0, DRY_EAX, 5, 5) },
	[DRY_CAP_PEBS_LOAD_LATENCY] = { "pebs.load_latency", DERIVED(has_load_latency) },
	[DRY_CAP_LBR] = { "lbr", DERIVED(has_lbr) },
	[DRY_CAP_LBR_CALL_STACK] = { "lbr.call_stack", DERIVED(has_call_stack) },
	[DRY_CAP_LBR_FORMAT] = { "lbr.format", MSR(DRY_PERF_CAPABILITIES, 5, 0) },
	[DRY_CAP_LBR_ARCHITECTURAL] = { "lbr.architectural", CPUID(0x7, 0, DRY_EDX, 19, 19) },
	[DRY_CAP_LBR_DEPTHS] = { "lbr.depths", CPUID(0x1c, 0, DRY_EAX, 7, 0) },
	[DRY_CAP_LBR_DEEP_SLEEP_CLEARS] = { "lbr.deep_sleep_clears",
					    CPUID(0x1c, 0, DRY_EAX, 30, 30) },
	[DRY_CAP_LBR_RING_FILTER] = { "lbr.ring_filter", CPUID(0x1c, 0, DRY_EBX, 0, 0) },
	[DRY_CAP_LBR_TYPE_FILTER] = { "lbr.type_filter", CPUID(0x1c, 0, DRY_EBX, 1, 1) },
	[DRY_CAP_LBR_STACK_MODE] = { "lbr.stack_mode", CPUID(0x1c, 0, DRY_EBX, 2, 2) },
	[DRY_CAP_LBR_MISPREDICT] = { "lbr.mispredict", CPUID(0x1c, 0, DRY_ECX, 0, 0) },
	[DRY_CAP_LBR_CYCLES] = { "lbr.cycles", CPUID(0x1c, 0, DRY_ECX, 1, 1) },
	[DRY_CAP_LBR_TYPE] = { "lbr.type", CPUID(0x1c, 0, DRY_ECX, 2, 2) },
	[DRY_CAP_LBR_COUNTERS] = { "lbr.counters", CPUID(0x1c, 0, DRY_ECX, 19, 16) },
	[DRY_CAP_LBR_AMD_V2] = { "lbr.amd_v2", CPUID(0x80000022, 0, DRY_EAX, 1, 1) },
	[DRY_CAP_LBR_AMD_FREEZE] = { "lbr.amd_freeze", CPUID(0x80000022, 0, DRY_EAX, 2, 2) },
	[DRY_CAP_LBR_AMD_DEPTH] = { "lbr.amd_depth", CPUID(0x80000022, 0, DRY_EBX, 9, 4) },
	[DRY_CAP_LBR_BRS] = { "lbr.brs", CPUID(0x80000008, 0, DRY_EBX, 31, 31) },
};

enum dry_capability_id dry_capability_named(const char *name)
{
	enum dry_capability_id id = 0;

	while (id < DRY_CAP_COUNT && strcmp(dry_capabilities[id].name, name) != 0)
		id++;
	return id;
}

uint64_t dry_capability_get(const struct dry_identity *identity, enum dry_capability_id id)
{
	const struct dry_capability *capability = &dry_capabilities[id];
	uint64_t word = 0;
	uint32_t leaf[4];

	switch (capability->source) {
	case DRY_FROM_CPUID:
		dry_cpuid(identity, capability->index, capability->subleaf, leaf);
		word = leaf[capability->reg];
		break;
	case DRY_FROM_MSR:
		dry_identity_msr(identity, capability->index, &word);
		break;
	case DRY_FROM_ERRATA:
		word = identity->errata;
		break;
	case DRY_FROM_BOARD:
		word = identity->board;
		break;
	case DRY_FROM_OTHERS:
		word = capability->derive(identity);
		break;
	}
	return dry_get_bits(word, capability->mask);
}

bool dry_capability_set(struct dry_identity *identity, enum dry_capability_id id, uint64_t value)
{
	const struct dry_capability *capability = &dry_capabilities[id];
	const uint64_t mask = capability->mask;
	uint32_t *leaf;
	uint64_t *msr;

	if (value > dry_get_bits(mask, mask))
		return false;
	switch (capability->source) {
	case DRY_FROM_CPUID:
		leaf = dry_identity_edit_leaf(identity, capability->index, capability->subleaf);
		if (leaf)
			leaf[capability->reg] = dry_set_bits(leaf[capability->reg], mask, value);
		return leaf;
	case DRY_FROM_MSR:
		msr = dry_identity_edit_msr(identity, capability->index);
		if (msr)
			*msr = dry_set_bits(*msr, mask, value);
		return msr;
	case DRY_FROM_ERRATA:
		identity->errata = dry_set_bits(identity->errata, mask, value);
		return true;
	case DRY_FROM_BOARD:
		identity->board = dry_set_bits(identity->board, mask, value);
		return true;
	case DRY_FROM_OTHERS:
		break;
	}
	return false;
}
