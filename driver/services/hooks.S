/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Each hook stands in for one instruction, so it must keep every register and flag that the
 * instruction keeps. It passes them all to its namesake in instructions.c.
 */
.macro hook name
	.globl shim_hook_\name
	.type shim_hook_\name, @function
shim_hook_\name:
	.cfi_startproc
	pushfq
	/* The second %rbp fills the place of %rsp. */
	.irp register, r15, r14, r13, r12, r11, r10, r9, r8, rdi, rsi, rbp, rbp, rbx, rdx, rcx, rax
	push %\register
	.endr
	mov %rsp, %rbx
	.cfi_def_cfa %rbx, 18 * 8
	.cfi_rel_offset %rbx, 3 * 8
	and $-16, %rsp
	mov %rbx, %rdi
	call shim_\name
	mov %rbx, %rsp
	.irp register, rax, rcx, rdx, rbx, rbp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
	pop %\register
	.endr
	popfq
	ret
	.cfi_endproc
	.size shim_hook_\name, . - shim_hook_\name
.endm

	.text
	.irp name, rdmsr, wrmsr, cpuid, rdtsc, rdpmc, sti
	hook \name
	.endr
