/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A loop with one near branch of each kind, one load and one store. Each has a label, as has each
 * target, so perf names them. There is no C library, so nothing else runs.
 */
#define ROUNDS 20000
#define SYS_EXIT 60

#define LABEL(name) .type name, @function; name:

	.text
	.globl _start
LABEL(_start)	mov $ROUNDS, %ebx
LABEL(top)	nop
LABEL(call)	call outer
LABEL(called)	lea landing(%rip), %rax
LABEL(ind_jump)	jmp *%rax
		ud2
LABEL(landing)	test %ebx, %ebx
LABEL(untaken)	jz _start
LABEL(jump)	jmp load
		ud2
LABEL(load)	mov source(%rip), %rax
LABEL(store)	mov %rax, sink(%rip)
LABEL(count)	dec %ebx
LABEL(cond)	jnz top
LABEL(exit)	mov $SYS_EXIT, %eax
		xor %edi, %edi
		syscall

LABEL(outer)	lea inner(%rip), %rax
LABEL(ind_call)	call *%rax
LABEL(resumed)	nop
LABEL(outer_ret) ret

LABEL(inner)	nop
LABEL(inner_ret) ret

	.data
source:	.quad 0
sink:	.quad 0

	.section .note.GNU-stack, "", @progbits
