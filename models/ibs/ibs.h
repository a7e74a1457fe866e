/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* AMD Instruction-Based Sampling, one logical CPU's worth: the fetch and op engines. */
#ifndef DRYPMU_MODELS_IBS_IBS_H
#define DRYPMU_MODELS_IBS_IBS_H

#include "models/ibs/registers.h"
#include "models/identity.h"
#include "models/instruction.h"
#include "models/port.h"

struct dry_ibs {
	int placeholder;
};

/* Cold reset. @core and @port must outlive @ibs; @seed settles what hardware is free to vary. */
void dry_ibs_init(struct dry_ibs *ibs, const struct dry_identity *identity,
		  const struct dry_core *core, const struct dry_port *port, uint64_t seed);
/* Every register is lost, but for IBS_CTL, which firmware sets again. */
void dry_ibs_reset(struct dry_ibs *ibs);

enum dry_access dry_ibs_read(struct dry_ibs *ibs, uint32_t msr, uint64_t *value);
enum dry_access dry_ibs_write(struct dry_ibs *ibs, uint32_t msr, uint64_t value);
/* For observers: the value of any IBS MSR, without faults or effects. */
uint64_t dry_ibs_peek(const struct dry_ibs *ibs, uint32_t msr);
/* What firmware, or family 10h's northbridge, puts in the read-only IBS_CTL. */
void dry_ibs_set_control(struct dry_ibs *ibs, uint64_t value);

/* While this is false, dry_ibs_retire() need not be called. */
bool dry_ibs_is_counting(const struct dry_ibs *ibs);
/* The port's mark() hears of each tag that ends, while @instruction is the latest retired. */
void dry_ibs_retire(struct dry_ibs *ibs, const struct dry_instruction *instruction);

/* The first cycle at which the block acts on its own, or DRY_NEVER. Any call may change it. */
uint64_t dry_ibs_next_event(const struct dry_ibs *ibs);
/* The port's interrupt() is called only from here; IBS_CTL says which LVT entry gets it. */
void dry_ibs_advance(struct dry_ibs *ibs);
/* Later interrupts arrive exactly @cycles after Val is set, not after a seeded skid. */
void dry_ibs_set_skid(struct dry_ibs *ibs, uint64_t cycles);

#endif
