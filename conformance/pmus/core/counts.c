// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/core/counts.h"

#include "conformance/harness/monitor.h"
#include "conformance/pmus/lbr/stacks.h"

/* TMA-RUN-03: Linux's unit masks for event code 0. */
#define FIRST_METRIC 0x80
#define CODE (DRY_EVTSEL_UMASK | DRY_EVTSEL_EVENT)

/* perf leaves much of the meaning to each architecture. */
static const struct event_meaning generic_events[] = {
	{ HARDWARE(CPU_CYCLES), MEANS_CYCLES },
	{ HARDWARE(INSTRUCTIONS), MEANS_INSTRUCTIONS },
	{ HARDWARE(BRANCH_INSTRUCTIONS), MEANS_BRANCHES },
	{ HARDWARE(BRANCH_MISSES), MEANS_MISPREDICTIONS },
	{ 0 },
};

/* CNT-ID-04. */
static const uint16_t architectural_events[PERF_COUNT_HW_MAX] = {
	[PERF_COUNT_HW_CACHE_REFERENCES] = 0x4f2e,
	[PERF_COUNT_HW_CACHE_MISSES] = 0x412e,
	[PERF_COUNT_HW_REF_CPU_CYCLES] = 0x013c,
};

struct encoded {
	struct dry_event event;
	bool level; /* for edge detection */
};

static struct encoded *encoded_of(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(struct encoded));
}

const struct dry_event *core_event_of(const struct opened *opened)
{
	return &encoded_of(opened)->event;
}

const struct dry_counters_caps *core_caps_of(const struct harness *harness,
					     const struct opened *opened)
{
	const bool is_atom = g_str_has_prefix(opened->event, "cpu_atom/");

	return &harness->machine.cpus[is_atom ? SIM_CPUS - 1 : 0].counters.caps;
}

struct counted *core_event_on(unsigned int cpu, unsigned int number)
{
	counted_for_each(counted, cpu)
		if (counted->started && *counted->counter == (int)number)
			return counted;
	return NULL;
}

static bool shares_rings_with_leader(const struct opened *opened)
{
	const struct opened *leader = opened->leader;

	return leader && leader->attr.exclude_user == opened->attr.exclude_user &&
	       leader->attr.exclude_kernel == opened->attr.exclude_kernel &&
	       leader->attr.exclude_host == opened->attr.exclude_host;
}

/* False unless it names a fixed counter or a metric that this core is sure to have. */
static bool decode_pseudo_event(const struct dry_counters_caps *caps, const struct opened *opened,
				struct dry_event *event)
{
	const uint64_t number = opened->attr.config >> 8;

	if (number - FIRST_METRIC < caps->metrics) {
		*event = (struct dry_event){ .kind = DRY_EVENT_RETIRING + number - FIRST_METRIC,
					     .slots = caps->core->slots };
		return shares_rings_with_leader(opened);
	}
	/* Only reference cycles have such a name everywhere. */
	if (number != 3 && !(caps->metrics && (number == 1 || number == 4)))
		return false;
	*event = dry_event_of_fixed(caps, number - 1);
	return true;
}

static bool decode_raw_event(const struct harness *harness, const struct opened *opened,
			     struct dry_event *event)
{
	const struct dry_counters_caps *caps = core_caps_of(harness, opened);
	const struct perf_event_attr *attr = &opened->attr;
	const bool is_known = harness_kernel_has(harness, FEATURE_KNOWN_CPU);

	/* No term has vouched for the upper bits of a number that is given as it is. */
	if (opened->unit != SIM_COUNTERS && attr->config >> 32)
		return false;
	*event = dry_event_of_select(caps, attr->config, attr->config1);
	if (caps->vendor == DRY_VENDOR_AMD)
		return true;
	if (!(attr->config & DRY_EVTSEL_EVENT))
		return is_known && decode_pseudo_event(caps, opened, event);
	if (attr->config & (DRY_EVTSEL_IN_TX | DRY_EVTSEL_IN_TXCP))
		return false;
	/* XREG-LAT-01: these count only with PEBS. */
	if (event->kind == DRY_EVENT_SLOW_LOADS || (attr->config & CODE) == caps->core->store_event)
		return is_known && attr->precise_ip;
	return is_known || dry_event_extra_register(caps, attr->config) == DRY_EXTRA_REGISTERS;
}

static enum meaning meaning_of_generic(const struct dry_counters_caps *caps,
				       const struct opened *opened, struct dry_event *event)
{
	const uint32_t config = opened->attr.config;
	const enum meaning meaning = meaning_in(generic_events, opened->attr.type, config);

	if (meaning)
		return meaning;
	if (opened->attr.type != PERF_TYPE_HARDWARE || caps->vendor != DRY_VENDOR_INTEL ||
	    config >= PERF_COUNT_HW_MAX || !architectural_events[config])
		return MEANS_ANYTHING;
	*event = dry_event_of_select(caps, architectural_events[config], 0);
	return MEANS_ENCODED;
}

