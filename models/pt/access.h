/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Which RDMSR and WRMSR raise #GP: the PT-GP rules. */
#ifndef DRYPMU_MODELS_PT_ACCESS_H
#define DRYPMU_MODELS_PT_ACCESS_H

#include <stdbool.h>
#include <stdint.h>

struct dry_pt;

/* For an RTIT @msr. If the access faults, these tell the port why and return true. */
bool dry_pt_read_faults(const struct dry_pt *pt, uint32_t msr);
bool dry_pt_write_faults(const struct dry_pt *pt, uint32_t msr, uint64_t value);

#endif
