// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Samples a loop with a core counter, PEBS and the last branch records of a Skylake. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <models/capability.h>
#include <models/pebs/pebs.h>

#define INSTRUCTIONS_RETIRED 0xc0
#define PERIOD UINT64_C(100)
#define EVENTING_IP 22 /* which word of a record, in format 3 */

/* The guest's memory, from address 0: a debug store with room for one record. */
static struct guest {
	struct dry_bts_area bts;
	struct dry_pebs_area pebs;
	uint64_t resets[4];
	uint64_t record[25];
} ram = {
	.pebs = { .base = offsetof(struct guest, record),
		  .index = offsetof(struct guest, record),
		  .maximum = sizeof(ram),
		  .threshold = sizeof(ram) },
	.resets = { -PERIOD },
};

static struct dry_bts bts; /* has IA32_DEBUGCTL and IA32_DS_AREA */
static struct dry_counters counters;
static struct dry_lbr lbr;
static struct dry_pebs pebs;

static bool read_ram(void *context, uint64_t address, void *data, size_t size)
{
	return address + size <= sizeof(ram) && memcpy(data, (uint8_t *)context + address, size);
}

static bool write_ram(void *context, uint64_t address, const void *data, size_t size)
{
	return address + size <= sizeof(ram) && memcpy((uint8_t *)context + address, data, size);
}

static void complain(void *context, const struct dry_violation *violation)
{
	(void)context;
	fprintf(stderr, "%s: %s\n", violation->rule, violation->reason);
}

/* An emulator would raise the guest's PMI. This does what its handler would. */
static void interrupt(void *context)
{
	const struct dry_lbr_entry *branch = dry_lbr_entry(&lbr, 0);

	(void)context;
	printf("sample at %#" PRIx64 ", last branch %#" PRIx64 " -> %#" PRIx64 "\n",
	       ram.record[EVENTING_IP], branch->from, branch->to);
	ram.pebs.index = ram.pebs.base;
	dry_counters_write(&counters, DRY_PERF_GLOBAL_STATUS_RESET, DRY_GLOBAL_PEBS_BUFFER);
}

static void describe_skylake(struct dry_identity *cpu)
{
	dry_identity_edit_leaf(cpu, 1, 0)[DRY_EAX] = 0x506e3; /* family and model */
	dry_capability_set(cpu, DRY_CAP_VENDOR, DRY_VENDOR_INTEL);
	dry_capability_set(cpu, DRY_CAP_CORE_INTEL_VERSION, 4);
	dry_capability_set(cpu, DRY_CAP_COUNTERS_GENERAL, 4);
	dry_capability_set(cpu, DRY_CAP_COUNTERS_WIDTH, 48);
	dry_capability_set(cpu, DRY_CAP_BTS, 1);
	dry_capability_set(cpu, DRY_CAP_BTS_64_BIT, 1);
	dry_capability_set(cpu, DRY_CAP_PEBS_FORMAT, 3);
	dry_capability_set(cpu, DRY_CAP_LBR_FORMAT, DRY_LBR_FORMAT_INFO);
}

int main(void)
{
	static const struct dry_instruction loop[] = {
		{ 0x1000, 0x1002, DRY_FLOW_NONE, .length = 2, .cycles = 1, .ops = 1 },
		{ 0x1002, 0x1004, DRY_FLOW_NONE, .length = 2, .cycles = 1, .ops = 1 },
		{ 0x1004, 0x1000, DRY_FLOW_JUMP, .length = 2, .cycles = 1, .ops = 1 },
	};
	struct dry_clock clock = { .core_ratio = 30, .tsc_ratio = 30 };
	struct dry_core core = { .clock = &clock, .ip = 0x1000 };
	const struct dry_port port = { .context = &ram,
				       .read = read_ram,
				       .write = write_ram,
				       .interrupt = interrupt,
				       .violation = complain };
	struct dry_identity cpu = { 0 };

	describe_skylake(&cpu);
	dry_bts_init(&bts, &cpu, &core, &port, 1);
	dry_counters_init(&counters, &cpu, &core, &port, 1);
	dry_counters_connect(&counters, &bts);
	dry_counters_set_skid(&counters, 10);
	dry_lbr_init(&lbr, &cpu, &core, &counters, &port, 1);
	dry_pebs_init(&pebs, &cpu, &lbr, NULL, &port);

	/* The guest's WRMSRs. A result other than DRY_ACCESS_OK would be its #GP. */
	if (dry_bts_write(&bts, DRY_DS_AREA, 0) ||
	    dry_bts_write(&bts, DRY_DEBUGCTL, DRY_DEBUGCTL_LBR) ||
	    dry_pebs_write(&pebs, DRY_PEBS_ENABLE, DRY_GLOBAL_PMC(0)) ||
	    dry_counters_write(&counters, DRY_PMC(0), (uint32_t)-PERIOD) ||
	    dry_counters_write(&counters, DRY_PERFEVTSEL(0),
			       INSTRUCTIONS_RETIRED | DRY_EVTSEL_OS | DRY_EVTSEL_EN))
		return 1;

	for (int i = 0; i < 300; i++) {
		const struct dry_instruction *instruction = &loop[i % 3];

		clock.cycle += instruction->cycles;
		dry_lbr_retire(&lbr, instruction);
		dry_counters_retire(&counters, instruction);
		dry_pebs_retire(&pebs, instruction);
		core.ip = instruction->target;
		if (clock.cycle >= dry_counters_next_event(&counters))
			dry_counters_advance(&counters);
	}
	return 0;
}
