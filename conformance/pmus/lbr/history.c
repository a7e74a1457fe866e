// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/lbr/history.h"

#include "conformance/harness/monitor.h"
#include "conformance/pmus/core/counts.h"

/* Enough for the deepest stack, and all that a handler can add. */
#define KEPT 1024
#define MOST_LOGGED 3

static struct history {
	struct branch *branches; /* a ring */
	uint64_t count;
	struct branch latest;
	uint64_t last_cycle;
	uint64_t fresh_from; /* DRY_NEVER until the workload runs again */
	uint64_t at_switch, at_add, at_nmi;
	bool latest_is_recorded;
	bool in_transaction; /* after the latest instruction */
	bool is_disturbed;
	bool logs_are_known;
	uint8_t logged[DRY_LBR_LOGGING_COUNTERS];
} histories[SIM_CPUS];

static struct call_stack {
	struct branch calls[SIM_FUNCTIONS];
	unsigned int sure; /* how many of the innermost the hardware has to hold */
	bool has_begun;	   /* to be recorded */
	bool has_gaps;	   /* since then, so that calls may be left that have returned */
} call_stacks[LINUX_MAX_TASKS];

static bool is_in_use, has_had_call_stack;

uint64_t branch_history_position(unsigned int cpu)
{
	return histories[cpu].count;
}

uint64_t branch_history_at_nmi(unsigned int cpu)
{
	return histories[cpu].at_nmi;
}

bool branch_history_is_undisturbed(unsigned int cpu)
{
	return !histories[cpu].is_disturbed;
}

const struct branch *branch_history_unrecorded(unsigned int cpu)
{
	const struct history *history = &histories[cpu];

	return history->latest.kind && !history->latest_is_recorded ? &history->latest : NULL;
}

static void view_calls(const struct harness *harness, unsigned int cpu, struct branch_view *view)
{
	const struct task *task = harness->running[cpu];
	const unsigned int depth = harness->machine.cpus[cpu].task->depth;
	const struct call_stack *stack = task ? &call_stacks[task->index] : NULL;

	if (!stack)
		return;
	for (; view->call_count < MIN(stack->sure, depth); view->call_count++)
		view->calls[view->call_count] = stack->calls[depth - 1 - view->call_count];
	view->has_no_other_calls = stack->has_begun && !stack->has_gaps;
}

void branch_history_view(const struct harness *harness, const struct opened *opened,
			 unsigned int cpu, uint64_t position, struct branch_view *view)
{
	const struct history *history = &histories[cpu];
	const bool hides_others = opened->task || history->at_add <= history->at_switch;
	unsigned int entries = 0;

	*view = (struct branch_view){ .may_be_rewritten = has_had_call_stack ||
							  history->fresh_from == DRY_NEVER };
	for (; position && entries < harness->machine.cpus[cpu].lbr.depth; view->count++) {
		const struct branch *branch = &history->branches[--position % KEPT];

		view->branches[view->count] = *branch;
		view->fresh += position >= history->fresh_from;
		view->own += !hides_others || position >= history->at_switch ||
			     branch->task == harness->running[cpu];
		entries += branch->entries;
	}
	view_calls(harness, cpu, view);
}

static void record(const struct harness *harness, struct history *history,
		   const struct sim_event *mark)
{
	const struct dry_core *core = &mark->cpu->core;
	const uint64_t now = core->clock->cycle;
	struct branch *branch;

	if (!history->branches)
		history->branches = g_new(struct branch, KEPT);
	branch = &history->branches[history->count++ % KEPT];
	*branch = history->latest;
	/* No instruction and no interrupt tells of an abort. */
	if (history->in_transaction && !core->in_transaction)
		*branch = (struct branch){ .to = core->ip,
					   .task = harness->running[mark->cpu->number],
					   .kind = DRY_FLOW_ABORT,
					   .from_user = core->cpl,
					   .to_user = core->cpl };
	branch->in_transaction = history->in_transaction;
	branch->entries = mark->mark.position;
	branch->cycles = MIN(now - history->last_cycle, UINT16_MAX);
	branch->has_logged = history->logs_are_known;
	for (unsigned int i = 0; i < DRY_LBR_LOGGING_COUNTERS; i++) {
		branch->logged |= history->logged[i] << 2 * i;
		history->logged[i] = 0;
	}
	history->latest_is_recorded = history->logs_are_known = true;
	history->last_cycle = now;
}

