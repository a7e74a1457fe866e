/* SPDX-License-Identifier: GPL-2.0-only */
/* The workload computes nothing, so its registers are made up. */
#ifndef DRYPMU_SIM_REGISTERS_H
#define DRYPMU_SIM_REGISTERS_H

#include "models/instruction.h"
#include "models/port.h"

#define SIM_USER_SP UINT64_C(0x7ffd00000440)
#define SIM_KERNEL_SP UINT64_C(0xffffc90000003e00)

/* But for the stack pointer, each has a value of its own for each instruction. */
void sim_registers_after(const struct dry_instruction *instruction,
			 struct dry_registers *registers);

#endif
