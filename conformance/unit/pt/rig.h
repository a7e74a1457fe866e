/* SPDX-License-Identifier: GPL-2.0-only */
/* One PT block on a mock CPU, with every byte and mark that it has sent. */
#ifndef DRYPMU_CONFORMANCE_UNIT_PT_RIG_H
#define DRYPMU_CONFORMANCE_UNIT_PT_RIG_H

#include "conformance/unit/models/mock_cpu.h"
#include "models/pt/pt.h"

#define RIG_STREAM_SIZE 0x80000
#define RIG_MARKS 4096
#define RIG_IP 0x1000
#define RIG_CR3 0xa000

#define ALL_BRANCHES (DRY_CTL_OS | DRY_CTL_USER | DRY_CTL_BRANCH_EN)
/* Constant expressions, for tables. */
#define FIELD(mask, value) ((uint64_t)(value) * ((mask) & -(mask)))
#define FILTER_RANGE(n) FIELD(DRY_CTL_ADDR_CFG(n), DRY_RANGE_FILTER)
#define STOP_RANGE(n) FIELD(DRY_CTL_ADDR_CFG(n), DRY_RANGE_STOP)

struct rig_mark {
	enum dry_trace_mark kind;
	uint64_t position;
	size_t progress;
};

struct rig {
	struct dry_pt pt;
	uint64_t seed;
	uint8_t stream[RIG_STREAM_SIZE]; /* every byte written, in order */
	size_t size;
	struct rig_mark marks[RIG_MARKS];
	size_t mark_count;
	size_t progress; /* the test's own count, which each mark notes */
};

extern struct rig rig;

/*
 * A part with every feature and no erratum, in ring 0 at RIG_IP, set to write to a single range
 * of 4 KiB. A cycle is half a TSC tick and a hundredth of a crystal tick; CBR reports 20.
 */
void rig_start_core(uint64_t seed, bool big_core);
/* An Atom, whose bytes are easy to count. */
#define rig_start(seed) rig_start_core(seed, false)
/* Changes the part, and starts the block afresh. */
void rig_alter(enum dry_capability_id id, uint64_t value);

/* These fail the test if the access faults. */
void rig_write(uint32_t msr, uint64_t value);
uint64_t rig_read(uint32_t msr);
uint64_t rig_byte_count(void);

/* The enabling WRMSR ends at the core's ip; the disabling one starts there. */
void rig_enable(uint64_t ctl);
void rig_disable(void);
/* Enables with a PacketByteCnt of 1, so that no PSB+ comes first. */
void rig_resume(uint64_t ctl);

/* Moves the clock, stopping at each event. */
void rig_wait(uint64_t cycles);
/* A two-byte instruction at the core's ip, or an event before it. */
void rig_flow(enum dry_flow_kind kind, uint64_t to);
/* Indirect jumps within 64 KiB: three bytes of trace each, once the last IP is known. */
void rig_jumps(size_t count);
/* Jumps until memory has taken @size bytes in all. */
void rig_fill(size_t size);

size_t rig_count_marks(enum dry_trace_mark kind);
/* The first of that kind; there must be one. */
const struct rig_mark *rig_mark(enum dry_trace_mark kind);

#endif
