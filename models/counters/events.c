// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/counters/events.h"

#include "models/random.h"

#define CODE (DRY_EVTSEL_UMASK | DRY_EVTSEL_EVENT)
#define AMD_FLOPS 0x03
#define AMD_MOST_UNMERGED 15
#define AMD_MOST_MERGED 32

struct known_event {
	uint64_t code;
	enum dry_event_kind kind;
};

/* CNT-ID-04, and other forms of those events. Each list ends with DRY_EVENT_OTHER. */
static const struct known_event intel_events[] = {
	{ 0x003c, DRY_EVENT_CYCLES },
	{ 0x00c0, DRY_EVENT_INSTRUCTIONS },
	{ 0x01c0, DRY_EVENT_INSTRUCTIONS },
	{ 0x013c, DRY_EVENT_REFERENCE_CYCLES },
	{ 0x4f2e, DRY_EVENT_LLC_REFERENCES },
	{ 0x412e, DRY_EVENT_LLC_MISSES },
	{ 0x00c4, DRY_EVENT_BRANCHES },
	{ 0x00c5, DRY_EVENT_MISPREDICTS },
	{ 0x01a4, DRY_EVENT_SLOTS },
	{ 0x81d0, DRY_EVENT_LOADS },
	{ 0x82d0, DRY_EVENT_STORES },
	{ 0x7f89, DRY_EVENT_MISPREDICTS },
	{ 0, DRY_EVENT_OTHER },
};

static const struct known_event events_in_slots[] = {
	{ 0x02a4, DRY_EVENT_BACK_END },	 { 0x0073, DRY_EVENT_BAD_SPECULATION },
	{ 0x019c, DRY_EVENT_FRONT_END }, { 0x02c2, DRY_EVENT_RETIRING },
	{ 0, DRY_EVENT_OTHER },
};

static const struct known_event amd_events[] = {
	{ 0x76, DRY_EVENT_CYCLES },
	{ 0xc0, DRY_EVENT_INSTRUCTIONS },
	{ 0xc2, DRY_EVENT_BRANCHES },
	{ 0xc3, DRY_EVENT_MISPREDICTS },
	{ 0xc4, DRY_EVENT_TAKEN_BRANCHES },
	{ 0x100000120, DRY_EVENT_REFERENCE_CYCLES },
	{ 0, DRY_EVENT_OTHER },
};

static enum dry_event_kind look_up(const struct known_event *known, uint64_t code)
{
	while (known->kind != DRY_EVENT_OTHER && known->code != code)
		known++;
	return known->kind;
}

/* XREG-OCR-01, XREG-LAT-01, XREG-FE-01. */
enum dry_extra_register dry_event_extra_register(const struct dry_counters_caps *caps,
						 uint64_t select)
{
	const struct dry_microarchitecture *core = caps->core;
	const uint16_t code = select & CODE;

	if (!code)
		return DRY_EXTRA_REGISTERS;
	for (unsigned int n = 0; n < DRY_COUNT(core->offcore_events); n++) {
		if (code == core->offcore_events[n])
			return DRY_EXTRA_OFFCORE_0 + n;
		if (core->snoop_events && code == 0x0127 + 0x100 * n)
			return DRY_EXTRA_SNOOP_0 + n;
	}
	for (unsigned int n = 0; n < DRY_FRONTEND_EVENTS; n++)
		if (code == core->frontend_events[n])
			return DRY_EXTRA_FRONTEND;
	return code == core->load_latency_event ? DRY_EXTRA_LOAD_LATENCY : DRY_EXTRA_REGISTERS;
}

static uint64_t subset_for(uint64_t code, uint64_t extra)
{
	code = dry_random(&code) ^ extra;
	return dry_random(&code) | 1;
}

/* Codes D0H to D4H are those of loads and stores, since Sandy Bridge. */
static enum dry_event_kind memory_kind(uint64_t code)
{
	const uint8_t event = code & DRY_EVTSEL_EVENT;

	if (event == 0xd0)
		return code & 0x0100 ? DRY_EVENT_LOADS : DRY_EVENT_STORES;
	return event > 0xd0 && event <= 0xd4 ? DRY_EVENT_LOADS : DRY_EVENT_OTHER;
}

