// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/sample_period.h"

#include <inttypes.h>

#include "conformance/harness/callback.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"
#include "conformance/monitors/sample_content.h"

/* With a LOST record ahead of it. */
#define ROOM_FOR_THROTTLE 160

static struct interrupted interrupted[SIM_CPUS];
static bool in_handler[SIM_CPUS];
/*
 * Parts from Haswell on want the LVT entry unmasked last, with the counters running again. An
 * overflow in between has no interrupt, and waits for the next NMI.
 */
static bool pmi_was_masked[SIM_CPUS];

static struct failed_check failure_for(const struct harness *harness, const char *check,
				       unsigned int cpu)
{
	return (struct failed_check){ check, cpu, .rule = harness->counting->period_rule };
}

static struct tally elapsed(const struct counted *counted)
{
	return (struct tally){ counted->tally.least - counted->progress.origin.least,
			       counted->tally.most - counted->progress.origin.most };
}

/* What ran past a period belongs to the next; a driver that is a whole period late may drop it. */
static void carry_over(struct counted *counted)
{
	struct progress *progress = &counted->progress;
	const struct tally now = elapsed(counted);

	if (now.least >= progress->period && now.most / 2 < progress->period)
		progress->origin.least += progress->period;
	else
		progress->origin.least = counted->tally.least;
	progress->overdue = 0;
	progress->lacked_room = false;
}

/*
 * In frequency mode only the sample knows its period, if even that does.
 * 0 if there is no telling, as while an ioctl changes it.
 */
static uint64_t period_of(const struct harness *harness, const struct counted *counted,
			  const struct sample *sample)
{
	if (counted->opened->period_calls)
		return 0;
	if (counted->progress.period)
		return counted->progress.period;
	return harness->counting->sample_has_own_period ? sample->period : 0;
}

static void end_period(struct harness *harness, struct counted *counted, unsigned int cpu,
		       uint64_t period)
{
	const uint64_t most = elapsed(counted).most;

	if (most < period)
		harness_fail(harness, failure_for(harness, "early-sample", cpu),
			     "%s gives a sample before its period of %" PRIu64 " %s has passed",
			     counted->opened->event, period, meaning_name(counted->meaning));
	carry_over(counted);
	counted->progress.origin.most += MIN(most, period);
}

void sample_period_end(struct harness *harness, struct counted *counted, unsigned int cpu,
		       uint64_t excess)
{
	if (!counted->opened->has_unknown_term)
		end_period(harness, counted, cpu,
			   period_of(harness, counted, &(struct sample){ 0 }));
	counted->progress.origin =
		(struct tally){ counted->tally.least,
				counted->tally.most - MIN(excess, counted->tally.most) };
}

/* Throttling shows only in the records: a driver stops the event without its callback. */
static void take_records(struct harness *harness, struct counted *counted, unsigned int cpu)
{
	const struct opened *opened = counted->opened;
	struct perf_event_header *header;
	struct record record;

	while ((header = reader_peek(harness, opened->output, counted->progress.head))) {
		const bool is_own = reader_parse(opened->output, header, NULL, &record) == opened;

		if (is_own && header->type == PERF_RECORD_THROTTLE) {
			counted->started = false;
		} else if (is_own && header->type == PERF_RECORD_SAMPLE &&
			   !opened->has_unknown_term) {
			sample_check_content(harness, counted, &record.sample, &interrupted[cpu]);
			end_period(harness, counted, cpu,
				   period_of(harness, counted, &record.sample));
		}
		counted->progress.head += header->size;
		g_free(header);
	}
}

static bool has_records(const struct counted *counted)
{
	return counted_samples(counted) && !counted->unwatched && counted_shows_records(counted);
}

/* A sample that finds no room is dropped. */
static bool may_lack_room(struct harness *harness, const struct opened *opened)
{
	return reader_room(harness, opened->output) < sample_largest_record(&opened->attr);
}

/* The records of a handler that has interrupted another record show only once that is complete. */
static bool may_be_unpublished(struct harness *harness, const struct counted *counted,
			       unsigned int cpu)
{
	const struct opened *output = counted->opened->output;
	const struct perf_event_attr *attr = &output->attr;
	const bool has_others = output->writers->len > 1 || attr->mmap || attr->mmap_data ||
				attr->mmap2 || attr->comm || attr->task || attr->context_switch ||
				attr->namespaces || attr->ksymbol || attr->text_poke;

	return has_others && !interrupted[cpu].in_user &&
	       elapsed(counted).most >= counted->progress.period &&
	       reader_control_page(harness, output)->data_head == counted->progress.head;
}