static void take(struct harness *harness, unsigned int cpu, struct branch branch)
{
	branch.task = harness->running[cpu];
	histories[cpu].latest = branch;
	histories[cpu].latest_is_recorded = false;
}

static void see_interrupt(struct harness *harness, const struct sim_event *event)
{
	const struct sim_cpu *cpu = event->cpu;
	struct history *history = &histories[cpu->number];
	const uint64_t entry = SIM_KERNEL_BASE +
			       harness->machine.program.blocks[SIM_ROUTINE_BLOCK(SIM_ENTRY)].offset;

	take(harness, cpu->number,
	     (struct branch){ cpu->core.ip, entry, .kind = DRY_FLOW_INTERRUPT,
			      .from_user = cpu->core.cpl });
	history->logs_are_known = false;
	if (event->vector != SIM_VECTOR_NMI)
		return;
	history->at_nmi = history->count;
	history->is_disturbed |= cpu->depth != harness->workload_depth || !cpu->core.cpl;
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	struct history *history = &histories[event->cpu->number];

	if (!is_in_use)
		return;
	if (event->kind == SIM_INTERRUPT) {
		see_interrupt(harness, event);
	} else if (event->kind == SIM_MARK && event->mark.kind == DRY_MARK_BRANCH_RECORD) {
		record(harness, history, event);
	} else if (event->kind == SIM_MARK) {
		history->is_disturbed |= !harness_in_workload(harness, event->cpu);
		history->logs_are_known = false;
		/* BRS-RUN-01: each overflow starts the entries afresh. */
		if (event->mark.position & event->cpu->counters.holding)
			history->fresh_from = history->count;
		/* One while the handler has branch sampling off gives no entries at all. */
		else if (event->cpu->lbr.caps.kind == DRY_LBR_BRS && !event->cpu->counters.holding)
			history->fresh_from = DRY_NEVER;
	}
}

static bool keeps_calls(unsigned int cpu, bool of_task)
{
	counted_for_each(counted, cpu)
		if (counted->started && !counted->unwatched && has_call_stack(counted->opened) &&
		    (counted->opened->task || !of_task))
			return true;
	return false;
}

static void lose_calls(struct call_stack *stack)
{
	stack->sure = 0;
	stack->has_gaps |= stack->has_begun;
}

static void follow_calls(const struct sim_cpu *cpu, const struct branch *branch)
{
	struct call_stack *stack = &call_stacks[branch->task->index];

	if (!keeps_calls(cpu->number, false) || cpu->core.in_transaction ||
	    cpu->counters.global_status & DRY_GLOBAL_LBR_FROZEN) {
		lose_calls(stack);
		return;
	}
	stack->has_begun = true;
	stack->has_gaps |= !keeps_calls(cpu->number, true);
	if (is_call(branch->kind)) {
		stack->calls[cpu->task->depth - 1] = *branch;
		stack->sure++;
	} else if (branch->kind == DRY_FLOW_RETURN && stack->sure) {
		stack->sure--;
	}
}

/* ALBR-REC-01. */
static void log_events(const struct harness *harness, struct history *history,
		       const struct sim_event *event)
{
	const struct opened *leader = NULL;
	unsigned int i = 0;

	counted_for_each(counted, event->cpu->number) {
		const struct opened *opened = counted->opened;
		struct tally each;

		if (!logs_counts(opened))
			continue;
		leader = leader ?: opened_leader(opened);
		each = counted_occurrences(harness, counted, event);
		history->logs_are_known &=
			opened_leader(opened) == leader && i < DRY_LBR_LOGGING_COUNTERS &&
			counted->started && !counted->unwatched &&
			counted->meaning != MEANS_ANYTHING && each.least == each.most;
		if (history->logs_are_known)
			history->logged[i] = MIN(history->logged[i] + each.most, MOST_LOGGED);
		i++;
	}
}

