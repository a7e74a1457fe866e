/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Intel's Processor Event-Based Sampling, one logical CPU's worth, after the Intel 64 and IA-32
 * Architectures Software Developer's Manual, volumes 3B (order number 253669-089US) and 3C
 * (326019-089US). For architectural PEBS, Linux is the only source.
 * docs/pebs-model.md says what is left out, and how ambiguities were settled.
 */
#ifndef DRYPMU_MODELS_PEBS_PEBS_H
#define DRYPMU_MODELS_PEBS_PEBS_H

#include "models/lbr/lbr.h"
#include "models/pebs/registers.h"
#include "models/pt/pt.h"

struct dry_pebs_caps {
	uint8_t format;
	bool present;
	bool architectural;
	bool trap; /* a record has the ip of the next instruction */
	bool baseline;
	bool to_pt;
	bool retire_latency;
	uint64_t pdist; /* a set of counters */
	uint64_t enable_bits, data_bits;
};

/* The caller owns it, and leaves its members to the functions below. */
struct dry_pebs {
	const struct dry_port *port;
	struct dry_counters *counters;
	const struct dry_lbr *lbr;
	struct dry_pt *pt;
	struct dry_pebs_caps caps;

	uint64_t enable;
	uint64_t data_cfg;
	uint64_t base, index;		       /* of architectural PEBS */
	uint64_t reloads[DRY_COUNTER_NUMBERS]; /* for output to PT */
	bool bad_buffer_reported;
};

/*
 * Reset. @lbr brings the counters and the debug store with it. It must outlive @pebs, as must @port
 * and @pt, which may be NULL. The port's addresses are linear, or for architectural PEBS physical.
 */
void dry_pebs_init(struct dry_pebs *pebs, const struct dry_identity *identity,
		   const struct dry_lbr *lbr, struct dry_pt *pt, const struct dry_port *port);
void dry_pebs_reset(struct dry_pebs *pebs);

/* RDMSR and WRMSR. */
enum dry_access dry_pebs_read(const struct dry_pebs *pebs, uint32_t msr, uint64_t *value);
enum dry_access dry_pebs_write(struct dry_pebs *pebs, uint32_t msr, uint64_t value);

/* While this is false, dry_pebs_retire() need not be called. */
static inline bool dry_pebs_is_armed(const struct dry_pebs *pebs)
{
	return pebs->counters->armed & pebs->counters->precise;
}

/*
 * Right after the counters have heard of @instruction. Its interrupt is theirs, so their next event
 * may change, and PT's too. The port's mark() hears of each record. The target of @instruction must
 * be the address of the next one, even if it is no branch.
 */
void dry_pebs_retire(struct dry_pebs *pebs, const struct dry_instruction *instruction);

#endif
