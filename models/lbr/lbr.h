/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * The last branch records of one logical x86 CPU: Intel's model-specific and architectural ones,
 * after the Intel 64 and IA-32 Architectures Software Developer's Manual, volume 3B (order number
 * 253669-089US); AMD's LbrExtV2, after the AMD64 Architecture Programmer's Manual, volume 2 (order
 * number 24593); and AMD's branch sampling, for which Linux is the only source.
 * docs/lbr-model.md says what is left out, what the seed varies and how ambiguities were settled.
 */
#ifndef DRYPMU_MODELS_LBR_LBR_H
#define DRYPMU_MODELS_LBR_LBR_H

#include "models/bts/bts.h"
#include "models/counters/counters.h"
#include "models/lbr/registers.h"

#define DRY_LBR_LOGGING_COUNTERS 4

enum dry_lbr_kind {
	DRY_LBR_ABSENT,
	DRY_LBR_MODEL_SPECIFIC,
	DRY_LBR_ARCHITECTURAL,
	DRY_LBR_AMD_V2,
	DRY_LBR_BRS,
};

/* LBR-FMT-01. Formats 1 and 2 have plain addresses. */
enum dry_lbr_format {
	DRY_LBR_FORMAT_32_BITS,
	DRY_LBR_FORMAT_FLAG = 3,
	DRY_LBR_FORMAT_TSX,
	DRY_LBR_FORMAT_INFO,
	DRY_LBR_FORMAT_TIMED,
	DRY_LBR_FORMAT_INFO_WITHOUT_TSX,
};

struct dry_lbr_caps {
	const struct dry_microarchitecture *core;
	enum dry_lbr_kind kind;
	enum dry_lbr_format format; /* of the model-specific kind */
	uint8_t linear_bits;
	uint8_t depth;	/* the greatest */
	uint8_t depths; /* of the architectural kind: bit n for 8(n+1) */
	bool has_tsx;
	bool lost_in_sleep;
	uint64_t control_bits; /* that MSR_LBR_SELECT or IA32_LBR_CTL takes */
	uint64_t info_bits;    /* that a record can have set, in whichever register */
};

/* As its registers read. */
struct dry_lbr_entry {
	uint64_t from, to, info;
};

/* The caller owns it, and leaves its members to the functions below. */
struct dry_lbr {
	const struct dry_core *core;
	const struct dry_port *port;
	struct dry_counters *counters;
	struct dry_lbr_caps caps;
	uint64_t random;

	struct dry_lbr_entry entries[DRY_LBR_MOST_ENTRIES];
	unsigned int depth;
	unsigned int top;   /* the newest entry. Only the model-specific kind shows it. */
	uint64_t control;   /* MSR_LBR_SELECT, AMD's, or IA32_LBR_CTL */
	uint64_t extension; /* DbgExtnCfg */

	uint64_t last_record; /* its cycle; DRY_NEVER if the next has none to count from */
	uint8_t logged[DRY_LBR_LOGGING_COUNTERS];
	uint8_t cpl; /* after the latest instruction or flow */
};

/*
 * Reset. @counters must be connected to the block that has IA32_DEBUGCTL, and outlive @lbr, as must
 * @core and @port. @seed settles what hardware is free to vary.
 */
void dry_lbr_init(struct dry_lbr *lbr, const struct dry_identity *identity,
		  const struct dry_core *core, struct dry_counters *counters,
		  const struct dry_port *port, uint64_t seed);
void dry_lbr_reset(struct dry_lbr *lbr);
/* Architectural records only lose their enable. */
void dry_lbr_warm_reset(struct dry_lbr *lbr);

/* RDMSR and WRMSR. A write may release an interrupt of the counters. */
enum dry_access dry_lbr_read(const struct dry_lbr *lbr, uint32_t msr, uint64_t *value);
enum dry_access dry_lbr_write(struct dry_lbr *lbr, uint32_t msr, uint64_t value);

/*
 * While this is false, dry_lbr_retire() need not be called. It stays true while the records are
 * frozen by a status bit. A write to IA32_DEBUGCTL may change it.
 */
bool dry_lbr_is_counting(const struct dry_lbr *lbr);
/* Before the counters hear of @instruction. The port's mark() hears of each record. */
void dry_lbr_retire(struct dry_lbr *lbr, const struct dry_instruction *instruction);
/* For every flow but a near branch, also while nothing is recorded. */
void dry_lbr_flow(struct dry_lbr *lbr, const struct dry_flow *flow);

/* The entry of that @age, where 0 is the newest. */
static inline const struct dry_lbr_entry *dry_lbr_entry(const struct dry_lbr *lbr, unsigned int age)
{
	return &lbr->entries[(lbr->top + lbr->depth - age) % lbr->depth];
}

/* XSAVE's component 15: ALBR-XS-01. */
struct dry_lbr_state {
	uint64_t control;
	uint64_t depth;
	struct dry_lbr_entry last_event;
	struct dry_lbr_entry entries[]; /* up to the greatest depth */
};

/* XSAVES. False, with nothing stored, if the records are in their initial state. */
bool dry_lbr_save(const struct dry_lbr *lbr, struct dry_lbr_state *state);
/* XRSTORS. @state is NULL for the initial one. */
enum dry_access dry_lbr_restore(struct dry_lbr *lbr, const struct dry_lbr_state *state);

#endif
