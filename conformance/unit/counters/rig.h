/* SPDX-License-Identifier: GPL-2.0-only */
/* The core counters, PEBS and the last branch records of a profile, on a mock CPU. */
#ifndef DRYPMU_CONFORMANCE_UNIT_COUNTERS_RIG_H
#define DRYPMU_CONFORMANCE_UNIT_COUNTERS_RIG_H

#include "conformance/unit/models/mock_cpu.h"
#include "models/pebs/pebs.h"

#define COUNTING (DRY_EVTSEL_EN | DRY_EVTSEL_USR | DRY_EVTSEL_OS)
/* The count from which @events overflow a counter of 48 bits. */
#define SHORT_OF(events) (DRY_BIT(48) - (events))
#define RIG_IP 0x401000
#define RIG_FLAGS 0x246
/* Of the general register with that encoding, and of the nth half of an XMM register. */
#define RIG_GPR(n) (0xa0 + (n))
#define RIG_XMM(n) (0xb00 + (n))

struct rig {
	struct dry_counters counters;
	struct dry_bts bts;
	struct dry_lbr lbr;
	struct dry_pebs pebs;
	struct dry_pt pt;
	unsigned int records; /* that PEBS has written */
	uint64_t entries;     /* that branches have taken */
};

extern struct rig rig;

/* @part names a profile, with "/e" after it for the second type of core. The core is in ring 3. */
void rig_start(const char *part);
/* Starts the blocks afresh, on the identity as it is now. */
void rig_restart(uint64_t seed);
void rig_alter(enum dry_capability_id id, uint64_t value);

/* These offer the access to each block. */
enum dry_access rig_try_write(uint32_t msr, uint64_t value);
enum dry_access rig_try_read(uint32_t msr, uint64_t *value);
/* These fail the test if the access faults. */
void rig_write(uint32_t msr, uint64_t value);
uint64_t rig_read(uint32_t msr);

/* At the core's ip and ring. By default it has four bytes, one op and one cycle. */
void rig_retire(struct dry_instruction instruction);
#define RETIRE(...) rig_retire((struct dry_instruction){ __VA_ARGS__ })
/* So many plain instructions. */
void rig_run(unsigned int count);
/* The core goes to @to, in ring 0. */
void rig_flow(enum dry_flow_kind kind, uint64_t value, uint64_t to);
/* Delivers the interrupt that is on its way, if there is one. */
bool rig_interrupts(void);

#endif
