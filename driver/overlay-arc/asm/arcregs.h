/* SPDX-License-Identifier: GPL-2.0-only */
/* ARC's real register headers, for a driver that is compiled against x86's other ones. */
#ifndef DRYPMU_DRIVER_OVERLAY_ARC_ASM_ARCREGS_H
#define DRYPMU_DRIVER_OVERLAY_ARC_ASM_ARCREGS_H

#include <linux/irq.h> /* ARC's asm/hardirq.h brings it in */

unsigned int shim_arc_lr(unsigned int address);
void shim_arc_sr(unsigned int value, unsigned int address);
#define __builtin_arc_lr shim_arc_lr
#define __builtin_arc_sr shim_arc_sr

#define CONFIG_ARC 1
#include <../../arc/include/asm/arcregs.h>
#undef CONFIG_ARC
#undef perf_arch_bpf_user_pt_regs
#include <../../arc/include/asm/perf_event.h>

/* On ARC a long has 32 bits, and a search that finds no bit gives 0. */
#undef __ffs
#undef ffz
#define __ffs(word) ((u32)(word) ? __builtin_ctz(word) : 0)
#define ffz(word) __ffs(~(u32)(word))

#endif