static struct dry_event intel_event(const struct dry_counters_caps *caps, uint64_t select,
				    uint64_t extra)
{
	const enum dry_extra_register qualifier = dry_event_extra_register(caps, select);
	uint64_t code = select & (CODE | DRY_EVTSEL_UMASK2);
	enum dry_event_kind kind = look_up(intel_events, code);

	/* TMA-RUN-03: these codes are only names for the fixed counters and the metrics. */
	if (!(code & DRY_EVTSEL_EVENT))
		return (struct dry_event){ .kind = DRY_EVENT_NOTHING };
	/* XREG-OCR-01: an empty filter passes nothing. */
	if (qualifier <= DRY_EXTRA_OFFCORE_1 && !extra)
		return (struct dry_event){ .kind = DRY_EVENT_NOTHING };
	if (qualifier == DRY_EXTRA_LOAD_LATENCY)
		return (struct dry_event){ .kind = DRY_EVENT_SLOW_LOADS, .latency = extra };
	if (code == caps->core->store_event)
		kind = DRY_EVENT_STORES;
	if (kind == DRY_EVENT_OTHER && caps->has_events_in_slots)
		kind = look_up(events_in_slots, code);
	if (kind != DRY_EVENT_OTHER)
		return (struct dry_event){ .kind = kind };
	/* The second of a pair counts what the first does. */
	if (qualifier == DRY_EXTRA_OFFCORE_1)
		code += caps->core->offcore_events[0] - caps->core->offcore_events[1];
	if (qualifier == DRY_EXTRA_REGISTERS)
		extra = 0;
	return (struct dry_event){ .kind = memory_kind(code), .subset = subset_for(code, extra) };
}

static struct dry_event amd_event(const struct dry_counters_caps *caps, uint64_t select)
{
	const uint64_t code = select & (CODE | DRY_EVTSEL_AMD_EVENT_HIGH);
	struct dry_event event = { .kind = look_up(amd_events, code) };

	if (event.kind == DRY_EVENT_OTHER)
		event.subset = subset_for(code, 0);
	/* AMDC-MRG-01. Whoever merges it lifts the limit. */
	if (caps->core->id == DRY_ZEN && (code & ~DRY_EVTSEL_UMASK) == AMD_FLOPS) {
		event.kind = DRY_EVENT_FLOPS;
		event.most = AMD_MOST_UNMERGED;
	}
	return event;
}

struct dry_event dry_event_of_select(const struct dry_counters_caps *caps, uint64_t select,
				     uint64_t extra)
{
	const bool intel = caps->vendor == DRY_VENDOR_INTEL;
	struct dry_event event = intel ? intel_event(caps, select, extra) : amd_event(caps, select);

	event.slots = caps->core->slots;
	event.threshold = dry_get_bits(select, DRY_EVTSEL_CMASK);
	event.inverted = select & DRY_EVTSEL_INV;
	event.equal = intel && select & DRY_EVTSEL_EQ;
	event.edge = select & DRY_EVTSEL_EDGE;
	return event;
}

/* CNT-REG-03. */
struct dry_event dry_event_of_fixed(const struct dry_counters_caps *caps, unsigned int n)
{
	static const enum dry_event_kind kinds[DRY_MAX_FIXED_COUNTERS] = {
		DRY_EVENT_INSTRUCTIONS, DRY_EVENT_CYCLES,	   DRY_EVENT_REFERENCE_CYCLES,
		DRY_EVENT_SLOTS,	DRY_EVENT_BAD_SPECULATION, DRY_EVENT_FRONT_END,
		DRY_EVENT_RETIRING,
	};

	return (struct dry_event){ .kind = kinds[n], .slots = caps->core->slots };
}

static unsigned int smaller(unsigned int a, unsigned int b)
{
	return a < b ? a : b;
}