static void see_workload(const struct harness *harness, struct history *history,
			 const struct sim_event *event)
{
	const struct sim_cpu *cpu = event->cpu;

	if (history->fresh_from == DRY_NEVER)
		history->fresh_from = history->count;
	if (!dry_counters_interrupt_is_coming(&cpu->counters) && !cpu->nmi_pending &&
	    !(cpu->counters.global_status & DRY_GLOBAL_COUNTERS))
		history->is_disturbed = false;
	if (cpu->lbr.caps.info_bits & DRY_LBR_LOGGED(0))
		log_events(harness, history, event);
}

static bool see_instruction(struct harness *harness, const struct sim_event *event)
{
	const struct dry_instruction *instruction = event->detail.instruction;
	const struct sim_cpu *cpu = event->cpu;
	struct history *history = &histories[cpu->number];

	if (!is_in_use)
		return false;
	history->latest.kind = DRY_FLOW_NONE;
	history->in_transaction = cpu->core.in_transaction || instruction->kind == DRY_FLOW_XBEGIN;
	/* An abort would leave its calls without a return. */
	if (history->in_transaction && harness->running[cpu->number])
		call_stacks[harness->running[cpu->number]->index] =
			(struct call_stack){ .has_gaps = true };
	if (harness_in_workload(harness, cpu)) {
		see_workload(harness, history, event);
	} else {
		history->is_disturbed |=
			!cpu->in_nmi && dry_counters_interrupt_is_coming(&cpu->counters);
		history->logs_are_known = false;
	}
	if (instruction->kind == DRY_FLOW_MWAIT)
		history->fresh_from = DRY_NEVER;
	if (!dry_is_taken_branch(instruction->kind))
		return true;
	take(harness, cpu->number,
	     (struct branch){ instruction->address, instruction->target, .kind = instruction->kind,
			      .from_user = instruction->cpl, .to_user = dry_cpl_after(instruction),
			      .mispredicted = instruction->mispredicted });
	if (instruction->cpl && history->latest.task)
		follow_calls(cpu, &history->latest);
	return true;
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	struct history *history = &histories[event->cpu];
	const struct counted *counted;

	if (event->kind == LINUX_SWITCH) {
		const struct task *previous = harness->preceding[event->cpu];

		history->at_switch = history->count;
		history->fresh_from = DRY_NEVER;
		/* Older kernels keep a stack across a switch only for an event of the task. */
		if (previous && call_stacks[previous->index].has_gaps)
			call_stacks[previous->index].sure = 0;
	}
	if (event->kind != LINUX_CALL || event->call.callback != LINUX_ADD)
		return;
	counted = counted_with_id(event->call.id);
	if (counted &&
	    (has_branch_stack(counted->opened) || counted->opened->attr.precise_ip > 1)) {
		history->at_add = history->count;
		history->fresh_from = DRY_NEVER;
	}
}

/* A change to the events may clear any stack, or leave it as it was. */
static void see_call(struct harness *harness, const struct user_call *call)
{
	if (call->kind == CALL_OPEN) {
		is_in_use |= has_branch_stack(call->opened) || call->opened->attr.precise_ip > 1;
		has_had_call_stack |= has_call_stack(call->opened);
	}
	for (unsigned int i = 0; i < harness->task_count; i++)
		if (call->kind == CALL_OPEN || call->kind == CALL_CLOSE ||
		    call->kind == CALL_ENABLE || call->kind == CALL_DISABLE ||
		    call->kind == CALL_EXEC)
			lose_calls(&call_stacks[i]);
}

const struct monitor monitor_branch_history = {
	.units = 1 << SIM_LBR | 1 << SIM_COUNTERS,
	.instruction = see_instruction,
	.hardware = see_hardware,
	.kernel = see_kernel,
	.call = see_call,
};
