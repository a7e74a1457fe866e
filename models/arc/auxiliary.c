// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* LR and SR. */
#include "models/arc/interrupt.h"
#include "models/arc/pct.h"

#define LOW DRY_MASK(31, 0)
#define HIGH DRY_MASK(63, 32)
#define BOTH_MODES (DRY_ARC_CONFIG_USER | DRY_ARC_CONFIG_KERNEL)

/* ARC-REG-04. */
#define PCT_RANGEL 0x259
#define PCT_UFLAGS 0x25b

static bool within(uint32_t address, uint32_t first, uint32_t last)
{
	return address >= first && address <= last;
}

/* What the build would need to have the register at @address, or NULL. */
static const char *missing_option(const struct dry_arc_caps *caps, uint32_t address)
{
	if (within(address, DRY_ARC_CC_INDEX, DRY_ARC_CC_NAME1) && !caps->has_names)
		return "countable conditions";
	if (within(address, DRY_ARC_PCT_COUNTL, DRY_ARC_PCT_INT_ACT) && !caps->has_counters)
		return "performance counters";
	if (within(address, DRY_ARC_PCT_INT_CNTL, DRY_ARC_PCT_INT_ACT) && !caps->has_interrupt)
		return "counter interrupt";
	return NULL;
}

static enum dry_access reach(const struct dry_arc *arc, uint32_t address)
{
	const bool described = dry_register_at(dry_arc_registers, address);
	const char *missing = missing_option(&arc->caps, address);

	if (!arc->caps.is_arc || (!described && !within(address, PCT_RANGEL, PCT_UFLAGS)))
		return DRY_ACCESS_NOT_MINE;
	if (missing) {
		dry_port_report(arc->port, DRY_VIOLATION_FAULT, "ARC-REG-08",
				"this build has no %s", missing);
		return DRY_ACCESS_FAULT;
	}
	if (!described)
		dry_port_report(arc->port, DRY_VIOLATION_UNMODELLED, NULL,
				"what auxiliary register %#x does is unknown", address);
	return DRY_ACCESS_OK;
}

/* ARC-CC-01, ARC-CC-02. */
static uint64_t packed_name(const struct dry_arc *arc)
{
	char name[DRY_ARC_NAME_LENGTH + 1];
	uint64_t packed = 0;

	dry_arc_conditions_name(&arc->conditions, arc->state.cc_index, name);
	for (unsigned int i = 0; i < DRY_ARC_NAME_LENGTH; i++)
		packed |= (uint64_t)(unsigned char)name[i] << 8 * i;
	return packed;
}

/* ARC-REG-06, ARC-REG-07. */
static uint64_t peek_counter(const struct dry_arc *arc, unsigned int n, uint32_t address)
{
	const struct dry_arc_counter *counter = &arc->state.counters[n];

	switch (address) {
	case DRY_ARC_PCT_COUNTL:
		return dry_get_bits(counter->count, LOW);
	case DRY_ARC_PCT_COUNTH:
		return dry_get_bits(counter->count, HIGH);
	case DRY_ARC_PCT_SNAPL:
		return dry_get_bits(arc->state.snapshots[n], LOW);
	case DRY_ARC_PCT_SNAPH:
		return dry_get_bits(arc->state.snapshots[n], HIGH);
	case DRY_ARC_PCT_INT_CNTL:
		return dry_get_bits(counter->limit, LOW);
	case DRY_ARC_PCT_INT_CNTH:
		return dry_get_bits(counter->limit, HIGH);
	case DRY_ARC_PCT_CONFIG:
		return counter->config;
	default:
		return 0;
	}
}

uint64_t dry_arc_peek(const struct dry_arc *arc, uint32_t address)
{
	const struct dry_arc_state *state = &arc->state;

	switch (address) {
	case DRY_ARC_PCT_BUILD:
		return arc->caps.pct_build;
	case DRY_ARC_CC_BUILD:
		return arc->caps.cc_build;
	case DRY_ARC_CC_INDEX:
		return state->cc_index;
	case DRY_ARC_CC_NAME0:
		return dry_get_bits(packed_name(arc), LOW);
	case DRY_ARC_CC_NAME1:
		return dry_get_bits(packed_name(arc), HIGH);
	case DRY_ARC_PCT_CONTROL:
		return state->enabled ? DRY_ARC_CONTROL_ENABLE : 0;
	case DRY_ARC_PCT_INDEX:
		return state->index;
	case DRY_ARC_PCT_INT_CTRL:
		return state->int_ctrl;
	case DRY_ARC_PCT_INT_ACT:
		return state->int_act;
	default:
		return state->index < arc->caps.counters ? peek_counter(arc, state->index, address)
							 : 0;
	}
}

