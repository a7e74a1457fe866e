// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/enablement.h"

#define ALL ((struct set_bounds){ UINT32_MAX, UINT32_MAX })
#define NONE ((struct set_bounds){ 0, 0 })

/* What lies between @one and @other. */
static struct set_bounds either(struct set_bounds one, struct set_bounds other)
{
	return (struct set_bounds){ one.least & other.least, one.most | other.most };
}

static struct set_bounds both(struct set_bounds one, struct set_bounds other)
{
	return (struct set_bounds){ one.least & other.least, one.most & other.most };
}

static struct set_bounds without(struct set_bounds set, uint32_t tasks)
{
	return (struct set_bounds){ set.least & ~tasks, set.most & ~tasks };
}

/* A member whose leader has gone is on its own. */
static struct set_bounds with_leader(const struct enablement *own, const struct enablement *leader)
{
	const struct set_bounds on = both(own->has, own->on);

	return both(on, (struct set_bounds){ leader->on.least | ~leader->has.most,
					     leader->on.most | ~leader->has.least });
}

struct set_bounds enablement_asked(const struct opened *opened)
{
	return with_leader(&opened->state, &opened_leader(opened)->state);
}

/* A pinned event that finds no counter goes into the error state, and a trace with no room stops.
 */
static bool may_end_itself(const struct opened *opened)
{
	return opened->untracked || opened->refreshed || opened_is_trace(opened) ||
	       (opened->attr.pinned && (opened->beside_hardware || !opened_is_software(opened)));
}

bool enablement_may_end(const struct opened *opened)
{
	return may_end_itself(opened) || (opened->leader && may_end_itself(opened->leader));
}

bool enablement_knows_group(const struct harness *harness, const struct opened *opened)
{
	for_each_live(member, harness)
		if (opened_leader(member) == opened_leader(opened) &&
		    (member->untracked || member->state.left_group || member->state.joined_in_race))
			return false;
	return true;
}

bool enablement_resets_all(const struct harness *harness, const struct user_call *call,
			   const struct opened *opened)
{
	return !harness->sweeping && !harness->disturbed &&
	       !(opened->state.lost_instance && opened->state.was_inherited) &&
	       (opened == call->opened || enablement_knows_group(harness, opened));
}

static bool inherits(const struct opened *opened, const struct user_call *call)
{
	return opened->attr.inherit && (call->thread || !opened->attr.inherit_thread);
}

static void copy_bit(struct set_bounds *set, unsigned int from, unsigned int to)
{
	*set = without(*set, 1U << to);
	set->least |= (set->least >> from & 1) << to;
	set->most |= (set->most >> from & 1) << to;
}

/* The manual does not say what becomes of a group whose members disagree about inheritance. */
static void apply_fork(const struct opened *opened, const struct user_call *call,
		       unsigned int child, struct enablement *state)
{
	/* A leader that was closed during the fork may still have been there for it. */
	const struct opened *leader = opened->leader && opened->leader->touched > call->serial
					      ? opened->leader
					      : opened_leader(opened);
	const bool own = inherits(opened, call), leaders = inherits(leader, call);

	if (!own && !leaders)
		return;
	state->was_inherited = true;
	copy_bit(&state->has, call->task->index, child);
	copy_bit(&state->on, call->task->index, child);
	copy_bit(&state->awaits_exec, call->task->index, child);
	if (own != leaders)
		state->has.least &= ~(1U << child);
	/* Nor whether enable_on_exec holds for a child once another task has used it up. */
	if (state->saw_exec && opened->attr.enable_on_exec) {
		state->awaits_exec.least &= ~(1U << child);
		state->awaits_exec.most |= 1U << child;
	}
}

static void remove_from(const struct opened *opened, const struct user_call *call,
			struct enablement *state)
{
	const bool has_it = state->has.most >> call->task->index & 1;

	state->lost_instance |= has_it;
	state->left_group |= has_it && (call->kind == CALL_EXEC || call->task == opened->task);
	state->has = without(state->has, 1U << call->task->index);
}

