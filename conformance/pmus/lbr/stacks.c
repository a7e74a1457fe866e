// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/lbr/stacks.h"

#define LONGEST_INSTRUCTION 15

/* A sample, as far as it has been compared. The functions that return a string say what is wrong.
 */
struct comparison {
	const struct opened *opened;
	const struct sample *sample;
	const struct dry_lbr_caps *caps;
	uint64_t next;
};

/* NULL at the end. Cleared entries and those of wrong paths are no branches of the workload. */
static const struct perf_branch_entry *next_entry(struct comparison *comparison)
{
	for (; comparison->next < comparison->sample->branches; comparison->next++) {
		const struct perf_branch_entry *entry =
			&comparison->sample->branch_stack[comparison->next];

		if ((entry->from || entry->to) && entry->spec != PERF_BR_SPEC_WRONG_PATH)
			return entry;
	}
	return NULL;
}

/* Newer kernels cut a branch stack to the length of a call chain. */
static bool may_be_cut(const struct comparison *comparison)
{
	return comparison->next == comparison->sample->branches &&
	       comparison->next >= comparison->opened->most_frames;
}

/* ALBR-REC-02 has a source of all ones. */
static bool is_entry_of(const struct comparison *comparison, const struct perf_branch_entry *entry,
			const struct branch *branch)
{
	if (!entry || entry->to != branch->to)
		return false;
	if (branch->kind == DRY_FLOW_ABORT)
		return true;
	if (entry->from == UINT64_MAX)
		return !branch_ring_is_wanted(comparison->opened, branch->from_user);
	/* The decoder cannot tell an interrupt from a compare that is fused with a branch. */
	if (comparison->caps->kind == DRY_LBR_AMD_V2 && !dry_is_branch(branch->kind))
		return entry->from - branch->from <= LONGEST_INSTRUCTION;
	return entry->from == branch->from;
}

static const char *judge_flags(const struct comparison *comparison,
			       const struct perf_branch_entry *entry, const struct branch *branch,
			       bool follows_record)
{
	const uint64_t asked = comparison->opened->attr.branch_sample_type;
	const uint64_t given = comparison->caps->info_bits;
	const bool has_flags =
		given & DRY_LBR_MISPREDICTED && !(asked & PERF_SAMPLE_BRANCH_NO_FLAGS);
	const bool has_cycles = given & DRY_LBR_CYCLES && !(asked & PERF_SAMPLE_BRANCH_NO_CYCLES);

	if ((has_flags || entry->mispred) &&
	    (entry->mispred != branch->mispredicted || entry->predicted == branch->mispredicted))
		return "a branch with the wrong prediction";
	if ((entry->in_tx && !branch->in_transaction) ||
	    (entry->abort && branch->kind != DRY_FLOW_ABORT))
		return "a branch in a transaction that there was not";
	if (follows_record && (has_cycles || entry->cycles) && entry->cycles != branch->cycles)
		return "a branch with the wrong cycles";
	if (asked & PERF_SAMPLE_BRANCH_TYPE_SAVE && dry_is_branch(branch->kind) &&
	    branch_type(branch) && entry->from != UINT64_MAX && entry->type != branch_type(branch))
		return "a branch of the wrong type";
	if (comparison->sample->branch_counts && branch->has_logged && follows_record &&
	    comparison->sample->branch_counts[comparison->next] != branch->logged)
		return "a branch with the wrong counts";
	return NULL;
}

/* Linux's filter for BRS takes the kernel for a hypervisor too, which needs the same privilege. */
static bool passes_as_hypervisor(const struct comparison *comparison, const struct branch *branch)
{
	const struct perf_event_attr *attr = &comparison->opened->attr;

	return comparison->caps->kind == DRY_LBR_BRS && !branch->to_user &&
	       (attr->branch_sample_type & PERF_SAMPLE_BRANCH_PLM_ALL
			? attr->branch_sample_type & PERF_SAMPLE_BRANCH_HV
			: !attr->exclude_hv);
}

