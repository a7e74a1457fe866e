// SPDX-License-Identifier: GPL-2.0-only
/* The workload's code, for the kernel's instruction decoder. No host memory is at its addresses. */
#include <linux/mm.h>
#include <asm/insn.h>

#include "shim.h"

unsigned long shim_copy_user_code(void *to, unsigned long address, unsigned long size)
{
	const unsigned long offset = address % SIM_PROGRAM_ALIGNMENT;
	unsigned long copied;

	if (address < SIM_USER_BASE || offset >= SIM_PROGRAM_SIZE)
		return size;
	copied = min(size, SIM_PROGRAM_SIZE - offset);
	memcpy(to, shim_setup.machine->program.code + offset, copied);
	return size - copied;
}

int kernel_text_address(unsigned long addr)
{
	return addr - SIM_KERNEL_BASE < SIM_PROGRAM_SIZE;
}

static const void *in_host(const void *code)
{
	const unsigned long address = (unsigned long)code;

	return kernel_text_address(address)
		       ? shim_setup.machine->program.code + (address - SIM_KERNEL_BASE)
		       : code;
}

/* runner.mk gives perf these in place of the decoder's two entries. */
typeof(insn_init) shim_insn_init;
typeof(insn_decode) shim_insn_decode;

void shim_insn_init(struct insn *insn, const void *kaddr, int buf_len, int x86_64)
{
	insn_init(insn, in_host(kaddr), buf_len, x86_64);
}

int shim_insn_decode(struct insn *insn, const void *kaddr, int buf_len, enum insn_mode mode)
{
	return insn_decode(insn, in_host(kaddr), buf_len, mode);
}
