// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/record_origin.h"

#include "conformance/harness/enablement.h"

static bool is_now(const struct harness *harness, const struct opened *writer, uint64_t time)
{
	time -= writer->attr.use_clockid ? linux_clock_offset(writer->attr.clockid) : 0;
	return time >= harness->interval.start && time <= harness_now(harness);
}

/* A task that has been reaped has no id, which is -1, since 0 is the idle task. */
static bool has_ids_of(const struct task *task, uint64_t pid, uint64_t tid)
{
	if (!task)
		return !pid && !tid;
	return pid == (uint64_t)task->process->pid &&
	       (tid == (uint64_t)task->pid || (task->exiting && tid == UINT32_MAX));
}

/* Has the task with these ids run on one of @cpus, and is it one of @tasks? */
static bool has_run(const struct harness *harness, const struct opened *writer, uint32_t cpus,
		    uint32_t tasks, uint64_t pid, uint64_t tid)
{
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		if (!(cpus >> cpu & 1))
			continue;
		if (harness->interval.idles[cpu] && has_ids_of(NULL, pid, tid) &&
		    (!writer->task || tasks == UINT32_MAX))
			return true;
		for (uint32_t left = harness->interval.tasks[cpu].most & tasks; left;
		     left &= left - 1)
			if (has_ids_of(&harness->tasks[__builtin_ctz(left)], pid, tid))
				return true;
	}
	return false;
}

/* A child has an id of its own, which no call reveals. */
static bool is_stream_of(const struct harness *harness, const struct opened *writer, uint64_t id)
{
	return id == writer->id || ((writer->state.was_inherited || harness->interval.overlaps) &&
				    id > writer->id && !opened_with_id(harness, id));
}

static const char *problem_in_sample_id(const struct harness *harness, const struct opened *writer,
					const struct sample *origin, bool is_sample)
{
	const uint64_t type = origin->type;
	const uint32_t cpus = type & PERF_SAMPLE_CPU ? 1U << origin->cpu % SIM_CPUS : UINT32_MAX;

	if ((type & PERF_SAMPLE_IDENTIFIER && origin->identifier != writer->id) ||
	    (type & PERF_SAMPLE_ID && origin->id != writer->id))
		return "id";
	if (type & PERF_SAMPLE_STREAM_ID && !is_stream_of(harness, writer, origin->stream_id))
		return "stream_id";
	/* Its own monitor knows when and where it was taken. */
	if (is_sample && writer->samples_wait)
		return NULL;
	if (type & PERF_SAMPLE_CPU && (origin->cpu >= SIM_CPUS || origin->reserved ||
				       (is_sample && !(writer->interval.placed.most & cpus))))
		return "cpu";
	if (type & PERF_SAMPLE_TID &&
	    !has_run(harness, writer, cpus, is_sample ? writer->interval.has.most : UINT32_MAX,
		     origin->pid, origin->tid))
		return "task";
	return type & PERF_SAMPLE_TIME && !is_now(harness, writer, origin->time) ? "time" : NULL;
}

const char *record_origin_problem(const struct harness *harness, const struct opened *writer,
				  const struct record *record)
{
	const uint64_t *values = record->values;

	if (record_has(record, FIELD_id) && values[FIELD_id] != writer->id)
		return "id";
	if (record_has(record, FIELD_stream_id) &&
	    !is_stream_of(harness, writer, values[FIELD_stream_id]))
		return "stream_id";
	if (record_has(record, FIELD_time) && !is_now(harness, writer, values[FIELD_time]))
		return "time";
	if (record->type == PERF_RECORD_ITRACE_START &&
	    !has_run(harness, writer, UINT32_MAX, UINT32_MAX, values[FIELD_pid], values[FIELD_tid]))
		return "task";
	return problem_in_sample_id(harness, writer, &record->sample,
				    record->type == PERF_RECORD_SAMPLE);
}

const char *record_origin_differs(const struct sample *origin, const struct task *task,
				  unsigned int cpu)
{
	if (origin->type & PERF_SAMPLE_TID && !has_ids_of(task, origin->pid, origin->tid))
		return "task";
	return origin->type & PERF_SAMPLE_CPU && origin->cpu != cpu ? "cpu" : NULL;
}
