// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/power.h"

#include "models/pt/pt.h"

/* The upper half of MWAIT's hints is the C-state less one. */
#define HINTS_C1 0x00
#define STATE_C0 0xf

static void send_exstop(struct dry_pt *pt, uint64_t ip)
{
	dry_pt_send_timed(pt, DRY_PT_EXSTOP(pt->enables.context));
	if (pt->enables.context)
		dry_pt_send_fup(pt, ip);
}

/* PT-PWR-01. */
void dry_pt_sleep(struct dry_pt *pt, const struct dry_flow *flow)
{
	const bool is_mwait = flow->kind == DRY_FLOW_MWAIT;
	const uint8_t hints = is_mwait ? flow->value : HINTS_C1;

	if (hints >> 4 == STATE_C0)
		return;
	if (pt->ctl & DRY_CTL_PWR_EVT_EN) {
		if (is_mwait && pt->enables.context)
			dry_pt_send_timed(pt, DRY_PT_MWAIT(hints));
		dry_pt_send(pt, DRY_PT_PWRE(hints));
		send_exstop(pt, flow->from);
	}
	pt->sleep_state = hints >> 4;
	dry_pt_timing_sleep(pt);
}

/* PT-PWR-02. */
void dry_pt_wake(struct dry_pt *pt)
{
	if (!pt->timing.asleep)
		return;
	dry_pt_timing_resume(pt);
	if (pt->ctl & DRY_CTL_PWR_EVT_EN)
		dry_pt_send(pt, DRY_PT_PWRX(pt->sleep_state, DRY_PT_WOKEN_BY_INTERRUPT));
}

/* PT-PWR-03. A sleeping core reports its new ratio when it wakes. */
void dry_pt_frequency_change(struct dry_pt *pt)
{
	if (pt->timing.asleep)
		return;
	if (pt->ctl & DRY_CTL_PWR_EVT_EN)
		send_exstop(pt, pt->core->ip);
	dry_pt_timing_resume(pt);
}
