// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/output.h"

#include <inttypes.h>

#include "models/pt/pt.h"
#include "models/pt/topa.h"
#include "models/random.h"

#define TGL052_SAFE_SIZE 4096
/* On average, what RDMSR sees catches up once in this many bursts of output. */
#define BURSTS_PER_REFRESH 4

struct dry_pt_progress dry_pt_progress(const struct dry_pt *pt)
{
	return (struct dry_pt_progress){
		.base = pt->output.base,
		.mask_ptrs = (uint64_t)pt->output.offset << 32 | pt->output.mask_or_index,
		.byte_count = pt->psb.count,
	};
}

void dry_pt_output_publish(struct dry_pt *pt)
{
	pt->output.latest = dry_pt_progress(pt);
	pt->output.visible = pt->output.latest;
}

/* PT-REG-10: reads lag by at least one burst, and are not right by coming full circle either. */
static void age_progress(struct dry_pt *pt)
{
	struct dry_pt_output *output = &pt->output;
	const struct dry_pt_progress now = dry_pt_progress(pt);

	if (dry_one_in(&pt->random, BURSTS_PER_REFRESH) ||
	    output->visible.mask_ptrs == now.mask_ptrs ||
	    output->visible.byte_count == now.byte_count)
		output->visible = output->latest;
	output->latest = now;
}

void dry_pt_output_end(struct dry_pt *pt, uint64_t reason)
{
	pt->output.open = false;
	dry_pt_halt(pt, reason);
}

/* PT-OUT-03, PT-ERR-02. */
static bool open_single_range(struct dry_pt *pt)
{
	struct dry_pt_output *output = &pt->output;
	const uint64_t mask = output->mask_or_index;

	if (mask & (mask + 1))
		return DRY_PT_OUTPUT_ERROR(pt, "PT-ERR-02",
					   "the output mask %#" PRIx64 " has a hole", mask);
	if (output->base & mask)
		return DRY_PT_OUTPUT_ERROR(pt, "PT-ERR-02",
					   "the output base %#" PRIx64
					   " is not aligned to the range's %#" PRIx64 " bytes",
					   output->base, mask + 1);
	if (output->offset > mask)
		return DRY_PT_OUTPUT_ERROR(pt, "PT-ERR-02",
					   "the output offset %#" PRIx32
					   " is outside the range's %#" PRIx64 " bytes",
					   output->offset, mask + 1);
	output->address = output->base;
	output->size = mask + 1;
	if (output->size > TGL052_SAFE_SIZE && dry_pt_has(&pt->caps, DRY_CAP_PT_TGL052))
		dry_port_report(pt->port, DRY_VIOLATION_UNDEFINED, "PT-BUG-08",
				"erratum TGL052: a single range of %" PRIu64
				" KiB is unreliable; 4 KiB is the most",
				output->size / 1024);
	return true;
}

/* PT-OUT-01. */
bool dry_pt_output_open(struct dry_pt *pt)
{
	pt->output.open = true;
	pt->output.early_pmi_offset = 0;
	if (pt->ctl & DRY_CTL_FABRIC_EN)
		return true;
	return pt->ctl & DRY_CTL_TOPA ? dry_pt_topa_open(pt) : open_single_range(pt);
}

/* Writes what fits in the current region, and returns how much that was. */
static size_t fill_region(struct dry_pt *pt, const uint8_t *bytes, size_t size)
{
	struct dry_pt_output *output = &pt->output;
	const uint64_t room = output->size - output->offset;
	const size_t part = size < room ? size : room;

	/* Writes are posted: the block does not learn that nothing answered. */
	pt->port->write(pt->port->context, output->address + output->offset, bytes, part);
	output->written += part;
	output->offset += part;
	if (pt->ctl & DRY_CTL_TOPA)
		dry_pt_topa_advance(pt);
	else
		output->offset &= output->mask_or_index;
	return part;
}

bool dry_pt_output_write(struct dry_pt *pt, const uint8_t *bytes, size_t size)
{
	if (!(pt->ctl & DRY_CTL_FABRIC_EN))
		for (size_t done = 0; done < size && pt->output.open;)
			done += fill_region(pt, bytes + done, size - done);
	age_progress(pt);
	return pt->output.open;
}
