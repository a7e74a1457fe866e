// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/rig.h"

#include <string.h>

struct rig rig;

static bool (*write_memory)(void *context, uint64_t address, const void *data, size_t size);

static bool write_and_keep(void *context, uint64_t address, const void *data, size_t size)
{
	if (rig.size + size > RIG_STREAM_SIZE)
		ck_abort_msg("the trace outgrew the rig");
	memcpy(rig.stream + rig.size, data, size);
	rig.size += size;
	return write_memory(context, address, data, size);
}

static void note_mark(void *context CK_ATTRIBUTE_UNUSED, enum dry_trace_mark kind,
		      uint64_t position)
{
	ck_assert_uint_lt(rig.mark_count, RIG_MARKS);
	rig.marks[rig.mark_count++] = (struct rig_mark){ kind, position, rig.progress };
}

static void start_block(void)
{
	dry_pt_init(&rig.pt, &mock.identity, &mock.core, &mock.port, rig.seed);
	if (!dry_capability_get(&mock.identity, DRY_CAP_PT))
		return;
	rig_write(DRY_RTIT_OUTPUT_BASE, MOCK_MEMORY);
	rig_write(DRY_RTIT_OUTPUT_MASK_PTRS, 0xfff);
}

void rig_start_core(uint64_t seed, bool big_core)
{
	static const uint32_t leaves[][6] = {
		{ 0x7, 0, 0, 1 << 25, 0, 0 },
		{ 0x14, 0, 1, 0x1ff, 0x8000000f, 0 },
		{ 0x14, 1, 0x02490002, 0x003f3fff, 0, 0 },
		{ 0x15, 0, 2, 100, 0, 0 },
		{ 0x80000008, 0, 48 << 8 | 39, 0, 0, 0 },
	};

	mock_start();
	memset(&rig, 0, sizeof(rig));
	for (size_t i = 0; i < DRY_COUNT(leaves); i++)
		memcpy(dry_identity_edit_leaf(&mock.identity, leaves[i][0], leaves[i][1]),
		       &leaves[i][2], 4 * sizeof(uint32_t));
	mock_set(DRY_CAP_PT_IN_VMX, 1);
	mock_set(DRY_CAP_PT_LIP, !big_core);
	mock.clock = (struct dry_clock){ .core_ratio = 20, .tsc_ratio = 10 };
	mock.core.ip = RIG_IP;
	mock.core.cr3 = RIG_CR3;
	write_memory = mock.port.write;
	mock.port.write = write_and_keep;
	mock.port.mark = note_mark;
	rig.seed = seed;
	start_block();
}

void rig_alter(enum dry_capability_id id, uint64_t value)
{
	mock_set(id, value);
	start_block();
}

void rig_write(uint32_t msr, uint64_t value)
{
	if (dry_pt_write(&rig.pt, msr, value) != DRY_ACCESS_OK)
		ck_abort_msg("WRMSR %#x faulted: %s", msr, mock.violation.reason);
}

uint64_t rig_read(uint32_t msr)
{
	uint64_t value = 0;

	if (dry_pt_read(&rig.pt, msr, &value) != DRY_ACCESS_OK)
		ck_abort_msg("RDMSR %#x faulted: %s", msr, mock.violation.reason);
	return value;
}

uint64_t rig_byte_count(void)
{
	return dry_get_bits(dry_pt_peek(&rig.pt, DRY_RTIT_STATUS), DRY_STATUS_PACKET_BYTE_CNT);
}

void rig_enable(uint64_t ctl)
{
	rig_write(DRY_RTIT_CTL, ctl | DRY_CTL_TRACE_EN);
}

void rig_disable(void)
{
	mock.core.ip += 2;
	rig_write(DRY_RTIT_CTL, rig_read(DRY_RTIT_CTL) & ~DRY_CTL_TRACE_EN);
}

void rig_resume(uint64_t ctl)
{
	rig_write(DRY_RTIT_STATUS, FIELD(DRY_STATUS_PACKET_BYTE_CNT, 1));
	rig_enable(ctl);
}

void rig_wait(uint64_t cycles)
{
	const uint64_t end = mock.clock.cycle + cycles;

	while (dry_pt_next_event(&rig.pt) <= end) {
		mock.clock.cycle = dry_pt_next_event(&rig.pt);
		dry_pt_advance(&rig.pt);
	}
	mock.clock.cycle = end;
}

void rig_flow(enum dry_flow_kind kind, uint64_t to)
{
	const struct dry_flow flow = { .kind = kind, .length = 2, .from = mock.core.ip };

	mock.core.ip = to;
	dry_pt_flow(&rig.pt, &flow);
}

void rig_jumps(size_t count)
{
	while (count--)
		rig_flow(DRY_FLOW_INDIRECT_JUMP, RIG_IP + (mock.core.ip + 0x10) % 0x1000);
}

void rig_fill(size_t size)
{
	for (size_t jumps = 0; rig.size < size; jumps++) {
		if (jumps > size + DRY_PT_MOST_LINGERING)
			ck_abort_msg("output ended at %zu bytes, short of %zu", rig.size, size);
		rig_jumps(1);
	}
}

size_t rig_count_marks(enum dry_trace_mark kind)
{
	size_t count = 0;

	for (size_t i = 0; i < rig.mark_count; i++)
		count += rig.marks[i].kind == kind;
	return count;
}

const struct rig_mark *rig_mark(enum dry_trace_mark kind)
{
	const struct rig_mark *mark = rig.marks;

	ck_assert_uint_gt(rig_count_marks(kind), 0);
	while (mark->kind != kind)
		mark++;
	return mark;
}