static void apply_exec(const struct opened *opened, const struct user_call *call,
		       struct enablement *state)
{
	const uint32_t task = 1U << call->task->index;

	state->saw_exec |= !!(state->has.most & task);
	state->on.least |= state->awaits_exec.least & task;
	state->on.most |= state->awaits_exec.most & task;
	state->awaits_exec = without(state->awaits_exec, task);
	if (opened->attr.remove_on_exec || call->setuid)
		remove_from(opened, call, state);
}

static void apply_open(const struct opened *opened, const struct user_call *call,
		       struct enablement *state)
{
	const struct set_bounds as_opened = opened->attr.disabled ? NONE : ALL;
	const uint32_t tasks = opened->task ? 1U << opened->task->index : UINT32_MAX;

	/* A software group that moves to its new member's PMU goes back to how it was opened. */
	if (opened != call->opened) {
		state->on = either(state->on, as_opened);
		return;
	}
	state->has = (struct set_bounds){ tasks, state->has.most | tasks };
	state->on = as_opened;
	state->awaits_exec = opened->attr.enable_on_exec && opened->task ? state->has : NONE;
	if (opened->task && opened->task->exited)
		state->has = NONE;
}

/* The call may have come before the close. */
static bool races_with_leaders_close(const struct user_call *call, const struct opened *opened)
{
	const struct opened *leader = call->opened ? call->opened->leader ?: call->opened : NULL;

	return call->group && leader && leader->closing && leader->touched > call->serial &&
	       (opened->leader ?: opened) == leader;
}

static bool concerns(const struct user_call *call, const struct opened *opened)
{
	switch (call->kind) {
	case CALL_OPEN:
		return opened == call->opened ||
		       (opened_leader(opened) == call->opened->leader &&
			opened_is_software(opened) && !opened_is_software(call->opened));
	case CALL_ENABLE:
	case CALL_DISABLE:
		return user_call_names(call, opened) || races_with_leaders_close(call, opened);
	case CALL_CLOSE:
		return opened == call->opened;
	case CALL_FORK:
	case CALL_EXEC:
	case CALL_EXIT:
		return opened->task == call->task ||
		       (opened->task && opened->state.has.most >> call->task->index & 1);
	default:
		return false;
	}
}

/* By a call on its group, or by prctl(). An event that an exec removes loses its owner. */
static bool is_surely_reached(const struct harness *harness, const struct user_call *call,
			      const struct opened *opened)
{
	if (!call->group)
		return !(opened->attr.remove_on_exec && opened->state.lost_instance);
	if (races_with_leaders_close(call, opened) ||
	    (harness->interval.overlaps &&
	     (opened->attr.remove_on_exec || call->opened->attr.remove_on_exec)))
		return false;
	return enablement_knows_group(harness, opened);
}

static struct enablement after(const struct harness *harness, const struct user_call *call,
			       const struct opened *opened)
{
	const struct set_bounds asked = call->kind == CALL_ENABLE ? ALL : NONE;
	struct enablement state = opened->state;

	if (!concerns(call, opened))
		return state;
	if (call->kind == CALL_OPEN)
		apply_open(opened, call, &state);
	else if (call->kind == CALL_CLOSE)
		state.has = NONE;
	else if (call->kind == CALL_FORK)
		apply_fork(opened, call,
			   call->child ? call->child->index : harness->task_count % LINUX_MAX_TASKS,
			   &state);
	else if (call->kind == CALL_EXEC)
		apply_exec(opened, call, &state);
	else if (call->kind == CALL_EXIT)
		remove_from(opened, call, &state);
	else if (opened != call->opened && !is_surely_reached(harness, call, opened))
		state.on = either(state.on, asked);
	else
		state.on = asked;
	return state;
}

