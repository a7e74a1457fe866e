// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/ibs/rig.h"

struct rig rig;

const struct dry_instruction rig_nop = {
	.address = 0x7f0000401000,
	.cycles = 1,
	.ops = 1,
	.starts_fetch = true,
	.fetch = { .address = 0x7f0000401000, .physical = 0x123401000 },
};

static void note_mark(void *context CK_ATTRIBUTE_UNUSED, enum dry_trace_mark mark,
		      uint64_t position)
{
	rig.tagged += mark == DRY_MARK_TAGGED;
	rig.sampled += mark == DRY_MARK_SAMPLED;
	rig.discarded += mark == DRY_MARK_DISCARDED;
	rig.marked = position;
}

void rig_start(uint32_t features, uint32_t errata)
{
	mock_start();
	mock.port.mark = note_mark;
	mock.identity.errata = errata;
	rig = (struct rig){ 0 };
	mock_set(DRY_CAP_IBS, 1);
	mock_set(DRY_CAP_PHYSICAL_BITS, 48);
	if (features)
		dry_identity_edit_leaf(&mock.identity, 0x8000001b, 0)[DRY_EAX] = features;
	rig_restart();
}

void rig_restart(void)
{
	dry_ibs_init(&rig.ibs, &mock.identity, &mock.core, &mock.port, 1);
	dry_ibs_set_control(&rig.ibs, DRY_IBS_CTL_LVT_OFFSET_VALID);
}

uint64_t rig_read(uint32_t msr)
{
	uint64_t value = 0;

	ck_assert_int_eq(dry_ibs_read(&rig.ibs, msr, &value), DRY_ACCESS_OK);
	return value;
}

uint64_t rig_field(uint32_t msr, uint64_t mask)
{
	return dry_get_bits(rig_read(msr), mask);
}

void rig_write(uint32_t msr, uint64_t value)
{
	ck_assert_int_eq(dry_ibs_write(&rig.ibs, msr, value), DRY_ACCESS_OK);
}

void rig_run(const struct dry_instruction *instruction, unsigned int times)
{
	while (times--)
		dry_ibs_retire(&rig.ibs, instruction);
}

void rig_wait(uint64_t cycles)
{
	const uint64_t end = mock.clock.cycle + cycles;

	while (dry_ibs_next_event(&rig.ibs) <= end) {
		mock.clock.cycle = dry_ibs_next_event(&rig.ibs);
		dry_ibs_advance(&rig.ibs);
	}
	mock.clock.cycle = end;
}

unsigned int rig_run_to_tag(const struct dry_instruction *instruction)
{
	const unsigned int before = rig.tagged;
	unsigned int times = 0;

	for (; rig.tagged == before && dry_ibs_is_counting(&rig.ibs); times++)
		dry_ibs_retire(&rig.ibs, instruction);
	ck_assert_uint_gt(rig.tagged, before);
	return times;
}

void rig_sample(uint32_t msr, uint64_t ctl, const struct dry_instruction *instruction)
{
	const unsigned int before = rig.sampled;

	rig_write(msr, ctl);
	rig_run_to_tag(instruction);
	ck_assert_uint_eq(rig.sampled, before + 1);
	ck_assert_uint_eq(rig.marked, msr);
}
