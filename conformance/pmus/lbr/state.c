// SPDX-License-Identifier: GPL-2.0-only
/* The hardware records the branches that events ask for, and records none while no event does. */
#include "conformance/harness/monitor.h"
#include "conformance/monitors/counted.h"
#include "conformance/pmus/lbr/history.h"
#include "conformance/harness/circumstances.h"

/* The CPU whose latest instruction was the workload's, with nothing to freeze the records. */
static const struct sim_cpu *steady_cpu;

static bool may_be_frozen(const struct sim_cpu *cpu)
{
	return cpu->counters.global_status &
		       (DRY_GLOBAL_COUNTERS | DRY_GLOBAL_PEBS_BUFFER | DRY_GLOBAL_ARCH_PEBS) ||
	       dry_counters_interrupt_is_coming(&cpu->counters) || cpu->nmi_pending;
}

static void check_recorded(struct harness *harness, unsigned int cpu)
{
	const struct branch *branch = branch_history_unrecorded(cpu);

	if (!branch)
		return;
	counted_for_each(counted, cpu)
		if (counted->started && !counted->unwatched && counted_samples(counted) &&
		    has_branch_stack(counted->opened) && !counted->opened->in_kernel &&
		    !counted->opened->attr.exclude_host &&
		    branch_wish(branch, counted->opened) == WISH_SURELY)
			harness_fail(harness,
				     (struct failed_check){ "lbr-off", cpu, .rule = "LBR-ABI-02" },
				     "the hardware does not record a branch that %s asks for",
				     counted->opened->event);
}

/* Below format 2, PEBS needs the last branch to tell an exact ip. */
static bool needs_records(const struct sim_cpu *cpu, const struct opened *opened)
{
	return has_branch_stack(opened) ||
	       (opened->attr.precise_ip > 1 && cpu->pebs.caps.present && cpu->pebs.caps.format < 2);
}

static bool has_user(const struct sim_cpu *cpu)
{
	counted_for_each(counted, cpu->number)
		if (needs_records(cpu, counted->opened))
			return true;
	return false;
}

static void check_off(struct harness *harness, const struct sim_cpu *cpu)
{
	if (dry_lbr_is_counting(&cpu->lbr) && !has_user(cpu))
		harness_fail(harness,
			     (struct failed_check){ "still-on", cpu->number, .rule = "LBR-ABI-02" },
			     "branches are recorded although no event asks for them");
}

static bool see_instruction(struct harness *harness, const struct sim_event *event)
{
	const struct sim_cpu *cpu = event->cpu;

	if (!harness->kernel || !harness_in_workload(harness, cpu)) {
		steady_cpu = NULL;
		return false;
	}
	if (!harness->machine.steady)
		check_off(harness, cpu);
	if (steady_cpu == cpu && !may_be_frozen(cpu) && cpu->lbr.caps.kind != DRY_LBR_BRS)
		check_recorded(harness, cpu->number);
	steady_cpu = may_be_frozen(cpu) ? NULL : cpu;
	return has_user(cpu);
}

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	const struct dry_lbr *lbr = &event->cpu->lbr;

	if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_NMI &&
	    lbr->caps.kind == DRY_LBR_ARCHITECTURAL && has_user(event->cpu))
		circumstances_add(
			IF(nmi_with_empty_lbrs, !lbr->control && !dry_lbr_entry(lbr, 0)->to));
}

static void finish(struct harness *harness)
{
	for (unsigned int cpu = 0; harness->kernel && cpu < SIM_CPUS; cpu++)
		check_off(harness, &harness->machine.cpus[cpu]);
}

/* Only a system call gives a filter the event's rings. An exact ip needs every branch. */
static uint64_t filter_of(const struct opened *opened)
{
	const uint64_t asked = has_branch_stack(opened) ? opened->attr.branch_sample_type : 0;

	if (opened->in_kernel && asked)
		return asked;
	return asked | (branch_ring_is_wanted(opened, true) ? PERF_SAMPLE_BRANCH_USER : 0) |
	       (branch_ring_is_wanted(opened, false) ? PERF_SAMPLE_BRANCH_KERNEL : 0);
}

static void see_call(struct harness *harness, const struct user_call *call)
{
	const struct opened *opened = call->opened;

	if (call->kind != CALL_OPEN || !needs_records(harness->machine.cpus, opened))
		return;
	circumstances_add(IF(call_stack, has_call_stack(opened)) |
			  IF(branch_counters, logs_counts(opened)) |
			  IF(branches_with_least_skid, opened->attr.precise_ip == 3) |
			  IF(direct_call_filter, filter_of(opened) & PERF_SAMPLE_BRANCH_CALL));
	for_each_live(other, harness)
		circumstances_add(
			IF(several_branch_filters, needs_records(harness->machine.cpus, other) &&
							   filter_of(other) != filter_of(opened)));
}

const struct monitor monitor_lbr_state = {
	.units = 1 << SIM_LBR,
	.instruction = see_instruction,
	.hardware = see_hardware,
	.call = see_call,
	.finish = finish,
};
