// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* RDMSR and WRMSR, once access.c has allowed them: the PT-REG rules. */
#include "models/pt/access.h"
#include "models/pt/pt.h"
#include "models/pt/trace_en.h"

#define WRMSR_LENGTH 2
#define STATUS_READ_ONLY (DRY_STATUS_FILTER_EN | DRY_STATUS_CONTEXT_EN | DRY_STATUS_TRIGGER_EN)

static uint64_t status_at(const struct dry_pt *pt, const struct dry_pt_progress *progress)
{
	const uint64_t status = pt->status | (pt->enables.filter ? DRY_STATUS_FILTER_EN : 0) |
				(pt->enables.context ? DRY_STATUS_CONTEXT_EN : 0) |
				(pt->enables.trigger ? DRY_STATUS_TRIGGER_EN : 0);

	/* PT-REG-05. */
	if (!(pt->ctl & DRY_CTL_TRACE_EN))
		return status;
	return dry_pt_psb_status(pt, status, progress->byte_count);
}

static uint64_t value_at(const struct dry_pt *pt, uint32_t msr,
			 const struct dry_pt_progress *progress)
{
	const uint32_t bound = msr - DRY_RTIT_ADDR_A(0);

	switch (msr) {
	case DRY_RTIT_OUTPUT_BASE:
		return progress->base;
	case DRY_RTIT_OUTPUT_MASK_PTRS:
		return progress->mask_ptrs;
	case DRY_RTIT_CTL:
		return pt->ctl;
	case DRY_RTIT_STATUS:
		return status_at(pt, progress);
	case DRY_RTIT_CR3_MATCH:
		return pt->cr3_match;
	default:
		return bound / 2 < DRY_PT_MAX_RANGES ? pt->ranges[bound / 2][bound % 2] : 0;
	}
}

uint64_t dry_pt_peek(const struct dry_pt *pt, uint32_t msr)
{
	struct dry_pt_progress progress;

	if (msr == DRY_RTIT_CTL) /* observers ask for it at every branch */
		return pt->ctl;
	progress = dry_pt_progress(pt);
	return value_at(pt, msr, &progress);
}

enum dry_access dry_pt_read(struct dry_pt *pt, uint32_t msr, uint64_t *value)
{
	if (!dry_register_at(dry_pt_registers, msr))
		return DRY_ACCESS_NOT_MINE;
	if (dry_pt_read_faults(pt, msr))
		return DRY_ACCESS_FAULT;
	/* PT-REG-10. */
	if (pt->ctl & DRY_CTL_TRACE_EN)
		*value = value_at(pt, msr, &pt->output.visible);
	else
		*value = dry_pt_peek(pt, msr);
	return DRY_ACCESS_OK;
}

static void write_ctl(struct dry_pt *pt, uint64_t value)
{
	const uint64_t wrmsr = pt->core->ip - WRMSR_LENGTH;

	if (value == pt->ctl)
		return;
	pt->now = pt->core->clock->cycle;
	/* PT-DIS-01: a trace ends under the settings that it ran with. */
	dry_pt_send_owed_psb(pt, wrmsr);
	dry_pt_disable(pt, wrmsr);
	pt->ctl = value;
	if (value & DRY_CTL_TRACE_EN)
		dry_pt_enable(pt, wrmsr);
}

enum dry_access dry_pt_write(struct dry_pt *pt, uint32_t msr, uint64_t value)
{
	const uint32_t bound = msr - DRY_RTIT_ADDR_A(0);

	if (!dry_register_at(dry_pt_registers, msr))
		return DRY_ACCESS_NOT_MINE;
	if (dry_pt_write_faults(pt, msr, value))
		return DRY_ACCESS_FAULT;
	switch (msr) {
	case DRY_RTIT_OUTPUT_BASE:
		pt->output.base = value;
		break;
	case DRY_RTIT_OUTPUT_MASK_PTRS:
		pt->output.mask_or_index = value | DRY_PTRS_LOWER_MASK;
		pt->output.offset = dry_get_bits(value, DRY_PTRS_OUTPUT_OFFSET);
		break;
	case DRY_RTIT_CTL:
		write_ctl(pt, value);
		break;
	case DRY_RTIT_STATUS:
		pt->status = value & ~STATUS_READ_ONLY;
		break;
	case DRY_RTIT_CR3_MATCH:
		pt->cr3_match = value;
		break;
	default:
		pt->ranges[bound / 2][bound % 2] = value;
		break;
	}
	return DRY_ACCESS_OK;
}