static const char *judge_branches(struct comparison *comparison, const struct branch_view *view)
{
	for (unsigned int age = 0; age < (view->may_be_rewritten ? view->fresh : view->count);
	     age++) {
		const struct branch *branch = &view->branches[age];
		const struct perf_branch_entry *entry = next_entry(comparison);
		const enum wish wish = branch_wish(branch, comparison->opened);
		const char *problem;

		if (!is_entry_of(comparison, entry, branch)) {
			if (wish != WISH_SURELY)
				continue;
			if (!entry)
				return age < view->fresh && !may_be_cut(comparison)
					       ? "too few branches"
					       : NULL;
			return "other branches than the last that were taken";
		}
		if (wish == WISH_NEVER && !passes_as_hypervisor(comparison, branch))
			return "a branch that its filter excludes";
		if (age >= view->own && branch->to_user)
			return "a branch of the task that ran before";
		problem = judge_flags(comparison, entry, branch, age + 1 < view->fresh);
		if (problem)
			return problem;
		comparison->next++;
	}
	return next_entry(comparison) && !view->may_be_rewritten
		       ? "other branches than the last that were taken"
		       : NULL;
}

static const char *judge_calls(struct comparison *comparison, const struct branch_view *view)
{
	for (unsigned int i = 0; i < view->call_count && !may_be_cut(comparison);
	     i++, comparison->next++)
		if (!is_entry_of(comparison, next_entry(comparison), &view->calls[i]))
			return "other calls than those that are open";
	return view->has_no_other_calls && next_entry(comparison) ? "a call that is not open"
								  : NULL;
}

static bool group_logs_counts(const struct harness *harness, const struct opened *opened)
{
	for_each_live(member, harness)
		if (logs_counts(member) && member->id &&
		    (member->leader ?: member) == (opened->leader ?: opened))
			return true;
	return false;
}

static const char *judge(const struct harness *harness, const struct opened *opened,
			 const struct sample *sample, unsigned int cpu,
			 const struct branch_view *view)
{
	struct comparison comparison = { opened, sample, &harness->machine.cpus[cpu].lbr.caps, 0 };

	if (sample->branch_counts && !group_logs_counts(harness, opened))
		return "counts that no event of its group asks for";
	if (sample->branches && !sample->branch_counts && logs_counts(opened))
		return "no counts in its branches";
	if (!has_call_stack(opened))
		return judge_branches(&comparison, view);
	/* The kernel's stub, and the handler, leave calls of their own. */
	return branch_ring_is_wanted(opened, false) ? NULL : judge_calls(&comparison, view);
}

static void report(struct harness *harness, const struct opened *opened, unsigned int cpu,
		   const char *problem)
{
	if (problem)
		harness_fail(harness,
			     (struct failed_check){ "branch-stack", cpu,
						    .rule = has_call_stack(opened) ? "LBR-ABI-03"
										   : "LBR-ABI-01",
						    .symptom = problem },
			     "a sample of %s has %s", opened->event, problem);
}

void branch_stack_check(struct harness *harness, const struct opened *opened,
			const struct sample *sample, unsigned int cpu,
			const struct branch_view *view)
{
	report(harness, opened, cpu, judge(harness, opened, sample, cpu, view));
}

/* CNT-FRZ-01, AMDC-RUN-01, BRS-RUN-01. */
static bool can_freeze(const struct sim_cpu *cpu)
{
	return cpu->lbr.caps.kind != DRY_LBR_AMD_V2 ||
	       cpu->counters.caps.status_bits & DRY_GLOBAL_LBR_FROZEN;
}

void branch_stack_check_latest(struct harness *harness, const struct opened *opened,
			       const struct sample *sample, unsigned int cpu)
{
	const bool is_undisturbed = branch_history_is_undisturbed(cpu);
	const uint64_t first = branch_history_at_nmi(cpu);
	const uint64_t last = is_undisturbed && can_freeze(&harness->machine.cpus[cpu])
				      ? first
				      : branch_history_position(cpu);
	const char *first_problem = NULL;
	struct branch_view view;

	if (!has_branch_stack(opened) || (has_call_stack(opened) && !is_undisturbed))
		return;
	for (uint64_t position = first; position <= last; position++) {
		const char *problem;

		branch_history_view(harness, opened, cpu, position, &view);
		problem = judge(harness, opened, sample, cpu, &view);
		if (!problem)
			return;
		first_problem = first_problem ?: problem;
	}
	report(harness, opened, cpu, first_problem);
}
