// SPDX-License-Identifier: GPL-2.0-only
/* The registers and the stack of the workload, which has only an ip and its calls of its own. */
#include <linux/uaccess.h>

#include <uapi/asm/perf_regs.h>

#include "shim.h"

struct pt_regs shim_registers_at(unsigned long ip, bool user)
{
#define REGISTER(member, name) .member = linux_register(user, PERF_REG_X86_##name)
	return (struct pt_regs){
		REGISTER(ax, AX),
		REGISTER(bx, BX),
		REGISTER(cx, CX),
		REGISTER(dx, DX),
		REGISTER(si, SI),
		REGISTER(di, DI),
		REGISTER(r8, R8),
		REGISTER(r9, R9),
		REGISTER(r10, R10),
		REGISTER(r11, R11),
		REGISTER(r12, R12),
		REGISTER(r13, R13),
		REGISTER(r14, R14),
		REGISTER(r15, R15),
		.ip = ip,
		.sp = user ? LINUX_USER_SP : LINUX_KERNEL_SP,
		.bp = SHIM_NO_FRAME,
		.cs = user ? __USER_CS : __KERNEL_CS,
		.ss = user ? __USER_DS : __KERNEL_DS,
		.flags = shim_eflags | X86_EFLAGS_FIXED,
	};
}

void shim_save_registers(struct shim_registers *saved)
{
	const struct sim_cpu *hardware = shim_hardware();
	const struct sim_thread *thread = sim_cpu_thread(hardware);

	saved->regs = shim_registers_at(hardware->core.ip, hardware->core.cpl);
	for (unsigned int level = 0; level < thread->depth; level++) {
		saved->frames[level].next = saved->regs.bp;
		saved->frames[level].return_address = sim_thread_return_address(thread, level);
		saved->regs.bp = (unsigned long)&saved->frames[level];
	}
}

/* x86 has a check of its own. Other architectures read an address space that is being torn down. */
void shim_require_user_memory(void)
{
	if (!current->mm)
		shim_report(LINUX_WARNING, "reads user memory for a task that has none");
}

/* Returns how many bytes are left, as the copy stops at the end of the stack. */
unsigned long copy_from_user_nmi(void *to, const void __user *from, unsigned long n)
{
	unsigned long address = (unsigned long)from;

	shim_require_user_memory();
	if (shim_setup.read_user)
		return shim_setup.read_user(shim_setup.observer, address, to, n) ? 0 : n;
	if (address < LINUX_DATA_BASE)
		return shim_copy_user_code(to, address, n);
	for (u8 *byte = to; n && address >= LINUX_USER_SP && address < LINUX_STACK_END; n--)
		*byte++ = linux_stack_byte(address++);
	return n;
}
