// SPDX-License-Identifier: GPL-2.0-only
/* An AUX sample holds the newest trace, copied while the hardware stands still. */
#include "conformance/monitors/monitor.h"

/* A record has at most 64 KiB, and the trace may go on for a little before the call returns. */
#define HISTORY (UINT64_C(1) << 17)

struct history {
	uint8_t bytes[HISTORY];
	uint64_t written;
	GQueue due; /* GBytes: what the samples that are not yet read must hold */
};

static GPtrArray *histories;
static struct copy {
	struct opened *leader; /* NULL unless snapshot_aux() is running */
	bool stood_still;
	uint64_t end;
} copies[SIM_CPUS];

static struct history *history_of(const struct opened *opened)
{
	return monitor_state(&histories, opened, sizeof(struct history));
}

static void notice_standstill(struct bench *bench, unsigned int cpu)
{
	struct copy *copy = &copies[cpu];

	if (!copy->leader || copy->stood_still ||
	    dry_pt_peek(&bench->machine.cpus[cpu].pt, DRY_RTIT_CTL) & DRY_CTL_TRACE_EN)
		return;
	copy->stood_still = true;
	copy->end = history_of(copy->leader)->written;
}

static void see_hardware(struct bench *bench, const struct sim_event *event)
{
	const struct opened *opened = bench->tracers[event->cpu->number][SIM_PT].opened;
	struct history *history;

	if (event->kind == SIM_WRITE)
		notice_standstill(bench, event->cpu->number);
	if (event->kind != SIM_OUTPUT || !opened || !opened->snapshot)
		return;
	history = history_of(opened);
	for (size_t i = 0; i < event->output.size; i++)
		history->bytes[history->written++ % HISTORY] = event->output.data[i];
}

/* Before the start of the trace the buffer holds zeros, and so does the history. */
static void expect_sample(const struct copy *copy, uint64_t size)
{
	struct history *history = history_of(copy->leader);
	uint8_t *bytes = g_malloc(size);

	for (uint64_t i = 0; i < size; i++)
		bytes[i] = history->bytes[(copy->end - size + i) % HISTORY];
	g_queue_push_tail(&history->due, g_bytes_new_take(bytes, size));
}

static void see_kernel(struct bench *bench, const struct linux_event *event)
{
	struct copy *copy = &copies[event->cpu];

	if ((event->kind != LINUX_CALL && event->kind != LINUX_RETURN) ||
	    event->call.callback != LINUX_SNAPSHOT_AUX)
		return;
	if (event->kind == LINUX_CALL) {
		*copy = (struct copy){ .leader = opened_with_id(bench, event->call.opened_id) };
		notice_standstill(bench, event->cpu);
		return;
	}
	if (event->call.result > 0 && !copy->stood_still)
		bench_fail(bench,
			   (struct objection){ "aux-sample", event->cpu, .rule = "PT-REG-10" },
			   "an AUX sample is copied with TraceEn set");
	else if (event->call.result > 0)
		expect_sample(copy, MIN((uint64_t)event->call.result, UINT16_MAX));
	copy->leader = NULL;
}

static void see_user(struct bench *bench, const struct user_event *event)
{
	const struct opened *opened = event->opened;
	g_autoptr(GBytes) due = NULL;
	const struct sample *sample;
	uint64_t wanted;

	if (event->kind != USER_SAMPLE || !opened->attr.aux_sample_size || !opened->leader)
		return;
	sample = event->sample;
	/* Only a snapshot can be sampled, and only in whole words. */
	wanted = opened->leader->snapshot && opened->leader->aux.handle
			 ? MIN(opened->attr.aux_sample_size, opened->leader->aux.size)
			 : 0;
	wanted -= wanted % sizeof(uint64_t);
	due = g_queue_pop_head(&history_of(opened->leader)->due);
	if (sample->aux_size < wanted ||
	    (due && (g_bytes_get_size(due) > sample->aux_size ||
		     memcmp(g_bytes_get_data(due, NULL), sample->aux, g_bytes_get_size(due)) != 0)))
		bench_fail(bench,
			   (struct objection){ "aux-sample", bench->cpu, .rule = "PERF-AUX-11" },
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
