// SPDX-License-Identifier: GPL-2.0-only
/* The local APIC, in x2APIC mode. */
#include <asm/apic.h>
#include <asm/msr.h>

#include "shim.h"

u32 shim_apic_read(u32 reg)
{
	u64 value;

	rdmsrl(DRY_X2APIC_BASE + (reg >> 4), value);
	return value;
}

void shim_apic_write(u32 reg, u32 value)
{
	wrmsrl(DRY_X2APIC_BASE + (reg >> 4), value);
}
