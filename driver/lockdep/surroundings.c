// SPDX-License-Identifier: GPL-2.0-only
/* What lockdep asks about the kernel around it: where things lie, and who called. */
#include <linux/percpu.h>
#include <linux/stacktrace.h>
#include <linux/utsname.h>
#include <asm/sections.h>

#include "driver/services/lockdep.h"

/* A lock's key must be static. The executable lies in the lowest 2 GiB, and nothing else does. */
asm(".globl _stext, _sdata, _edata, _end\n"
    ".set _stext, 0x1000\n"
    ".set _sdata, 0x1000\n"
    ".set _edata, 0x7fffffff\n"
    ".set _end, 0x7fffffff\n"
    ".irp name, __bss_start, __bss_stop, __start_rodata, __end_rodata, __init_begin, __init_end\n"
    ".globl \\name\n"
    ".set \\name, 0\n"
    ".endr\n");

extern char shim_text_start[], shim_text_end[];

enum system_states system_state = SYSTEM_RUNNING;
int oops_in_progress;
struct uts_namespace init_uts_ns = { .name.release = "drypmu" };

bool __is_kernel_percpu_address(unsigned long addr, unsigned long *can_addr)
{
	const unsigned long original = host_percpu_original(addr);

	if (!host_percpu_is_template(original))
		return false;
	if (can_addr)
		*can_addr = original;
	return true;
}

bool is_kernel_percpu_address(unsigned long addr)
{
	return __is_kernel_percpu_address(addr, NULL);
}

bool shim_is_kernel_code(unsigned long address)
{
	return address >= (unsigned long)shim_text_start && address < (unsigned long)shim_text_end;
}

/* Only the kernel and the shim keep frame pointers, so the chain ends where they were called. */
unsigned int stack_trace_save(unsigned long *store, unsigned int size, unsigned int skipnr)
{
	const struct shim_frame *frame = __builtin_frame_address(0);
	unsigned int count = 0;

	while (count < size && shim_is_kernel_code(frame->return_address)) {
		if (skipnr)
			skipnr--;
		else
			store[count++] = frame->return_address;
		frame = (const struct shim_frame *)frame->next;
	}
	return count;
}
