// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/pmi.h"

#include "models/pt/pt.h"

void dry_pt_pmi_signal(struct dry_pt *pt)
{
	struct dry_pt_pmi *pmi = &pt->pmi;

	if (pt->ctl & DRY_CTL_INJECT_PSB_PMI)
		pt->status |= DRY_STATUS_PEND_TOPA_PMI;
	if (pt->port->cause)
		pt->port->cause(pt->port->context);
	/* It merges with one that is still on its way. */
	if (pmi->due == DRY_NEVER)
		pmi->due = dry_skid_end(&pmi->skid, pt->now, &pt->random, DRY_PT_MOST_SKID);
}

void dry_pt_pmi_start(struct dry_pt *pt)
{
	if ((pt->ctl & DRY_CTL_INJECT_PSB_PMI) && (pt->status & DRY_STATUS_PEND_TOPA_PMI))
		dry_pt_pmi_signal(pt);
}

void dry_pt_pmi_deliver(struct dry_pt *pt)
{
	pt->pmi.due = DRY_NEVER;
	pt->port->interrupt(pt->port->context);
}
