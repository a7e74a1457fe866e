/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/*
 * Intel's core counters and last branch records, as far as the PMI path needs them: the global
 * status that PT shares, and registers that hold what is written. Nothing counts or records,
 * so switching a counter or the branch records on is reported as unmodelled.
 */
#ifndef DRYPMU_MODELS_COUNTERS_COUNTERS_H
#define DRYPMU_MODELS_COUNTERS_COUNTERS_H

#include "models/bits.h"
#include "models/port.h"
#include "models/register.h"

#define DRY_PERF_GLOBAL_STATUS 0x38e
#define DRY_PERF_GLOBAL_STATUS_RESET 0x390
#define DRY_GLOBAL_TRACE_TOPA_PMI DRY_BIT(55)

#define DRY_COUNTERS_HELD 136

struct dry_counters {
	const struct dry_port *port;
	uint64_t global_status;
	uint64_t held[DRY_COUNTERS_HELD];
};

extern const struct dry_register dry_counters_registers[];

void dry_counters_init(struct dry_counters *counters, const struct dry_port *port);
enum dry_access dry_counters_read(const struct dry_counters *counters, uint32_t msr,
				  uint64_t *value);
enum dry_access dry_counters_write(struct dry_counters *counters, uint32_t msr, uint64_t value);

#endif
