// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/scenario.h"

#include <string.h>

static void imply_state(const struct move *move)
{
	struct dry_core *core = &mock.core;

	switch (move->kind) {
	case DRY_FLOW_XBEGIN:
	case DRY_FLOW_XEND:
	case DRY_FLOW_ABORT:
		core->in_transaction = move->kind == DRY_FLOW_XBEGIN;
		break;
	case DRY_FLOW_VMXON:
	case DRY_FLOW_VM_EXIT:
		core->vmx = DRY_VMX_ROOT;
		break;
	case DRY_FLOW_VM_ENTRY:
		core->vmx = DRY_VMX_GUEST;
		break;
	case DRY_FLOW_VMXOFF:
		core->vmx = DRY_VMX_OFF;
		break;
	case DRY_FLOW_VMPTRLD:
		core->vmcs = move->value;
		break;
	case DRY_FLOW_INTERRUPT_FLAG:
		core->interrupts_enabled = !core->interrupts_enabled;
		break;
	case DRY_FLOW_FREQUENCY:
		dry_clock_set_ratio(&mock.clock, move->value);
		break;
	default:
		break;
	}
}

void scenario_move(const struct move *move)
{
	const bool stays = move->kind == DRY_FLOW_WAKE || move->kind == DRY_FLOW_FREQUENCY;
	const struct dry_flow flow = {
		.kind = move->kind,
		.length = stays ? 0 : 2,
		.size = move->size,
		.from = mock.core.ip,
		.value = move->value,
	};

	rig_wait(move->after);
	mock.core.ip = move->to ? move->to : flow.from + flow.length;
	if (move->ring != SAME_RING)
		mock.core.cpl = move->ring == USER ? 3 : 0;
	if (move->cr3)
		mock.core.cr3 = move->cr3;
	if (move->to_32_bit)
		mock.core.mode = DRY_MODE_32;
	imply_state(move);
	dry_pt_flow(&rig.pt, &flow);
}

static void check_on(const struct scenario *scenario, bool big_core, const char *wanted)
{
	const char *packets;

	rig_start_core(1, big_core);
	mock.clock.cycle = scenario->start_cycle;
	rig_write(DRY_RTIT_ADDR_A(0), 0x1000);
	rig_write(DRY_RTIT_ADDR_B(0), 0x1fff);
	rig_write(DRY_RTIT_ADDR_A(1), 0x3000);
	rig_write(DRY_RTIT_ADDR_B(1), 0x3fff);
	rig_write(DRY_RTIT_CR3_MATCH, RIG_CR3);
	if (scenario->with_psb)
		rig_enable(scenario->ctl);
	else
		rig_resume(scenario->ctl);
	for (size_t i = 0; i < DRY_COUNT(scenario->moves) && scenario->moves[i].kind; i++)
		scenario_move(&scenario->moves[i]);
	ck_assert_uint_eq(rig_read(DRY_RTIT_STATUS) & scenario->status, scenario->status);
	rig_disable();

	packets = listing_from(0);
	ck_assert_msg(strcmp(packets, wanted) == 0, "%s, on %s\n  sent %s\n  want %s",
		      scenario->about, big_core ? "a big core" : "an Atom", packets, wanted);
	ck_assert_uint_eq(mock.violations, 0);
}

void scenario_check(const struct scenario *scenario)
{
	check_on(scenario, false, scenario->packets);
	/* A big core's first CYC has a seeded count, which timing.c bounds. */
	if (!(scenario->ctl & DRY_CTL_CYC_EN))
		check_on(scenario, true,
			 scenario->on_big_core ? scenario->on_big_core : scenario->packets);
}
