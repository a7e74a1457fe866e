// SPDX-License-Identifier: GPL-2.0-only
/* The address ranges are the user's filters to the byte, even at edges where no code lies. */
#include <inttypes.h>

#include "conformance/harness/monitor.h"
#include "models/capability.h"

struct range {
	enum dry_pt_range_use use;
	uint64_t first;
	uint64_t last;
};

struct ranges {
	struct range at[OPENED_MAX_FILTERS];
	unsigned int count;
};

/* Since TraceEn was set. The user's filters are certain only once the workload runs. */
static bool unchecked[SIM_CPUS];

static struct ranges programmed_on(const struct sim_cpu *cpu)
{
	const uint64_t ctl = dry_pt_peek(&cpu->pt, DRY_RTIT_CTL);
	struct ranges ranges = { 0 };

	for (unsigned int n = 0; n < DRY_PT_MAX_RANGES; n++)
		if (ctl & DRY_CTL_ADDR_CFG(n))
			ranges.at[ranges.count++] =
				(struct range){ dry_get_bits(ctl, DRY_CTL_ADDR_CFG(n)),
						dry_pt_peek(&cpu->pt, DRY_RTIT_ADDR_A(n)),
						dry_pt_peek(&cpu->pt, DRY_RTIT_ADDR_B(n)) };
	return ranges;
}

/* A filter on a file that is not mapped lets nothing through. */
static struct ranges wanted_for(const struct task *task, const struct opened *opened)
{
	struct ranges ranges = { .count = opened->filter_count };

	for (unsigned int n = 0; n < ranges.count; n++) {
		const struct address_filter *filter = &opened->filters[n];
		const uint64_t first =
			filter->start + (filter->in_file ? task->code_at[filter->file] : 0);

		ranges.at[n] = (struct range){ filter->stops ? DRY_RANGE_STOP : DRY_RANGE_FILTER,
					       first, first + MIN(filter->size - 1, ~first) };
		if (filter->in_file && !task->code_at[filter->file])
			ranges.at[n].first = ranges.at[n].last = 0;
	}
	return ranges;
}

/* Its range may then lie on the data, where it does no harm. */
static bool filters_data(const struct task *task, const struct opened *opened)
{
	for (const struct address_filter *filter = opened->filters;
	     filter < opened->filters + opened->filter_count; filter++)
		if (filter->in_file && !task->code_at[filter->file] &&
		    task->maps_as_data[filter->file])
			return true;
	return false;
}

/* PT-EN-06, PT-EN-11. */
static const char *fate_of(uint64_t address, const struct ranges *ranges)
{
	bool filtered = false, inside = false;

	for (const struct range *range = ranges->at; range < ranges->at + ranges->count; range++) {
		const bool within = address >= range->first && address <= range->last;

		if (range->use == DRY_RANGE_STOP && within)
			return "a stop";
		filtered |= range->use == DRY_RANGE_FILTER;
		inside |= within;
	}
	return filtered && !inside ? "left out" : "traced";
}

/* Linux maps nothing at address 0, so a driver may use it for an empty range. */
static bool can_hold_code(const struct sim_cpu *cpu, uint64_t address)
{
	const uint64_t half = DRY_BIT(dry_capability_get(cpu->identity, DRY_CAP_LINEAR_BITS) - 1);

	return address && (address < half || address >= -half);
}

static bool agree_at_edges(struct harness *harness, const struct sim_cpu *cpu,
			   const struct ranges *of, const struct ranges *programmed,
			   const struct ranges *wanted)
{
	for (const struct range *range = of->at; range < of->at + of->count; range++) {
		const uint64_t edges[] = { range->first - 1, range->first, range->last,
					   range->last + 1 };

		for (const uint64_t *edge = edges; edge < edges + G_N_ELEMENTS(edges); edge++) {
			const char *is = fate_of(*edge, programmed),
				   *asked = fate_of(*edge, wanted);

			if (g_str_equal(is, asked) || !can_hold_code(cpu, *edge))
				continue;
			harness_fail(harness,
				     (struct failed_check){ "address-range", cpu->number,
							    .rule = "PERF-PMU-02" },
				     "the address %#" PRIx64 " is %s, but the filters want it %s",
				     *edge, is, asked);
			return false;
		}
	}
	return true;
}

static bool see_retire(struct harness *harness, const struct sim_event *event)
{
	const struct sim_cpu *cpu = event->cpu;
	const struct opened *opened = harness->tracers[cpu->number][SIM_PT].opened;
	struct ranges programmed, wanted;

	if (!unchecked[cpu->number] || !opened || opened->has_unknown_term ||
	    !harness_in_workload(harness, cpu) || harness->disturbed)
		return false;
	unchecked[cpu->number] = false;
	if (filters_data(harness->running[cpu->number], opened))
		return false;
	programmed = programmed_on(cpu);
	wanted = wanted_for(harness->running[cpu->number], opened);
	if (agree_at_edges(harness, cpu, &wanted, &programmed, &wanted))
		agree_at_edges(harness, cpu, &programmed, &programmed, &wanted);
	return false;
}

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	if (event->kind == SIM_WRITE && event->access.msr == DRY_RTIT_CTL && !event->access.fault)
		unchecked[event->cpu->number] = event->access.value & DRY_CTL_TRACE_EN;
}

const struct monitor monitor_pt_ranges = {
	.retire = see_retire,
	.hardware = see_hardware,
};
