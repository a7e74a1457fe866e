/* SPDX-License-Identifier: GPL-2.0-only */
/* What a counting or recording block needs around it: a core, a clock and a record of its port. */
#ifndef DRYPMU_CONFORMANCE_UNIT_MODELS_MOCK_CPU_H
#define DRYPMU_CONFORMANCE_UNIT_MODELS_MOCK_CPU_H

#include "conformance/unit/test.h"
#include "models/capability.h"
#include "models/core.h"
#include "models/port.h"

/* Enough for each of the seed's two-way choices to fall both ways. */
#define MOCK_SEEDS 32
#define MOCK_MEMORY 0x10000

struct mock_cpu {
	struct dry_identity identity;
	struct dry_clock clock;
	struct dry_core core;
	struct dry_port port;
	uint8_t memory[0x1000];
	unsigned int interrupts;
	unsigned int dropped_records;
	unsigned int violations;
	struct dry_violation violation; /* the last */
};

extern struct mock_cpu mock;

/* An empty identity, in ring 0 at cycle 1000. The TSC ticks twice in three cycles. */
void mock_start(void);
void mock_set(enum dry_capability_id id, uint64_t value);
/* Exactly one violation since the last call, and that one. */
void mock_expect(enum dry_violation_kind kind, const char *rule);

#endif
