// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/counters/events.h"

#include <inttypes.h>

#include "models/counters/counters.h"

#define SELECT_CONTROLS (DRY_EVTSEL_USR | DRY_EVTSEL_OS | DRY_EVTSEL_INT | DRY_EVTSEL_EN)

static const struct {
	uint32_t vendor;
	uint8_t code;
	enum dry_counted event;
} general_events[] = {
	{ DRY_VENDOR_INTEL, 0x3c, DRY_COUNTED_CYCLES },
	{ DRY_VENDOR_INTEL, 0xc0, DRY_COUNTED_INSTRUCTIONS },
	{ DRY_VENDOR_INTEL, 0xc4, DRY_COUNTED_BRANCHES },
	{ DRY_VENDOR_INTEL, 0xc5, DRY_COUNTED_MISPREDICTS },
	{ DRY_VENDOR_AMD, 0x76, DRY_COUNTED_CYCLES },
	{ DRY_VENDOR_AMD, 0xc0, DRY_COUNTED_INSTRUCTIONS },
	{ DRY_VENDOR_AMD, 0xc2, DRY_COUNTED_BRANCHES },
	{ DRY_VENDOR_AMD, 0xc3, DRY_COUNTED_MISPREDICTS },
};

static const enum dry_counted fixed_events[DRY_MAX_FIXED_COUNTERS] = {
	DRY_COUNTED_INSTRUCTIONS,
	DRY_COUNTED_CYCLES,
	DRY_COUNTED_REFERENCE_CYCLES,
};

/* A unit mask, a threshold or any other qualifier makes it another event. */
static enum dry_counted general_event(const struct dry_counters *counters, unsigned int n)
{
	uint64_t code = counters->selects[n] & ~SELECT_CONTROLS;

	/* The core never runs an SVM guest, so whatever counts in the host counts always. */
	if (counters->caps.vendor == DRY_VENDOR_AMD && (code & DRY_EVTSEL_AMD_HOST_ONLY))
		code &= ~(DRY_EVTSEL_AMD_HOST_ONLY | DRY_EVTSEL_AMD_GUEST_ONLY);
	for (size_t i = 0; i < DRY_COUNT(general_events); i++)
		if (general_events[i].vendor == counters->caps.vendor &&
		    general_events[i].code == code)
			return general_events[i].event;
	return DRY_COUNTED_UNKNOWN;
}

static enum dry_counted fixed_event(const struct dry_counters *counters, unsigned int n)
{
	if (n >= counters->caps.fixed || (counters->fixed_ctrl & DRY_FIXED_ANY_THREAD(n)))
		return DRY_COUNTED_UNKNOWN;
	return fixed_events[n];
}

void dry_counters_check_select(const struct dry_counters *counters, unsigned int n)
{
	const uint64_t select = counters->selects[n];

	if ((select & DRY_EVTSEL_EN) && general_event(counters, n) == DRY_COUNTED_UNKNOWN)
		dry_port_report(counters->port, DRY_VIOLATION_UNMODELLED, NULL,
				"core counter %u is enabled for event %#" PRIx64, n,
				select & ~SELECT_CONTROLS);
}

void dry_counters_check_fixed(const struct dry_counters *counters)
{
	for (unsigned int n = 0; n < DRY_MAX_FIXED_COUNTERS; n++)
		if ((counters->fixed_ctrl & (DRY_FIXED_OS(n) | DRY_FIXED_USR(n))) &&
		    fixed_event(counters, n) == DRY_COUNTED_UNKNOWN)
			dry_port_report(
				counters->port, DRY_VIOLATION_UNMODELLED, NULL,
				"fixed counter %u is enabled; only 0 to 2 count, for one thread",
				n);
}

static void list_if_running(struct dry_counters *counters,
			    const struct dry_running_counter *counter)
{
	if (counter->event != DRY_COUNTED_UNKNOWN && (counter->in_user || counter->in_kernel) &&
	    (counters->global_ctrl & counter->global_bit))
		counters->running[counters->running_count++] = *counter;
}

static void decode_general(struct dry_counters *counters, unsigned int n)
{
	const uint64_t select = counters->selects[n];
	const struct dry_running_counter counter = {
		.global_bit = DRY_GLOBAL_PMC(n),
		.event = general_event(counters, n),
		.slot = n,
		.in_user = select & DRY_EVTSEL_USR,
		.in_kernel = select & DRY_EVTSEL_OS,
		.interrupts = select & DRY_EVTSEL_INT,
	};

	list_if_running(counters, &counter);
}

static void decode_fixed(struct dry_counters *counters, unsigned int n)
{
	const struct dry_running_counter counter = {
		.global_bit = DRY_GLOBAL_FIXED(n),
		.event = fixed_event(counters, n),
		.slot = DRY_FIXED_SLOT(n),
		.in_user = counters->fixed_ctrl & DRY_FIXED_USR(n),
		.in_kernel = counters->fixed_ctrl & DRY_FIXED_OS(n),
		.interrupts = counters->fixed_ctrl & DRY_FIXED_PMI(n),
	};

	list_if_running(counters, &counter);
}

void dry_counters_decode(struct dry_counters *counters)
{
	counters->running_count = 0;
	for (unsigned int n = 0; n < counters->caps.general; n++)
		if (counters->selects[n] & DRY_EVTSEL_EN)
			decode_general(counters, n);
	for (unsigned int n = 0; n < counters->caps.fixed; n++)
		decode_fixed(counters, n);
}
