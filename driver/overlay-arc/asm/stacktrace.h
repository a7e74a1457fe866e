/* SPDX-License-Identifier: GPL-2.0-only */
/* x86's headers need their own; the ARC driver needs ARC's unwinder. */
#include_next <asm/stacktrace.h>

#ifndef DRYPMU_DRIVER_OVERLAY_ARC_ASM_STACKTRACE_H
#define DRYPMU_DRIVER_OVERLAY_ARC_ASM_STACKTRACE_H

unsigned int arc_unwind_core(struct task_struct *task, struct pt_regs *regs,
			     int (*consume)(unsigned int address, void *context), void *context);

#endif
