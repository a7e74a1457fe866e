// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* An emulator runs "1: dec %ecx; jnz 1b; wrmsr" at 0x1000, and prints the loop's Intel PT trace. */
#include <stdio.h>
#include <string.h>

#include <models/capability.h>
#include <models/pt/pt.h>

static uint8_t ram[4096];

static bool write_ram(void *context, uint64_t address, const void *data, size_t size)
{
	return address + size <= sizeof(ram) && memcpy((uint8_t *)context + address, data, size);
}

static void complain(void *context, const struct dry_violation *violation)
{
	(void)context;
	fprintf(stderr, "%s: %s\n", violation->rule, violation->reason);
}

int main(void)
{
	struct dry_clock clock = { .core_ratio = 30, .tsc_ratio = 30 };
	struct dry_core core = { .clock = &clock, .ip = 0x1000 };
	const struct dry_port port = { .context = ram, .write = write_ram, .violation = complain };
	struct dry_identity cpu = { 0 };
	struct dry_pt pt;

	dry_capability_set(&cpu, DRY_CAP_PT, 1);
	dry_capability_set(&cpu, DRY_CAP_PT_SINGLE_RANGE, 1);
	dry_pt_init(&pt, &cpu, &core, &port, 1);

	/* The guest's WRMSRs. A result other than DRY_ACCESS_OK would be its #GP. */
	if (dry_pt_write(&pt, DRY_RTIT_OUTPUT_MASK_PTRS, sizeof(ram) - 1) ||
	    dry_pt_write(&pt, DRY_RTIT_CTL, DRY_CTL_TRACE_EN | DRY_CTL_OS | DRY_CTL_BRANCH_EN))
		return 1;

	for (int ecx = 100; ecx--;) {
		const struct dry_flow jnz = { .kind = ecx ? DRY_FLOW_TAKEN : DRY_FLOW_NOT_TAKEN,
					      .from = 0x1002,
					      .length = 2 };

		clock.cycle += 2;
		if (clock.cycle >= dry_pt_next_event(&pt))
			dry_pt_advance(&pt);
		core.ip = ecx ? 0x1000 : 0x1004;
		dry_pt_flow(&pt, &jnz);
	}

	core.ip = 0x1006;
	dry_pt_write(&pt, DRY_RTIT_CTL, 0);
	fwrite(ram, 1, dry_pt_peek(&pt, DRY_RTIT_OUTPUT_MASK_PTRS) >> 32, stdout);
	return 0;
}
