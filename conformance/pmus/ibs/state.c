// SPDX-License-Identifier: GPL-2.0-only
/* An IBS engine runs exactly while its event does, and as the user asked. */
#include <inttypes.h>

#include "conformance/harness/callback.h"
#include "conformance/harness/log.h"
#include "conformance/pmus/ibs/engines.h"
#include "conformance/pmus/ibs/lvt.h"

static GPtrArray *self_stops; /* for each event, how often the NMI handler left it off */
static bool armed_by_nmi[SIM_CPUS][IBS_ENGINES]; /* an NMI inside a callback armed it last */
static unsigned int stops_under_way[SIM_CPUS][IBS_ENGINES];

static uint64_t *self_stops_of(const struct opened *opened)
{
	return monitor_state(&self_stops, opened, sizeof(uint64_t));
}

static void check_field(struct harness *harness, const struct sim_event *event,
			const struct opened *opened, uint64_t mask, bool wanted)
{
	const struct dry_field *field =
		dry_register_at(dry_ibs_registers, event->access.msr)->fields;
	g_autofree char *access = NULL;

	if (!!(event->access.value & mask) == wanted)
		return;
	while (field->mask != mask)
		field++;
	access = log_describe_access(event);
	harness_fail(harness,
		     (struct failed_check){ "ibs-programming", event->cpu->number,
					    .rule = "IBS-ABI-02" },
		     "%s, but %s asks for %s=%d", access, opened->event, field->name, wanted);
}

/* The hardware's threshold may be below the user's, as the handler can drop the rest. */
static void check_op_filters(struct harness *harness, const struct sim_event *event,
			     const struct opened *opened)
{
	const bool l3_miss_only = opened_term(opened, "l3missonly");
	const uint64_t latency = opened_term(opened, "ldlat");
	const uint32_t threshold = dry_ibs_op_threshold(event->access.value);

	/* An L3 hit is faster than any threshold, so L3MissOnly then takes nothing away. */
	if (l3_miss_only || !latency)
		check_field(harness, event, opened, DRY_IBS_OP_L3_MISS_ONLY, l3_miss_only);
	check_field(harness, event, opened, DRY_IBS_OP_LD_LAT_EN, latency);
	if (latency && threshold > latency)
		harness_fail(harness,
			     (struct failed_check){ "ibs-programming", event->cpu->number,
						    .rule = "IBS-ABI-20" },
			     "%s has the hardware discard loads of up to %u cycles", opened->event,
			     threshold);
}

/* Bits that software does not own may only go back as they were read. */
static void check_reserved(struct harness *harness, const struct sim_event *event,
			   const struct ibs_engine *engine)
{
	const uint64_t stray = event->access.value & ~ibs_own_bits(engine) & ~engine->ever_read;

	if (stray)
		harness_fail(harness,
			     (struct failed_check){ "ibs-programming", event->cpu->number,
						    .rule = "IBS-REG-05" },
			     "%s sets bits %#" PRIx64 ", which this part does not give to software",
			     engine->kind->pmu, stray);
}

static void check_arming(struct harness *harness, const struct sim_event *event)
{
	struct ibs_change change;
	const struct ibs_engine *engine = ibs_engine_changed(event, &change);

	if (!engine || !engine->opened || !ibs_arms(engine, change.value))
		return;
	armed_by_nmi[event->cpu->number][engine->id] = event->cpu->in_nmi && engine->calls;
	if (ibs_rearms_for_stale(engine, change.value))
		harness_fail(harness,
			     (struct failed_check){ "ibs-stale", event->cpu->number,
						    .rule = "IBS-INT-05" },
			     "an NMI takes a sample of %s from before the last stop for a new one",
			     engine->kind->pmu);
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	const struct ibs_engine *engine = ibs_engine_touched(event);
	const struct opened *opened = engine ? engine->opened : NULL;

	if (event->kind == SIM_PMI && event->masked && !ibs_interrupt_is_firmwares(event->cpu)) {
		ibs_for_each_engine(each, event->cpu->number)
			if (each->started && each->waiting)
				harness_fail(harness,
					     (struct failed_check){ "ibs-stalled",
								    event->cpu->number,
								    .rule = "IBS-INT-01" },
					     "the interrupt of %s reaches no unmasked LVT entry",
					     each->kind->pmu);
	}
	check_arming(harness, event);
	if (!opened || event->kind != SIM_WRITE)
		return;
	check_reserved(harness, event, engine);
	if (!ibs_arms(engine, event->access.value) || opened->has_unknown_term)
		return;
	if (engine->id == IBS_FETCH) {
		check_field(harness, event, opened, DRY_IBS_FETCH_RAND_EN,
			    opened_term(opened, "rand_en"));
		check_field(harness, event, opened, DRY_IBS_FETCH_L3_MISS_ONLY,
			    opened_term(opened, "l3missonly"));
	} else {
		check_field(harness, event, opened, DRY_IBS_OP_CNT_CTL, engine->counts_ops);
		check_op_filters(harness, event, opened);
	}
}

