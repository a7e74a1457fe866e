// SPDX-License-Identifier: GPL-2.0-only
/* An IBS event that interrupts too often is throttled, also if its samples are dropped. */
#include "conformance/pmus/ibs/throttle.h"

#include "conformance/harness/callback.h"

/* Since the engine last started, or the CPU's timer last interrupted. */
static struct burst {
	unsigned int periods;
	bool has_bogus, has_filtered;
} bursts[SIM_CPUS][IBS_ENGINES];

/* The tick starts perf's own count afresh at some point inside its interrupt. */
static bool is_in_timer(const struct sim_cpu *cpu)
{
	for (unsigned int depth = 0; depth < cpu->depth; depth++)
		if (cpu->frames[depth].vector == SIM_VECTOR_TIMER)
			return true;
	return false;
}

static const char *describe_drops(const struct burst *burst)
{
	if (burst->has_bogus)
		return ", some with samples dropped for erratum 1197";
	return burst->has_filtered ? ", some with samples dropped by a filter" : "";
}

/* An unknown term may drop samples for reasons of its own. */
static const char *symptom_of(const struct ibs_engine *engine, const struct burst *burst)
{
	return burst->has_bogus || (burst->has_filtered && !engine->opened->has_unknown_term)
		       ? "with samples dropped"
		       : NULL;
}

void ibs_throttle_see_period(struct harness *harness, const struct ibs_engine *engine,
			     bool recorded)
{
	struct burst *burst = &bursts[engine->cpu->number][engine->id];

	if (is_in_timer(engine->cpu))
		return;
	burst->has_bogus |= ibs_is_bogus(engine);
	burst->has_filtered |= !recorded && engine->opened->records.handle;
	/* Either the last allowed interrupt or the next may throttle. A vector checks which. */
	if (++burst->periods == harness_most_in_a_tick(harness) + 1 &&
	    ibs_arms(engine, ibs_ctl(engine)))
		harness_fail(harness,
			     (struct failed_check){ "ibs-unthrottled", engine->cpu->number,
						    .rule = "PERF-CNT-08",
						    .symptom = symptom_of(engine, burst) },
			     "%s is not throttled after more than %u NMIs in one tick%s",
			     engine->kind->pmu, harness_most_in_a_tick(harness),
			     describe_drops(burst));
}

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_TIMER)
		memset(bursts[event->cpu->number], 0, sizeof(*bursts));
}

static void see_kernel(G_GNUC_UNUSED struct harness *harness, const struct linux_event *event)
{
	const struct ibs_engine *engine = ibs_engine_called(event);

	if (engine && event->kind == LINUX_CALL && call_starts(&event->call))
		bursts[event->cpu][engine->id] = (struct burst){ 0 };
}

const struct monitor monitor_ibs_throttle = {
	.units = 1 << SIM_IBS,
	.hardware = see_hardware,
	.kernel = see_kernel,
};
