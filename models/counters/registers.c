// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/counters/registers.h"

static const struct dry_field intel_select_fields[] = {
	{ "Event", DRY_EVTSEL_EVENT, true },
	{ "UMask", DRY_EVTSEL_UMASK, false },
	{ "USR", DRY_EVTSEL_USR, false },
	{ "OS", DRY_EVTSEL_OS, false },
	{ "Edge", DRY_EVTSEL_EDGE, false },
	{ "PC", DRY_EVTSEL_PIN, false },
	{ "INT", DRY_EVTSEL_INT, false },
	{ "AnyThread", DRY_EVTSEL_ANY_THREAD, false },
	{ "EN", DRY_EVTSEL_EN, false },
	{ "INV", DRY_EVTSEL_INV, false },
	{ "CMask", DRY_EVTSEL_CMASK, false },
	{ "IN_TX", DRY_EVTSEL_IN_TX, false },
	{ "IN_TXCP", DRY_EVTSEL_IN_TXCP, false },
	{ "Adaptive", DRY_EVTSEL_ADAPTIVE, false },
	{ "EN_LBR_LOG", DRY_EVTSEL_LOG_TO_LBR, false },
	{ "EQ", DRY_EVTSEL_EQ, false },
	{ "UMask2", DRY_EVTSEL_UMASK2, false },
	{ 0 },
};

static const struct dry_field amd_select_fields[] = {
	{ "Event", DRY_EVTSEL_EVENT, true },
	{ "UMask", DRY_EVTSEL_UMASK, false },
	{ "USR", DRY_EVTSEL_USR, false },
	{ "OS", DRY_EVTSEL_OS, false },
	{ "Edge", DRY_EVTSEL_EDGE, false },
	{ "INT", DRY_EVTSEL_INT, false },
	{ "EN", DRY_EVTSEL_EN, false },
	{ "INV", DRY_EVTSEL_INV, false },
	{ "CMask", DRY_EVTSEL_CMASK, false },
	{ "EventHigh", DRY_EVTSEL_AMD_EVENT_HIGH, false },
	{ "GuestOnly", DRY_EVTSEL_AMD_GUEST_ONLY, false },
	{ "HostOnly", DRY_EVTSEL_AMD_HOST_ONLY, false },
	{ 0 },
};

