/* SPDX-License-Identifier: GPL-2.0-only */
/* One BTS block on a mock CPU. */
#ifndef DRYPMU_CONFORMANCE_UNIT_BTS_RIG_H
#define DRYPMU_CONFORMANCE_UNIT_BTS_RIG_H

#include "conformance/unit/models/mock_cpu.h"
#include "models/bts/bts.h"

#define RECORDING (DRY_DEBUGCTL_TR | DRY_DEBUGCTL_BTS)
/* The address of the buffer's record @n. */
#define SLOT(n) (MOCK_MEMORY + 0x100 + 24 * (n))

extern struct dry_bts bts;

/* An Intel part with every feature, and an empty buffer of 8 records that never interrupts. */
void rig_start(uint64_t seed);
/* Changes the part, and starts the block afresh. */
void rig_alter(enum dry_capability_id id, uint64_t value);
/* Fails the test if the access faults. */
void rig_write(uint32_t msr, uint64_t value);

void rig_set_area(uint64_t base, uint64_t index, uint64_t maximum, uint64_t threshold);
/* The quadword at @address. */
uint64_t rig_load(uint64_t address);
uint64_t rig_index(void);

/* From the core's ip. */
void rig_flow(enum dry_flow_kind kind, uint64_t to);
/* To address 1, then 2, and so on. */
void rig_jumps(unsigned int count);

#endif
