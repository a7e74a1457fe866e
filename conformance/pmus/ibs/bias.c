// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each function of the workload gets its share of an unfiltered IBS event's records. Only ring 3 is
 * judged, because the code that arms an engine always runs at the start of a period.
 */
#include <inttypes.h>

#include "conformance/pmus/ibs/engines.h"

#define LEAST_RECORDS 150
#define DEVIATIONS 5
/* For a function so rare that its records are not normally distributed. */
#define SPARE_RECORDS 5
#define LEAST_PERIODS 20

/* By offset in the program. */
struct histogram {
	uint64_t units[SIM_PROGRAM_SIZE];
	uint64_t records[SIM_PROGRAM_SIZE];
};

/* How the NMI handler has armed the op engine, while it counts ops. */
struct stride {
	uint64_t ops; /* to the next tag, the last time */
	unsigned int repeats;
};

static GPtrArray *histograms;
static GPtrArray *strides;

static struct histogram *histogram_of(const struct opened *opened)
{
	return monitor_state(&histograms, opened, sizeof(struct histogram));
}

static bool see_instruction(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	const struct dry_instruction *instruction = event->detail.instruction;

	ibs_for_each_engine(engine, event->cpu->number)
		if (instruction->cpl && engine->started && ibs_arms(engine, ibs_ctl(engine)))
			histogram_of(engine->opened)
				->units[instruction->address % SIM_PROGRAM_SIZE] +=
				event->detail.times * ibs_own_units(engine, instruction);
	return ibs_engine(event->cpu->number, IBS_FETCH);
}

/* Op counting has no jitter, so a fixed stride samples only some ops of a loop. */
static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	struct ibs_change change;
	const struct ibs_engine *engine = ibs_engine_changed(event, &change);
	struct stride *stride;
	uint64_t ops;

	if (!engine || !engine->served || !engine->counts_ops || engine->opened->has_unknown_term ||
	    !ibs_arms(engine, change.value) || !(engine->caps.op_ctl_bits & DRY_IBS_OP_CUR_CNT))
		return;
	stride = monitor_state(&strides, engine->opened, sizeof(*stride));
	ops = dry_ibs_op_period(change.value) - dry_get_bits(change.value, DRY_IBS_OP_CUR_CNT);
	stride->repeats = ops == stride->ops ? stride->repeats + 1 : 1;
	stride->ops = ops;
	if (stride->repeats == LEAST_PERIODS)
		harness_fail(harness,
			     (struct failed_check){ "ibs-bias", event->cpu->number,
						    .rule = "IBS-ABI-24" },
			     "%s has %d periods in a row of exactly %" PRIu64 " ops",
			     engine->opened->event, LEAST_PERIODS, ops);
}

static void see_user(G_GNUC_UNUSED struct harness *harness, const struct user_event *event)
{
	if (event->kind == USER_SAMPLE && ibs_has_had(event->opened) &&
	    event->opened->attr.sample_type & PERF_SAMPLE_IP && event->sample->ip < SIM_KERNEL_BASE)
		histogram_of(event->opened)->records[event->sample->ip % SIM_PROGRAM_SIZE]++;
}

static uint64_t sum(const uint64_t *counts, struct sim_extent extent)
{
	uint64_t total = 0;

	for (uint64_t i = 0; i < extent.size; i++)
		total += counts[extent.offset + i];
	return total;
}

static void judge(struct harness *harness, const struct opened *opened)
{
	const struct sim_extent all = { 0, SIM_PROGRAM_SIZE };
	const struct histogram *histogram = histogram_of(opened);
	const uint64_t records = sum(histogram->records, all);
	const uint64_t units = sum(histogram->units, all);

	for (size_t i = 0; records >= LEAST_RECORDS && units && sim_function_names[i]; i++) {
		const char *name = sim_function_names[i];
		const struct sim_extent extent =
			sim_program_function(&harness->machine.program, name);
		const double share = (double)sum(histogram->units, extent) / (double)units;
		const double expected = share * (double)records;
		const uint64_t found = sum(histogram->records, extent);
		const double excess = ABS((double)found - expected) - SPARE_RECORDS;

		if (excess > 0 &&
		    excess * excess > DEVIATIONS * DEVIATIONS * expected * (1 - share))
			harness_fail(harness,
				     (struct failed_check){ "ibs-bias", harness->cpu,
							    .rule = "IBS-ABI-14" },
				     "%s has %" PRIu64 " of %" PRIu64
				     " records in %s, whose share of the workload is %.0f",
				     opened->event, found, records, name, expected);
	}
}

static bool is_filtered(const struct opened *opened)
{
	return opened->has_unknown_term || opened_term(opened, "l3missonly") ||
	       opened_term(opened, "ldlat") || opened_term(opened, "fetchlat") ||
	       opened_term(opened, "strmst");
}

static void finish(struct harness *harness)
{
	for (guint i = 0; i < harness->events->len; i++) {
		const struct opened *opened = harness->events->pdata[i];

		if (ibs_has_had(opened) && !opened->attr.freq && !is_filtered(opened))
			judge(harness, opened);
	}
}

const struct monitor monitor_ibs_bias = {
	.units = 1 << SIM_IBS,
	.instruction = see_instruction,
	.hardware = see_hardware,
	.user = see_user,
	.finish = finish,
};
