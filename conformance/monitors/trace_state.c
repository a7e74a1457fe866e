// SPDX-License-Identifier: GPL-2.0-only
/* The enable bit of a trace is set exactly while the event's software state says that it runs. */
#include "conformance/harness/callback.h"
#include "conformance/harness/log.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"

struct history {
	bool out_of_room; /* since its last start; a PMI handler then stops it with no callback */
	bool has_started, child_has_started;
	uint64_t announcements; /* ITRACE_START records in its buffer, as of the last start */
};

static GPtrArray *histories;

static struct history *history_of(const struct opened *opened)
{
	return monitor_state(&histories, opened, sizeof(struct history));
}

static bool is_on(const struct sim_cpu *cpu, enum sim_unit_id unit)
{
	return pmu_of_unit(unit)->tracing->is_on(cpu);
}

static bool must_leave_it_off(const struct linux_call *call)
{
	return call->callback == LINUX_DEL ||
	       (call->callback == LINUX_STOP && !(call->flags & LINUX_EF_PAUSE)) ||
	       (call->callback == LINUX_ADD && (call->result || !(call->flags & LINUX_EF_START)));
}

/* The core sends its record just before it adds the event, so a new one is this event's. */
static bool is_announced(struct harness *harness, struct opened *opened)
{
	struct history *history = history_of(opened);
	const uint64_t before = history->announcements;

	reader_read_records(harness, opened);
	history->announcements = opened->record_counts[PERF_RECORD_ITRACE_START];
	return history->announcements > before;
}

static void check_announcements(struct harness *harness, const struct linux_event *event,
				struct opened *opened)
{
	const struct failed_check failed = { "itrace-start", event->cpu, .rule = "PERF-REC-03" };
	const bool announced = is_announced(harness, opened->output);
	struct history *history = history_of(opened);

	if (announced && history->has_started)
		harness_fail(harness, failed,
			     "ITRACE_START is sent again: %s's start has not called %s",
			     event->call.pmu, "perf_event_itrace_started()");
	else if (announced && history->child_has_started)
		harness_fail(
			harness,
			(struct failed_check){ "itrace-start", event->cpu, .rule = "PERF-REC-03",
					       .symptom = "repeated for a child" },
			"ITRACE_START of %s is repeated while only a child of the event has started",
			event->call.pmu);
	if (event->call.id == opened->id)
		history->has_started |= !event->call.stopped;
	else
		history->child_has_started |= !event->call.stopped;
}

/* The core, and the driver's own handlers, go by PERF_HES_STOPPED. */
static void check_flag(struct harness *harness, const struct linux_event *event, bool on)
{
	const struct linux_call *call = &event->call;
	g_autofree char *text = NULL;

	if (call->stopped ? !on : !must_leave_it_off(call) || call->result)
		return;
	text = log_describe_call(call);
	harness_fail(harness,
		     (struct failed_check){ "stopped-flag", event->cpu, .rule = "PERF-TRACE-01" },
		     "%s returns with PERF_HES_STOPPED %s", text,
		     call->stopped ? "set and the trace on" : "clear");
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;
	const enum sim_unit_id unit = is_callback(event) ? unit_of_pmu(call->pmu) : SIM_UNITS;
	const struct tracer *tracer =
		unit < SIM_TRACE_UNITS ? &harness->tracers[event->cpu][unit] : NULL;

	if (!tracer || tracer->id != call->id)
		return;
	/* On the way in, since an NMI inside the call may already find no room. */
	if (event->kind == LINUX_CALL && tracer->opened && call_starts_afresh(call)) {
		reader_read_records(harness, tracer->opened->output);
		history_of(tracer->opened)->out_of_room = false;
	}
	if (event->kind == LINUX_CALL)
		return;
	if (must_leave_it_off(call) && is_on(&harness->machine.cpus[event->cpu], unit)) {
		g_autofree char *text = log_describe_call(call);

		harness_fail(harness,
			     (struct failed_check){ "still-on", event->cpu, .rule = "PERF-PMU-01" },
			     "%s returns with %s set", text,
			     pmu_of_unit(unit)->tracing->enable_name);
	} else if (must_leave_it_off(call) || call_starts_afresh(call)) {
		check_flag(harness, event, is_on(&harness->machine.cpus[event->cpu], unit));
	}
	if (tracer->opened && call_starts_afresh(call))
		check_announcements(harness, event, tracer->opened);
}

static bool should_be_on(const struct harness *harness, const struct opened *opened,
			 const struct sim_cpu *cpu)
{
	const struct tracer *tracer = &harness->tracers[cpu->number][opened->unit];
	const struct pmu_tracing *tracing = pmu_of_unit(opened->unit)->tracing;

	if (tracer->opened != opened || tracer->stopped || opened->paused || opened->held ||
	    opened->has_unknown_term || history_of(opened)->out_of_room)
		return false;
	return !tracing->may_stay_off || !tracing->may_stay_off(cpu);
}

static void check_running(struct harness *harness, const struct opened *opened)
{
	if (reader_aux_is_full(harness, opened->output))
		history_of(opened)->out_of_room = true;
	for (unsigned int number = 0; number < SIM_CPUS; number++) {
		const struct sim_cpu *cpu = &harness->machine.cpus[number];

		if (should_be_on(harness, opened, cpu) && !is_on(cpu, opened->unit))
			harness_fail(harness,
				     (struct failed_check){ "state-mismatch", number,
							    .rule = "PERF-TRACE-01" },
				     "software state no longer matches hardware: "
				     "the event \"%s\" counts as running, but %s is clear",
				     opened->name, pmu_of_unit(opened->unit)->tracing->enable_name);
	}
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	opened_for_each_writer(writer, harness, event->opened) {
		if (event->kind == USER_AUX_RECORD &&
		    event->record->flags & PERF_AUX_FLAG_TRUNCATED)
			history_of(writer)->out_of_room = true;
		else if (event->kind == USER_IDLE && opened_is_trace(writer))
			check_running(harness, writer);
	}
}

static bool belongs_to_firmware(const struct harness *harness, enum sim_unit_id unit)
{
	const char *option = pmu_of_unit(unit)->tracing->on_at_boot;

	return option && json_get(harness_options(harness), option);
}

static void finish(struct harness *harness)
{
	for (unsigned int cpu = 0; harness->kernel && cpu < SIM_CPUS; cpu++)
		for (enum sim_unit_id unit = 0; unit < SIM_TRACE_UNITS; unit++)
			if (is_on(&harness->machine.cpus[cpu], unit) &&
			    !belongs_to_firmware(harness, unit))
				harness_fail(harness,
					     (struct failed_check){ "still-on", cpu,
								    .rule = "KERNEL-05" },
					     "%s is set after the last close",
					     pmu_of_unit(unit)->tracing->enable_name);
}

const struct monitor monitor_trace_state = {
	.kernel = see_kernel,
	.user = see_user,
	.finish = finish,
};