static void widen_interval(struct opened *opened, const struct enablement *own,
			   const struct enablement *leader)
{
	struct event_interval *interval = &opened->interval;

	interval->has = either(interval->has, own->has);
	interval->on = either(interval->on, with_leader(own, leader));
	interval->perhaps_itself_on |= own->has.most & own->on.most;
	if (enablement_may_end(opened))
		interval->on.least = 0;
	if (opened->untracked || opened_leader(opened)->untracked)
		interval->perhaps_itself_on = interval->on.most = interval->has.most;
}

static void widen_intervals(struct harness *harness)
{
	for_each_live(opened, harness)
		widen_interval(opened, &opened->state, &opened_leader(opened)->state);
}

void enablement_begin_interval(struct harness *harness)
{
	for_each_live(opened, harness)
		opened->interval =
			(struct event_interval){ .has = { UINT32_MAX, 0 },
						 .on = { UINT32_MAX, 0 },
						 .placed = { opened->placed, opened->placed },
						 .stopped = opened->stopped };
	widen_intervals(harness);
}

void enablement_lose_track(struct harness *harness, struct opened *opened)
{
	opened->untracked = true;
	widen_intervals(harness);
}

/* A call changes the events of a group one after another. */
void enablement_begin_call(struct harness *harness, const struct user_call *call)
{
	if (call->kind == CALL_OTHER)
		return;
	/* Before the call returns, a fork may pass the event on, and an exec or its leader enable
	 * it. */
	if (call->kind == CALL_OPEN && harness->sweeping) {
		struct enablement *state = &call->opened->state;

		state->has.most |=
			call->opened->task ? 1U << call->opened->task->index : UINT32_MAX;
		state->awaits_exec.most |= call->opened->attr.enable_on_exec ? state->has.most : 0;
	}
	for_each_live(opened, harness) {
		struct enablement own = after(harness, call, opened);
		const struct enablement leader = after(harness, call, opened_leader(opened));

		/* An exec may enable an event before it removes it. */
		own.has = either(own.has, opened->state.has);

		widen_interval(opened, &own, &leader);
		widen_interval(opened, &own, &opened_leader(opened)->state);
		widen_interval(opened, &opened->state, &leader);
		if (concerns(call, opened))
			opened->touched = call->serial;
	}
}

/* Either call may have taken effect first, but what has ended does not come back. */
static struct enablement in_any_order(const struct user_call *call, const struct enablement *before,
				      struct enablement state)
{
	if (call->kind == CALL_CLOSE || call->kind == CALL_EXIT)
		return state;
	state.has = either(before->has, state.has);
	state.on = either(before->on, state.on);
	state.awaits_exec = either(before->awaits_exec, state.awaits_exec);
	return state;
}

void enablement_end_call(struct harness *harness, const struct user_call *call, uint64_t serial)
{
	if (call->kind == CALL_OPEN && call->opened->leader)
		call->opened->state.joined_in_race = harness->interval.overlaps;
	/* The kernel resets a counter of its own by disabling it, and then enables it again. */
	if (call->kind == CALL_RESET && call->opened->in_kernel && harness->interval.overlaps)
		call->opened->untracked = true;
	if (call->kind == CALL_OTHER || call->failed)
		return;
	for_each_live(opened, harness) {
		const struct enablement state = after(harness, call, opened);

		/* Linux takes a setuid program for a new task, which has opened nothing. */
		if (call->setuid && opened->owner == call->task)
			opened->owner = NULL;
		if (!concerns(call, opened))
			continue;
		opened->state = opened->touched > call->serial
					? in_any_order(call, &opened->state, state)
					: state;
		opened->touched = serial;
		if (call->kind == CALL_ENABLE || call->kind == CALL_DISABLE ||
		    opened == call->opened)
			opened->enabled = call->kind == CALL_ENABLE ||
					  (call->kind == CALL_OPEN && !opened->attr.disabled);
	}
	/* Nothing says when a member starts that a disabled leader has left. */
	for_each_live(member, harness) {
		const struct opened *leader = member->leader;

		if (leader && concerns(call, leader) &&
		    member->interval.has.most & ~leader->state.has.least &
			    leader->interval.has.most & ~leader->state.on.least)
			member->untracked = true;
	}
	widen_intervals(harness);
}
