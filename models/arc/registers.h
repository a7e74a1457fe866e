/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The layout of the PCT's auxiliary registers: ARC-REG-01 to ARC-REG-05, ARC-BCR-01 and 02. */
#ifndef DRYPMU_MODELS_ARC_REGISTERS_H
#define DRYPMU_MODELS_ARC_REGISTERS_H

#include "models/bits.h"
#include "models/identity.h" /* DRY_ARC_PCT_BUILD and DRY_ARC_CC_BUILD */
#include "models/register.h"

#define DRY_ARC_CC_INDEX 0x240
#define DRY_ARC_CC_NAME0 0x241
#define DRY_ARC_CC_NAME1 0x242
#define DRY_ARC_PCT_COUNTL 0x250
#define DRY_ARC_PCT_COUNTH 0x251
#define DRY_ARC_PCT_SNAPL 0x252
#define DRY_ARC_PCT_SNAPH 0x253
#define DRY_ARC_PCT_CONFIG 0x254
#define DRY_ARC_PCT_CONTROL 0x255
#define DRY_ARC_PCT_INDEX 0x256
#define DRY_ARC_PCT_INT_CNTL 0x25c
#define DRY_ARC_PCT_INT_CNTH 0x25d
#define DRY_ARC_PCT_INT_CTRL 0x25e
#define DRY_ARC_PCT_INT_ACT 0x25f

/* ARC-CNT-01 leaves the width open; this one holds any number that CC_BUILD can announce. */
#define DRY_ARC_CONFIG_CONDITION DRY_MASK(15, 0)
#define DRY_ARC_CONFIG_USER DRY_BIT(18)
#define DRY_ARC_CONFIG_KERNEL DRY_BIT(19)

#define DRY_ARC_CONTROL_ENABLE DRY_BIT(0)
#define DRY_ARC_CONTROL_CLEAR DRY_BIT(16)
#define DRY_ARC_CONTROL_SNAPSHOT DRY_BIT(17)

extern const struct dry_register dry_arc_registers[];

#endif
