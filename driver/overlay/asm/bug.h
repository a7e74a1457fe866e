/* SPDX-License-Identifier: GPL-2.0-only */
/* x86 traps on UD2 to warn. The generic header makes WARN and BUG plain calls. */
#ifndef _ASM_X86_BUG_H
#define _ASM_X86_BUG_H

#include <linux/stringify.h>
#include <linux/instrumentation.h>
#include <linux/objtool.h>

/* As on x86, it is for whoever takes the warning to drop repeats, and the caller has no branch. */
#define WARN_ON_ONCE(condition) WARN_ON(condition)

#include <asm-generic/bug.h>

#endif