/* The first four share all of an instruction's slots, and each of the others is a part of one. */
static unsigned int slots_of(const struct dry_event *event,
			     const struct dry_instruction *instruction)
{
	const unsigned int all = event->slots * instruction->cycles;
	const unsigned int retiring = smaller(all, instruction->ops);
	const unsigned int wasted =
		instruction->mispredicted ? smaller(all - retiring, instruction->flushed_ops) : 0;
	const unsigned int empty = all - retiring - wasted;
	const bool fetch_missed = instruction->starts_fetch && instruction->fetch.level != DRY_L1;
	const unsigned int unfetched = fetch_missed ? empty : instruction->starts_fetch * empty / 2;

	switch (event->kind) {
	case DRY_EVENT_RETIRING:
		return retiring;
	case DRY_EVENT_BAD_SPECULATION:
		return wasted;
	case DRY_EVENT_FRONT_END:
		return unfetched;
	case DRY_EVENT_BACK_END:
		return empty - unfetched;
	case DRY_EVENT_HEAVY_OPERATIONS:
		return instruction->ops > 1 ? retiring : 0;
	case DRY_EVENT_MISPREDICT_SLOTS:
		return wasted;
	case DRY_EVENT_FETCH_LATENCY:
		return fetch_missed ? unfetched : 0;
	default:
		return instruction->access ? empty - unfetched : 0;
	}
}

/* Any 64 bits that depend on the event and on the instruction. */
static uint64_t mix(const struct dry_event *event, const struct dry_instruction *instruction)
{
	uint64_t state = event->subset ^ instruction->address ^ instruction->data.address << 16;

	return dry_random(&state);
}

/* Of an event that happens as the instruction retires, in its last cycle. */
static unsigned int at_retirement(const struct dry_event *event,
				  const struct dry_instruction *instruction)
{
	if (event->subset && mix(event, instruction) % 3)
		return 0;
	switch (event->kind) {
	case DRY_EVENT_NOTHING:
		return 0;
	case DRY_EVENT_INSTRUCTIONS:
	case DRY_EVENT_OTHER:
		return 1;
	case DRY_EVENT_BRANCHES:
		return dry_is_branch(instruction->kind);
	case DRY_EVENT_TAKEN_BRANCHES:
		return dry_is_taken_branch(instruction->kind);
	case DRY_EVENT_MISPREDICTS:
		return instruction->mispredicted;
	case DRY_EVENT_LLC_REFERENCES:
		return instruction->access && instruction->data.level >= DRY_L3;
	case DRY_EVENT_LLC_MISSES:
		return instruction->access && instruction->data.level > DRY_L3;
	case DRY_EVENT_LOADS:
		return instruction->access == DRY_LOAD;
	case DRY_EVENT_STORES:
		return instruction->access == DRY_STORE;
	case DRY_EVENT_SLOW_LOADS:
		return instruction->access == DRY_LOAD &&
		       dry_data_latency(instruction) > event->latency;
	case DRY_EVENT_FLOPS:
		return smaller(1 + (mix(event, instruction) >> 59),
			       event->most ? event->most : AMD_MOST_MERGED);
	default:
		return slots_of(event, instruction);
	}
}

/* CNT-RUN-02. */
static bool holds(const struct dry_event *event, unsigned int in_cycle)
{
	if (!event->threshold)
		return in_cycle;
	if (event->equal)
		return event->inverted ? in_cycle && in_cycle < event->threshold
				       : in_cycle == event->threshold;
	return (in_cycle >= event->threshold) != event->inverted;
}

unsigned int dry_event_count(const struct dry_event *event,
			     const struct dry_instruction *instruction, bool *level)
{
	const bool steady = dry_event_is_steady(event);
	const unsigned int earlier_cycles = instruction->cycles - 1;
	const unsigned int in_earlier = event->kind == DRY_EVENT_SLOTS ? event->slots : steady;
	const unsigned int in_last = steady ? in_earlier : at_retirement(event, instruction);
	bool at_first, at_last, before;

	if (!event->threshold && !event->edge)
		return earlier_cycles * in_earlier + in_last;
	at_last = holds(event, in_last);
	at_first = earlier_cycles ? holds(event, in_earlier) : at_last;
	if (!event->edge)
		return earlier_cycles * at_first + at_last;
	before = *level;
	*level = at_last;
	return (at_first && !before) + (at_last && !at_first);
}
