// SPDX-License-Identifier: GPL-2.0-only
/* The hardware traces the workload that the user asked for and no other; any gap is flagged. */
#include <inttypes.h>

#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"
#include "conformance/harness/enablement.h"

#define LOSS_FLAGS (PERF_AUX_FLAG_TRUNCATED | PERF_AUX_FLAG_PARTIAL)

struct gaps {
	/* TRUNCATED announces a gap that lasts until the user enables the event and it goes on. */
	bool announced;
	bool enabled_since;
	/* A gap that the next AUX record has to flag. */
	bool open;
	const char *occasion; /* for the message, or NULL */
	bool was_full;	      /* when the reader came, and nothing has been written since */
	uint64_t cycle;
	unsigned int cpu;
};

static GPtrArray *states;
static bool overreached;

static struct gaps *gaps_of(const struct opened *opened)
{
	return monitor_state(&states, opened, sizeof(struct gaps));
}

enum wish {
	UNWANTED,
	WANTED,
	PERHAPS_WANTED, /* until a stop filter, or as far as an unknown term says */
};

static bool is_within(const struct address_filter *filter, const struct task *task,
		      const struct sim_event *event)
{
	uint64_t address = event->retired.address;

	if (filter->in_file && (!event->cpu->core.cpl || task->file != filter->file))
		return false;
	if (filter->in_file)
		address %= SIM_PROGRAM_ALIGNMENT;
	return address >= filter->start && address - filter->start < filter->size;
}

static enum wish wish_of_filters(const struct opened *opened, const struct task *task,
				 const struct sim_event *event)
{
	bool filtered = false, inside = false, stops = false;

	for (const struct address_filter *filter = opened->filters;
	     filter < opened->filters + opened->filter_count; filter++) {
		stops |= filter->stops;
		filtered |= !filter->stops;
		inside |= !filter->stops && is_within(filter, task, event);
	}
	if (filtered && !inside)
		return UNWANTED;
	return stops ? PERHAPS_WANTED : WANTED;
}

/* A trace may have no room, and a counter may be taken or belong to the other core type. */
static bool may_refuse_to_run(const struct opened *opened)
{
	if (opened->fd < 0 || opened->attr.type == PERF_TYPE_SOFTWARE)
		return false;
	return !opened_is_trace(opened) || !opened->output->aux.handle ||
	       opened->output->truncations;
}

/* Its group stays with the counters' PMU, even once that counter is closed. */
static bool has_had_counter(const struct harness *harness, const struct opened *leader)
{
	for (guint i = 0; i < harness->events->len; i++) {
		const struct opened *member = harness->events->pdata[i];

		if (member->leader == leader && !opened_is_software(member) &&
		    !opened_is_trace(member))
			return true;
	}
	return false;
}

/* A group is scheduled in whole or not at all. */
static bool is_held_up_by_group(const struct harness *harness, const struct opened *opened)
{
	const struct opened *leader = opened->leader ?: opened;

	for_each_live(other, harness) {
		if (other->attr.exclusive && has_had_counter(harness, leader))
			return true;
		if (other != opened && (other->leader ?: other) == leader &&
		    may_refuse_to_run(other))
			return true;
	}
	return false;
}

static enum wish wish_of(const struct harness *harness, const struct opened *opened,
			 const struct sim_event *event)
{
	const struct sim_cpu *cpu = event->cpu;
	const struct task *task = harness->running[cpu->number];
	const struct set_bounds on = enablement_asked(opened);
	enum wish wish;

	if (opened->paused || opened->held || !opened->output->aux.handle ||
	    !opened_watches_cpu(opened, cpu->number) ||
	    !enablement_includes(opened, on.most, task) ||
	    (cpu->core.cpl ? opened->attr.exclude_user : opened->attr.exclude_kernel))
		return UNWANTED;
	wish = opened->has_unknown_term ? PERHAPS_WANTED : wish_of_filters(opened, task, event);
	return wish == WANTED && !enablement_includes(opened, on.least, task) ? PERHAPS_WANTED
									      : wish;
}

static void open_gap(struct harness *harness, const struct opened *opened, unsigned int cpu)
{
	const struct opened *output = opened->output;
	struct gaps *gaps = gaps_of(opened);

	if (gaps->announced || gaps->open || !output->records.handle)
		return;
	gaps->open = true;
	if (reader_aux_is_full(harness, output) || (gaps->was_full && !output->truncations))
		gaps->occasion = "with the buffer exactly full";
	else if (output->truncations && gaps->enabled_since)
		gaps->occasion = "after a truncation and an enable";
	else
		gaps->occasion = NULL;
	gaps->cycle = harness->machine.clock.cycle;
	gaps->cpu = cpu;
}

