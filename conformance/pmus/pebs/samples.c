// SPDX-License-Identifier: GPL-2.0-only
/* Each PEBS record of an event becomes one sample of it, in their order, and nothing else does. */
#include "conformance/harness/monitor.h"
#include "conformance/monitors/lost.h"
#include "conformance/monitors/sample_period.h"
#include "conformance/pmus/core/counts.h"
#include "conformance/pmus/lbr/stacks.h"
#include "conformance/pmus/pebs/content.h"
#include "conformance/harness/circumstances.h"

#define THRESHOLDS (DRY_GLOBAL_PEBS_BUFFER | DRY_GLOBAL_ARCH_PEBS)
/* More than a buffer of the driver holds. */
#define MOST_WAITING 8192

static struct dry_instruction latest;
static bool is_in_use, was_recording_branches;

/* Of struct taken, oldest first. */
static GQueue *waiting_of(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(GQueue));
}

#define for_each_waiting(taken, opened)                                    \
	for (GList *taken##_link = waiting_of(opened)->head; taken##_link; \
	     taken##_link = taken##_link->next)                            \
		for (struct taken *taken = taken##_link->data; taken; (taken) = NULL)

static void forget_oldest(const struct opened *opened)
{
	struct taken *taken = g_queue_pop_head(waiting_of(opened));

	g_free(taken->branches);
	g_free(taken);
}

static void fail(struct harness *harness, const char *check, const struct opened *opened,
		 const char *problem)
{
	harness_fail(harness,
		     (struct failed_check){ check, harness->cpu, .rule = "PEBS-ABI-01",
					    .symptom = problem },
		     "%s %s", opened->event, problem);
}

/* Before format 4 the handler reads them from the hardware, which has to have frozen. */
static struct branch_view *branches_for(const struct harness *harness, const struct opened *opened,
					const struct sim_cpu *cpu)
{
	const struct dry_pebs_caps *caps = &cpu->pebs.caps;
	struct branch_view *view;

	if (!has_branch_stack(opened) ||
	    (caps->format < 4 && !caps->architectural &&
	     (has_call_stack(opened) || !harness_in_workload(harness, cpu))))
		return NULL;
	view = g_new(struct branch_view, 1);
	branch_history_view(harness, opened, cpu->number, branch_history_position(cpu->number),
			    view);
	return view;
}

/* The driver credits a period only for a record that it takes. */
static void allow_loss(const struct opened *opened, struct taken *taken)
{
	struct counted *counted = counted_with_id(opened->id);

	if (taken->sure && counted)
		counted->uncredited += opened->attr.sample_period;
	taken->sure = false;
}

static void take_record(struct harness *harness, struct counted *counted,
			const struct sim_event *event)
{
	const struct sim_cpu *cpu = event->cpu;
	const struct opened *opened = counted->opened;
	const struct taken taken = {
		.instruction = latest,
		.cpu = cpu,
		.task = harness->running[cpu->number],
		.branches = branches_for(harness, opened, cpu),
		.time = harness_now(harness),
		.period = opened->period_calls ? 0 : counted->progress.period,
		.interrupts = cpu->counters.global_status & THRESHOLDS,
		.has_last_branch = was_recording_branches && harness_in_workload(harness, cpu),
		.task_is_known = true,
		.in_workload = harness_in_workload(harness, cpu),
		.sure = true,
	};
	GQueue *waiting = waiting_of(opened);

	g_queue_push_tail(waiting, g_memdup2(&taken, sizeof(taken)));
	/* PEBS-REC-01, PEBS-ARM-06: the driver cannot tell whose it is. */
	if (cpu->pebs.caps.format < 3 && !cpu->pebs.caps.architectural &&
	    (cpu->counters.global_status & cpu->counters.precise) != DRY_BIT(*counted->counter)) {
		circumstances_add(CIRCUMSTANCE(pebs_collision));
		allow_loss(opened, g_queue_peek_tail(waiting));
	}
	if (waiting->length > MOST_WAITING)
		forget_oldest(opened);
}

static void see_mark(struct harness *harness, const struct sim_event *event, unsigned int number)
{
	const struct sim_cpu *cpu = event->cpu;
	const bool goes_to_pt = cpu->pebs.enable & DRY_PEBS_OUTPUT_PT;
	struct counted *counted = core_event_on(cpu->number, number);

	if (!counted || !counted->opened->samples_wait) {
		harness_fail(
			harness,
			(struct failed_check){ "stray-counter", cpu->number, .rule = "CNT-ABI-02" },
			"PEBS is on for a counter that no precise event has");
		return;
	}
	/* PEBS-INT-02: it counts on from 0, and no driver can tell for how long. */
	if (event->mark.kind == DRY_MARK_RECORD_DROPPED) {
		counted->unwatched = true;
		counted->uncredited = counted->overcredited = UINT32_MAX;
		return;
	}
	if (goes_to_pt != counted->opened->attr.aux_output)
		fail(harness, "pebs-sample", counted->opened,
		     "has its records written to the wrong place");
	sample_period_end(harness, counted, cpu->number, cpu->counters.counters[number].count);
	/* PEBS-ABI-02. Of the records that go to PT, the driver never learns. */
	counted->uncredited += cpu->counters.counters[number].count +
			       (goes_to_pt ? counted->opened->attr.sample_period : 0);
	if (!goes_to_pt)
		take_record(harness, counted, event);
}

/* Applies @change to each record of @cpu that waits. */
static void change_waiting(struct harness *harness, unsigned int cpu,
			   void (*change)(const struct opened *opened, struct taken *taken))
{
	for_each_live(opened, harness)
		if (opened->samples_wait)
			for_each_waiting(taken, opened)
				if (taken->cpu->number == cpu)
					change(opened, taken);
}

static void make_due(G_GNUC_UNUSED const struct opened *opened, struct taken *taken)
{
	taken->due = true;
}

/* Skid may carry its interrupt, or the kernel's stub the record itself, across a switch. */
static void doubt_task(G_GNUC_UNUSED const struct opened *opened, struct taken *taken)
{
	taken->task_is_known &= taken->in_workload && !taken->interrupts;
}

/* Only the record's own interrupt is sure to find them as they were. */
static void doubt_branches(G_GNUC_UNUSED const struct opened *opened, struct taken *taken)
{
	taken->has_last_branch = false;
	if (taken->cpu->pebs.caps.format < 4 && !taken->cpu->pebs.caps.architectural) {
		g_free(taken->branches);
		taken->branches = NULL;
	}
}

static void note_race(G_GNUC_UNUSED const struct opened *opened, G_GNUC_UNUSED struct taken *taken)
{
	circumstances_add(CIRCUMSTANCE(nmi_in_drain));
}

static void see_nmi(struct harness *harness, const struct sim_cpu *cpu)
{
	if (!cpu->counters.global_ctrl)
		change_waiting(harness, cpu->number, note_race);
	if (!(cpu->counters.global_status & THRESHOLDS))
		return;
	change_waiting(harness, cpu->number, make_due);
	if (!branch_history_is_undisturbed(cpu->number) || !cpu->core.cpl)
		change_waiting(harness, cpu->number, doubt_branches);
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	if (!is_in_use)
		return;
	if (event->kind == SIM_MARK) {
		dry_for_each_counter(number, event->mark.position)
			see_mark(harness, event, number);
	} else if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_NMI) {
		see_nmi(harness, event->cpu);
	}
}

static bool see_instruction(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	latest = *event->detail.instruction;
	was_recording_branches = dry_lbr_is_counting(&event->cpu->lbr);
	return is_in_use;
}

static bool is_in_buffer(const struct opened *opened)
{
	for_each_waiting(taken, opened)
		if (!taken->due)
			return true;
	return false;
}

static void see_read(const struct harness *harness, const struct opened *opened)
{
	if (!opened->samples_wait || is_in_buffer(opened))
		return;
	circumstances_add(CIRCUMSTANCE(read_without_records));
	for_each_live(other, harness)
		circumstances_add(IF(read_beside_records,
				     other != opened && !g_queue_is_empty(waiting_of(other))));
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct sim_cpu *cpu = &harness->machine.cpus[event->cpu];
	const struct counted *counted;

	if (is_in_use && event->kind == LINUX_SWITCH)
		change_waiting(harness, event->cpu, doubt_task);
	counted = is_in_use && event->kind == LINUX_CALL ? counted_with_id(event->call.id) : NULL;
	if (!counted)
		return;
	change_waiting(harness, event->cpu, doubt_branches);
	if (event->call.callback == LINUX_READ) {
		see_read(harness, counted->opened);
		return;
	}
	/* A stop that comes between a record and the end of its handler may cost that sample. */
	if (cpu->in_nmi || cpu->counters.global_status & THRESHOLDS)
		change_waiting(harness, event->cpu, allow_loss);
	if (event->call.callback == LINUX_DEL)
		for_each_waiting(taken, counted->opened)
			taken->due |= taken->cpu == cpu;
}

static bool shows_all_samples(const struct opened *opened)
{
	return opened->output->records.handle && lost_nothing(opened->output);
}

static void pass_over(struct harness *harness, const struct opened *opened)
{
	const struct taken *oldest = g_queue_peek_head(waiting_of(opened));

	if (oldest->sure && shows_all_samples(opened))
		fail(harness, "missing-sample", opened, "gives no sample for a PEBS record");
	forget_oldest(opened);
}

static const struct taken *find_record(const struct harness *harness, const struct opened *opened,
				       const struct sample *sample)
{
	const struct taken *found = NULL;

	for_each_waiting(taken, opened) {
		if (pebs_sample_problem(harness, opened, sample, taken))
			continue;
		/* The sample may as well be of this one, if the earlier was lost. */
		if (found)
			allow_loss(opened, taken);
		found = found ?: taken;
		if (found->sure)
			return found;
	}
	return found;
}

static void check_sample(struct harness *harness, const struct opened *opened,
			 const struct sample *sample)
{
	const struct taken *taken = find_record(harness, opened, sample);
	GQueue *waiting = waiting_of(opened);

	if (g_queue_is_empty(waiting)) {
		fail(harness, "pebs-sample", opened,
		     "gives a sample for which there is no PEBS record");
		return;
	}
	if (taken) {
		const bool is_sure = taken->sure && shows_all_samples(opened);

		while (g_queue_peek_head(waiting) != taken)
			pass_over(harness, opened);
		if (is_sure && pebs_ip_is_wrong_guess(sample, taken))
			fail(harness, "pebs-sample", opened,
			     "gives an exact ip that is wrong, for a record that has waited");
		if (taken->branches && is_sure)
			branch_stack_check(harness, opened, sample, taken->cpu->number,
					   taken->branches);
	} else {
		const char *problem;

		while (waiting->length > 1 &&
		       !((const struct taken *)g_queue_peek_head(waiting))->sure)
			forget_oldest(opened);
		problem = pebs_sample_problem(harness, opened, sample, g_queue_peek_head(waiting));
		harness_fail(harness,
			     (struct failed_check){ "pebs-sample", harness->cpu,
						    .rule = "PEBS-ABI-01", .symptom = problem },
			     "a sample of %s has %s", opened->event, problem);
	}
	forget_oldest(opened);
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct opened *writer;
	struct counted *counted;
	struct record record;

	if (!is_in_use || event->kind != USER_RECORD)
		return;
	writer = reader_parse(event->opened, event->header, NULL, &record);
	if (!writer || !writer->samples_wait)
		return;
	if (record.type == PERF_RECORD_SAMPLE && !writer->has_unknown_term)
		check_sample(harness, writer, &record.sample);
	/* The driver stops a throttled event without its callback. */
	counted = record.type == PERF_RECORD_THROTTLE
			  ? counted_with_id(record.values[FIELD_stream_id])
			  : NULL;
	if (counted)
		counted->unwatched = true;
}

static void end_interval(struct harness *harness)
{
	for_each_live(opened, harness) {
		if (!opened->samples_wait || !harness->interval.in_kernel)
			continue;
		for_each_waiting(taken, opened) {
			if (taken->due && taken->sure && shows_all_samples(opened) &&
			    !opened->has_unknown_term && !harness->interval.overlaps)
				fail(harness, "missing-sample", opened,
				     "gives no sample for a PEBS record");
			taken->sure &= !taken->due && shows_all_samples(opened);
		}
		/* Any of these may have been the record that throttles it. */
		for (unsigned int cpu = 0; !shows_all_samples(opened) && cpu < SIM_CPUS; cpu++)
			counted_for_each(counted, cpu)
				counted->unwatched |= counted->opened == opened;
	}
}

static void see_call(struct harness *harness, const struct user_call *call)
{
	struct opened *opened = call->opened;

	if (call->kind != CALL_OPEN || call->returned || !opened->attr.precise_ip ||
	    !harness->machine.cpus->pebs.caps.present)
		return;
	opened->samples_wait = harness->counting->meaning_of(harness, opened) != MEANS_UNKNOWN;
	is_in_use |= opened->samples_wait;
	circumstances_add(
		IF(counts_in_records, opened->attr.sample_type & PERF_SAMPLE_READ &&
					      harness->machine.cpus->pebs.caps.format >= 6));
}

const struct monitor monitor_pebs_samples = {
	.units = 1 << SIM_PEBS,
	.instruction = see_instruction,
	.hardware = see_hardware,
	.kernel = see_kernel,
	.user = see_user,
	.call = see_call,
	.interval = end_interval,
};
