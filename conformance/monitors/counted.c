// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/counted.h"

#include <inttypes.h>

#include "conformance/harness/callback.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/enablement.h"

static GPtrArray *all;
/* A CPU runs one task at a time, and so at most one perf_event for each descriptor. */
static struct counted *scheduled[SIM_CPUS][LINUX_MAX_FILES + 1];

struct counted *const *counted_on(unsigned int cpu)
{
	return scheduled[cpu];
}

struct counted *counted_with_id(uint64_t id)
{
	for (guint i = all ? all->len : 0; i > 0; i--) {
		struct counted *counted = all->pdata[i - 1];

		if (counted->id == id)
			return counted;
	}
	return NULL;
}

static bool *period_has_changed(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(bool));
}

/* A child keeps the period that it was forked with, which may be any that its parent has had. */
static uint64_t known_period(const struct harness *harness, const struct opened *opened,
			     const struct linux_call *call)
{
	const struct pmu_counting *counting = harness->counting;

	if (opened->attr.freq || (call->id != call->opened_id && *period_has_changed(opened)) ||
	    counting->meaning_of(harness, opened) == MEANS_ANYTHING ||
	    (counting->alters_period && counting->alters_period(harness, opened)))
		return 0;
	return opened->attr.sample_period;
}

bool counted_is_judged(const struct harness *harness, const struct opened *opened)
{
	return !opened->has_unknown_term &&
	       harness->counting->meaning_of(harness, opened) > MEANS_ANYTHING;
}

static struct counted *follow(struct harness *harness, const struct linux_call *call)
{
	struct opened *opened = opened_with_id(harness, call->opened_id);
	const enum meaning meaning =
		opened ? harness->counting->meaning_of(harness, opened) : MEANS_UNKNOWN;
	struct counted *counted;

	if (meaning == MEANS_UNKNOWN)
		return NULL;
	counted = g_new(struct counted, 1);
	*counted = (struct counted){
		.opened = opened,
		.id = call->id,
		.counter = call->counter,
		.meaning = meaning,
		.progress.period = known_period(harness, opened, call),
	};
	if (!all)
		all = g_ptr_array_new();
	g_ptr_array_add(all, counted);
	return counted;
}

/* Where it is in the CPU's list, or else the end of that. */
static struct counted **place_of(const struct counted *counted, unsigned int cpu)
{
	struct counted **place = scheduled[cpu];

	while (*place && *place != counted)
		place++;
	return place;
}

static void see_call(struct harness *harness, const struct linux_call *call, unsigned int cpu)
{
	struct counted *counted = counted_with_id(call->id);

	if (!counted && call->callback == LINUX_ADD)
		counted = follow(harness, call);
	if (!counted)
		return;
	if (call->callback == LINUX_ADD)
		*place_of(counted, cpu) = counted;
	counted->started |= call_starts(call);
}

static void see_return(const struct linux_call *call, unsigned int cpu)
{
	const bool leaves = call_leaves(call);
	struct counted *counted = counted_with_id(call->id);

	if (!counted)
		return;
	if (leaves || call->callback == LINUX_STOP)
		counted->started = false;
	for (struct counted **place = place_of(counted, cpu); leaves && *place; place++)
		*place = place[1];
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	if (event->kind == LINUX_CALL)
		see_call(harness, &event->call, event->cpu);
	else if (event->kind == LINUX_RETURN)
		see_return(&event->call, event->cpu);
}

bool counted_shows_records(const struct counted *counted)
{
	const struct opened *output = counted->opened->output;

	return output->records.handle && output->records.size > SIM_PAGE_SIZE &&
	       output->record_reading == RECORDS_PROMPT && !output->attr.write_backward &&
	       !output->was_paused;
}

static bool is_filtered_out(const struct pmu_counting *counting, const struct counted *counted,
			    const struct sim_event *event)
{
	const struct perf_event_attr *attr = &counted->opened->attr;

	return (event->detail.instruction->cpl ? attr->exclude_user : attr->exclude_kernel) &&
	       !(counting->lacks_mode_filter && counting->lacks_mode_filter(event->cpu));
}

