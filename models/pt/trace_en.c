// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/trace_en.h"

#include "models/pt/event.h"
#include "models/pt/pt.h"
#include "models/pt/transfer.h"

#define FLUSH_ALIGNMENT 16

/* PT-FLOW-01. PacketEn rises last, yet the PSB+ of a big core has a FUP (PT-SIL-06). */
static void start_packets(struct dry_pt *pt, uint64_t ip, bool with_psb)
{
	bool stops, wanted;

	dry_pt_sender_forget(&pt->sender);
	dry_pt_enables_start(pt);
	dry_pt_timing_start(pt);
	dry_pt_buffer_start(pt);
	dry_pt_pmi_start(pt);
	pt->cr3_before = pt->core->cr3;
	pt->in_transaction_before = pt->core->in_transaction;
	stops = dry_pt_stops_at(pt, ip);
	wanted = !stops && dry_pt_packets_wanted(pt);

	if (with_psb)
		dry_pt_send_psb(pt, ip, wanted && pt->caps.big_core);
	else
		dry_pt_send_time(pt);
	if (stops) {
		dry_pt_trace_stop(pt);
	} else if (wanted) {
		pt->enables.packet = true;
		dry_pt_send_exec_mode(pt);
		dry_pt_send_whole_ip(pt, DRY_PT_PGE, pt->core->ip);
	}
	dry_pt_settle(pt);
}

void dry_pt_enable(struct dry_pt *pt, uint64_t ip)
{
	bool with_psb;

	pt->ctl |= DRY_CTL_TRACE_EN;
	with_psb = dry_pt_psb_start(pt);
	dry_pt_output_publish(pt);
	/* PT-EN-02. */
	if (pt->status & (DRY_STATUS_STOPPED | DRY_STATUS_ERROR))
		return;
	if (dry_pt_output_open(pt))
		start_packets(pt, ip, with_psb);
	else
		dry_pt_buffer_cut(pt);
}

/* PT-SIL-08. */
static void flush(struct dry_pt *pt)
{
	if (!(pt->ctl & DRY_CTL_FABRIC_EN))
		while ((pt->output.offset + pt->buffer.used) % FLUSH_ALIGNMENT)
			dry_pt_send(pt, DRY_PT_PAD);
	dry_pt_buffer_keep(pt);
	dry_pt_buffer_drain(pt);
}

/* PT-FLOW-02. */
void dry_pt_disable(struct dry_pt *pt, uint64_t ip)
{
	if (!(pt->ctl & DRY_CTL_TRACE_EN))
		return;
	dry_pt_buffer_keep(pt);
	if (pt->buffer.stalled)
		dry_pt_buffer_drain(pt);
	if (pt->buffer.overflowed) {
		/* PT-OVF-04: the FUP and PGD are among the packets lost. */
		pt->enables.packet = false;
		dry_pt_end_overflow(pt);
	}
	if (pt->enables.packet) {
		dry_pt_send_fup(pt, ip);
		dry_pt_send_bare_pgd(pt);
	}
	if (pt->output.open)
		flush(pt);
	dry_pt_output_end(pt, 0);
	dry_pt_psb_stop(pt);
	pt->ctl &= ~DRY_CTL_TRACE_EN;
}

/* PT-EN-12. */
void dry_pt_smi(struct dry_pt *pt, const struct dry_flow *flow)
{
	pt->trace_en_before_smi = pt->ctl & DRY_CTL_TRACE_EN;
	dry_pt_send_event(pt, flow);
	dry_pt_disable(pt, flow->from);
}

void dry_pt_rsm(struct dry_pt *pt, const struct dry_flow *flow)
{
	dry_pt_disable(pt, flow->from);
	if (!pt->trace_en_before_smi)
		return;
	pt->trace_en_before_smi = false;
	dry_pt_enable(pt, pt->core->ip);
	dry_pt_send_event(pt, flow);
}

/* PT-VMX-01. */
void dry_pt_vmxon(struct dry_pt *pt, const struct dry_flow *flow)
{
	if (!dry_pt_has(&pt->caps, DRY_CAP_PT_IN_VMX))
		dry_pt_disable(pt, flow->from);
}
