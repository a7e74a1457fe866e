/* SPDX-License-Identifier: GPL-2.0-only */
/* Comes before every kernel and shim file, after the kernel's configuration. */
#ifndef DRYPMU_DRIVER_OVERLAY_PRELUDE_H
#define DRYPMU_DRIVER_OVERLAY_PRELUDE_H
#ifndef __ASSEMBLY__

/* Static calls patch code; without them they are calls through a pointer. */
#undef CONFIG_HAVE_STATIC_CALL
#undef CONFIG_HAVE_STATIC_CALL_INLINE
#define static_call_mod(name) static_call(name)
#define EXPORT_STATIC_CALL_TRAMP_GPL(name)

/* Named address spaces hide per-CPU accesses from the sanitizers, and from clang-tidy. */
#undef CONFIG_CC_HAS_NAMED_AS
#undef CONFIG_USE_X86_SEG_SUPPORT

/* Nothing here faults pages in beside mmap(), so mmap_lock is enough. */
#undef CONFIG_PER_VMA_LOCK

/*
 * An assembler macro wins over the mnemonic of the same name. So the kernel's own inline
 * assembly reaches the model, whatever its wrappers are called: see services/hooks.S.
 */
asm(".irp name, rdmsr, wrmsr, cpuid, rdtsc, rdpmc, sti\n"
    ".macro \\name\n"
    "	call shim_hook_\\name\n"
    ".endm\n"
    ".endr\n"
    ".macro cli\n"
    "	movq $0, shim_eflags(%rip)\n"
    ".endm\n"
    ".macro pushf\n"
    "	pushq shim_eflags(%rip)\n"
    ".endm\n"
    /* A prefix would hide the mnemonic, as in "ds wrmsr". */
    ".macro ds rest:vararg\n"
    "	\\rest\n"
    ".endm\n");

/* Physical page 0 is mapped too, though it is not in the machine's RAM: see services/pages.c. */
void *shim_linear_address(unsigned long physical) __attribute__((pure));
#define __va(physical) shim_linear_address((unsigned long)(physical))

#include <linux/compiler_types.h>

#endif
#endif
