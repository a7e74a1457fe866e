// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/core/x86.h"

#define PERF_CAPABILITIES(bits) .msr = "0x345", .mask = bits
#define MAP .hex = true

const struct capability x86_capabilities[CAP_COUNT + 1] = {
	[CAP_EXTENDED_FAMILY] = { "extended_family", "family", CPUID("0x1", EAX, BITS(27, 20)) },
	[CAP_EXTENDED_MODEL] = { "extended_model", "model", CPUID("0x1", EAX, BITS(19, 16)) },
	[CAP_BASE_MODEL] = { "base_model", "base", CPUID("0x1", EAX, BITS(7, 4)) },
	[CAP_HYBRID] = { "hybrid", "hybrid", CPUID("0x7.0", EDX, BIT(15)) },
	[CAP_CORE_TYPE] = { "hybrid_type", "type", CPUID("0x1a", EAX, BITS(31, 24)), .hex = true },
	[CAP_LINEAR_BITS] = { "linear_bits", "linear", CPUID("0x80000008", EAX, BITS(15, 8)) },
	[CAP_HLE] = { "hle", "hle", CPUID("0x7.0", EBX, BIT(4)) },
	[CAP_RTM] = { "rtm", "rtm", CPUID("0x7.0", EBX, BIT(11)) },
	[CAP_FORCE_ABORT] = { "tsx_force_abort", "force-abort", CPUID("0x7.0", EDX, BIT(13)) },
	[CAP_TOPA] = { "pt.topa", "topa", CPUID("0x14.0", ECX, BIT(0)) },

	/* CNT-ID-01 to CNT-ID-03. */
	[CAP_VERSION] = { "core.intel_version", "version", CPUID("0xa", EAX, BITS(7, 0)) },
	[CAP_GENERAL] = { "counters.general", "general", CPUID("0xa", EAX, BITS(15, 8)) },
	[CAP_WIDTH] = { "counters.width", "width", CPUID("0xa", EAX, BITS(23, 16)) },
	[CAP_FIXED] = { "counters.fixed", "fixed", CPUID("0xa", EDX, BITS(4, 0)) },
	[CAP_FIXED_WIDTH] = { "counters.fixed_width", "fixed-width",
			      CPUID("0xa", EDX, BITS(12, 5)) },
	[CAP_FIXED_MAP] = { "counters.fixed_map", "fixed-map", CPUID("0xa", ECX, BITS(31, 0)),
			    MAP },
	[CAP_NO_ANY_THREAD] = { "counters.no_any_thread", "no-any", CPUID("0xa", EDX, BIT(15)) },
	[CAP_LEAF_23] = { "counters.leaf_23", "leaf-23", CPUID("0x7.1", EAX, BIT(8)) },
	[CAP_UMASK2] = { "counters.umask2", "umask2", CPUID("0x23.0", EBX, BIT(0)) },
	[CAP_EQ] = { "counters.eq", "eq", CPUID("0x23.0", EBX, BIT(1)) },
	[CAP_OWN_GENERAL] = { "counters.own_general", "own-general",
			      CPUID("0x23.1", EAX, BITS(31, 0)), MAP },
	[CAP_OWN_FIXED] = { "counters.own_fixed", "own-fixed", CPUID("0x23.1", EBX, BITS(31, 0)),
			    MAP },
	[CAP_RELOADABLE] = { "counters.reloadable", "reloadable", CPUID("0x23.2", EAX, BITS(31, 0)),
			     MAP },
	[CAP_FULL_WIDTH] = { "counters.full_width", "full-width", PERF_CAPABILITIES(BIT(13)) },
	[CAP_METRICS] = { "counters.metrics", "metrics", PERF_CAPABILITIES(BIT(15)) },
	[CAP_METRICS_CLEAR] = { "counters.metrics_clear", "clear", PERF_CAPABILITIES(BIT(19)) },

	/* AMDC-ID-01, AMDC-ID-02. */
	[CAP_AMD_EXTENSION] = { "core.amd_extension", "extension",
				CPUID("0x80000001", ECX, BIT(23)) },
	[CAP_AMD_V2] = { "core.amd_v2", "v2", CPUID("0x80000022", EAX, BIT(0)) },
	[CAP_AMD_GENERAL] = { "counters.amd_general", "counters",
			      CPUID("0x80000022", EBX, BITS(3, 0)) },

	/* PEBS-ID-01, PEBS-ID-02, PEBS-ARCH-01. */
	[CAP_DS] = { "bts", "ds", CPUID("0x1", EDX, BIT(21)) },
	[CAP_PEBS_UNAVAILABLE] = { "pebs.unavailable", "unavailable", .msr = "0x1a0",
				   .mask = BIT(12) },
	[CAP_PEBS_FORMAT] = { "pebs.format", "format", PERF_CAPABILITIES(BITS(11, 8)) },
	[CAP_BASELINE] = { "pebs.baseline", "baseline", PERF_CAPABILITIES(BIT(14)) },
	[CAP_PEBS_TO_PT] = { "pebs.to_pt", "pt-output", PERF_CAPABILITIES(BIT(16)) },
	[CAP_ARCH_PEBS] = { "pebs.architectural", "arch-pebs", CPUID("0x23.0", EAX, BIT(5)) },

	/* LBR-FMT-01, ALBR-ID-01, AMDL-REC-02, BRS-REG-01. */
	[CAP_LBR_FORMAT] = { "lbr.format", "format", PERF_CAPABILITIES(BITS(5, 0)) },
	[CAP_ARCH_LBR] = { "lbr.architectural", "arch-lbr", CPUID("0x7.0", EDX, BIT(19)) },
	[CAP_LBR_DEPTHS] = { "lbr.depths", "depths", CPUID("0x1c", EAX, BITS(7, 0)), MAP },
	[CAP_RING_FILTER] = { "lbr.ring_filter", "ring-filter", CPUID("0x1c", EBX, BIT(0)) },
	[CAP_TYPE_FILTER] = { "lbr.type_filter", "type-filter", CPUID("0x1c", EBX, BIT(1)) },
	[CAP_STACK_MODE] = { "lbr.stack_mode", "stack-mode", CPUID("0x1c", EBX, BIT(2)) },
	[CAP_LBR_COUNTERS] = { "lbr.counters", "logging", CPUID("0x1c", ECX, BITS(19, 16)), MAP },
	[CAP_AMD_LBR] = { "lbr.amd_v2", "lbr", CPUID("0x80000022", EAX, BIT(1)) },
	[CAP_AMD_LBR_DEPTH] = { "lbr.amd_depth", "depth", CPUID("0x80000022", EBX, BITS(9, 4)) },
	[CAP_BRS] = { "lbr.brs", "brs", CPUID("0x80000008", EBX, BIT(31)) },
};
