// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/circumstances.h"

#include "conformance/harness/callback.h"
#include "conformance/harness/pmu.h"
#include "conformance/harness/reader.h"

static circumstance_set seen;
static unsigned int events_before_cpu_down = UINT_MAX, events_before_exec = UINT_MAX;
static bool some_event_has_stopped, in_vmx_step;
static unsigned int unmaps_under_way;
/* The events that an `unmap` step has left without an AUX area. */
static GSList *without_aux;
static uint32_t swapped_tasks;
/* For each CPU and callback, how many calls of it are under way. */
static unsigned int under_way[SIM_CPUS][LINUX_SNAPSHOT_AUX + 1];

/* Leaves out the events that either side of a sweep may still be opening. */
static unsigned int events_opened(const struct harness *harness)
{
	const guint count = harness->events->len;

	for (guint i = count - MIN(count, 2); i < count; i++) {
		const struct opened *opened = harness->events->pdata[i];

		if (opened->fd < 0 && !opened->closing)
			return i;
	}
	return count;
}

void circumstances_begin_step(const struct harness *harness, const char *verb)
{
	const circumstance_set step = circumstance_named(verb);

	if (step & (CIRCUMSTANCE(replug) | CIRCUMSTANCE(suspend)) &&
	    !(seen & CIRCUMSTANCE(cpu_went_down))) {
		seen |= CIRCUMSTANCE(cpu_went_down);
		events_before_cpu_down = events_opened(harness);
	}
	if (step & CIRCUMSTANCE(exec) & ~seen)
		events_before_exec = harness->events->len;
	seen |= step | IF(fork_after_exec, step == CIRCUMSTANCE(fork) && seen & CIRCUMSTANCE(exec));
	in_vmx_step |= step == CIRCUMSTANCE(vmx);
	unmaps_under_way += step == CIRCUMSTANCE(unmap);
}

void circumstances_end_step(const struct harness *harness, const char *verb)
{
	const circumstance_set step = circumstance_named(verb);

	in_vmx_step &= step != CIRCUMSTANCE(vmx);
	if (step != CIRCUMSTANCE(unmap))
		return;
	unmaps_under_way--;
	for_each_live(opened, harness)
		if (!opened->aux.handle && !g_slist_find(without_aux, opened))
			without_aux = g_slist_prepend(without_aux, opened);
}

void circumstances_see_nmi(unsigned int cpu)
{
	const unsigned int *calls = under_way[cpu];

	seen |= CIRCUMSTANCE(nmi) | IF(nmi_in_start, calls[LINUX_START] || calls[LINUX_ADD]) |
		IF(nmi_in_stop, calls[LINUX_STOP] || calls[LINUX_DEL]) |
		IF(nmi_in_aux_sample, calls[LINUX_SNAPSHOT_AUX]) | IF(interrupted_vmx, in_vmx_step);
}

void circumstances_add(circumstance_set set)
{
	seen |= set;
}

static bool has_less_room(struct harness *harness, const struct opened *opened, uint64_t bytes)
{
	const struct perf_event_mmap_page *control;

	if (!opened || opened->snapshot || !opened->aux.handle || !opened->records.handle)
		return false;
	control = reader_control_page(harness, opened);
	return control->aux_head - control->aux_tail + bytes > opened->aux.size;
}

static void see_callback(struct harness *harness, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;
	const struct pmu *pmu = pmu_of_event(call->pmu, NULL);
	unsigned int *calls = under_way[event->cpu];

	calls[call->callback] += event->kind == LINUX_CALL ? 1 : -1;
	seen |= IF(interrupted_vmx, in_vmx_step);
	if (call_stops(call)) {
		some_event_has_stopped = true;
		seen |= IF(stop_without_update, call->callback == LINUX_STOP && !call->flags &&
							pmu && (pmu->tracing || pmu->counting)) |
			IF(pause_in_start, call->flags & LINUX_EF_PAUSE &&
						   (calls[LINUX_START] || calls[LINUX_ADD] ||
						    calls[LINUX_SNAPSHOT_AUX]));
	} else if (call_starts(call) && event->kind == LINUX_CALL) {
		seen |= IF(restart, some_event_has_stopped) |
			IF(nearly_full,
			   pmu && pmu->tracing &&
				   has_less_room(harness, opened_with_id(harness, call->opened_id),
						 SIM_PAGE_SIZE));
	}
}

static bool is_unprivileged(const struct task *task)
{
	return task && !task->root;
}

static void see_switch(const struct harness *harness, unsigned int cpu)
{
	static uint32_t previous[SIM_CPUS];
	const struct task *task = harness->running[cpu];
	const uint32_t next = task ? 1U << task->index : 0, both = previous[cpu] | next;

	seen |= IF(unprivileged_task, is_unprivileged(task));
	for_each_live(opened, harness) {
		if (opened->attr.inherit_stat &&
		    __builtin_popcount(opened->state.has.most & both) == 2) {
			seen |= CIRCUMSTANCE(stat_switch);
			swapped_tasks ^= both;
			break;
		}
	}
	previous[cpu] = next;
}

void circumstances_see_kernel(struct harness *harness, const struct linux_event *event)
{
	if (is_callback(event))
		see_callback(harness, event);
	else if (event->kind == LINUX_SWITCH)
		see_switch(harness, event->cpu);
	seen |= IF(failed_allocation, event->kind == LINUX_ALLOCATION_FAILED);
}