enum dry_access dry_arc_read(struct dry_arc *arc, uint32_t address, uint64_t *value)
{
	const enum dry_access access = reach(arc, address);

	if (access == DRY_ACCESS_OK)
		*value = dry_arc_peek(arc, address);
	return access;
}

static void check_range(const struct dry_arc *arc, const char *rule, const char *what,
			uint32_t number, uint32_t count)
{
	if (number >= count)
		dry_port_report(arc->port, DRY_VIOLATION_UNDEFINED, rule,
				"there is no %s %u: this build has %u", what, number, count);
}

static void write_config(struct dry_arc *arc, unsigned int n, uint32_t value)
{
	const uint32_t number = dry_get_bits(value, DRY_ARC_CONFIG_CONDITION);
	struct dry_arc_state *state = &arc->state;

	/* ARC-CC-03: 0 stops a counter, whatever CC_BUILD says. */
	if (number)
		check_range(arc, "ARC-CNT-01", "condition", number, arc->conditions.count);
	if (arc->caps.has_filter && (value & BOTH_MODES) == BOTH_MODES)
		dry_port_report(arc->port, DRY_VIOLATION_UNDEFINED, "ARC-CNT-06",
				"counter %u is set to user mode only and to kernel mode only", n);
	state->counters[n].config = value;
	state->events[n] = dry_arc_conditions_event(&arc->conditions, number);
	state->selecting =
		dry_set_bits(state->selecting, DRY_BIT(n), state->events[n] != DRY_ARC_NOTHING);
}

/* ARC-CNT-04, ARC-CNT-05. */
static void write_counter(struct dry_arc *arc, unsigned int n, uint32_t address, uint32_t value)
{
	struct dry_arc_counter *counter = &arc->state.counters[n];
	const uint64_t mask = arc->caps.count_mask;

	switch (address) {
	case DRY_ARC_PCT_COUNTL:
		counter->count = dry_set_bits(counter->count, LOW, value);
		break;
	case DRY_ARC_PCT_COUNTH:
		counter->count = dry_set_bits(counter->count, HIGH, value) & mask;
		break;
	case DRY_ARC_PCT_INT_CNTL:
		counter->limit = dry_set_bits(counter->limit, LOW, value);
		break;
	case DRY_ARC_PCT_INT_CNTH:
		counter->limit = dry_set_bits(counter->limit, HIGH, value) & mask;
		break;
	case DRY_ARC_PCT_CONFIG:
		write_config(arc, n, value);
		break;
	default:
		break;
	}
}

/* ARC-CNT-02, ARC-CNT-03, ARC-CNT-05. */
static void write_control(struct dry_arc *arc, uint32_t value)
{
	struct dry_arc_state *state = &arc->state;

	for (unsigned int n = 0; n < arc->caps.counters; n++) {
		if (value & DRY_ARC_CONTROL_SNAPSHOT)
			state->snapshots[n] = state->counters[n].count;
		if (value & DRY_ARC_CONTROL_CLEAR)
			state->counters[n].count = 0;
	}
	state->enabled = value & DRY_ARC_CONTROL_ENABLE;
}

static void write_register(struct dry_arc *arc, uint32_t address, uint32_t value)
{
	struct dry_arc_state *state = &arc->state;

	switch (address) {
	case DRY_ARC_CC_INDEX:
		check_range(arc, "ARC-CC-01", "condition", value, arc->conditions.count);
		state->cc_index = value;
		break;
	case DRY_ARC_PCT_INDEX:
		check_range(arc, "ARC-REG-06", "counter", value, arc->caps.counters);
		state->index = value;
		break;
	case DRY_ARC_PCT_CONTROL:
		write_control(arc, value);
		break;
	case DRY_ARC_PCT_INT_CTRL:
		state->int_ctrl = value & (DRY_BIT(arc->caps.counters) - 1);
		break;
	case DRY_ARC_PCT_INT_ACT:
		dry_arc_acknowledge(arc, value);
		break;
	default:
		if (state->index < arc->caps.counters)
			write_counter(arc, state->index, address, value);
	}
}

enum dry_access dry_arc_write(struct dry_arc *arc, uint32_t address, uint64_t value)
{
	const enum dry_access access = reach(arc, address);

	if (access == DRY_ACCESS_OK)
		write_register(arc, address, value);
	return access;
}
