// SPDX-License-Identifier: GPL-2.0-only
/* The breakpoint PMU is not under test, and is not registered. */
#include <linux/hw_breakpoint.h>

int __init init_hw_breakpoint(void)
{
	return 0;
}
