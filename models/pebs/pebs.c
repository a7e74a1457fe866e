// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* Reset, and when a record is written: the PEBS-ARM rules. */
#include "models/pebs/pebs.h"

#include <string.h>

#include "models/capability.h"
#include "models/counters/control.h"
#include "models/counters/metrics.h"
#include "models/pebs/output.h"

#define HAS(name) dry_capability_get(identity, DRY_CAP_##name)
#define IF(condition, bits) ((condition) ? (bits) : 0)

#define ADAPTIVE_GROUPS \
	(DRY_PEBS_MEMORY | DRY_PEBS_GPRS | DRY_PEBS_XMMS | DRY_PEBS_LBRS | DRY_PEBS_LBR_ENTRIES)
#define LEAST_PDIST_PERIOD 256
#define ARCHITECTURAL_FORMAT 15
#define QUALIFIERS                                                                  \
	(DRY_EVTSEL_ANY_THREAD | DRY_EVTSEL_EDGE | DRY_EVTSEL_INV | DRY_EVTSEL_EQ | \
	 DRY_EVTSEL_CMASK)

/* PEBS-REC-06. */
static uint64_t count_groups(const struct dry_counters_caps *counters)
{
	return DRY_PEBS_COUNTS | IF(counters->metrics, DRY_PEBS_METRICS) |
	       dry_set_bits(0, DRY_PEBS_GENERAL_COUNTS, counters->present) |
	       dry_set_bits(0, DRY_PEBS_FIXED_COUNTS, counters->present >> DRY_GLOBAL_FIRST_FIXED);
}

static struct dry_pebs_caps caps_of(const struct dry_identity *identity,
				    const struct dry_counters_caps *counters)
{
	const struct dry_microarchitecture *core = counters->core;
	struct dry_pebs_caps caps = {
		.format = HAS(PEBS_ARCHITECTURAL) ? ARCHITECTURAL_FORMAT : HAS(PEBS_FORMAT),
		.present = HAS(PEBS),
		.architectural = HAS(PEBS_ARCHITECTURAL),
		.trap = HAS(PEBS_TRAP),
		.baseline = HAS(PEBS_BASELINE),
		.to_pt = HAS(PEBS_TO_PT),
		.retire_latency = HAS(PEBS_RETIRE_LATENCY),
		.pdist = core->pdist_counters,
		.enable_bits = counters->pebs,
	};

	if (core->facility_enables)
		caps.enable_bits |= DRY_PEBS_LOAD_LATENCY(counters->pebs) |
				    IF(core->store_event, DRY_PEBS_PRECISE_STORE);
	caps.enable_bits |= IF(caps.to_pt, DRY_PEBS_PMI_AFTER_EACH | DRY_PEBS_OUTPUT_PT);
	caps.data_bits = IF(caps.baseline, ADAPTIVE_GROUPS);
	if (caps.baseline && caps.format >= 6)
		caps.data_bits |= count_groups(counters);
	return caps;
}

void dry_pebs_init(struct dry_pebs *pebs, const struct dry_identity *identity,
		   const struct dry_lbr *lbr, struct dry_pt *pt, const struct dry_port *port)
{
	*pebs = (struct dry_pebs){
		.port = port,
		.counters = lbr->counters,
		.lbr = lbr,
		.pt = pt,
		.caps = caps_of(identity, &lbr->counters->caps),
	};
}

void dry_pebs_reset(struct dry_pebs *pebs)
{
	pebs->enable = pebs->data_cfg = pebs->base = pebs->index = 0;
	memset(pebs->reloads, 0, sizeof(pebs->reloads));
	pebs->bad_buffer_reported = false;
}

/* PEBS-ARM-03, PEBS-ARM-04. */
static bool has_precise_distribution(const struct dry_pebs *pebs, unsigned int number)
{
	const struct dry_counter *counter = &pebs->counters->counters[number];

	return pebs->caps.pdist >> number & 1 && !(counter->select & QUALIFIERS) &&
	       (counter->mask & ~dry_pebs_reset_value(pebs, number)) >= LEAST_PDIST_PERIOD - 1;
}

/* PEBS-ARM-01. */
static bool is_due(const struct dry_pebs *pebs, unsigned int number)
{
	const struct dry_counters *counters = pebs->counters;
	const struct dry_counter *counter = &counters->counters[number];
	const bool has_overflowed_now = counters->overflowed >> number & 1;

	if (dry_event_is_steady(&counter->event))
		return true;
	if (has_overflowed_now && has_precise_distribution(pebs, number))
		return true;
	/* An instruction may have had the next event as well. */
	return has_overflowed_now ? counter->count : counters->occurred >> number & 1;
}

/* PEBS-ARM-02, CNT-ACR-01. */
static void reload(struct dry_pebs *pebs, uint64_t served)
{
	struct dry_counters *counters = pebs->counters;

	dry_for_each_counter(number, served)
		counters->counters[number].count =
			dry_pebs_reset_value(pebs, number) & counters->counters[number].mask;
	counters->armed &= ~served;
	counters->global_status &= ~served;
	dry_counters_auto_reload(counters, served);
}

static void mark(const struct dry_pebs *pebs, enum dry_trace_mark kind, uint64_t served)
{
	if (pebs->port->mark)
		pebs->port->mark(pebs->port->context, kind, served);
}

void dry_pebs_retire(struct dry_pebs *pebs, const struct dry_instruction *instruction)
{
	struct dry_counters *counters = pebs->counters;
	const uint64_t armed = counters->armed & counters->precise;
	struct dry_pebs_record record;
	uint64_t served = 0;

	dry_for_each_counter(number, armed & counters->ran)
		served |= IF(is_due(pebs, number), DRY_BIT(number));
	if (!served)
		return;
	/* Before format 3, a record does not say which of them caused it. */
	if (pebs->caps.format < 3)
		served = armed;
	dry_pebs_compose(pebs, instruction, served, &record);
	/* With no room, the counters stay armed. */
	if (!dry_pebs_output(pebs, &record)) {
		mark(pebs, DRY_MARK_RECORD_DROPPED, served);
		return;
	}
	mark(pebs, DRY_MARK_PEBS_RECORD, served);
	if (record.groups & DRY_PEBS_METRICS)
		dry_metrics_clear(counters);
	reload(pebs, served);
	/* PEBS-INT-01. */
	if (served & counters->interrupting)
		dry_counters_raise_interrupt(counters);
}
