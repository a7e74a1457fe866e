/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* The countable conditions of one build, their numbers and their names: the ARC-CC rules. */
#ifndef DRYPMU_MODELS_ARC_CONDITIONS_H
#define DRYPMU_MODELS_ARC_CONDITIONS_H

#include "models/identity.h"
#include "models/instruction.h"

/* The conditions that count. A build with few numbers gets the first of them. */
enum dry_arc_event {
	DRY_ARC_NOTHING,
	DRY_ARC_CRUN,
	DRY_ARC_IALL,
	DRY_ARC_IJMP,
	DRY_ARC_IJMPTAK,
	DRY_ARC_BPMP,
	DRY_ARC_BPFAIL,
	DRY_ARC_BPOK,
	DRY_ARC_BFLUSH,
	DRY_ARC_BSTALL,
	DRY_ARC_IMEMRDC,
	DRY_ARC_IMEMWRC,
	DRY_ARC_DCLM,
	DRY_ARC_DCSM,
	DRY_ARC_DCM,
	DRY_ARC_ICM,
	DRY_ARC_EDTLB,
	DRY_ARC_EITLB,
	DRY_ARC_EVENTS,
};

#define DRY_ARC_NAME_LENGTH 8

struct dry_arc_conditions {
	uint32_t count;
	uint16_t numbers[DRY_ARC_EVENTS]; /* 0 for one that the build lacks */
};

void dry_arc_conditions_init(struct dry_arc_conditions *conditions,
			     const struct dry_identity *identity, uint64_t *random);

enum dry_arc_event dry_arc_conditions_event(const struct dry_arc_conditions *conditions,
					    uint32_t number);
/* Padded with NULs to the end; empty if there is no such condition. */
void dry_arc_conditions_name(const struct dry_arc_conditions *conditions, uint32_t number,
			     char name[DRY_ARC_NAME_LENGTH + 1]);

/* How often @event happens in @instruction. */
unsigned int dry_arc_occurrences(enum dry_arc_event event,
				 const struct dry_instruction *instruction);

#endif
