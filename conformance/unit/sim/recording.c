// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/sim/recording.h"

#include <sys/mman.h>

#include "conformance/unit/test.h"
#include "sim/msr.h"

#define RANGE_SIZE 0x100000

/* Skylake's. */
static const struct dry_identity identity = {
	.leaves = {
		{ 0x0, 0, { 0x16 } },
		{ 0x7, 0, { 0, 0x2000000 } },
		{ 0x14, 0, { 1, 0xf, 0x7 } },
		{ 0x14, 1, { 0x2490002, 0x3f3fff } },
		{ 0x15, 0, { 2, 0x14e } },
		{ 0x80000000, 0, { 0x80000008 } },
		{ 0x80000008, 0, { 0x3027 } },
	},
	.leaf_count = 7,
};

static void observe(void *observer, const struct sim_event *event)
{
	struct recording *recording = observer;

	if (event->kind == SIM_VIOLATION) {
		ck_abort_msg("%s", event->violation->reason);
	} else if (event->kind == SIM_MARK) {
		ck_assert_int_eq(event->mark.kind, DRY_MARK_SYNC);
		recording->psbs++;
	} else if (event->kind == SIM_OUTPUT) {
		g_byte_array_append(recording->trace, event->output.data, event->output.size);
	} else if (event->kind == SIM_RETIRE && recording->psbs) {
		struct recorded_instruction instruction = { .address = event->retired.address };

		for (unsigned int i = 0; i < event->retired.count; i++) {
			instruction.address += instruction.length;
			instruction.length = event->retired.lengths[i];
			g_array_append_val(recording->ran, instruction);
		}
	}
}

static void run(struct sim_cpu *cpu, uint64_t instructions)
{
	struct sim_budget budget = SIM_UNLIMITED;

	budget.instructions = instructions;
	if (!sim_run(cpu, &budget))
		ck_abort_msg("an interrupt is pending");
}

struct recording *recording_new(uint64_t seed, uint64_t instructions)
{
	struct recording *recording = g_new0(struct recording, 1);
	struct sim_cpu *cpu = &recording->machine.cpus[0];
	const struct sim_setup setup = {
		.core_types = { &identity, &identity },
		.seed = seed,
		.observe = observe,
		.observer = recording,
	};

	recording->ran = g_array_new(FALSE, FALSE, sizeof(struct recorded_instruction));
	recording->trace = g_byte_array_new();
	ck_assert(sim_machine_init(&recording->machine, &setup));
	ck_assert(sim_wrmsr(cpu, DRY_RTIT_OUTPUT_BASE, SIM_LOW_RAM));
	ck_assert(sim_wrmsr(cpu, DRY_RTIT_OUTPUT_MASK_PTRS, RANGE_SIZE - 1));
	ck_assert(sim_wrmsr(cpu, DRY_RTIT_CTL, DRY_CTL_TRACE_EN | DRY_CTL_OS | DRY_CTL_BRANCH_EN));
	run(cpu, instructions);
	ck_assert(sim_wrmsr(cpu, DRY_RTIT_CTL, 0));
	/* PT-FLOW-02: that WRMSR is not in the trace. */
	g_array_set_size(recording->ran, recording->ran->len - 1);

	ck_assert_mem_eq(recording->machine.memory.bytes, recording->trace->data,
			 recording->trace->len);
	/* A process has room for one machine's RAM at a time. */
	munmap(recording->machine.memory.bytes, SIM_RAM_SIZE);
	return recording;
}

void recording_free(struct recording *recording)
{
	g_array_unref(recording->ran);
	g_byte_array_unref(recording->trace);
	g_free(recording);
}