/* clang-format off */
#define FIXED_FIELDS(n) \
	{ "OS" #n, DRY_FIXED_OS(n), false }, \
	{ "USR" #n, DRY_FIXED_USR(n), false }, \
	{ "AnyThread" #n, DRY_FIXED_ANY_THREAD(n), false }, \
	{ "PMI" #n, DRY_FIXED_PMI(n), false }, \
	{ "Adaptive" #n, DRY_FIXED_ADAPTIVE(n), false }

#define GENERAL(n) \
	{ "IA32_PMC" #n, DRY_PMC(n), NULL }, \
	{ "IA32_A_PMC" #n, DRY_A_PMC(n), NULL }, \
	{ "IA32_PERFEVTSEL" #n, DRY_PERFEVTSEL(n), intel_select_fields }, \
	{ "IA32_PMC_GP" #n "_CTR", DRY_PMC_GP_CTR(n), NULL }, \
	{ "IA32_PMC_GP" #n "_CFG_A", DRY_PMC_GP_CFG_A(n), intel_select_fields }, \
	{ "IA32_PMC_GP" #n "_CFG_B", DRY_PMC_GP_CFG_B(n), NULL }, \
	{ "IA32_PMC_GP" #n "_CFG_C", DRY_PMC_GP_CFG_C(n), NULL }

#define FIXED(n) \
	{ "IA32_FIXED_CTR" #n, DRY_FIXED_CTR(n), NULL }, \
	{ "IA32_PMC_FX" #n "_CTR", DRY_PMC_FX_CTR(n), NULL }, \
	{ "IA32_PMC_FX" #n "_CFG_B", DRY_PMC_FX_CFG_B(n), NULL }, \
	{ "IA32_PMC_FX" #n "_CFG_C", DRY_PMC_FX_CFG_C(n), NULL }

#define AMD_LEGACY(n) \
	{ "PERF_LEGACY_CTL" #n, DRY_AMD_LEGACY_CTL(n), amd_select_fields }, \
	{ "PERF_LEGACY_CTR" #n, DRY_AMD_LEGACY_CTR(n), NULL }

#define AMD_EXTENDED(n) \
	{ "PERF_CTL" #n, DRY_AMD_PERF_CTL(n), amd_select_fields }, \
	{ "PERF_CTR" #n, DRY_AMD_PERF_CTR(n), NULL }
/* clang-format on */

static const struct dry_field fixed_ctrl_fields[] = {
	FIXED_FIELDS(0), FIXED_FIELDS(1), FIXED_FIELDS(2), FIXED_FIELDS(3),
	FIXED_FIELDS(4), FIXED_FIELDS(5), FIXED_FIELDS(6), { 0 },
};

static const struct dry_field intel_global_fields[] = {
	{ "PMC", DRY_MASK(31, 0), true },
	{ "FixedCtr", DRY_MASK(47, 32), true },
	{ "PerfMetrics", DRY_GLOBAL_METRICS, false },
	{ "ArchPEBS", DRY_GLOBAL_ARCH_PEBS, false },
	{ "TraceToPAPMI", DRY_GLOBAL_TRACE_TOPA_PMI, false },
	{ "LBR_Frz", DRY_GLOBAL_LBR_FROZEN, false },
	{ "CTR_Frz", DRY_GLOBAL_COUNTERS_FROZEN, false },
	{ "ASCI", DRY_GLOBAL_SGX, false },
	{ "OvfUncore", DRY_GLOBAL_UNCORE, false },
	{ "OvfDSBuffer", DRY_GLOBAL_PEBS_BUFFER, false },
	{ "CondChgd", DRY_GLOBAL_CHANGED, false },
	{ 0 },
};

static const struct dry_field amd_global_fields[] = {
	{ "PMC", DRY_MASK(DRY_AMD_EXTENDED_COUNTERS - 1, 0), true },
	{ "LbrFreeze", DRY_GLOBAL_LBR_FROZEN, false },
	{ "PmcFreeze", DRY_GLOBAL_COUNTERS_FROZEN, false },
	{ 0 },
};

const struct dry_register dry_counters_registers[] = {
	{ "IA32_FIXED_CTR_CTRL", DRY_FIXED_CTR_CTRL, fixed_ctrl_fields },
	{ "IA32_PERF_GLOBAL_STATUS", DRY_PERF_GLOBAL_STATUS, intel_global_fields },
	{ "IA32_PERF_GLOBAL_CTRL", DRY_PERF_GLOBAL_CTRL, intel_global_fields },
	{ "IA32_PERF_GLOBAL_STATUS_RESET", DRY_PERF_GLOBAL_STATUS_RESET, intel_global_fields },
	{ "IA32_PERF_GLOBAL_STATUS_SET", DRY_PERF_GLOBAL_STATUS_SET, intel_global_fields },
	{ "IA32_PERF_GLOBAL_INUSE", DRY_PERF_GLOBAL_INUSE, NULL },
	{ "PERF_METRICS", DRY_PERF_METRICS, NULL },
	{ "MSR_OFFCORE_RSP_0", DRY_OFFCORE_RSP(0), NULL },
	{ "MSR_OFFCORE_RSP_1", DRY_OFFCORE_RSP(1), NULL },
	{ "MSR_SNOOP_RSP_0", DRY_SNOOP_RSP(0), NULL },
	{ "MSR_SNOOP_RSP_1", DRY_SNOOP_RSP(1), NULL },
	{ "MSR_PEBS_LD_LAT", DRY_PEBS_LD_LAT, NULL },
	{ "MSR_PEBS_FRONTEND", DRY_PEBS_FRONTEND, NULL },
	{ "MSR_TSX_FORCE_ABORT", DRY_TSX_FORCE_ABORT, NULL },
	GENERAL(0),
	GENERAL(1),
	GENERAL(2),
	GENERAL(3),
	GENERAL(4),
	GENERAL(5),
	GENERAL(6),
	GENERAL(7),
	GENERAL(8),
	GENERAL(9),
	FIXED(0),
	FIXED(1),
	FIXED(2),
	FIXED(3),
	FIXED(4),
	FIXED(5),
	FIXED(6),
	{ "PerfCntrGlobalStatus", DRY_AMD_GLOBAL_STATUS, amd_global_fields },
	{ "PerfCntrGlobalCtl", DRY_AMD_GLOBAL_CTL, amd_global_fields },
	{ "PerfCntrGlobalStatusClr", DRY_AMD_GLOBAL_STATUS_CLR, amd_global_fields },
	{ "PerfCntrGlobalStatusSet", DRY_AMD_GLOBAL_STATUS_SET, amd_global_fields },
	AMD_LEGACY(0),
	AMD_LEGACY(1),
	AMD_LEGACY(2),
	AMD_LEGACY(3),
	AMD_EXTENDED(0),
	AMD_EXTENDED(1),
	AMD_EXTENDED(2),
	AMD_EXTENDED(3),
	AMD_EXTENDED(4),
	AMD_EXTENDED(5),
	{ 0 },
};
