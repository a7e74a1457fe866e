// SPDX-License-Identifier: GPL-2.0-only
/* The DS area describes room that the event may fill, and is given back as it was found. */
#include <inttypes.h>

#include "conformance/harness/callback.h"
#include "conformance/harness/log.h"
#include "conformance/harness/monitor.h"
#include "conformance/pmus/bts/scope.h"

#define RECORD_SIZE sizeof(struct dry_bts_record)

/* What each CPU's area held before its event was added. */
static struct loan {
	bool taken;
	struct dry_bts_area area;
} loans[SIM_CPUS];

struct flaw {
	const char *rule; /* NULL if there is none */
	const char *text;
};

/* The manual gives the maximum both with and without a byte added. */
static struct flaw flaw_in_layout(const struct dry_bts_area *area)
{
	if (area->index < area->base || area->index > area->maximum)
		return (struct flaw){ "BTS-DS-03", "the index is outside the buffer" };
	if ((area->index - area->base) % RECORD_SIZE ||
	    (area->maximum - area->base) % RECORD_SIZE > 1)
		return (struct flaw){ "BTS-DS-04", "the buffer does not hold whole records" };
	return (struct flaw){ 0 };
}

static struct flaw flaw_in_snapshot(const struct dry_bts_area *area, bool wraps)
{
	if (!wraps)
		return (struct flaw){ "BTS-BUF-01", "BTINT keeps a snapshot from wrapping" };
	if (area->threshold <= area->maximum)
		return (struct flaw){ "BTS-INT-02", "a snapshot has a threshold within reach" };
	return (struct flaw){ 0 };
}

static struct flaw flaw_in_stream(const struct dry_bts_area *area, bool wraps)
{
	if (wraps)
		return (struct flaw){ "BTS-BUF-01", "without BTINT, it wraps over unread records" };
	if (area->maximum - area->index < RECORD_SIZE)
		return (struct flaw){ "BTS-BUF-02", "there is no room for a record" };
	if (area->threshold > area->maximum)
		return (struct flaw){ "BTS-INT-01", "the threshold is out of reach" };
	if (area->threshold <= area->index)
		return (struct flaw){ "BTS-INT-01",
				      "the interrupt is due before the first record" };
	if ((area->threshold - area->base) % RECORD_SIZE)
		return (struct flaw){ "BTS-DS-04", "the threshold is inside a record" };
	return (struct flaw){ 0 };
}

static uint64_t physical(const struct harness *harness, uint64_t linear)
{
	return linear - harness->machine.memory.linear_base + harness->machine.memory.base;
}

/* Of @size bytes at @address; false unless the reader sees them in that order, in one run. */
static bool find_offset(const struct mapping *aux, uint64_t address, uint64_t size,
			uint64_t *offset)
{
	const uint64_t pages = aux->size / SIM_PAGE_SIZE, within = address % SIM_PAGE_SIZE;
	uint64_t page = 0;

	while (page < pages && aux->pages[page] != address - within)
		page++;
	*offset = page * SIM_PAGE_SIZE + within;
	for (uint64_t done = 0; done < within + size; done += SIM_PAGE_SIZE, page++)
		if (page == pages || aux->pages[page] != address - within + done)
			return false;
	return true;
}

/* However late the interrupt is, the hardware goes on up to the maximum. */
static struct flaw flaw_in_room(struct harness *harness, const struct opened *opened,
				const struct dry_bts_area *area)
{
	const uint64_t first = opened->snapshot ? area->base : area->index;
	const uint64_t room = (area->maximum - first) / RECORD_SIZE * RECORD_SIZE;
	const struct perf_event_mmap_page *control;
	uint64_t offset, start;

	if (!opened->aux.handle || !opened->records.handle)
		return (struct flaw){ 0 };
	if (!find_offset(&opened->aux, physical(harness, first), room, &offset))
		return (struct flaw){ "PERF-AUX-01", "the room is not all in the AUX buffer" };
	if (opened->snapshot && opened->aux.size - room >= RECORD_SIZE)
		return (struct flaw){ "PERF-AUX-03", "a snapshot leaves part of its buffer out" };
	control = reader_control_page(harness, opened);
	start = control->aux_head + (offset - control->aux_head) % opened->aux.size;
	if (!opened->snapshot && start + room > control->aux_tail + opened->aux.size)
		return (struct flaw){ "PERF-AUX-02", "the room includes unread trace" };
	return (struct flaw){ 0 };
}

static void check_start(struct harness *harness, const struct sim_cpu *cpu,
			const struct opened *opened)
{
	const bool wraps = !(dry_bts_peek(&cpu->bts, DRY_DEBUGCTL) & DRY_DEBUGCTL_BTINT);
	g_autofree char *reason = NULL;
	struct dry_bts_area area;
	struct flaw flaw;

	/* The model itself reports an area that it cannot reach. */
	if (!bts_scope_area(cpu, &area))
		return;
	flaw = flaw_in_layout(&area);
	if (!flaw.rule && !opened->has_unknown_term)
		flaw = (opened->snapshot ? flaw_in_snapshot : flaw_in_stream)(&area, wraps);
	if (!flaw.rule)
		flaw = flaw_in_room(harness, opened, &area);
	if (!flaw.rule)
		return;
	reason = g_strdup_printf("from the base, the index is at %" PRId64
				 ", the threshold at %" PRId64 " and the maximum at %" PRId64,
				 (int64_t)(area.index - area.base),
				 (int64_t)(area.threshold - area.base),
				 (int64_t)(area.maximum - area.base));
	harness_fail(harness,
		     (struct failed_check){ "bts-buffer", cpu->number, .rule = flaw.rule,
					    .reason = reason },
		     "BTS is switched on, but %s", flaw.text);
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	const uint64_t on = DRY_DEBUGCTL_TR | DRY_DEBUGCTL_BTS;
	const struct opened *opened = opened_output_of(harness, event->cpu->number, SIM_BTS);

	if (opened && event->kind == SIM_WRITE && event->access.msr == DRY_DEBUGCTL &&
	    (event->access.old_value & on) != on && bts_scope_is_on(event->cpu))
		check_start(harness, event->cpu, opened);
}

static void check_return(struct harness *harness, const struct linux_event *event,
			 struct loan *loan)
{
	g_autofree char *text = NULL;
	struct dry_bts_area area;

	if (loan->taken && bts_scope_area(&harness->machine.cpus[event->cpu], &area) &&
	    memcmp(&area, &loan->area, sizeof(area)) != 0) {
		text = log_describe_call(&event->call);
		harness_fail(harness,
			     (struct failed_check){ "bts-area", event->cpu, .rule = "BTS-ABI-05" },
			     "%s does not leave the DS area as add found it", text);
	}
	loan->taken = false;
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	const struct linux_call *call = &event->call;
	struct loan *loan = &loans[event->cpu];

	if (!is_callback(event) || unit_of_pmu(call->pmu) != SIM_BTS ||
	    harness->tracers[event->cpu][SIM_BTS].id != call->id)
		return;
	if (event->kind == LINUX_CALL && call->callback == LINUX_ADD)
		loan->taken = bts_scope_area(&harness->machine.cpus[event->cpu], &loan->area);
	else if (event->kind == LINUX_RETURN && call_leaves(call))
		check_return(harness, event, loan);
}

const struct monitor monitor_bts_area = {
	.units = 1 << SIM_BTS,
	.hardware = see_hardware,
	.kernel = see_kernel,
};
