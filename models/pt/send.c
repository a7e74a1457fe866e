// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/send.h"

#include "models/pt/layout.h"
#include "models/pt/pt.h"

void dry_pt_sender_forget(struct dry_pt_sender *sender)
{
	sender->results = DRY_PT_NO_RESULTS;
	sender->mode = DRY_PT_MODE_UNKNOWN;
	sender->last_ip.shared = false;
	dry_pt_returns_clear(&sender->returns);
}

/* PT-TIME-06, PT-TIME-07. */
static inline void put_cyc(struct dry_pt *pt, uint64_t waking_cycle)
{
	const uint64_t count = waking_cycle - pt->timing.last_cyc;

	if (count < pt->timing.cyc_threshold)
		return;
	dry_pt_buffer_put(&pt->buffer, dry_pt_cyc_packet(count), true);
	pt->timing.last_cyc = waking_cycle;
}

/* PT-FLOW-10, PT-TIME-08. */
static inline void put_results(struct dry_pt *pt)
{
	struct dry_pt_sender *sender = &pt->sender;

	if (sender->results == DRY_PT_NO_RESULTS)
		return;
	put_cyc(pt, sender->first_result_at);
	dry_pt_buffer_put(&pt->buffer, DRY_PT_TNT(sender->results), false);
	sender->results = DRY_PT_NO_RESULTS;
}

static inline void put_timed(struct dry_pt *pt, struct dry_pt_packet packet, bool leads)
{
	put_results(pt);
	put_cyc(pt, dry_pt_waking_cycle(&pt->timing, pt->now));
	dry_pt_buffer_put(&pt->buffer, packet, leads);
}

void dry_pt_send_results(struct dry_pt *pt)
{
	put_results(pt);
}

void dry_pt_send_cyc(struct dry_pt *pt)
{
	put_results(pt);
	put_cyc(pt, dry_pt_waking_cycle(&pt->timing, pt->now));
}

void dry_pt_send(struct dry_pt *pt, struct dry_pt_packet packet)
{
	put_results(pt);
	dry_pt_buffer_put(&pt->buffer, packet, false);
}

void dry_pt_send_timed(struct dry_pt *pt, struct dry_pt_packet packet)
{
	put_timed(pt, packet, false);
}

void dry_pt_send_ip(struct dry_pt *pt, enum dry_pt_ip_packet kind, uint64_t ip)
{
	enum dry_pt_ip_bytes form = dry_pt_ip_compress(&pt->sender.last_ip, ip);

	/* PT-SIL-13. */
	if (form == DRY_PT_IP_LOW_48 && pt->caps.big_core)
		form = DRY_PT_IP_FULL;
	put_timed(pt, dry_pt_ip_packet(kind, form, ip), false);
}

void dry_pt_send_whole_ip(struct dry_pt *pt, enum dry_pt_ip_packet kind, uint64_t ip)
{
	dry_pt_send_timed(pt, dry_pt_ip_packet(kind, dry_pt_ip_whole(&pt->sender.last_ip, ip), ip));
}

void dry_pt_send_bare_pgd(struct dry_pt *pt)
{
	dry_pt_send_timed(pt, dry_pt_ip_packet(DRY_PT_PGD, DRY_PT_IP_SUPPRESSED, 0));
}

/* PT-SIL-13: a FUP is not compressed. */
void dry_pt_send_fup(struct dry_pt *pt, uint64_t ip)
{
	dry_pt_send(pt, dry_pt_ip_packet(DRY_PT_FUP, dry_pt_ip_whole(&pt->sender.last_ip, ip), ip));
}

/* PT-FLOW-08, PT-PKT-10. */
void dry_pt_send_exec_mode(struct dry_pt *pt)
{
	static const uint8_t mode_bits[] = {
		[DRY_MODE_64] = DRY_PT_MODE_LONG,
		[DRY_MODE_32] = DRY_PT_MODE_DEFAULT_32,
		[DRY_MODE_16] = 0,
	};
	uint8_t mode = mode_bits[pt->core->mode];

	if ((pt->ctl & DRY_CTL_EVENT_EN) && pt->core->interrupts_enabled)
		mode |= DRY_PT_MODE_IF;
	if (mode != pt->sender.mode)
		put_timed(pt, DRY_PT_MODE(mode), true);
	pt->sender.mode = mode;
}

void dry_pt_send_tsx_mode(struct dry_pt *pt, bool aborted)
{
	const uint8_t state = (pt->core->in_transaction ? DRY_PT_MODE_IN_TX : 0) |
			      (aborted ? DRY_PT_MODE_TX_ABORT : 0);

	if (pt->enables.context && (pt->ctl & DRY_CTL_BRANCH_EN))
		put_timed(pt, DRY_PT_MODE(DRY_PT_MODE_TSX | state), true);
}

void dry_pt_send_pip(struct dry_pt *pt)
{
	if (pt->enables.context && (pt->ctl & DRY_CTL_OS))
		dry_pt_send_timed(pt, DRY_PT_PIP(pt->core->cr3, pt->core->vmx == DRY_VMX_GUEST));
}

void dry_pt_send_vmcs(struct dry_pt *pt)
{
	if (pt->enables.context && pt->core->vmx != DRY_VMX_OFF && pt->core->vmcs)
		dry_pt_send_timed(pt, DRY_PT_VMCS(pt->core->vmcs));
}
