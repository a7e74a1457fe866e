// SPDX-License-Identifier: GPL-2.0-only
/* An overflow of a sigtrap event sends SIGTRAP to the task that caused it, and nothing else does.
 */
#include <signal.h>

#include "conformance/harness/monitor.h"
#include "conformance/harness/tasks.h"

/* Sets of tasks. */
struct traps {
	uint32_t watched; /* at any time, as a signal may wait until after the close */
	uint32_t owed;
	uint32_t sent; /* in the current interval */
};

/* For each task, where the exec that is under way maps its program; or 0. */
static uint64_t new_program[LINUX_MAX_TASKS];

static struct traps *traps_of(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(struct traps));
}

static void fail(struct harness *harness, const struct task *task, const char *problem)
{
	harness_fail(harness,
		     (struct failed_check){ "sigtrap", harness->cpu, .rule = "PERF-SIG-01",
					    .symptom = problem },
		     "the task \"%s\" gets %s", task->name, problem);
}

static bool can_have_sent(const struct opened *opened, const struct linux_signal *signal,
			  const struct task *task)
{
	return opened->attr.sigtrap && opened->attr.sig_data == signal->data &&
	       opened->attr.type == signal->type &&
	       (opened->interval.has.most | traps_of(opened)->watched) >> task->index & 1;
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct task *task;
	bool explained = false;

	if (event->kind != LINUX_SIGNAL || event->signal.number != SIGTRAP)
		return;
	task = tasks_with_pid(harness, event->signal.pid);
	for (guint i = 0; i < harness->events->len; i++) {
		const struct opened *opened = harness->events->pdata[i];

		if (task && can_have_sent(opened, &event->signal, task)) {
			traps_of(opened)->sent |= 1U << task->index;
			explained = true;
		}
	}
	if (!explained)
		fail(harness, task ?: &(const struct task){ .name = "idle" },
		     "a SIGTRAP that none of its events can have sent");
	else if (harness->machine.cpus[event->cpu].task->base == new_program[task->index])
		fail(harness, task, "a SIGTRAP in its new program");
}

static void see_call(G_GNUC_UNUSED struct harness *harness, const struct user_call *call)
{
	if (call->kind == CALL_EXEC)
		new_program[call->task->index] = call->returned ? 0 : call->map->start;
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct task *task;
	struct record record;

	if (event->kind != USER_RECORD || event->header->type != PERF_RECORD_SAMPLE ||
	    !event->opened->attr.sigtrap || event->opened->writers->len > 1 ||
	    !reader_parse(event->opened, event->header, NULL, &record))
		return;
	task = record.sample.type & PERF_SAMPLE_TID
		       ? tasks_with_pid(harness, (int)record.sample.tid)
		       : NULL;
	/* An interrupt that skids into a switch may count for either task. */
	if (task && !(harness->interval.switches && event->opened->state.was_inherited &&
		      !opened_is_software(event->opened)))
		traps_of(event->opened)->owed |= 1U << task->index;
}

/* The signal waits while its task is off the CPU or in the kernel. */
static void end_interval(struct harness *harness)
{
	for_each_live(opened, harness) {
		struct traps *traps = opened->attr.sigtrap ? traps_of(opened) : NULL;

		if (!traps)
			continue;
		*traps = (struct traps){ traps->watched | opened->interval.has.most,
					 .owed = traps->owed & ~traps->sent &
						 opened->state.has.least };
		for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
			if (harness->running[cpu] && !harness->machine.cpus[cpu].depth &&
			    traps->owed >> harness->running[cpu]->index & 1)
				fail(harness, harness->running[cpu], "no SIGTRAP for its sample");
	}
}

const struct monitor monitor_sigtrap = {
	.kernel = see_kernel, .user = see_user, .call = see_call, .interval = end_interval
};
