// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/enables.h"

#include "models/pt/pt.h"

/* PT-EN-06. */
static bool in_ranges(const struct dry_pt *pt, unsigned int ranges, uint64_t ip)
{
	for (unsigned int n = 0; ranges >> n; n++)
		if ((ranges >> n & 1) && ip >= pt->ranges[n][0] && ip <= pt->ranges[n][1])
			return true;
	return false;
}

static uint8_t ranges_used_as(uint64_t ctl, enum dry_pt_range_use use)
{
	uint8_t ranges = 0;

	for (unsigned int n = 0; n < DRY_PT_MAX_RANGES; n++)
		if (dry_get_bits(ctl, DRY_CTL_ADDR_CFG(n)) == use)
			ranges |= 1U << n;
	return ranges;
}

void dry_pt_enables_start(struct dry_pt *pt)
{
	struct dry_pt_enables *enables = &pt->enables;

	enables->trigger = true;
	enables->filter_ranges = ranges_used_as(pt->ctl, DRY_RANGE_FILTER);
	enables->stop_ranges = ranges_used_as(pt->ctl, DRY_RANGE_STOP);
	dry_pt_update_context(pt);
	dry_pt_update_filter(pt);
}

/* PT-EN-03, PT-EN-04. */
void dry_pt_update_context(struct dry_pt *pt)
{
	const bool level_traced = pt->ctl & (pt->core->cpl ? DRY_CTL_USER : DRY_CTL_OS);
	const bool other_space = (pt->core->cr3 ^ pt->cr3_match) & DRY_MASK(63, 12);

	pt->enables.context = level_traced && !((pt->ctl & DRY_CTL_CR3_FILTER) && other_space);
}

/* PT-EN-05. */
void dry_pt_update_filter(struct dry_pt *pt)
{
	struct dry_pt_enables *enables = &pt->enables;

	if (!enables->filter_ranges)
		enables->filter = true;
	else if (enables->context)
		enables->filter = in_ranges(pt, enables->filter_ranges, pt->core->ip);
}

/* PT-EN-10. */
bool dry_pt_stops_at(const struct dry_pt *pt, uint64_t ip)
{
	return pt->enables.context && in_ranges(pt, pt->enables.stop_ranges, ip);
}

/* PT-EN-01. */
bool dry_pt_packets_wanted(const struct dry_pt *pt)
{
	const struct dry_pt_enables *enables = &pt->enables;

	return enables->trigger && enables->context && enables->filter &&
	       (pt->ctl & DRY_CTL_BRANCH_EN);
}

/* PT-EN-02. */
void dry_pt_halt(struct dry_pt *pt, uint64_t reason)
{
	pt->status |= reason;
	pt->enables.trigger = false;
	pt->enables.packet = false;
}
