// SPDX-License-Identifier: GPL-2.0-only
/* An AUX sample holds the newest trace, copied while the hardware stands still. */
#include "conformance/harness/callback.h"
#include "conformance/harness/monitor.h"

/* A record has at most 64 KiB, and the trace may go on for a little before the call returns. */
#define HISTORY (UINT64_C(1) << 17)
#define MAX_STANDSTILLS 4

struct history {
	uint8_t bytes[HISTORY];
	uint64_t written;
	GQueue due; /* GBytes: what the samples that are not yet read must hold */
	/* From a stop with UPDATE to the next start there is no output to copy from. */
	bool has_output;
	unsigned int cpu;
	uint64_t excuses; /* interrupts that came then, or during a copy: each may sample nothing */
};

static GPtrArray *histories;
static struct copy {
	struct opened *leader; /* NULL unless snapshot_aux() is running */
	/* Where the trace ended each time that it stood still: a nested resume may move it on. */
	uint64_t ends[MAX_STANDSTILLS];
	unsigned int standstills;
	unsigned int depth; /* of its CPU in the kernel; a nested NMI is deeper */
} copies[SIM_CPUS];

static struct history *history_of(const struct opened *opened)
{
	return monitor_state(&histories, opened->output, sizeof(struct history));
}

static void fail_while_on(struct harness *harness, unsigned int cpu)
{
	harness_fail(harness, (struct failed_check){ "aux-sample", cpu, .rule = "PT-REG-10" },
		     "an AUX sample is copied with TraceEn set");
}

static void notice_standstill(struct harness *harness, unsigned int cpu)
{
	struct copy *copy = &copies[cpu];

	if (!copy->leader || copy->standstills == MAX_STANDSTILLS ||
	    dry_pt_peek(&harness->machine.cpus[cpu].pt, DRY_RTIT_CTL) & DRY_CTL_TRACE_EN)
		return;
	copy->ends[copy->standstills++] = history_of(copy->leader)->written;
}

/* The pointers lag while the trace runs, so a sample that goes by them lacks its newest bytes. */
static void check_read(struct harness *harness, const struct sim_event *event)
{
	const struct copy *copy = &copies[event->cpu->number];

	if (copy->leader && copy->depth == event->cpu->depth &&
	    event->access.msr == DRY_RTIT_OUTPUT_MASK_PTRS &&
	    dry_pt_peek(&event->cpu->pt, DRY_RTIT_CTL) & DRY_CTL_TRACE_EN)
		fail_while_on(harness, event->cpu->number);
}

static void notice_interrupt(unsigned int cpu)
{
	for (guint i = 0; histories && i < histories->len; i++) {
		struct history *history = histories->pdata[i];

		if (history && history->cpu == cpu && (!history->has_output || copies[cpu].leader))
			history->excuses++;
	}
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	const struct opened *opened = opened_output_of(harness, event->cpu->number, SIM_PT);
	struct history *history;

	if (event->kind == SIM_WRITE && event->access.msr == DRY_RTIT_CTL)
		notice_standstill(harness, event->cpu->number);
	if (event->kind == SIM_READ)
		check_read(harness, event);
	if (event->kind == SIM_INTERRUPT &&
	    (event->vector == SIM_VECTOR_NMI || event->vector == SIM_VECTOR_TIMER))
		notice_interrupt(event->cpu->number);
	if (event->kind != SIM_OUTPUT || !opened || !opened->snapshot)
		return;
	history = history_of(opened);
	for (size_t i = 0; i < event->output.size; i++)
		history->bytes[history->written++ % HISTORY] = event->output.data[i];
}

/* Before the start of the trace the buffer holds zeros, and so does the history. */
static void expect_sample(struct history *history, uint64_t end, uint64_t size)
{
	uint8_t *bytes = g_malloc(size);

	for (uint64_t i = 0; i < size; i++)
		bytes[i] = history->bytes[(end - size + i) % HISTORY];
	g_queue_push_tail(&history->due, g_bytes_new_take(bytes, size));
}

static void follow_output(struct harness *harness, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;
	const struct opened *opened = opened_with_id(harness, call->opened_id);
	const bool starts = call->callback == LINUX_ADD ||
			    (call->callback == LINUX_START && !(call->flags & LINUX_EF_RESUME));

	if (!opened || opened->unit != SIM_PT || !opened->output->snapshot)
		return;
	history_of(opened)->cpu = event->cpu;
	if (call->callback == LINUX_DEL || call->flags & LINUX_EF_UPDATE)
		history_of(opened)->has_output = false;
	else if (starts && event->kind == LINUX_RETURN)
		history_of(opened)->has_output = !call->stopped;
}

static void follow_copy(struct harness *harness, const struct linux_event *event)
{
	struct copy *copy = &copies[event->cpu];

	if (event->kind == LINUX_CALL) {
		*copy = (struct copy){ .leader = opened_with_id(harness, event->call.opened_id),
				       .depth = harness->machine.cpus[event->cpu].depth };
		notice_standstill(harness, event->cpu);
		return;
	}
	if (event->call.result > 0 && !copy->standstills)
		fail_while_on(harness, event->cpu);
	for (unsigned int i = 0; event->call.result > 0 && i < copy->standstills; i++)
		expect_sample(history_of(copy->leader), copy->ends[i],
			      MIN((uint64_t)event->call.result, UINT16_MAX));
	copy->leader = NULL;
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	if (!is_callback(event))
		return;
	if (event->call.callback == LINUX_SNAPSHOT_AUX)
		follow_copy(harness, event);
	else
		follow_output(harness, event);
}

static int differs(const void *due, const void *data)
{
	const struct sample *sample = data;
	size_t size;
	const void *bytes = g_bytes_get_data((GBytes *)due, &size);

	return size > sample->aux_size || sample->aux_size - size >= sizeof(uint64_t) ||
	       memcmp(bytes, sample->aux, size) != 0;
}

/* Each member of a group has its own buffer, so their samples are not read in order. */
static bool take_due(struct history *history, const struct sample *sample)
{
	GList *due = g_queue_find_custom(&history->due, sample, differs);

	if (!due)
		return false;
	g_bytes_unref(due->data);
	g_queue_delete_link(&history->due, due);
	return true;
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct opened *opened = event->opened;
	const struct opened *source;
	struct history *history;
	uint64_t wanted, size;

	if (event->kind != USER_SAMPLE || !(opened->attr.sample_type & PERF_SAMPLE_AUX) ||
	    !opened->attr.aux_sample_size || !opened->leader || opened->leader->has_unknown_term)
		return;
	source = opened->leader->output;
	history = history_of(source);
	size = event->sample->aux_size;
	/* Only a snapshot can be sampled, and only in whole words. */
	wanted = source->snapshot && source->aux.handle
			 ? MIN(opened->attr.aux_sample_size, source->aux.size)
			 : 0;
	wanted -= wanted % sizeof(uint64_t);
	if (!size && wanted && history->excuses)
		history->excuses--;
	else if (size < wanted || (size && !take_due(history, event->sample) && wanted))
		harness_fail(
			harness,
			(struct failed_check){ "aux-sample", harness->cpu, .rule = "PERF-AUX-11" },
			"an AUX sample does not hold the newest %" G_GUINT64_FORMAT
			" bytes of trace",
			wanted);
}

const struct monitor monitor_aux_samples = {
	.units = 1 << SIM_PT,
	.hardware = see_hardware,
	.kernel = see_kernel,
	.user = see_user,
};
