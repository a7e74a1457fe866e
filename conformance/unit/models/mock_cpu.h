/* SPDX-License-Identifier: GPL-2.0-only */
/* A mock of what surrounds a model: a core, a clock, some memory and a port that counts calls. */
#ifndef DRYPMU_CONFORMANCE_UNIT_MODELS_MOCK_CPU_H
#define DRYPMU_CONFORMANCE_UNIT_MODELS_MOCK_CPU_H

#include "conformance/unit/test.h"
#include "models/capability.h"
#include "models/core.h"
#include "models/port.h"

/* Enough for each of the seed's two-way choices to fall both ways. */
#define MOCK_SEEDS 32
#define MOCK_MEMORY 0x100000

struct mock_cpu {
	struct dry_identity identity;
	struct dry_clock clock;
	struct dry_core core;
	struct dry_port port;
	uint8_t memory[0x20000];
	unsigned int interrupts;
	uint64_t interrupt_cycle; /* of the last */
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
/* @result is that of an access, which must have faulted under @rule. */
void mock_expect_fault(enum dry_access result, const char *rule);

#endif
