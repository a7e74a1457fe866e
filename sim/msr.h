/* SPDX-License-Identifier: GPL-2.0-only */
/* RDMSR and WRMSR, or ARC's LR and SR: each retires an instruction, and goes to its block. */
#ifndef DRYPMU_SIM_MSR_H
#define DRYPMU_SIM_MSR_H

#include "sim/machine.h"

/* False on #GP, with the reason in cpu->fault. An MSR that no block owns is a violation. */
bool sim_rdmsr(struct sim_cpu *cpu, uint32_t msr, uint64_t *value);
bool sim_wrmsr(struct sim_cpu *cpu, uint32_t msr, uint64_t value);

/* It retires no instruction, so a count that is read stays as it is. */
bool sim_rdpmc(struct sim_cpu *cpu, uint32_t ecx, uint64_t *value);

/* The register table of each unit in turn, then NULL. */
const struct dry_register *sim_register_table(unsigned int index);

const struct dry_register *sim_register_at(uint32_t msr);
const struct dry_register *sim_register_named(const char *name);

#endif