static void check_unit(struct harness *harness, const struct sim_event *event,
		       enum sim_unit_id unit, bool traced)
{
	const struct sim_cpu *cpu = event->cpu;
	bool wanted = false;

	for_each_live(opened, harness) {
		enum wish wish;
		bool is_in, its_trace;

		if (opened->unit != unit)
			continue;
		wish = wish_of(harness, opened, event);
		is_in = harness->tracers[cpu->number][unit].opened == opened;
		its_trace = traced && is_in;
		wanted |= its_trace && wish != UNWANTED;
		if (wish == WANTED && !its_trace &&
		    (is_in || !is_held_up_by_group(harness, opened)))
			open_gap(harness, opened, cpu->number);
	}
	if (traced && !wanted && !overreached) {
		overreached = true;
		harness_fail(
			harness,
			(struct failed_check){ "overreach", cpu->number, .rule = "PERF-PMU-02" },
			"the task \"%s\" is traced at %#" PRIx64 ", which no event asks for",
			harness->running[cpu->number]->name, event->retired.address);
	}
}

static bool has_filters(const struct harness *harness)
{
	for_each_live(opened, harness)
		if (opened->filter_count)
			return true;
	return false;
}

static bool see_retire(struct harness *harness, const struct sim_event *event)
{
	const struct sim_cpu *cpu = event->cpu;
	bool by_address = false;

	if (!harness->kernel || !harness_in_workload(harness, cpu) || harness->disturbed)
		return false;
	for_each_pmu(pmu) {
		const struct pmu_tracing *tracing = pmu->tracing;

		if (!tracing)
			continue;
		check_unit(harness, event, pmu->unit, tracing->covers(event));
		by_address |= tracing->filters_by_address && tracing->filters_by_address(cpu);
	}
	return by_address || has_filters(harness);
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	struct opened *opened = event->kind == SIM_OUTPUT || event->kind == SIM_MARK
					? harness->tracers[event->cpu->number][event->unit].opened
					: NULL;

	if (!opened)
		return;
	if (event->kind == SIM_OUTPUT) {
		gaps_of(opened)->was_full = false;
		if (gaps_of(opened)->enabled_since)
			gaps_of(opened)->announced = false;
	} else if (event->mark.kind == DRY_MARK_CUT ||
		   event->mark.kind == DRY_MARK_RECORD_DROPPED) {
		reader_read_records(harness, opened->output); /* those so far are not "the next" */
		open_gap(harness, opened, event->cpu->number);
	}
}

static void close_gap(struct harness *harness, struct gaps *gaps, bool flagged)
{
	g_autofree char *reason = NULL;

	if (gaps->open && !flagged) {
		reason = g_strdup_printf("the gap that begins at cycle %" PRIu64
					 " needs TRUNCATED or PARTIAL on the next AUX record",
					 gaps->cycle);
		harness_fail(harness,
			     (struct failed_check){ "silent-loss", gaps->cpu, .rule = "PERF-AUX-06",
						    .reason = reason,
						    .symptom = gaps->occasion ?: "gap" },
			     "trace is lost%s%s, and no record says so", gaps->occasion ? " " : "",
			     gaps->occasion ?: "");
	}
	gaps->open = false;
}

/* A record does not say which of the events that share a buffer it is about. */
static void see_buffer(struct harness *harness, const struct user_event *event, struct gaps *gaps)
{
	if (event->kind == USER_READS_AUX && event->opened->records.handle) {
		gaps->was_full |= reader_aux_is_full(harness, event->opened);
	} else if (event->kind == USER_ABANDONS_AUX) {
		gaps->open = false;
	} else if (event->kind == USER_AUX_RECORD) {
		close_gap(harness, gaps, event->record->flags & LOSS_FLAGS);
		if (event->record->flags & PERF_AUX_FLAG_TRUNCATED)
			*gaps = (struct gaps){ .announced = true };
	}
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	if (event->kind == USER_ENABLED)
		gaps_of(event->opened)->enabled_since = true;
	opened_for_each_writer(writer, harness, event->opened)
		see_buffer(harness, event, gaps_of(writer));
}

static void finish(struct harness *harness)
{
	for (guint i = 0; i < harness->events->len; i++)
		close_gap(harness, gaps_of(harness->events->pdata[i]), false);
}

const struct monitor monitor_trace_coverage = {
	.units = (1 << SIM_TRACE_UNITS) - 1,
	.retire = see_retire,
	.hardware = see_hardware,
	.user = see_user,
	.finish = finish,
};
