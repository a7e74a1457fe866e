// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/properties/history.h"

#include <inttypes.h>
#include <string.h>

struct entry {
	const char *what;
	uint64_t cycle;
	uint64_t where;
	uint64_t value;
};

static struct history *current;

void history_start(const struct profile *profile, int seed,
		   void (*observe)(const struct sim_event *event))
{
	current = g_new0(struct history, 1);
	current->entries = g_array_new(FALSE, FALSE, sizeof(struct entry));
	current->output = g_byte_array_new();
	test_machine_start(profile, seed, observe);
}

void history_free(struct history *history)
{
	g_array_unref(history->entries);
	g_byte_array_unref(history->output);
	g_free(history);
}

static void add(const char *what, uint64_t cycle, uint64_t where, uint64_t value)
{
	const struct entry entry = { what, cycle, where, value };

	g_array_append_val(current->entries, entry);
}

/* The cycle is not recorded, because all instructions of a batch report the same one. */
static void add_instructions(const struct sim_instructions *retired)
{
	uint64_t address = retired->address;

	for (unsigned int i = 0; i < retired->count; address += retired->lengths[i++])
		add("instruction", 0, address, retired->lengths[i]);
}

/* This reads registers. The structs cannot be compared, as their padding is uninitialised. */
static void add_state(const struct sim_unit *unit)
{
	const uint64_t cycle = test.machine.clock.cycle;

	for (const struct dry_register *reg = unit->registers; reg->name; reg++) {
		uint64_t value = 0;

		if (unit->read(test.cpu, reg->address, &value) != DRY_ACCESS_OK)
			continue;
		add(reg->name, cycle, reg->address, value);
		/* PT's reads may be stale. */
		if (unit->peek)
			add(reg->name, cycle, reg->address, unit->peek(test.cpu, reg->address));
	}
	if (unit->next_event)
		add("next event", cycle, 0, unit->next_event(test.cpu));
}

static void add_states(void)
{
	const struct dry_arc_counter *counter;

	sim_for_each_unit(id, test.cpu->units)
		add_state(sim_units[id]);
	/* ARC's registers show only the selected counter. */
	for (unsigned int n = 0; (counter = dry_arc_counter(&test.cpu->arc, n)); n++)
		add("ARC count", test.machine.clock.cycle, n, counter->count);
}

void history_note(const struct sim_event *event)
{
	const uint64_t cycle = test.machine.clock.cycle;

	switch (event->kind) {
	case SIM_RETIRE:
		add_instructions(&event->retired);
		break;
	case SIM_WRITE:
		add("write over", cycle, event->access.msr, event->access.old_value);
		break;
	case SIM_INTERRUPT:
		add_states();
		break;
	case SIM_PMI:
		add("interrupt", cycle, event->unit, event->masked);
		current->interrupts[event->unit]++;
		break;
	case SIM_OUTPUT:
		add("output", cycle, event->output.address, event->output.size);
		g_byte_array_append(current->output, event->output.data, event->output.size);
		break;
	case SIM_MARK:
		add("mark", cycle, event->mark.position, event->mark.kind);
		break;
	default:
		break;
	}
}

struct history *history_end(void)
{
	add_states();
	add("end", test.machine.clock.cycle, 0, 0);
	test_machine_end();
	return current;
}

static char *describe(const struct entry *entry)
{
	return g_strdup_printf("%s (%#" PRIx64 ", %#" PRIx64 ") at cycle %" PRIu64, entry->what,
			       entry->where, entry->value, entry->cycle);
}

void history_compare(const struct history *history, struct history *other, const char *how,
		     bool with_cycles)
{
	/* Both close with "end", so the shorter one differs before it runs out. */
	for (guint i = 0; i < history->entries->len; i++) {
		const struct entry *a = &g_array_index(history->entries, struct entry, i);
		const struct entry *b = &g_array_index(other->entries, struct entry, i);

		if (strcmp(a->what, b->what) != 0 || a->where != b->where || a->value != b->value ||
		    (with_cycles && a->cycle != b->cycle))
			property_fail("%s, %s becomes %s", how, describe(a), describe(b));
	}
	for (guint i = 0; i < history->output->len; i++)
		if (history->output->data[i] != other->output->data[i])
			property_fail("%s, byte %u of the output differs", how, i);
	history_free(other);
}