static void leave_handler(struct harness *harness, unsigned int cpu)
{
	if (!in_handler[cpu])
		return;
	in_handler[cpu] = false;
	counted_for_each(counted, cpu) {
		/* A handler that reloads the counter may drop what it has counted since its record.
		 */
		if (counted->opened->samples_wait &&
		    elapsed(counted).most >= counted->progress.period)
			carry_over(counted);
		if (!has_records(counted) || counted->opened->samples_wait)
			continue;
		counted->unwatched = may_be_unpublished(harness, counted, cpu);
		take_records(harness, counted, cpu);
		counted->progress.lacked_room |= may_lack_room(harness, counted->opened);
		counted->unwatched |=
			reader_room(harness, counted->opened->output) < ROOM_FOR_THROTTLE;
	}
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	const unsigned int cpu = event->cpu->number;

	if (event->kind == SIM_PMI && event->masked && event->cpu->in_nmi &&
	    pmu_of_unit(event->unit)->counting)
		pmi_was_masked[cpu] = true;
	if (event->kind != SIM_INTERRUPT)
		return;
	/* Another interrupt comes in only once the handler is done. */
	leave_handler(harness, cpu);
	if (event->vector != harness->counting->vector)
		return;
	in_handler[cpu] = true;
	interrupted[cpu] = interrupted_code(event->cpu);
	counted_for_each(counted, cpu)
		if (has_records(counted))
			counted->progress.head =
				reader_control_page(harness, counted->opened->output)->data_head;
}

static uint64_t longest_skid(const struct harness *harness)
{
	return json_get_u64(harness_options(harness), "pmi_skid", harness->counting->most_skid);
}

static void await_sample(struct harness *harness, struct counted *counted,
			 const struct sim_event *event)
{
	struct progress *progress = &counted->progress;
	const uint64_t due = progress->period + harness->counting->shortest_arming;
	const uint64_t least = elapsed(counted).least;
	const unsigned int cycles = event->detail.instruction->cycles;

	if (least < due)
		return;
	/* The instruction that ends the period adds 1, to mark it. A spin counts one a cycle. */
	if (progress->overdue)
		progress->overdue += cycles * event->detail.times;
	else
		progress->overdue = 1 + MIN(least - due, event->detail.times - 1);
	if (progress->overdue <= 1 + longest_skid(harness) + cycles)
		return;
	if (!progress->lacked_room && !may_lack_room(harness, counted->opened))
		harness_fail(harness, failure_for(harness, "missing-sample", event->cpu->number),
			     "%s gives no sample, although its period of %" PRIu64 " %s has passed",
			     counted->opened->event, progress->period,
			     meaning_name(counted->meaning));
	carry_over(counted);
}

static bool see_instruction(struct harness *harness, const struct sim_event *event)
{
	if (event->detail.instruction->kind == DRY_FLOW_IRET)
		leave_handler(harness, event->cpu->number);
	if (!event->cpu->counters.global_status)
		pmi_was_masked[event->cpu->number] = false;
	if (!harness_in_workload(harness, event->cpu) || pmi_was_masked[event->cpu->number])
		return true;
	counted_for_each(counted, event->cpu->number)
		if (counted->started && counted->progress.period && has_records(counted) &&
		    !counted->opened->has_unknown_term)
			await_sample(harness, counted, event);
	return *counted_on(event->cpu->number) || pmi_was_masked[event->cpu->number];
}

static void allow_for_moves(unsigned int cpu)
{
	counted_for_each(counted, cpu)
		if (counted->started && elapsed(counted).most >= counted->progress.period)
			carry_over(counted);
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	struct counted *counted;

	if (event->kind == LINUX_RETURN && event->call.callback == LINUX_ADD &&
	    harness->counting->moves_events)
		allow_for_moves(event->cpu);
	if (event->kind != LINUX_CALL || event->call.callback == LINUX_READ)
		return;
	counted = counted_with_id(event->call.id);
	if (!counted)
		return;
	counted->progress.most_at_start = counted->tally.most;
	/* A stop that comes between a period's end and its interrupt may cost that sample. */
	if (call_starts(&event->call) && elapsed(counted).most >= counted->progress.period)
		carry_over(counted);
}

/* The new period begins afresh. Children keep the old one. */
static void see_user(G_GNUC_UNUSED struct harness *harness, const struct user_event *event)
{
	struct counted *counted =
		event->kind == USER_PERIOD ? counted_with_id(event->opened->id) : NULL;

	if (!counted || !counted->progress.period)
		return;
	counted->progress.period = event->opened->attr.sample_period;
	counted->progress.origin =
		(struct tally){ counted->tally.least, counted->progress.most_at_start };
	counted->progress.overdue = 0;
}

const struct monitor monitor_sample_period = {
	.units = ~0U << SIM_TRACE_UNITS,
	.instruction = see_instruction,
	.hardware = see_hardware,
	.kernel = see_kernel,
	.user = see_user,
};
