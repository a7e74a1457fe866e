/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The layout of Intel's and AMD's core counter MSRs. */
#ifndef DRYPMU_MODELS_COUNTERS_REGISTERS_H
#define DRYPMU_MODELS_COUNTERS_REGISTERS_H

#include "models/bits.h"
#include "models/register.h"

#define DRY_MAX_GENERAL_COUNTERS 10
#define DRY_MAX_FIXED_COUNTERS 7

#define DRY_PMC(n) (0xc1 + (n))
#define DRY_PERFEVTSEL(n) (0x186 + (n))
#define DRY_FIXED_CTR(n) (0x309 + (n))
#define DRY_PERF_METRICS 0x329
#define DRY_FIXED_CTR_CTRL 0x38d
#define DRY_PERF_GLOBAL_STATUS 0x38e
#define DRY_PERF_GLOBAL_CTRL 0x38f
#define DRY_PERF_GLOBAL_STATUS_RESET 0x390
#define DRY_PERF_GLOBAL_STATUS_SET 0x391
#define DRY_PERF_GLOBAL_INUSE 0x392
#define DRY_A_PMC(n) (0x4c1 + (n))
/* From version 6. */
#define DRY_PMC_GP_CTR(n) (0x1900 + 4 * (n))
#define DRY_PMC_GP_CFG_A(n) (0x1901 + 4 * (n))
#define DRY_PMC_GP_CFG_B(n) (0x1902 + 4 * (n))
#define DRY_PMC_GP_CFG_C(n) (0x1903 + 4 * (n))
#define DRY_PMC_FX_CTR(n) (0x1980 + 4 * (n))
#define DRY_PMC_FX_CFG_B(n) (0x1982 + 4 * (n))
#define DRY_PMC_FX_CFG_C(n) (0x1983 + 4 * (n))

#define DRY_TSX_FORCE_ABORT 0x10f
#define DRY_OFFCORE_RSP(n) (0x1a6 + (n))
#define DRY_PEBS_LD_LAT 0x3f6
#define DRY_PEBS_FRONTEND 0x3f7
#define DRY_SNOOP_RSP(n) (0x1328 + (n))

#define DRY_AMD_LEGACY_COUNTERS 4
#define DRY_AMD_EXTENDED_COUNTERS 6

#define DRY_AMD_LEGACY_CTL(n) (0xc0010000 + (n))
#define DRY_AMD_LEGACY_CTR(n) (0xc0010004 + (n))
#define DRY_AMD_PERF_CTL(n) (0xc0010200 + 2 * (n))
#define DRY_AMD_PERF_CTR(n) (0xc0010201 + 2 * (n))
#define DRY_AMD_GLOBAL_STATUS 0xc0000300
#define DRY_AMD_GLOBAL_CTL 0xc0000301
#define DRY_AMD_GLOBAL_STATUS_CLR 0xc0000302
#define DRY_AMD_GLOBAL_STATUS_SET 0xc0000303

/* An event select register. Both vendors lay out the low half alike. */
#define DRY_EVTSEL_EVENT DRY_MASK(7, 0)
#define DRY_EVTSEL_UMASK DRY_MASK(15, 8)
#define DRY_EVTSEL_USR DRY_BIT(16)
#define DRY_EVTSEL_OS DRY_BIT(17)
#define DRY_EVTSEL_EDGE DRY_BIT(18)
#define DRY_EVTSEL_PIN DRY_BIT(19)
#define DRY_EVTSEL_INT DRY_BIT(20)
#define DRY_EVTSEL_ANY_THREAD DRY_BIT(21)
#define DRY_EVTSEL_EN DRY_BIT(22)
#define DRY_EVTSEL_INV DRY_BIT(23)
#define DRY_EVTSEL_CMASK DRY_MASK(31, 24)
#define DRY_EVTSEL_IN_TX DRY_BIT(32)
#define DRY_EVTSEL_IN_TXCP DRY_BIT(33)
#define DRY_EVTSEL_ADAPTIVE DRY_BIT(34)
#define DRY_EVTSEL_LOG_TO_LBR DRY_BIT(35)
#define DRY_EVTSEL_EQ DRY_BIT(36)
#define DRY_EVTSEL_UMASK2 DRY_MASK(47, 40)
#define DRY_EVTSEL_AMD_EVENT_HIGH DRY_MASK(35, 32)
#define DRY_EVTSEL_AMD_GUEST_ONLY DRY_BIT(40)
#define DRY_EVTSEL_AMD_HOST_ONLY DRY_BIT(41)

#define DRY_FIXED_OS(n) DRY_BIT(4 * (n))
#define DRY_FIXED_USR(n) DRY_BIT(4 * (n) + 1)
#define DRY_FIXED_ANY_THREAD(n) DRY_BIT(4 * (n) + 2)
#define DRY_FIXED_PMI(n) DRY_BIT(4 * (n) + 3)
#define DRY_FIXED_ADAPTIVE(n) DRY_BIT(32 + 4 * (n))
/* In the place of AnyThread, which the counter of slots lacks. */
#define DRY_FIXED_METRICS_CLEAR DRY_BIT(14)
#define DRY_SLOTS_COUNTER 3
#define DRY_CHECKPOINTED_COUNTER 2 /* the general one that has IN_TXCP */

/* CFG_C. Its upper half belongs to architectural PEBS. */
#define DRY_CFG_C_RELOAD DRY_MASK(31, 0)
#define DRY_CFG_C_PEBS DRY_BIT(63)

/* ECX of RDPMC. */
#define DRY_RDPMC_INDEX DRY_MASK(15, 0)
#define DRY_RDPMC_METRICS DRY_BIT(29)
#define DRY_RDPMC_FIXED DRY_BIT(30)

/* The global control and status registers. */
#define DRY_GLOBAL_FIRST_FIXED 32
#define DRY_GLOBAL_PMC(n) DRY_BIT(n)
#define DRY_GLOBAL_FIXED(n) DRY_BIT(DRY_GLOBAL_FIRST_FIXED + (n))
#define DRY_GLOBAL_PMCS DRY_MASK(31, 0)
#define DRY_GLOBAL_COUNTERS DRY_MASK(47, 0)
#define DRY_GLOBAL_METRICS DRY_BIT(48)
#define DRY_GLOBAL_ARCH_PEBS DRY_BIT(54)
#define DRY_GLOBAL_TRACE_TOPA_PMI DRY_BIT(55)
#define DRY_GLOBAL_LBR_FROZEN DRY_BIT(58)
#define DRY_GLOBAL_COUNTERS_FROZEN DRY_BIT(59)
#define DRY_GLOBAL_SGX DRY_BIT(60)
#define DRY_GLOBAL_UNCORE DRY_BIT(61)
#define DRY_GLOBAL_PEBS_BUFFER DRY_BIT(62)
#define DRY_GLOBAL_CHANGED DRY_BIT(63)
#define DRY_INUSE_PMI DRY_BIT(63)

extern const struct dry_register dry_counters_registers[];

#endif
