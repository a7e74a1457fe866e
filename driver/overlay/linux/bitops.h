/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * test_bit() and its kin first ask whether the compiler can fold them. No kernel has code for that
 * question, but gcov would list up to eight branches for it at each use.
 */
#include_next <linux/bitops.h>

#ifdef bitop
#undef bitop
#define bitop(op, nr, addr) op(nr, addr)
#endif
