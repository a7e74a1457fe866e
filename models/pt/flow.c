// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* dry_pt_flow(): near branches, which are nearly all its work, and a hand-over for the rest. */
#include "models/pt/event.h"
#include "models/pt/power.h"
#include "models/pt/pt.h"
#include "models/pt/trace_en.h"
#include "models/pt/transfer.h"

/* PT-FLOW-10, PT-EVT-03. */
static inline void add_result(struct dry_pt *pt, bool taken)
{
	struct dry_pt_sender *sender = &pt->sender;

	if (pt->ctl & DRY_CTL_DIS_TNT)
		return;
	if (sender->results == DRY_PT_NO_RESULTS)
		sender->first_result_at = dry_pt_waking_cycle(&pt->timing, pt->now);
	sender->results = sender->results << 1 | taken;
	if (sender->results >> DRY_PT_TNT_BITS)
		dry_pt_send_results(pt);
}

/* PT-FLOW-03, PT-RET-01, PT-RET-02. */
static inline void near_branch(struct dry_pt *pt, const struct dry_flow *flow)
{
	struct dry_pt_return_stack *returns = &pt->sender.returns;
	const uint64_t target = pt->core->ip, next = flow->from + flow->length;

	/* PT-EN-07. */
	if ((pt->enables.filter_ranges | pt->enables.stop_ranges) &&
	    flow->kind != DRY_FLOW_NOT_TAKEN && dry_pt_cross_ranges(pt))
		return;
	if (!pt->enables.packet)
		return;

	if (flow->kind == DRY_FLOW_TAKEN || flow->kind == DRY_FLOW_NOT_TAKEN) {
		add_result(pt, flow->kind == DRY_FLOW_TAKEN);
	} else if (flow->kind == DRY_FLOW_CALL) {
		if (target != next)
			dry_pt_returns_push(returns, next);
	} else if (flow->kind == DRY_FLOW_RETURN) {
		if (!(pt->ctl & DRY_CTL_DIS_RETC) && dry_pt_returns_pop(returns, target))
			add_result(pt, true);
		else
			dry_pt_send_ip(pt, DRY_PT_TIP, target);
	} else if (flow->kind != DRY_FLOW_JUMP) {
		if (flow->kind == DRY_FLOW_INDIRECT_CALL)
			dry_pt_returns_push(returns, next);
		dry_pt_send_ip(pt, DRY_PT_TIP, target);
	}
}

static void trace_other(struct dry_pt *pt, const struct dry_flow *flow)
{
	switch (flow->kind) {
	case DRY_FLOW_FAR:
	case DRY_FLOW_IRET:
	case DRY_FLOW_VM_ENTRY:
		dry_pt_far_branch(pt, flow);
		break;
	case DRY_FLOW_INTERRUPT:
	case DRY_FLOW_PAGE_FAULT:
	case DRY_FLOW_ABORT:
	case DRY_FLOW_VM_EXIT:
		dry_pt_asynchronous(pt, flow);
		break;
	case DRY_FLOW_MOV_CR3:
		dry_pt_mov_cr3(pt, flow);
		break;
	case DRY_FLOW_XBEGIN:
	case DRY_FLOW_XEND:
		dry_pt_transaction(pt, flow);
		break;
	case DRY_FLOW_VMPTRLD:
		dry_pt_send_vmcs(pt);
		break;
	case DRY_FLOW_INTERRUPT_FLAG:
		dry_pt_interrupt_flag(pt, flow);
		break;
	case DRY_FLOW_PTWRITE:
		dry_pt_ptwrite(pt, flow);
		break;
	case DRY_FLOW_HLT:
	case DRY_FLOW_MWAIT:
		dry_pt_sleep(pt, flow);
		break;
	case DRY_FLOW_WAKE:
		dry_pt_wake(pt);
		break;
	case DRY_FLOW_FREQUENCY:
		dry_pt_frequency_change(pt);
		break;
	default:
		break;
	}
}

/* The first three can change TraceEn, so they matter without TriggerEn too. */
static void other_flow(struct dry_pt *pt, const struct dry_flow *flow)
{
	if (flow->kind == DRY_FLOW_SMI)
		dry_pt_smi(pt, flow);
	else if (flow->kind == DRY_FLOW_RSM)
		dry_pt_rsm(pt, flow);
	else if (flow->kind == DRY_FLOW_VMXON)
		dry_pt_vmxon(pt, flow);
	else if (pt->enables.trigger)
		trace_other(pt, flow);
}

static inline void settle_if_sent(struct dry_pt *pt)
{
	if (pt->buffer.used != pt->buffer.kept)
		dry_pt_settle(pt);
}

/* Of the block's events, a branch can bring only the PMI nearer: a CYC puts off the wrap. */
bool dry_pt_branch(struct dry_pt *pt, const struct dry_flow *flow)
{
	const uint64_t pmi_due = pt->pmi.due;

	pt->now = pt->core->clock->cycle;
	if (pt->enables.trigger)
		near_branch(pt, flow);
	settle_if_sent(pt);
	return pt->pmi.due != pmi_due;
}

void dry_pt_flow(struct dry_pt *pt, const struct dry_flow *flow)
{
	if (dry_is_near_branch(flow->kind)) {
		dry_pt_branch(pt, flow);
		return;
	}
	pt->now = pt->core->clock->cycle;
	other_flow(pt, flow);
	settle_if_sent(pt);
}
