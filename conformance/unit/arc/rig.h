/* SPDX-License-Identifier: GPL-2.0-only */
/* One PCT block on a mock CPU. */
#ifndef DRYPMU_CONFORMANCE_UNIT_ARC_RIG_H
#define DRYPMU_CONFORMANCE_UNIT_ARC_RIG_H

#include "conformance/unit/models/mock_cpu.h"
#include "models/arc/pct.h"

/* ARC-BCR-05. */
#define HS4X_PCT_BUILD 0x00080503
#define HS4X_CC_BUILD 0x007b0002

extern struct dry_arc arc;

/* An HS4x with an MMU. */
void rig_start(uint64_t seed);
/* These change the part, and start the block afresh. */
void rig_alter(enum dry_capability_id id, uint64_t value);
void rig_make_arc700(void);

/* These fail the test if the access faults. */
void rig_write(uint32_t address, uint64_t value);
uint64_t rig_read(uint32_t address);
/* A low register and the high one after it. */
void rig_write_pair(uint32_t low, uint64_t value);
uint64_t rig_read_pair(uint32_t low);

/* Selects counter @n, sets it to count @name in the modes of @filter, and enables the block. */
void rig_count(unsigned int n, const char *name, uint32_t filter);
/* One user-mode instruction. */
void rig_retire(uint8_t cycles);

#endif