/* MaxCnt 0 only parks an engine. */
static void check_parked(struct harness *harness, const struct ibs_engine *engine)
{
	const uint64_t ctl = ibs_ctl(engine);

	if (ctl & engine->kind->enable && !engine->kind->period(ctl & ibs_own_bits(engine)))
		harness_fail(harness,
			     (struct failed_check){ "ibs-stalled", engine->cpu->number,
						    .rule = "IBS-ABI-22" },
			     "%s is left running with MaxCnt 0", engine->kind->pmu);
}

/* An add is refused if, and only if, another event has the engine. */
static void check_add(struct harness *harness, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;

	ibs_for_each_engine(engine, event->cpu)
		if (engine->opened && g_str_equal(engine->kind->pmu, call->pmu) &&
		    (engine->event_id == call->id) != !call->result)
			harness_fail(harness,
				     (struct failed_check){ "ibs-shared", event->cpu,
							    .rule = "PERF-CNT-04" },
				     "%s %s", call->pmu,
				     call->result ? "refuses an event although its engine is free"
						  : "takes an event while another has its engine");
}

static const char *describe_switch(const struct ibs_engine *engine)
{
	if (ibs_ctl2(engine) & DRY_IBS_CTL2_DIS)
		return "Dis set";
	return ibs_ctl(engine) & engine->kind->enable ? "En set" : "En clear";
}

static void check_return(struct harness *harness, const struct linux_event *event,
			 const struct ibs_engine *engine)
{
	const struct linux_call *call = &event->call;
	const bool on = ibs_ctl(engine) & engine->kind->enable;
	const bool wanted = call_starts(call) && !call->result;
	g_autofree char *text = NULL;

	/* The core may stop the event from an NMI that has interrupted a stop, which goes on. */
	if (call_stops(call) && --stops_under_way[event->cpu][engine->id])
		return;
	if (wanted)
		check_parked(harness, engine);
	if (call->callback == LINUX_READ || on == wanted)
		return;
	text = log_describe_call(call);
	harness_fail(harness,
		     (struct failed_check){ on ? "ibs-still-on" : "ibs-stalled", event->cpu,
					    .rule = on ? "PERF-PMU-01" : "PERF-PMU-03" },
		     "%s returns with %s%s", text, describe_switch(engine),
		     on && armed_by_nmi[event->cpu][engine->id] ? " again by an NMI" : "");
}

static void check_nmi(struct harness *harness, const struct ibs_engine *engine)
{
	const uint64_t ctl = ibs_ctl(engine);

	if (!engine->started || engine->calls)
		return;
	check_parked(harness, engine);
	if (!(ctl & engine->kind->enable))
		*self_stops_of(engine->opened) += !!engine->opened->records.handle;
	else if (engine->was_waiting && ctl & engine->kind->valid)
		harness_fail(harness,
			     (struct failed_check){ "ibs-stalled", engine->cpu->number,
						    .rule = "IBS-INT-02" },
			     "an NMI leaves the sample of %s in place, so that no other can follow",
			     engine->kind->pmu);
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct ibs_engine *called = ibs_engine_called(event);

	if (event->kind == LINUX_RETURN && event->call.callback == LINUX_ADD)
		check_add(harness, event);
	if (called && event->kind == LINUX_CALL) {
		stops_under_way[event->cpu][called->id] += call_stops(&event->call);
	} else if (called) {
		check_return(harness, event, called);
	} else if (event->kind == LINUX_NMI_SERVED) {
		ibs_for_each_engine(engine, event->cpu)
			check_nmi(harness, engine);
	}
}

static void finish(struct harness *harness)
{
	for (guint i = 0; i < harness->events->len; i++) {
		const struct opened *opened = harness->events->pdata[i];

		if (!opened->refreshed &&
		    *self_stops_of(opened) > opened->record_counts[PERF_RECORD_THROTTLE])
			harness_fail(harness,
				     (struct failed_check){ "ibs-stalled", harness->cpu,
							    .rule = "IBS-ABI-13" },
				     "an NMI left %s off with no THROTTLE record", opened->event);
	}
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		ibs_for_each_engine(engine, cpu)
			if (ibs_ctl(engine) & engine->kind->enable &&
			    !armed_by_nmi[cpu][engine->id])
				harness_fail(harness,
					     (struct failed_check){ "ibs-still-on", cpu,
								    .rule = "KERNEL-05" },
					     "%s has En set after the last close",
					     engine->kind->pmu);
}

const struct monitor monitor_ibs_state = {
	.units = 1 << SIM_IBS,
	.hardware = see_hardware,
	.kernel = see_kernel,
	.finish = finish,
};
