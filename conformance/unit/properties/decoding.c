// SPDX-License-Identifier: GPL-2.0-only
/* Under any legal programming of PT, libipt decodes the trace to the instructions that ran. */
#include "conformance/pmus/pt/scope.h"
#include "conformance/pmus/pt/trace_check.h"
#include "conformance/unit/properties/legal.h"
#include "conformance/unit/properties/walk.h"

#define SEEDS 16
#define MOVES 300
/* libipt 2.0.5 knows no event packets, and nothing can follow a flow without TNT. */
#define UNDECODABLE (DRY_CTL_EVENT_EN | DRY_CTL_DIS_TNT)

static struct trace_check *check;
static uint64_t written;
static struct sim_instructions wrmsr; /* retired, with its write still to come */

static bool is_routine(const struct sim_event *event, enum sim_routine routine)
{
	const struct sim_block *block = &test.machine.program.blocks[SIM_ROUTINE_BLOCK(routine)];

	return event->retired.lengths == block->lengths;
}

/* The instruction that clears TraceEn is not in the trace (PT-FLOW-02, PT-VMX-01). */
static void see_traced(const struct sim_event *event)
{
	if (is_routine(event, SIM_WRMSR))
		wrmsr = event->retired;
	else if (!is_routine(event, SIM_VMXON) || capability(DRY_CAP_PT_IN_VMX))
		trace_check_ran(check, &event->retired);
}

static void observe(const struct sim_event *event)
{
	const uint64_t ctl = dry_pt_peek(&event->cpu->pt, DRY_RTIT_CTL);

	if (event->kind == SIM_RETIRE && pt_scope_covers(event) && (ctl & DRY_CTL_BRANCH_EN)) {
		see_traced(event);
	} else if (event->kind == SIM_WRITE) {
		if (wrmsr.count && (ctl & DRY_CTL_TRACE_EN))
			trace_check_ran(check, &wrmsr);
		wrmsr.count = 0;
	} else if (event->kind == SIM_OUTPUT) {
		written += event->output.size;
		trace_check_bytes(check, event->output.data, event->output.size);
	} else if (event->kind == SIM_MARK) {
		trace_check_mark(check, event->mark.kind, event->mark.position - written);
	}
	if ((ctl & DRY_CTL_TRACE_EN) && (ctl & UNDECODABLE))
		trace_check_skip(check);
}

/* Returns how many instructions libipt found. */
static uint64_t decode_a_walk(const struct profile *profile, int seed)
{
	uint64_t decoded;

	check = trace_check_new(&test.machine.program);
	written = 0;
	test_machine_start(profile, seed, observe);
	walk(&pace_at_once, DRY_BIT(SIM_PT), MOVES);
	write_register(DRY_RTIT_CTL, 0);
	trace_check_end(check, true);
	if (trace_check_problem(check))
		property_fail("%s", trace_check_problem(check));
	decoded = trace_check_decoded(check);
	trace_check_free(check);
	test_machine_end();
	return decoded;
}

PROPERTY(pt, SEEDS)
{
	const struct profile *profile;
	uint64_t decoded = 0;

	for_each_profile_with(profile, SIM_PT)
		decoded += decode_a_walk(profile, _i);
	ck_assert_uint_gt(decoded, 20000);
}
