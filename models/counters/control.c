// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/counters/control.h"

#define AMD_MERGE (DRY_EVTSEL_AMD_EVENT_HIGH | DRY_EVTSEL_EVENT | DRY_EVTSEL_EN)
#define AMD_WORLDS (DRY_EVTSEL_AMD_GUEST_ONLY | DRY_EVTSEL_AMD_HOST_ONLY)

/* AMDC-MRG-01. */
bool dry_counters_is_merged(const struct dry_counters *counters, unsigned int number)
{
	return counters->caps.core->id == DRY_ZEN && number % 2 &&
	       (counters->counters[number].select & AMD_MERGE) == AMD_MERGE;
}

static void set_controls(struct dry_counters *counters, unsigned int number, bool in_kernel,
			 bool in_user, bool interrupts)
{
	const uint64_t bit = DRY_BIT(number);

	counters->in_kernel = dry_set_bits(counters->in_kernel, bit, in_kernel);
	counters->in_user = dry_set_bits(counters->in_user, bit, in_user);
	counters->interrupting = dry_set_bits(counters->interrupting, bit, interrupts);
}

/* XREG-LAT-01. */
static bool lacks_facility(const struct dry_counters *counters, unsigned int number)
{
	const struct dry_microarchitecture *core = counters->caps.core;
	const uint16_t code = counters->counters[number].select;

	return code && !(counters->facilities >> number & 1) &&
	       (code == core->load_latency_event ||
		(code == core->store_event && core->facility_enables));
}

static void decode_general(struct dry_counters *counters, unsigned int number)
{
	struct dry_counter *counter = &counters->counters[number];
	const uint64_t select = counter->select;
	const enum dry_extra_register qualifier = dry_event_extra_register(&counters->caps, select);
	const uint64_t extra = qualifier < DRY_EXTRA_REGISTERS ? counters->extras[qualifier] : 0;
	/* AMDC-REG-01. The core runs no SVM guest, and is a host only while SVM is on. */
	const uint64_t worlds = counters->caps.vendor == DRY_VENDOR_AMD ? select & AMD_WORLDS : 0;
	const bool runs = select & DRY_EVTSEL_EN && worlds != DRY_EVTSEL_AMD_GUEST_ONLY &&
			  !dry_counters_is_merged(counters, number);

	set_controls(counters, number, runs && select & DRY_EVTSEL_OS,
		     runs && select & DRY_EVTSEL_USR, select & DRY_EVTSEL_INT);
	counters->needing_svm = dry_set_bits(counters->needing_svm, DRY_BIT(number), !!worlds);
	counter->mask = counters->caps.general_mask;
	if (!runs)
		return;
	counter->event = dry_event_of_select(&counters->caps, select, extra);
	if (lacks_facility(counters, number))
		counter->event.kind = DRY_EVENT_NOTHING;
	counter->only_in_transaction =
		counters->caps.vendor == DRY_VENDOR_INTEL && select & DRY_EVTSEL_IN_TX;
	if (dry_counters_is_merged(counters, number + 1)) {
		counter->mask = UINT64_MAX;
		counter->event.most = 0;
	}
}

static void decode_fixed(struct dry_counters *counters, unsigned int n)
{
	struct dry_counter *counter = &counters->counters[DRY_FIXED_COUNTER(n)];

	set_controls(counters, DRY_FIXED_COUNTER(n), counters->fixed_ctrl & DRY_FIXED_OS(n),
		     counters->fixed_ctrl & DRY_FIXED_USR(n),
		     counters->fixed_ctrl & DRY_FIXED_PMI(n));
	counter->event = dry_event_of_fixed(&counters->caps, n);
	counter->mask = counters->caps.fixed_mask;
}

void dry_counters_decode(struct dry_counters *counters, uint64_t set)
{
	dry_for_each_counter(number, set & counters->caps.present) {
		if (number < DRY_GLOBAL_FIRST_FIXED)
			decode_general(counters, number);
		else
			decode_fixed(counters, number - DRY_GLOBAL_FIRST_FIXED);
	}
}

void dry_counters_set_precise(struct dry_counters *counters, uint64_t precise, uint64_t facilities)
{
	const uint64_t changed = counters->facilities ^ (facilities & precise);

	counters->precise = precise;
	counters->facilities ^= changed;
	dry_counters_decode(counters, changed & DRY_GLOBAL_PMCS);
}

/* CNT-RUN-04. */
static bool needs_first_counters(const struct dry_counters *counters, uint8_t code)
{
	return counters->caps.core->id == DRY_GOLDEN_COVE && code && code != 0x3c && code != 0x2e &&
	       (code < 0x90 || code >> 4 == 0xd);
}

/* CNT-BUG-01. */
static unsigned int least_period(const struct dry_counters *counters, uint16_t code)
{
	const enum dry_microarchitecture_id core = counters->caps.core->id;

	if (code == 0x01c0 && (core == DRY_HASWELL || core == DRY_BROADWELL))
		return 128;
	return core == DRY_HASWELL ? 32 : 0;
}

void dry_counters_check(const struct dry_counters *counters, unsigned int number)
{
	const struct dry_counter *counter = &counters->counters[number];
	const unsigned int least = least_period(counters, counter->select);
	const uint8_t code = counter->select & DRY_EVTSEL_EVENT;

	if (!((counters->in_kernel | counters->in_user) >> number & 1))
		return;
	if (number >= 4 && needs_first_counters(counters, code))
		dry_port_report(counters->port, DRY_VIOLATION_UNDEFINED, "CNT-RUN-04",
				"event %#x needs one of counters 0 to 3, and is on %u", code,
				number);
	if (least && counter->is_fresh && counter->mask - counter->count < least - 1)
		dry_port_report(counters->port, DRY_VIOLATION_UNDEFINED, "CNT-BUG-01",
				"this part needs a period of at least %u", least);
}

void dry_counters_auto_reload(struct dry_counters *counters, uint64_t causes)
{
	if (counters->global_status & DRY_GLOBAL_COUNTERS_FROZEN)
		return;
	dry_for_each_counter(number, counters->caps.reloadable) {
		struct dry_counter *counter = &counters->counters[number];

		if (counter->cfg_b & causes && !(counters->global_status >> number & 1))
			counter->count = (counter->cfg_c | ~DRY_CFG_C_RELOAD) & counter->mask;
	}
}
