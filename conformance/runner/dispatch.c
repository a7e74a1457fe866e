// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/runner/dispatch.h"

#include "conformance/harness/callback.h"
#include "conformance/harness/circumstances.h"
#include "conformance/harness/log.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/opened.h"
#include "conformance/harness/tasks.h"
#include "conformance/observe/actions.h"
#include "conformance/harness/interval.h"
#include <signal.h>

void dispatch_hardware(void *context, const struct sim_event *event)
{
	struct harness *harness = context;

	if (event->kind == SIM_WRITE && event->unit < SIM_TRACE_UNITS)
		harness_expect_trace(harness);
	if (event->kind == SIM_INTERRUPT && harness->kernel)
		interval_enter_kernel(harness);
	if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_NMI)
		circumstances_see_nmi(event->cpu->number);
	if (harness->job->log)
		log_hardware(harness, event);
	if (harness->job->observation.kind)
		actions_see_hardware(harness, event);
	monitors_see_hardware(harness, event);
}

static void count_wakeup(const struct harness *harness, int fd)
{
	for_each_live(opened, harness)
		opened->wakeups += opened->fd == fd;
}

/* A SIGTRAP names its event by no more than sig_data. */
static void count_signal(const struct harness *harness, const struct linux_signal *signal)
{
	for_each_live(opened, harness) {
		if (signal->number == SIGTRAP)
			opened->signals[SIGNAL_TRAP] +=
				opened->attr.sigtrap && opened->attr.sig_data == signal->data;
		else if (opened->fd == signal->fd &&
			 (signal->code == POLL_IN || signal->code == POLL_HUP))
			opened->signals[signal->code == POLL_IN ? SIGNAL_POLL_IN
								: SIGNAL_POLL_HUP]++;
	}
}

/* NULL unless the call is to a tracing PMU. */
static struct tracer *tracer_called(struct harness *harness, const struct linux_event *event)
{
	const enum sim_unit_id unit = unit_of_pmu(event->call.pmu);

	return unit < SIM_TRACE_UNITS ? &harness->tracers[event->cpu][unit] : NULL;
}

/* Each child of an event is paused and resumed on its own. */
static void follow_pause(struct opened *opened, const struct linux_call *call)
{
	static GHashTable *toggled; /* ids of the events that are not as they were opened */
	void *id = GSIZE_TO_POINTER(call->id);

	if (!opened)
		return;
	if (!toggled)
		toggled = g_hash_table_new(NULL, NULL);
	if (call->flags & (opened->starts_paused ? LINUX_EF_RESUME : LINUX_EF_PAUSE))
		g_hash_table_add(toggled, id);
	else if (call->flags & (LINUX_EF_PAUSE | LINUX_EF_RESUME))
		g_hash_table_remove(toggled, id);
	opened->paused = opened->starts_paused != g_hash_table_contains(toggled, id);
}

static void before_call(struct harness *harness, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;
	struct tracer *tracer = tracer_called(harness, event);

	if (!tracer)
		return;
	if (call->callback == LINUX_ADD && !tracer->opened)
		*tracer =
			(struct tracer){ opened_with_id(harness, call->opened_id), call->id, true };
	if (tracer->opened && tracer->id == call->id && call_starts_afresh(call))
		tracer->opened->held = false;
	/* Newer kernels stop a throttled event's whole group, and say so with a record. */
	if (tracer->opened && tracer->id == call->id && call->callback == LINUX_STOP &&
	    !call->flags)
		tracer->opened->held = true;
	follow_pause(opened_with_id(harness, call->opened_id), call);
}

static void after_return(struct harness *harness, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;
	struct tracer *tracer = tracer_called(harness, event);

	if (!tracer || tracer->id != call->id)
		return;
	tracer->stopped = call->stopped;
	/* It may get its buffer next, but need not start before it is scheduled or enabled again.
	 */
	if (tracer->opened && call->stopped && !tracer->opened->output->aux.handle)
		tracer->opened->held = true;
	if (call_leaves(call))
		*tracer = (struct tracer){ 0 };
}

void dispatch_kernel(void *context, const struct linux_event *event)
{
	struct harness *harness = context;

	if (event->kind == LINUX_CALL) {
		before_call(harness, event);
	} else if (event->kind == LINUX_SWITCH) {
		harness->preceding[event->cpu] = harness->running[event->cpu];
		harness->running[event->cpu] = tasks_with_pid(harness, event->pid);
	} else if (event->kind == LINUX_CREATED) {
		harness->opening[event->cpu]->id = event->id;
	} else if (event->kind == LINUX_SIGNAL) {
		count_signal(harness, &event->signal);
	} else if (event->kind == LINUX_WAKEUP) {
		count_wakeup(harness, event->fd);
	} else if (event->kind == LINUX_NMI_SERVED && event->foreign) {
		harness->foreign_nmi_claims = event->claims;
	}
	interval_see_kernel(harness, event);
	circumstances_see_kernel(harness, event);
	if (harness->job->log)
		log_kernel(harness, event);
	monitors_see_kernel(harness, event);
	if (event->kind == LINUX_RETURN)
		after_return(harness, event);
}
