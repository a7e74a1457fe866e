// SPDX-License-Identifier: GPL-2.0-only
/*
 * The spacing of IBS records agrees with the workload. A unit is a fetch, an op or a cycle that
 * passes while the engine is armed. No driver can know their exact number.
 */
#include "conformance/pmus/ibs/period.h"

#include <inttypes.h>

#include "conformance/harness/callback.h"
#include "conformance/pmus/ibs/filter.h"
#include "conformance/pmus/ibs/throttle.h"
#include "conformance/harness/mappings.h"

/* IBS-OP-05, IBS-OP-16; and IBS-FE-04. */
#define RANDOM_RESTART 127
#define RANDOM_FETCH_START 15

/* From the write that arms an engine to its sample or stop. */
struct run {
	struct span span;
	uint64_t start;		 /* the count that it was armed with */
	unsigned int last_units; /* of the latest instruction */
	uint64_t shown;		 /* span.least, when the driver last read the control MSR */
	bool just_armed;	 /* by the callback or NMI under way */
	bool stopping;
	uint64_t overshoot; /* in span.most, in case the NMI under way leaves the engine off */
	struct span ended;  /* the run whose sample the NMI under way has served */
	bool has_ended;
	uint64_t after_end;   /* what a stop in that NMI may have taken for the next period */
	unsigned int records; /* in that NMI */
	uint64_t claimed;     /* the period in that record, or 0 */
};

/* One of the kernel's events, since its last record. */
struct progress {
	struct span span;
	const struct opened *opened;
};

static struct run runs[SIM_CPUS][IBS_ENGINES];
static GHashTable *progresses; /* by the event's id */
static GPtrArray *totals;      /* a struct span for each event of the case */

static struct run *run_of(const struct ibs_engine *engine)
{
	return &runs[engine->cpu->number][engine->id];
}

static struct span *total_of(const struct opened *opened)
{
	return monitor_state(&totals, opened, sizeof(struct span));
}

static struct span *progress_of(const struct ibs_engine *engine)
{
	struct progress *progress;

	if (!progresses)
		progresses = g_hash_table_new(NULL, NULL);
	progress = g_hash_table_lookup(progresses, GSIZE_TO_POINTER(engine->event_id));
	if (!progress) {
		progress = g_new0(struct progress, 1);
		progress->opened = engine->opened;
		g_hash_table_insert(progresses, GSIZE_TO_POINTER(engine->event_id), progress);
	}
	return &progress->span;
}

/*
 * Only a record can tell it in frequency mode, during a change, and for a child, which a change
 * does not reach. It is then 0 between records.
 */
static uint64_t period_of(const struct ibs_engine *engine)
{
	const struct perf_event_attr *attr = &engine->opened->attr;

	if (attr->freq || engine->opened->period_calls ||
	    (engine->event_id != engine->opened->id && ibs_history(engine->opened)->new_period))
		return run_of(engine)->claimed;
	if (!attr->sample_period)
		return engine->kind->period(attr->config);
	return MAX(attr->sample_period, DRY_IBS_COUNT_UNIT); /* less may be rounded up */
}

static uint64_t whole(uint64_t period)
{
	return period - period % DRY_IBS_COUNT_UNIT;
}

static void extend(struct span *span, struct span by)
{
	span->least += by.least;
	span->most += by.most;
	span->told += by.told;
}

static bool see_instruction(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	const struct dry_instruction *instruction = event->detail.instruction;

	ibs_for_each_engine(engine, event->cpu->number) {
		struct run *run = run_of(engine);

		run->last_units = 0;
		if (!engine->started || !ibs_arms(engine, ibs_ctl(engine)))
			continue;
		run->last_units = ibs_own_units(engine, instruction) +
				  (engine->counts_ops ? instruction->flushed_ops : 0);
		if (engine->id == IBS_FETCH && engine->caps.zen4) /* IBS-FE-13 */
			run->last_units += instruction->aborted_fetches;
		run->span.most += event->detail.times * run->last_units;
		if (!run->stopping && engine->kind->period(ibs_ctl(engine)))
			run->span.least += event->detail.times * run->last_units;
	}
	return ibs_engine(event->cpu->number, IBS_FETCH);
}

