/* SPDX-License-Identifier: GPL-2.0-only */
/* Comes before kernel/locking/lockdep.c alone. */
#define _printk shim_lockdep_printk

#include <linux/lockdep.h>

/* Each case boots afresh, and lockdep then writes to every entry of its table of classes. */
#undef MAX_LOCKDEP_KEYS
#define MAX_LOCKDEP_KEYS 512UL
