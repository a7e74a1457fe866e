/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The layout of the MSRs of Intel's and AMD's last branch records. */
#ifndef DRYPMU_MODELS_LBR_REGISTERS_H
#define DRYPMU_MODELS_LBR_REGISTERS_H

#include "models/bits.h"
#include "models/register.h"

#define DRY_LBR_MOST_ENTRIES 32

#define DRY_LBR_SELECT 0x1c8
#define DRY_LASTBRANCH_TOS 0x1c9
#define DRY_LASTBRANCH_INFO(n) (0xdc0 + (n))

#define DRY_LBR_INFO(n) (0x1200 + (n))
#define DRY_LBR_CTL 0x14ce
#define DRY_LBR_DEPTH 0x14cf
#define DRY_LBR_FROM_IP(n) (0x1500 + (n))
#define DRY_LBR_TO_IP(n) (0x1600 + (n))

#define DRY_AMD_LBR_ENTRIES 16
#define DRY_AMD_LBR_SELECT 0xc000010e
#define DRY_AMD_DEBUG_EXTENSION 0xc000010f
#define DRY_AMD_BRANCH_FROM(n) (0xc0010300 + 2 * (n))
#define DRY_AMD_BRANCH_TO(n) (0xc0010301 + 2 * (n))

/* MSR_LBR_SELECT, and AMD's. A set bit drops such branches: LBR-SEL-01. */
#define DRY_LBR_DROP_OS DRY_BIT(0)
#define DRY_LBR_DROP_USR DRY_BIT(1)
#define DRY_LBR_DROP_CONDITIONAL DRY_BIT(2)
#define DRY_LBR_DROP_CALL DRY_BIT(3)
#define DRY_LBR_DROP_INDIRECT_CALL DRY_BIT(4)
#define DRY_LBR_DROP_RETURN DRY_BIT(5)
#define DRY_LBR_DROP_INDIRECT_JUMP DRY_BIT(6)
#define DRY_LBR_DROP_JUMP DRY_BIT(7)
#define DRY_LBR_DROP_FAR DRY_BIT(8)
#define DRY_LBR_SELECT_CALL_STACK DRY_BIT(9)

/* IA32_LBR_CTL. A set bit records them: ALBR-REG-01. */
#define DRY_LBR_CTL_ENABLE DRY_BIT(0)
#define DRY_LBR_CTL_OS DRY_BIT(1)
#define DRY_LBR_CTL_USR DRY_BIT(2)
#define DRY_LBR_CTL_CALL_STACK DRY_BIT(3)
#define DRY_LBR_CTL_CONDITIONAL DRY_BIT(16)
#define DRY_LBR_CTL_JUMP DRY_BIT(17)
#define DRY_LBR_CTL_INDIRECT_JUMP DRY_BIT(18)
#define DRY_LBR_CTL_CALL DRY_BIT(19)
#define DRY_LBR_CTL_INDIRECT_CALL DRY_BIT(20)
#define DRY_LBR_CTL_RETURN DRY_BIT(21)
#define DRY_LBR_CTL_OTHER DRY_BIT(22)
#define DRY_LBR_CTL_TYPES DRY_MASK(22, 16)

/* An entry's info. The formats that have none keep the three flags in its source. */
#define DRY_LBR_CYCLES DRY_MASK(15, 0)
#define DRY_LBR_LOGGED(n) DRY_MASK(33 + 2 * (n), 32 + 2 * (n))
#define DRY_LBR_TYPE DRY_MASK(59, 56)
#define DRY_LBR_CYCLES_VALID DRY_BIT(60)
#define DRY_LBR_ABORT DRY_BIT(61)
#define DRY_LBR_IN_TX DRY_BIT(62)
#define DRY_LBR_MISPREDICTED DRY_BIT(63)
#define DRY_LBR_TO_CYCLES DRY_MASK(63, 48)

/* AMDL-REC-01, AMDL-REC-02: in the target. */
#define DRY_AMD_LBR_FALSE DRY_BIT(61)
#define DRY_AMD_LBR_SPECULATIVE DRY_BIT(62)
#define DRY_AMD_LBR_VALID DRY_BIT(63)

/* DbgExtnCfg: BRS-REG-01, AMDL-REG-01. */
#define DRY_BRS_ENABLE DRY_BIT(2)
#define DRY_BRS_ONES DRY_MASK(4, 3)
#define DRY_BRS_VALID DRY_BIT(5)
#define DRY_AMD_LBR_ENABLE DRY_BIT(6)
#define DRY_BRS_NEXT DRY_MASK(19, 16)
#define DRY_BRS_COUNTER DRY_MASK(26, 24)

extern const struct dry_register dry_lbr_registers[];

#endif