static void see_write(const struct ibs_engine *engine, const struct ibs_change *write)
{
	struct run *run = run_of(engine);
	const bool op = engine->id == IBS_OP;

	/* A driver that pauses the engine on its own cannot count what follows its last read. */
	if (!run->stopping && !ibs_arms(engine, write->value))
		run->span.least = MIN(run->span.least, op ? run->shown : whole(run->shown));
	if (ibs_arms(engine, write->value)) {
		/* Arming it a second time only starts the run a moment later. */
		if (run->just_armed)
			run->span.least = 0;
		run->just_armed = true;
		run->span.most -= MIN(run->span.most, run->overshoot);
		run->overshoot = 0;
		run->start =
			op ? dry_get_bits(write->value, DRY_IBS_OP_CUR_CNT)
			   : dry_get_bits(write->value, DRY_IBS_FETCH_CNT) * DRY_IBS_COUNT_UNIT;
		/* Only a count of ops needs a random start (IBS-ABI-24), and may include it. */
		if (engine->counts_ops)
			run->span.most += MIN(run->start, RANDOM_RESTART);
		if (!op && write->value & DRY_IBS_FETCH_RAND_EN)
			run->span.most += RANDOM_FETCH_START;
	} else if (op && write->old_value & DRY_IBS_OP_VAL) {
		/* The counter went on from its random restart (IBS-OP-08). */
		const uint64_t count = dry_get_bits(write->old_value, DRY_IBS_OP_CUR_CNT);

		run->span.most += count;
		if (engine->served && !run->stopping && ibs_ctl2(engine) & DRY_IBS_CTL2_DIS)
			run->overshoot = count;
	}
}

static void end_run(const struct ibs_engine *engine)
{
	struct run *run = run_of(engine);

	run->ended = run->span;
	run->ended.told = engine->kind->period(
		ibs_register(&engine->served_tag, engine->kind->ctl) & ibs_own_bits(engine));
	if (run->start > RANDOM_RESTART)
		run->ended.told -= MIN(run->start, run->ended.told);
	if (run->stopping || engine->stale) /* a sample that is pending at a stop may be lost */
		run->ended.least = run->ended.told = 0;
	run->has_ended = true;
	run->span = (struct span){ 0 };
}

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	const struct ibs_engine *engine = ibs_engine_touched(event);
	struct run *run = engine ? run_of(engine) : NULL;
	struct ibs_change change;
	const struct ibs_engine *changed = ibs_engine_changed(event, &change);

	if (changed && changed->started)
		see_write(changed, &change);
	if (!engine || !engine->started || event->kind == SIM_WRITE)
		return;
	if (event->kind == SIM_READ) {
		run->shown = run->span.least;
		if (engine->served && !run->has_ended)
			end_run(engine);
	} else if (event->mark.kind == DRY_MARK_SAMPLED) {
		run->span.least -= MIN(run->span.least, run->last_units);
	} else if (event->mark.kind == DRY_MARK_DISCARDED) {
		run->span.least = 0;
		run->span.most += RANDOM_RESTART;
	}
}

static void fail_spacing(struct harness *harness, const struct ibs_engine *engine, const char *what,
			 uint64_t units)
{
	const char *unit = engine->counts_ops ? "ops" : "cycles";

	harness_fail(harness,
		     (struct failed_check){ "ibs-spacing", engine->cpu->number,
					    .rule = "IBS-ABI-11", .symptom = what },
		     "%s, with a period of %" PRIu64 ", %s %" PRIu64 " %s", engine->opened->event,
		     period_of(engine), what, units, engine->id == IBS_FETCH ? "fetches" : unit);
}

/* A remainder that is too short for the hardware may go to the next period. */
static void settle(struct harness *harness, const struct ibs_engine *engine, struct span span)
{
	struct span *progress = progress_of(engine);
	const uint64_t period = period_of(engine);

	extend(total_of(engine->opened), span);
	extend(progress, span);
	if (period && ibs_period_is_judged(engine->opened) &&
	    progress->least >= period + engine->kind->least_period) {
		fail_spacing(harness, engine, "has no record for", progress->least);
		progress->least = 0;
	}
}

static bool may_be_complete(const struct ibs_engine *engine)
{
	return progress_of(engine)->most + engine->kind->least_period >= whole(period_of(engine));
}

static unsigned int *late_records_of(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(unsigned int));
}

bool ibs_take_late_record(const struct opened *opened)
{
	return *late_records_of(opened) && (*late_records_of(opened))--;
}

/* A record shows only when the one that it interrupts is finished, and the buffer is mapped. */
static bool may_show_late(const struct harness *harness, const struct opened *opened)
{
	const struct perf_event_attr *attr = &opened->attr;

	return mappings_are_changing(opened) ||
	       (harness->interval.has_calls &&
		(attr->context_switch || attr->task || attr->comm || attr->mmap || attr->mmap2 ||
		 attr->mmap_data || attr->namespaces || attr->ksymbol || attr->bpf_event ||
		 attr->text_poke));
}

