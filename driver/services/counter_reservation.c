// SPDX-License-Identifier: GPL-2.0-only
/* perf shares the core counters with the NMI watchdog, and here there is none. */
#include <linux/types.h>
#include <asm/nmi.h>

int reserve_perfctr_nmi(unsigned int msr)
{
	return 1;
}

void release_perfctr_nmi(unsigned int msr)
{
}

int reserve_evntsel_nmi(unsigned int msr) __alias(reserve_perfctr_nmi);
void release_evntsel_nmi(unsigned int msr) __alias(release_perfctr_nmi);
