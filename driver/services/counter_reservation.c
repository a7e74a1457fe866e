// SPDX-License-Identifier: GPL-2.0-only
/* perf shares the core counters with other users, of which a case may ask for one. */
#include <linux/types.h>
#include <asm/nmi.h>

#include "shim.h"

int reserve_perfctr_nmi(unsigned int msr)
{
	return !shim_setup.counters_reserved;
}

void release_perfctr_nmi(unsigned int msr)
{
}

int reserve_evntsel_nmi(unsigned int msr) __alias(reserve_perfctr_nmi);
void release_evntsel_nmi(unsigned int msr) __alias(release_perfctr_nmi);
