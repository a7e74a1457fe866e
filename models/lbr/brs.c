// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/lbr/brs.h"

/* BRS-RUN-01. */
void dry_brs_configure(struct dry_lbr *lbr, uint64_t value)
{
	struct dry_counters *counters = lbr->counters;

	lbr->extension = value;
	counters->holding =
		value & DRY_BRS_ENABLE ? DRY_BIT(dry_get_bits(value, DRY_BRS_COUNTER)) : 0;
	if (counters->interrupt_is_held && !counters->holding) {
		counters->interrupt_is_held = false;
		dry_counters_raise_interrupt(counters);
	}
}

void dry_brs_record(struct dry_lbr *lbr, const struct dry_branch *branch)
{
	const unsigned int index = dry_get_bits(lbr->extension, DRY_BRS_NEXT);

	if (!lbr->counters->interrupt_is_held)
		return;
	lbr->entries[index] = (struct dry_lbr_entry){ branch->from, branch->to, 0 };
	lbr->extension = dry_set_bits(lbr->extension, DRY_BRS_NEXT, index + 1) | DRY_BRS_VALID;
	if (lbr->port->mark)
		lbr->port->mark(lbr->port->context, DRY_MARK_BRANCH_RECORD, 1);
	if (index + 1 == lbr->depth)
		dry_brs_configure(lbr, lbr->extension & ~DRY_BRS_ENABLE);
}
