// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/core/event_list.h"

#include "conformance/pmus/core/list_files.h"

#define FIXED_PREFIX "Fixed counter "
#define MAX_NUMBERS 64

struct entry {
	struct harness *harness;
	const cJSON *json;
	const char *file, *name;
};

/* perf goes by these names, since the lists give them codes that Linux may not know. */
static const struct {
	const char *name;
	uint64_t config;
} well_known[] = {
	{ "INST_RETIRED.ANY", 0x00c0 },
	{ "CPU_CLK_UNHALTED.CORE", 0x003c },
	{ "CPU_CLK_UNHALTED.THREAD", 0x003c },
	{ "CPU_CLK_UNHALTED.THREAD_ANY", 0x003c | DRY_EVTSEL_ANY_THREAD },
	{ "CPU_CLK_UNHALTED.REF", 0x0300 },
};

static G_NORETURN void reject(const struct entry *entry, const char *key, const char *expected)
{
	harness_give_up(entry->harness, MESSAGE_ERROR, LISTS_FOLDER "/%s: \"%s\" of %s is not %s",
			entry->file, key, entry->name ?: "an event", expected);
}

/* NULL if there is no such member. */
static const char *text_of(const struct entry *entry, const char *key)
{
	const cJSON *member = json_get(entry->json, key);

	if (member && !cJSON_IsString(member))
		reject(entry, key, "a string");
	return member ? member->valuestring : NULL;
}

/* Returns how many @text has. It may be NULL. */
static unsigned int split_numbers(const struct entry *entry, const char *key, const char *text,
				  uint64_t *numbers, unsigned int room)
{
	unsigned int count = 0;

	while (text && count < room) {
		char *end;

		numbers[count++] = g_ascii_strtoull(text, &end, 0);
		if (end == text)
			break;
		end += strspn(end, " ");
		text = *end ? end + 1 : NULL;
		if (text && *end != ',')
			break;
	}
	if (text)
		reject(entry, key, "a number or a short list of numbers");
	return count;
}

/* Of several codes, perf uses the first. 0 if there is no such member. */
static uint64_t number_of(const struct entry *entry, const char *key)
{
	uint64_t numbers[MAX_NUMBERS];

	return split_numbers(entry, key, text_of(entry, key), numbers, MAX_NUMBERS) ? *numbers : 0;
}

/* Without the member @key, it is as @otherwise. */
static struct listed_counters counters_of(const struct entry *entry, const char *key,
					  struct listed_counters otherwise)
{
	struct listed_counters counters = { 0, key, text_of(entry, key) };
	uint64_t numbers[MAX_NUMBERS];
	unsigned int count, first;

	if (!counters.text)
		return otherwise;
	first = g_str_has_prefix(counters.text, FIXED_PREFIX) ? DRY_GLOBAL_FIRST_FIXED : 0;
	count = split_numbers(entry, key, counters.text + (first ? strlen(FIXED_PREFIX) : 0),
			      numbers, MAX_NUMBERS);
	for (unsigned int i = 0; i < count; i++) {
		if (numbers[i] >= 64 - first)
			reject(entry, key, "a list of counters");
		counters.set |= DRY_BIT(first + numbers[i]);
	}
	return counters;
}

static uint64_t field(uint64_t value, uint64_t mask)
{
	return dry_set_bits(0, mask, value);
}

static uint64_t config_of(const struct entry *entry)
{
	const uint64_t umask = number_of(entry, "UMask");

	for (size_t i = 0; i < G_N_ELEMENTS(well_known); i++)
		if (g_str_equal(entry->name, well_known[i].name))
			return well_known[i].config;
	return field(number_of(entry, "EventCode"), DRY_EVTSEL_EVENT) |
	       field(umask, DRY_EVTSEL_UMASK) | field(umask >> 8, DRY_EVTSEL_UMASK2) |
	       field(number_of(entry, "EdgeDetect"), DRY_EVTSEL_EDGE) |
	       field(number_of(entry, "AnyThread"), DRY_EVTSEL_ANY_THREAD) |
	       field(number_of(entry, "Invert"), DRY_EVTSEL_INV) |
	       field(number_of(entry, "CounterMask"), DRY_EVTSEL_CMASK);
}

static struct listed_event event_of(const struct entry *entry, uint64_t present)
{
	/* Only up to Skylake do lists have CounterHTOff, and there a thread has four counters. */
	const bool has_whole_core = present & DRY_GLOBAL_PMC(4);
	const uint64_t pebs = number_of(entry, "PEBS");
	struct listed_event event = {
		.name = entry->name,
		.file = entry->file,
		.config = config_of(entry),
		.plain = counters_of(entry, "Counter", (struct listed_counters){ 0 }),
		.can_be_precise = pebs || number_of(entry, "Data_LA"),
		.must_be_precise = pebs == 2,
		.msr_text = text_of(entry, "MSRIndex"),
		.msr_value = number_of(entry, "MSRValue"),
	};

	if (has_whole_core)
		event.plain = counters_of(entry, "CounterHTOff", event.plain);
	event.precise = counters_of(entry, "PEBScounters", event.plain);
	if (number_of(entry, "MSRIndex"))
		event.msr_count = split_numbers(entry, "MSRIndex", event.msr_text, event.msrs,
						LISTED_MAX_MSRS);
	return event;
}

static void read_file(struct harness *harness, const struct list_file *file, const char *unit,
		      uint64_t present, GArray *events)
{
	const cJSON *root = list_file_parse(harness, file);
	struct entry entry = { harness, .file = g_intern_string(file->path) };

	/* Like perf's own build, this passes over files and entries that describe something else.
	 */
	if (!cJSON_IsArray(root))
		return;
	cJSON_ArrayForEach(entry.json, root) {
		const char *its_unit;
		struct listed_event event;

		entry.name = NULL;
		entry.name = text_of(&entry, "EventName");
		its_unit = text_of(&entry, "Unit");
		if (!entry.name || (its_unit && !g_str_equal(its_unit, unit)))
			continue;
		event = event_of(&entry, present);
		if (event.plain.set)
			g_array_append_val(events, event);
	}
}

/*
 * A list is written for a core with SMT on, and says nothing about the counters that a thread gains
 * without it. An event that has no limit among the others gets none there.
 */
static void allow_unlisted_counters(GArray *events, uint64_t present)
{
	struct listed_event *first = (struct listed_event *)events->data;
	uint64_t named = 0;

	for (guint i = 0; i < events->len; i++)
		named |= first[i].plain.set & DRY_GLOBAL_PMCS;
	for (guint i = 0; i < events->len; i++) {
		if (first[i].plain.set == named)
			first[i].plain.set |= present & DRY_GLOBAL_PMCS;
		if (first[i].precise.set == named)
			first[i].precise.set |= present & DRY_GLOBAL_PMCS;
	}
}

GArray *event_list_read(struct harness *harness, const char *folder, const char *unit,
			uint64_t present)
{
	g_autofree char *prefix = g_strconcat(folder, "/", NULL);
	g_autoptr(GArray) files = list_files_find(harness, prefix);
	GArray *events = g_array_new(false, false, sizeof(struct listed_event));

	for (guint i = 0; i < files->len; i++)
		read_file(harness, &g_array_index(files, struct list_file, i), unit, present,
			  events);
	allow_unlisted_counters(events, present);
	return events;
}
