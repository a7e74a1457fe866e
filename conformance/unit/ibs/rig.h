/* SPDX-License-Identifier: GPL-2.0-only */
/* One IBS block on a mock CPU, with a count of its marks. */
#ifndef DRYPMU_CONFORMANCE_UNIT_IBS_RIG_H
#define DRYPMU_CONFORMANCE_UNIT_IBS_RIG_H

#include "conformance/unit/models/mock_cpu.h"
#include "models/ibs/ibs.h"

/* CPUID.8000001BH:EAX, from IBS-ID-06. */
#define K10_REV_B 0
#define K10 0x1f
#define BULLDOZER 0xff
#define CARRIZO 0x7ff
#define ZEN2 0x3ff
#define ZEN4 0xbff
#define ZEN5 0x81bff
/* IBS-CTL2-01: to be added to those. */
#define DISABLE_BIT DRY_BIT(13)
#define FETCH_LATENCY DRY_BIT(14)
#define BIT63_FILTER DRY_BIT(15)
#define STREAMING DRY_BIT(16)
#define ALL_OF_CTL2 DRY_MASK(16, 13)

#define RIG_ERRATUM(name) DRY_BIT(DRY_ERRATUM_##name)
#define RIG_PERIOD 160
/* Values that arm the engines with that period. */
#define RIG_FETCHES (DRY_IBS_FETCH_EN | RIG_PERIOD / 16)
#define RIG_CYCLES (DRY_IBS_OP_EN | RIG_PERIOD / 16)
#define RIG_OPS (RIG_CYCLES | DRY_IBS_OP_CNT_CTL)

struct rig {
	struct dry_ibs ibs;

	unsigned int tagged;
	unsigned int sampled;
	unsigned int discarded;
	uint64_t marked; /* the position of the latest mark */
};

extern struct rig rig;
/* One fetch, one op, one cycle. */
extern const struct dry_instruction rig_nop;

void rig_start(uint32_t features, uint32_t errata);
/* Starts again, after a change to the identity. */
void rig_restart(void);

uint64_t rig_read(uint32_t msr);
uint64_t rig_field(uint32_t msr, uint64_t mask);
void rig_write(uint32_t msr, uint64_t value);

/* Only rig_wait() moves the clock. */
void rig_run(const struct dry_instruction *instruction, unsigned int times);
void rig_wait(uint64_t cycles);
/* Repeats @instruction until the next tag, and returns how many times that took. */
unsigned int rig_run_to_tag(const struct dry_instruction *instruction);
/* Arms an engine from 0, and runs to the first tag, which must give a sample. */
void rig_sample(uint32_t msr, uint64_t ctl, const struct dry_instruction *instruction);

#endif
