/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The layout of the RTIT MSRs and of a ToPA entry: PT-REG-01 to PT-REG-08, PT-TOPA-01. */
#ifndef DRYPMU_MODELS_PT_REGISTERS_H
#define DRYPMU_MODELS_PT_REGISTERS_H

#include "models/bits.h"
#include "models/register.h"

#define DRY_PT_MAX_RANGES 4

#define DRY_RTIT_OUTPUT_BASE 0x560
#define DRY_RTIT_OUTPUT_MASK_PTRS 0x561
#define DRY_RTIT_CTL 0x570
#define DRY_RTIT_STATUS 0x571
#define DRY_RTIT_CR3_MATCH 0x572
#define DRY_RTIT_ADDR_A(n) (0x580 + 2 * (n))
#define DRY_RTIT_ADDR_B(n) (0x581 + 2 * (n))

#define DRY_CTL_TRACE_EN DRY_BIT(0)
#define DRY_CTL_CYC_EN DRY_BIT(1)
#define DRY_CTL_OS DRY_BIT(2)
#define DRY_CTL_USER DRY_BIT(3)
#define DRY_CTL_PWR_EVT_EN DRY_BIT(4)
#define DRY_CTL_FUP_ON_PTW DRY_BIT(5)
#define DRY_CTL_FABRIC_EN DRY_BIT(6)
#define DRY_CTL_CR3_FILTER DRY_BIT(7)
#define DRY_CTL_TOPA DRY_BIT(8)
#define DRY_CTL_MTC_EN DRY_BIT(9)
#define DRY_CTL_TSC_EN DRY_BIT(10)
#define DRY_CTL_DIS_RETC DRY_BIT(11)
#define DRY_CTL_PTW_EN DRY_BIT(12)
#define DRY_CTL_BRANCH_EN DRY_BIT(13)
#define DRY_CTL_MTC_FREQ DRY_MASK(17, 14)
#define DRY_CTL_CYC_THRESH DRY_MASK(22, 19)
#define DRY_CTL_PSB_FREQ DRY_MASK(27, 24)
#define DRY_CTL_EVENT_EN DRY_BIT(31)
#define DRY_CTL_ADDR_CFG(n) (DRY_MASK(35, 32) << 4 * (n))
#define DRY_CTL_DIS_TNT DRY_BIT(55)
#define DRY_CTL_INJECT_PSB_PMI DRY_BIT(56)

enum dry_pt_range_use {
	DRY_RANGE_OFF,
	DRY_RANGE_FILTER,
	DRY_RANGE_STOP,
};

#define DRY_STATUS_FILTER_EN DRY_BIT(0)
#define DRY_STATUS_CONTEXT_EN DRY_BIT(1)
#define DRY_STATUS_TRIGGER_EN DRY_BIT(2)
#define DRY_STATUS_ERROR DRY_BIT(4)
#define DRY_STATUS_STOPPED DRY_BIT(5)
#define DRY_STATUS_PEND_PSB DRY_BIT(6)
#define DRY_STATUS_PEND_TOPA_PMI DRY_BIT(7)
#define DRY_STATUS_PACKET_BYTE_CNT DRY_MASK(48, 32)

#define DRY_PTRS_LOWER_MASK DRY_MASK(6, 0)
#define DRY_PTRS_MASK_OR_INDEX DRY_MASK(31, 7)
#define DRY_PTRS_OUTPUT_OFFSET DRY_MASK(63, 32)

#define DRY_TOPA_END DRY_BIT(0)
#define DRY_TOPA_INT DRY_BIT(2)
#define DRY_TOPA_STOP DRY_BIT(4)
#define DRY_TOPA_SIZE DRY_MASK(9, 6)
#define DRY_TOPA_ADDRESS DRY_MASK(63, 12)

extern const struct dry_register dry_pt_registers[];
extern const struct dry_field dry_topa_entry_fields[];

#endif