static circumstance_set of_trace(struct harness *harness, const struct opened *opened)
{
	const bool unmapped =
		!opened->aux.handle && (unmaps_under_way || g_slist_find(without_aux, opened));

	return circumstance_named(pmu_of_unit(opened->unit)->devices->name) |
	       IF(snapshot, opened->snapshot) | IF(stream, !opened->snapshot && !unmapped) |
	       IF(odd_watermark, opened->attr.aux_watermark & (opened->attr.aux_watermark - 1)) |
	       IF(truncated, opened->truncations) |
	       IF(half_full, has_less_room(harness, opened, opened->aux.size / 2 + 1));
}

static bool has_twin_sampler(const struct harness *harness, const struct opened *opened)
{
	if (!opened->attr.sample_period || opened_is_clock(opened))
		return false;
	for_each_live(other, harness)
		if (other != opened && opened_is_software(other) && other->attr.sample_period &&
		    other->attr.config == opened->attr.config)
			return true;
	return false;
}

/* Each clock is a PMU of its own. */
static circumstance_set of_software(const struct harness *harness, const struct opened *opened)
{
	const struct opened *leader = opened->leader;

	return CIRCUMSTANCE(software) | IF(clock, opened_is_clock(opened)) |
	       IF(twin_samplers, has_twin_sampler(harness, opened)) |
	       IF(software_under_other_pmu,
		  leader && opened_is_software(leader) &&
			  leader->attr.config != opened->attr.config &&
			  (opened_is_clock(leader) || opened_is_clock(opened)));
}

static bool names_core_type(const struct opened *opened)
{
	return opened && g_str_has_prefix(opened->event, "cpu_");
}

static circumstance_set of_pmu(struct harness *harness, const struct opened *opened)
{
	const struct perf_event_attr *attr = &opened->attr;
	circumstance_set own = 0;

	for_each_pmu(pmu)
		if (pmu->circumstances)
			own |= pmu->circumstances(harness, opened);
	if (opened_is_trace(opened))
		return own | of_trace(harness, opened);
	if (opened_is_software(opened))
		return own | of_software(harness, opened);
	if (own)
		return own;
	return CIRCUMSTANCE(counter) | IF(counting, !attr->sample_period) |
	       IF(cache_event, attr->type == PERF_TYPE_HW_CACHE) |
	       IF(counter_under_other_pmu, names_core_type(opened) &&
						   names_core_type(opened->leader) &&
						   opened->leader->attr.type != attr->type);
}

static bool may_have_been_throttled(const struct opened *opened)
{
	const struct opened *output = opened->output;

	return opened->record_counts[PERF_RECORD_THROTTLE] ||
	       (opened->attr.sample_period && opened->fd >= 0 && !opened->closing &&
		(!output->records.handle || output->record_reading != RECORDS_PROMPT ||
		 output->was_paused || output->lost));
}

static circumstance_set of_member(const struct opened *opened)
{
	const struct opened *leader = opened->leader;
	const bool removed = leader->attr.remove_on_exec && leader->state.saw_exec;

	return CIRCUMSTANCE(group) | IF(late_member, opened->index >= events_before_cpu_down) |
	       IF(refused_member, !opened->id && opened->fd < 0) |
	       IF(trace_under_other_pmu, opened_is_trace(opened) && leader->unit != opened->unit) |
	       IF(leader_closed, leader->closing || leader->fd < 0) | IF(leader_removed, removed) |
	       IF(member_after_exec, removed && opened->index >= events_before_exec) |
	       IF(member_removed, opened->attr.remove_on_exec && opened->state.saw_exec) |
	       IF(throttled_member, may_have_been_throttled(opened));
}

static circumstance_set of_event(const struct opened *opened)
{
	const struct perf_event_attr *attr = &opened->attr;

	return IF(sampling, attr->sample_period) | IF(frequency, attr->freq) |
	       IF(precise, attr->precise_ip) | IF(branch_stack, attr->branch_sample_type) |
	       IF(aux_sample, attr->aux_sample_size) | IF(aux_pause, opened->aux_action) |
	       IF(cpu_wide, !opened->task) | IF(inherit, attr->inherit) | IF(pinned, attr->pinned) |
	       IF(remove_on_exec, attr->remove_on_exec) | IF(sigtrap, attr->sigtrap) |
	       IF(build_id, attr->build_id) | IF(namespaces, attr->namespaces) |
	       IF(inherit_stat, attr->inherit_stat) | IF(in_kernel, opened->in_kernel) |
	       IF(empty_stack,
		  attr->sample_type & PERF_SAMPLE_STACK_USER && !attr->sample_stack_user) |
	       IF(largest_stack, attr->sample_stack_user > UINT16_MAX - 1024) |
	       IF(group_read, attr->read_format & PERF_FORMAT_GROUP) |
	       IF(unprivileged_event, opened->unprivileged) | IF(on_boot_cpu, opened->cpu == 0) |
	       (opened->leader ? of_member(opened) : 0) |
	       IF(throttled, may_have_been_throttled(opened));
}

circumstance_set circumstances_of(struct harness *harness)
{
	circumstance_set holding = seen | IF(over_32_bits, harness->machine.clock.cycle >> 32) |
				   IF(smt, harness->machine.setup.smt) |
				   IF(high_memory, harness->machine.memory.base >> 32) |
				   IF(stat_swapped, swapped_tasks);
	unsigned int open = 0, inherited = 0, listeners = 0;

	for (guint i = 0; i < harness->events->len; i++) {
		const struct opened *opened = harness->events->pdata[i];

		holding |= of_pmu(harness, opened) | of_event(opened);
		open += opened->fd >= 0;
		inherited += opened->id && opened->attr.inherit;
		listeners +=
			opened->attr.ksymbol || opened->attr.text_poke || opened->attr.bpf_event;
	}
	return holding | IF(over_32_events, open > 32) | IF(several_inherited, inherited > 1) |
	       IF(twin_text_listeners, listeners > 1);
}
