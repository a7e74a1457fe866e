// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/bts/buffer.h"

#include <inttypes.h>

static void report_once(struct dry_bts *bts, const char *rule, const char *what, uint64_t address,
			const char *problem)
{
	if (!bts->bad_buffer_reported)
		dry_port_report(bts->port, DRY_VIOLATION_UNDEFINED, rule, "%s at %#" PRIx64 " %s",
				what, address, problem);
	bts->bad_buffer_reported = true;
}

static bool fits(const struct dry_bts_area *area, uint64_t address)
{
	return address < area->maximum && area->maximum - address >= sizeof(struct dry_bts_record);
}

static bool read_area(struct dry_bts *bts, struct dry_bts_area *area)
{
	if (!bts->port->read(bts->port->context, bts->ds_area, area, sizeof(*area))) {
		report_once(bts, "BTS-DS-05", "the DS area", bts->ds_area, "is not mapped");
		return false;
	}
	if (!fits(area, area->base)) {
		report_once(bts, "BTS-DS-06", "the buffer", area->base, "has no room for a record");
		return false;
	}
	return true;
}

static bool put(struct dry_bts *bts, const char *what, uint64_t address, const void *data,
		size_t size)
{
	if (bts->port->write(bts->port->context, address, data, size))
		return true;
	report_once(bts, "BTS-DS-05", what, address, "is not mapped for writing");
	return false;
}

/* BTS-INT-04. An interrupt merges with one that is still on its way. */
static void signal_interrupt(struct dry_bts *bts)
{
	const uint64_t now = bts->core->clock->cycle;

	if (bts->interrupt_due == DRY_NEVER)
		bts->interrupt_due = dry_skid_end(&bts->skid, now, &bts->random, DRY_BTS_MOST_SKID);
}

/* BTS-INT-01, for a record that took the index from @before to @after; BTS-INT-02. */
static void check_threshold(struct dry_bts *bts, uint64_t threshold, uint64_t before,
			    uint64_t after)
{
	if (before < threshold)
		bts->threshold_signalled = false;
	if (after < threshold || (bts->threshold_signalled && !bts->repeats_interrupt))
		return;
	bts->threshold_signalled = true;
	signal_interrupt(bts);
}

/* BTS-BUF-01, BTS-BUF-02. */
void dry_bts_store(struct dry_bts *bts, const struct dry_bts_record *record)
{
	const bool circular = !(bts->debugctl & DRY_DEBUGCTL_BTINT);
	struct dry_bts_area area;
	uint64_t start, end;

	if (!read_area(bts, &area))
		return;
	if (!circular && !fits(&area, area.index)) {
		if (bts->port->mark)
			bts->port->mark(bts->port->context, DRY_MARK_RECORD_DROPPED, area.index);
		check_threshold(bts, area.threshold, area.index, area.index);
		return;
	}
	start = fits(&area, area.index) ? area.index : area.base;
	end = start + sizeof(*record);
	area.index = circular && bts->wraps_early && !fits(&area, end) ? area.base : end;
	if (put(bts, "the record", start, record, sizeof(*record)) &&
	    put(bts, "the index", bts->ds_area + offsetof(struct dry_bts_area, index), &area.index,
		sizeof(area.index)))
		check_threshold(bts, area.threshold, start, end);
}
