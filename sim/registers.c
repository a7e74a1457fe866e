// SPDX-License-Identifier: GPL-2.0-only
#include "sim/registers.h"

#include "models/bits.h"

#define KERNEL_DATA UINT64_C(0xffff888000000000)
#define STACK_POINTER 4
/* The bit that is always set, and IF. */
#define USUAL_FLAGS 0x202

void sim_registers_after(const struct dry_instruction *instruction, struct dry_registers *registers)
{
	const uint64_t base = (instruction->cpl ? 0 : KERNEL_DATA) |
			      (instruction->address & DRY_MASK(15, 0)) << 16 | 0x2200;

	registers->flags = USUAL_FLAGS;
	for (unsigned int n = 0; n < DRY_COUNT(registers->general); n++) {
		registers->general[n] = base + n;
		registers->xmm[n][0] = base + 0x40 + n;
		registers->xmm[n][1] = base + 0x80 + n;
	}
	registers->general[STACK_POINTER] = instruction->cpl ? SIM_USER_SP : SIM_KERNEL_SP;
}