struct tally counted_occurrences(const struct harness *harness, const struct counted *counted,
				 const struct sim_event *event)
{
	unsigned int count;

	if (is_filtered_out(harness->counting, counted, event))
		return (struct tally){ 0 };
	if (counted->meaning == MEANS_ENCODED)
		return harness->counting->occurrences(counted->opened, event);
	count = meaning_occurrences(counted->meaning, event->detail.instruction);
	return (struct tally){ count, count };
}

static bool see_instruction(struct harness *harness, const struct sim_event *event)
{
	const struct dry_instruction *instruction = event->detail.instruction;

	counted_for_each(counted, event->cpu->number) {
		struct tally each;

		if (!counted->started)
			continue;
		each = counted_occurrences(harness, counted, event);
		counted->tally.most += event->detail.times * each.most;
		counted->unwatched |= counted_samples(counted) && !counted_shows_records(counted);
		if (!counted->unwatched &&
		    (instruction->cpl || harness_in_workload(harness, event->cpu)))
			counted->tally.least += event->detail.times * each.least;
	}
	return *counted_on(event->cpu->number);
}

static struct tally tally_with_children(const struct opened *opened, uint64_t *uncredited)
{
	struct tally sum = { 0 };

	for (guint i = 0; all && i < all->len; i++) {
		const struct counted *counted = all->pdata[i];

		if (counted->opened == opened) {
			sum.least += counted->tally.least;
			sum.most += counted->tally.most + counted->overcredited;
			*uncredited += counted->uncredited;
		}
	}
	return sum;
}

/* What no longer counts: surely the @most of it, and perhaps the @least. */
static struct tally *before_reset(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(struct tally));
}

struct tally counted_tally(const struct opened *opened)
{
	uint64_t missing = before_reset(opened)->least;
	const struct tally sum = tally_with_children(opened, &missing);

	return (struct tally){ sum.least - MIN(sum.least, missing),
			       sum.most - before_reset(opened)->most };
}

static void see_user_call(struct harness *harness, const struct user_call *call)
{
	for_each_live(opened, harness) {
		uint64_t slack = 0;
		struct tally sum;

		if (call->kind != CALL_RESET || !user_call_names(call, opened))
			continue;
		sum = tally_with_children(opened, &slack);
		if (call->returned)
			before_reset(opened)->least = sum.least;
		else if (enablement_resets_all(harness, call, opened) && !slack)
			before_reset(opened)->most = sum.most;
	}
}

static uint64_t *least_as_read_began(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(uint64_t));
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct failed_check failed = { "count", harness->cpu,
					     .rule = harness->counting->count_rule };
	g_autofree char *range = NULL;
	enum meaning meaning;
	struct tally tally;

	if (event->kind == USER_PERIOD)
		*period_has_changed(event->opened) = true;
	if (event->kind == USER_READS)
		*least_as_read_began(event->opened) = counted_tally(event->opened).least;
	if (event->kind != USER_COUNT)
		return;
	meaning = harness->counting->meaning_of(harness, event->opened);
	tally = counted_tally(event->opened);
	/* Another task may have run between the driver's read and the end of the call. */
	if (harness->disturbed)
		tally.least = MIN(tally.least, *least_as_read_began(event->opened));
	/* A reset may have taken effect, and not yet returned. */
	if (harness->disturbed && harness->interval.changes_events)
		tally.least = 0;
	if (!counted_is_judged(harness, event->opened) || tally_admits(tally, event->count))
		return;
	range = tally_text(tally);
	harness_fail(harness, failed,
		     "%s reads %" PRIu64 ", but while it was started there were %s %s",
		     event->opened->event, event->count, range, meaning_name(meaning));
}

const struct monitor monitor_counted = {
	.instruction = see_instruction,
	.kernel = see_kernel,
	.user = see_user,
	.call = see_user_call,
};