/* On AMD precise events go to IBS, and on Intel a sample of every branch to BTS. */
static bool is_passed_on(const struct dry_counters_caps *caps, const struct perf_event_attr *attr)
{
	if (caps->vendor == DRY_VENDOR_AMD)
		return attr->precise_ip;
	return attr->config == (attr->type == PERF_TYPE_HARDWARE ? PERF_COUNT_HW_BRANCH_INSTRUCTIONS
								 : 0xc4) &&
	       !attr->freq && attr->sample_period == 1;
}

/* CNT-ACR-01: another counter's overflow changes the count. */
static bool may_be_reloaded(const struct harness *harness, const struct opened *opened)
{
	for (guint i = 0; i < harness->events->len; i++) {
		const struct opened *other = harness->events->pdata[i];

		if (other->attr.config2 && (other->leader ?: other) == (opened->leader ?: opened))
			return true;
	}
	return false;
}

static enum meaning meaning_of(const struct harness *harness, const struct opened *opened)
{
	const struct dry_counters_caps *caps = core_caps_of(harness, opened);
	const struct perf_event_attr *attr = &opened->attr;
	const bool is_raw = attr->type == PERF_TYPE_RAW || opened->unit == SIM_COUNTERS;
	struct dry_event *event = &encoded_of(opened)->event;
	enum meaning meaning;

	if ((!is_raw && attr->type != PERF_TYPE_HARDWARE && attr->type != PERF_TYPE_HW_CACHE) ||
	    is_passed_on(caps, attr))
		return MEANS_UNKNOWN;
	if (is_raw)
		meaning = decode_raw_event(harness, opened, event) ? MEANS_ENCODED : MEANS_ANYTHING;
	else
		meaning = meaning_of_generic(caps, opened, event);
	if (attr->exclude_host)
		return attr->exclude_guest ? MEANS_ANYTHING : MEANS_NOTHING;
	return caps->reloadable && may_be_reloaded(harness, opened) ? MEANS_ANYTHING : meaning;
}

static struct tally occurrences(const struct opened *opened, const struct sim_event *event)
{
	const struct dry_clock *clock = event->cpu->core.clock;
	struct encoded *encoded = encoded_of(opened);
	struct dry_event counted = encoded->event;
	uint64_t count;

	counted.most = 0; /* AMDC-MRG-01: it is for the driver to merge a pair */
	count = dry_event_count(&counted, event->detail.instruction, &encoded->level);
	if (counted.kind == DRY_EVENT_REFERENCE_CYCLES)
		return (struct tally){ count * clock->tsc_ratio / clock->core_ratio,
				       (count * clock->tsc_ratio + clock->core_ratio - 1) /
					       clock->core_ratio };
	/* The counter may have seen other instructions last than the event has. */
	if (counted.edge && !event->cpu->machine->steady)
		return (struct tally){ count - !!count, count + 1 };
	return (struct tally){ count, count };
}

static bool alters_period(const struct harness *harness, const struct opened *opened)
{
	const struct perf_event_attr *attr = &opened->attr;

	/* CNT-BUG-01: it is rounded, for the event that has the least skid. */
	if (core_caps_of(harness, opened)->core->id == DRY_BROADWELL)
		return (attr->config & CODE) == 0x01c0 || attr->precise_ip == 3;
	/* BRS-RUN-01: it is shortened by the branches for which the interrupt is held. */
	return harness->machine.cpus->lbr.caps.kind == DRY_LBR_BRS && has_branch_stack(opened);
}

/* PEBS reloads a counter behind the driver's back. Metrics and their slots are read as they are. */
static bool reads_otherwise(const struct harness *harness, const struct opened *opened)
{
	for (guint i = 0; i < harness->events->len; i++) {
		const struct opened *other = harness->events->pdata[i];

		if ((other == opened || other->leader == opened) && core_is_metric(other))
			return true;
	}
	return opened->samples_wait;
}

const struct pmu_counting core_counting = {
	.meaning_of = meaning_of,
	.occurrences = occurrences,
	.alters_period = alters_period,
	.reads_otherwise = reads_otherwise,
	.check_sample = branch_stack_check_latest,
	.count_rule = "PERF-CNT-01",
	.period_rule = "PERF-CNT-02",
	.vector = SIM_VECTOR_NMI,
	.most_skid = DRY_COUNTERS_MOST_SKID,
	.shortest_arming = 128, /* because of errata */
	.chain_mask = UINT64_MAX,
	.moves_events = true,
};