static void judge_sample(struct harness *harness, const struct ibs_engine *engine)
{
	const struct run *run = run_of(engine);
	struct span *progress = progress_of(engine);
	const uint64_t period = period_of(engine);
	bool due;

	settle(harness, engine, run->ended);
	if (ibs_history(engine->opened)->misled)
		return;
	due = period && progress->told >= whole(period);
	if (ibs_period_is_judged(engine->opened) && run->records && !may_be_complete(engine))
		fail_spacing(harness, engine, "has a record after only", progress->most);
	if (!run->records && may_show_late(harness, engine->opened))
		++*late_records_of(engine->opened);
	else if (run->records > 1 || (due && !run->records && !ibs_may_drop(engine)))
		harness_fail(harness,
			     (struct failed_check){ "ibs-record", engine->cpu->number,
						    .rule = "IBS-ABI-11" },
			     "a sample that completes a period of %s yields %u records",
			     engine->opened->event, run->records);
	if (run->records || due) {
		ibs_throttle_see_period(harness, engine, run->records);
		*progress = (struct span){ .most = run->after_end };
	} else if ((ibs_may_drop(engine) || may_show_late(harness, engine->opened)) &&
		   may_be_complete(engine)) {
		progress->least = progress->told = 0;
	}
}

/* A sample that no NMI has fetched is lost, and so is a period that ends just then. */
static void judge_stop(struct harness *harness, const struct ibs_engine *engine)
{
	struct run *run = run_of(engine);
	struct span span = run->span;

	if (engine->waiting ||
	    (engine->id == IBS_OP && !(engine->caps.op_ctl_bits & DRY_IBS_OP_CUR_CNT)))
		span.least = 0;
	if (engine->id == IBS_FETCH)
		span.least = whole(span.least);
	span.told = span.least;
	run->after_end = run->has_ended ? span.most : 0;
	settle(harness, engine, span);
	if (may_be_complete(engine))
		progress_of(engine)->least = progress_of(engine)->told = 0;
	run->span = (struct span){ 0 };
	run->stopping = false;
}

static void end_nmi(struct harness *harness, const struct ibs_engine *engine)
{
	struct run *run = run_of(engine);

	if (!engine->opened)
		return;
	if (run->has_ended)
		judge_sample(harness, engine);
	run->just_armed = false;
	run->overshoot = 0;
	run->has_ended = false;
	run->after_end = 0;
	run->records = 0;
	run->claimed = 0;
	if (engine->started && !engine->calls && !(ibs_ctl(engine) & engine->kind->enable))
		judge_stop(harness, engine);
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct ibs_engine *engine = ibs_engine_called(event);

	if (engine && event->kind == LINUX_RETURN)
		run_of(engine)->just_armed = false;
	if (event->kind == LINUX_NMI_SERVED) {
		ibs_for_each_engine(each, event->cpu)
			end_nmi(harness, each);
	} else if (engine && engine->started && call_stops(&event->call)) {
		if (event->kind == LINUX_CALL)
			run_of(engine)->stopping = true;
		else
			judge_stop(harness, engine);
	}
}

static void see_record(struct harness *harness, const struct user_event *event)
{
	const struct ibs_engine *engine = ibs_engine_serving(event->opened);
	const uint64_t found = event->sample->period;

	if (!engine)
		return;
	run_of(engine)->records++;
	run_of(engine)->claimed = found;
	if (event->opened->attr.sample_type & PERF_SAMPLE_PERIOD &&
	    !event->opened->has_unknown_term &&
	    (!found || (found != period_of(engine) && found != whole(period_of(engine)))))
		fail_spacing(harness, engine, "has a record that claims", found);
}

struct span ibs_allowed_count(const struct opened *opened)
{
	struct span total = *total_of(opened);

	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		ibs_for_each_engine(engine, cpu)
			if (engine->opened == opened)
				total.most += run_of(engine)->span.most;
	return total;
}

/* The period under way may end as it was, or start afresh. */
static void see_new_period(const struct opened *opened)
{
	struct progress *progress;
	GHashTableIter each;

	if (!progresses)
		return;
	g_hash_table_iter_init(&each, progresses);
	while (g_hash_table_iter_next(&each, NULL, (void **)&progress))
		if (progress->opened == opened)
			progress->span.least = progress->span.told = 0;
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	if (!ibs_has_had(event->opened))
		return;
	if (event->kind == USER_SAMPLE)
		see_record(harness, event);
	else if (event->kind == USER_PERIOD)
		see_new_period(event->opened);
}

const struct monitor monitor_ibs_period = {
	.units = 1 << SIM_IBS,
	.instruction = see_instruction,
	.hardware = see_hardware,
	.kernel = see_kernel,
	.user = see_user,
};
