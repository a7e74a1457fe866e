// SPDX-License-Identifier: GPL-2.0-only
/* How much of a buffer is unread, for a timeline. */
#include <inttypes.h>

#include "conformance/harness/reader.h"
#include "conformance/observe/actions.h"

/* Between other events, the fill is told each time it has grown by this part of the buffer. */
#define STEPS 16

static const struct opened *followed;
static uint64_t seen_head;
static uint64_t beyond_head; /* written by hardware, and not yet accounted for by the driver */
static uint64_t told;

/* A timeline has one curve: the first AUX buffer, or else the first event's records. */
static const struct opened *choose(const struct harness *harness)
{
	const struct opened *first = NULL;

	for (guint i = 0; i < harness->events->len; i++) {
		const struct opened *opened = harness->events->pdata[i];

		if (opened->aux.handle)
			return opened;
		if (!first && opened->records.handle && !opened_is_trace(opened))
			first = opened;
	}
	return first;
}

static uint64_t capacity(void)
{
	return followed->aux.handle ? followed->aux.size : followed->records.size - SIM_PAGE_SIZE;
}

static uint64_t unread(struct harness *harness)
{
	const struct perf_event_mmap_page *control = reader_control_page(harness, followed);

	if (!followed->aux.handle)
		return control->data_head - control->data_tail;
	if (control->aux_head != seen_head)
		beyond_head = 0;
	seen_head = control->aux_head;
	return control->aux_head - control->aux_tail + beyond_head;
}

void fill_tell(struct harness *harness, unsigned int cpu)
{
	const struct opened *chosen = choose(harness);
	g_autofree char *text = NULL;
	uint64_t fill;

	if (chosen != followed) {
		followed = chosen;
		seen_head = beyond_head = 0;
		told = UINT64_MAX;
	}
	if (!followed)
		return;
	fill = MIN(unread(harness), capacity());
	if (fill == told)
		return;
	told = fill;
	text = g_strdup_printf("%" PRIu64 " %" PRIu64 " %s", fill, capacity(), followed->name);
	harness_tell(harness, &(struct failed_check){ TAG_FILL, .cpu = cpu }, text);
}

void fill_see_output(struct harness *harness, const struct sim_event *event)
{
	if (!followed || !followed->aux.handle || event->unit >= SIM_TRACE_UNITS ||
	    harness->tracers[event->cpu->number][event->unit].opened != followed)
		return;
	beyond_head += event->output.size;
	if (unread(harness) - told >= capacity() / STEPS)
		fill_tell(harness, event->cpu->number);
}
