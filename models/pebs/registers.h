/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The layout of the MSRs of PEBS, and of its part of the DS area. */
#ifndef DRYPMU_MODELS_PEBS_REGISTERS_H
#define DRYPMU_MODELS_PEBS_REGISTERS_H

#include "models/counters/registers.h"

#define DRY_PEBS_ENABLE 0x3f1
#define DRY_PEBS_DATA_CFG 0x3f2
#define DRY_PEBS_BASE 0x3f4
#define DRY_PEBS_INDEX 0x3f5
#define DRY_RELOAD_FIXED_CTR(n) (0x1309 + (n))
#define DRY_RELOAD_PMC(n) (0x14c1 + (n))

/* IA32_PEBS_ENABLE has a counter's global bit. Without fixed counters, 32+n is for load latency. */
#define DRY_PEBS_LOAD_LATENCY(counters) ((counters) << 32)
#define DRY_PEBS_PMI_AFTER_EACH DRY_BIT(60)
#define DRY_PEBS_OUTPUT DRY_MASK(62, 61)
#define DRY_PEBS_OUTPUT_PT DRY_BIT(61)
#define DRY_PEBS_PRECISE_STORE DRY_BIT(63)

/* MSR_PEBS_DATA_CFG. */
#define DRY_PEBS_MEMORY DRY_BIT(0)
#define DRY_PEBS_GPRS DRY_BIT(1)
#define DRY_PEBS_XMMS DRY_BIT(2)
#define DRY_PEBS_LBRS DRY_BIT(3)
#define DRY_PEBS_COUNTS DRY_BIT(4)
#define DRY_PEBS_METRICS DRY_BIT(5)
#define DRY_PEBS_LBR_ENTRIES DRY_MASK(31, 24) /* less one */
#define DRY_PEBS_GENERAL_COUNTS DRY_MASK(47, 32)
#define DRY_PEBS_FIXED_COUNTS DRY_MASK(55, 48)

/* PEBS-ARCH-01: the upper half of CFG_C, which a record's header repeats. */
#define DRY_ARCH_PEBS_COUNT_ALLOWED DRY_BIT(35)
#define DRY_ARCH_PEBS_GENERAL_COUNTS DRY_BIT(36)
#define DRY_ARCH_PEBS_FIXED_COUNTS DRY_BIT(37)
#define DRY_ARCH_PEBS_METRICS DRY_BIT(38)
#define DRY_ARCH_PEBS_LBRS DRY_MASK(41, 40)
#define DRY_ARCH_PEBS_XMMS DRY_BIT(49)
#define DRY_ARCH_PEBS_GPRS DRY_BIT(61)
#define DRY_ARCH_PEBS_MEMORY DRY_BIT(62)
#define DRY_ARCH_PEBS_ENABLE DRY_CFG_C_PEBS

#define DRY_PEBS_BASE_ORDER DRY_MASK(3, 0) /* of 4 KiB pages */
#define DRY_PEBS_BASE_ADDRESS DRY_MASK(63, 12)
#define DRY_PEBS_INDEX_OFFSET DRY_MASK(26, 4) /* in bytes, as it stands */
#define DRY_PEBS_INDEX_FULL DRY_BIT(31)
#define DRY_PEBS_INDEX_INTERRUPT DRY_BIT(32)
#define DRY_PEBS_INDEX_THRESHOLD DRY_MASK(58, 36) /* in units of 16 bytes */

/* PEBS-DS-01. It follows struct dry_bts_area, and the reset values follow it. */
struct dry_pebs_area {
	uint64_t base;
	uint64_t index;
	uint64_t maximum;
	uint64_t threshold;
};

#define DRY_PEBS_AREA_OFFSET 0x20
#define DRY_PEBS_RESET_OFFSET 0x40

extern const struct dry_register dry_pebs_registers[];

#endif
