/* SPDX-License-Identifier: GPL-2.0-only */
/* x86 traps on UD2 to warn. The generic header makes WARN and BUG plain calls. */
#ifndef _ASM_X86_BUG_H
#define _ASM_X86_BUG_H

#include <linux/stringify.h>
#include <linux/instrumentation.h>
#include <linux/objtool.h>
#include <asm-generic/bug.h>

#endif
