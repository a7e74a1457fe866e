// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/core/survey.h"

#include <inttypes.h>

#include "conformance/harness/circumstances.h"

#define MOST_PRECISE 3

/* Takes @key. */
static bool is_first(const struct survey *survey, char *key)
{
	return g_hash_table_add(survey->done, key);
}

static char *describe_counters(uint64_t set)
{
	GString *text = g_string_new(NULL);

	dry_for_each_counter(number, set)
		g_string_append_printf(text, "%s%s%" PRIu64, text->len ? "," : "",
				       number >= DRY_GLOBAL_FIRST_FIXED ? "fixed" : "",
				       number % DRY_GLOBAL_FIRST_FIXED);
	return g_string_free(text, false);
}

/*
 * The symptom names the list, the encoding and @fault, so that neither a finding nor the base
 * excuses any other entry of a table. harness_fail() would end the case after a few, and hide the
 * rest.
 */
static void report(const struct survey *survey, const struct listed_event *event,
		   const struct placement_request *request, const char *rule, const char *fault,
		   const char *detail)
{
	struct harness *harness = survey->harness;
	const int length = request->precise_ip ? 1 + (int)request->precise_ip : 0;
	g_autofree char *raw = g_strdup_printf("%s r%04" PRIx64, survey->name, event->config);
	g_autofree char *symptom = g_strconcat(raw, " ", fault, NULL);
	g_autofree char *text =
		g_strdup_printf("%s (%s%.*s): %s", event->name, raw, length, ":ppp", detail);

	if (is_first(survey, g_strdup(symptom)))
		harness->report(&(struct message){
			MESSAGE_FAILURE, CHECK_EVENT_LIST, text, rule, .step = harness->step->str,
			.circumstances = circumstances_of(harness),
			.cycle = harness->machine.clock.cycle, .cpu = survey->stand_in->cpu,
			.symptom = symptom });
}

/* An event code of 0 is no event: the unit mask names a fixed counter, from 1. */
static struct dry_event meaning_of(const struct dry_counters_caps *caps, uint64_t config)
{
	const uint64_t fixed = dry_get_bits(config, DRY_EVTSEL_UMASK) - 1;

	return !(config & DRY_EVTSEL_EVENT) && fixed < DRY_MAX_FIXED_COUNTERS
		       ? dry_event_of_fixed(caps, fixed)
		       : dry_event_of_select(caps, config, 0);
}

static bool counts_the_same(const struct dry_event *wanted, const struct dry_event *counted)
{
	return wanted->kind == counted->kind && !wanted->subset &&
	       wanted->threshold == counted->threshold && wanted->edge == counted->edge;
}

/*
 * A list has an architectural event twice: for its fixed counter, and for every general one. The
 * driver may use either for both, as long as the counter is set up to count just that.
 */
static uint64_t find_strays(const struct survey *survey, const struct listed_event *event,
			    uint64_t allowed, const struct placement *placement)
{
	const struct dry_event wanted = meaning_of(survey->caps, event->config);
	const uint64_t general = survey->caps->present & DRY_GLOBAL_PMCS;
	uint64_t strays = placement->used & ~allowed, substitutes = 0;

	if (!(event->plain.set & general))
		substitutes = strays;
	else if (!(general & ~event->plain.set))
		substitutes = strays & ~general;
	dry_for_each_counter(number, substitutes)
		if (counts_the_same(&wanted, &placement->counters.counters[number].event))
			strays &= ~DRY_BIT(number);
	return strays;
}

static bool is_corrected(const struct survey *survey, const cJSON *correction,
			 const struct listed_event *event, const struct listed_counters *listed)
{
	const cJSON *pattern;

	if (!json_has_word(json_get(correction, "lists"), survey->folder) ||
	    !g_str_equal(json_get_string(correction, "says", ""), listed->text))
		return false;
	cJSON_ArrayForEach(pattern, json_get(correction, "events"))
		if (g_pattern_match_simple(pattern->valuestring, event->name))
			return true;
	return false;
}

/* Those of the list, and those that it is known to leave out by mistake. */
static uint64_t allowed_counters(const struct survey *survey, const struct listed_event *event,
				 const struct listed_counters *listed)
{
	const cJSON *correction;
	uint64_t set = listed->set;

	cJSON_ArrayForEach(correction, survey->corrections)
		if (is_corrected(survey, correction, event, listed))
			set |= json_get_u64(correction, "also", 0);
	return set;
}

/* Of its extra register. The model would fault on any other, and the driver would get the blame. */
static uint64_t modelled_bits(const struct survey *survey, const struct listed_event *event)
{
	const struct dry_counters_place place = dry_counters_locate(survey->caps, *event->msrs);

	return place.role == DRY_ROLE_EXTRA ? survey->caps->extra_bits[place.number] : 0;
}

static void try_event(struct survey *survey, const struct placement_request *request,
		      struct placement *placement)
{
	survey->tries++;
	placement_try(survey->harness, survey->stand_in, request, placement);
}

static void report_no_counter(const struct survey *survey, const struct listed_event *event,
			      const struct placement_request *request,
			      const struct listed_counters *listed)
{
	g_autofree char *detail =
		g_strdup_printf("%s has %s \"%s\", but the driver gives it no counter", event->file,
				listed->key, listed->text);

	report(survey, event, request, "LIST-OPEN-01",
	       request->precise_ip ? "refused if precise" : "refused", detail);
}

static void check_counters(struct survey *survey, const struct listed_event *event,
			   unsigned int precise_ip)
{
	const struct listed_counters *listed = precise_ip ? &event->precise : &event->plain;
	const uint64_t present = survey->caps->present;
	const uint64_t allowed = allowed_counters(survey, event, listed) & present;
	/* No list says which events can have the highest precision. */
	const bool is_promised =
		!precise_ip || (event->can_be_precise && precise_ip < MOST_PRECISE);
	struct placement_request request = {
		.config = event->config,
		.config1 = event->msr_value & modelled_bits(survey, event),
		.precise_ip = precise_ip,
		.copies = 1,
	};
	g_autofree char *strays = NULL, *used = NULL, *fault = NULL, *detail = NULL;
	struct placement placement;

	if (!is_first(survey, g_strdup_printf("%" PRIx64 " %u %" PRIx64 " %d", event->config,
					      precise_ip, allowed, is_promised)))
		return;
	/*
	 * If the driver has any other counter, one copy more than there are allowed ones must use
	 * it. If only a fixed counter can be wrong, one copy shows that, as those are taken first.
	 */
	if (present & DRY_GLOBAL_PMCS & ~allowed)
		request.copies += __builtin_popcountll(allowed);
	try_event(survey, &request, &placement);
	if (!placement.used && allowed && is_promised)
		report_no_counter(survey, event, &request, listed);
	if (!(placement.used & ~allowed))
		return;

	request.copies = __builtin_popcountll(present);
	try_event(survey, &request, &placement);
	strays = describe_counters(find_strays(survey, event, allowed, &placement));
	if (!*strays)
		return;
	used = describe_counters(placement.used);
	fault = g_strconcat("on ", strays, NULL);
	detail = g_strdup_printf("%s has %s \"%s\", but the driver uses %s", event->file,
				 listed->key, listed->text, used);
	report(survey, event, &request, "CNT-RUN-04", fault, detail);
}

/* Does a counter that runs take its value from a listed register, and is that the listed value? */
static bool gets_value(const struct listed_event *event, const struct placement *placement)
{
	const struct dry_counters *counters = &placement->counters;

	for (unsigned int i = 0; i < event->msr_count; i++) {
		const struct dry_counters_place place =
			dry_counters_locate(&counters->caps, event->msrs[i]);

		if (place.role != DRY_ROLE_EXTRA ||
		    counters->extras[place.number] != event->msr_value)
			continue;
		dry_for_each_counter(number, placement->used & DRY_GLOBAL_PMCS) {
			const enum dry_extra_register taken = dry_event_extra_register(
				&counters->caps, counters->counters[number].select);

			/* The list may know an event that the model does not. */
			if (taken == place.number || taken == DRY_EXTRA_REGISTERS)
				return true;
		}
	}
	return false;
}

static void try_value(struct survey *survey, const struct listed_event *event, uint64_t rival)
{
	const struct placement_request request = { event->config, event->msr_value,
						   event->must_be_precise, 1, rival };
	g_autofree char *detail = NULL, *fault = NULL;
	struct placement placement;

	try_event(survey, &request, &placement);
	/* Some values fit only the first register of a pair. */
	if (rival && placement.refused)
		return;
	if (gets_value(event, &placement))
		return;
	fault = placement.refused
			? g_strdup_printf("refuses %#" PRIx64, event->msr_value)
			: g_strdup(rival ? "loses its value to another" : "lacks its value");
	detail = g_strdup_printf("%s has MSRIndex \"%s\" and MSRValue %#" PRIx64
				 ", but the driver %s%s",
				 event->file, event->msr_text, event->msr_value,
				 placement.refused ? "refuses the event" : "does not set that up",
				 rival ? " beside an event with another value" : "");
	report(survey, event, &request, "LIST-MSR-01", fault, detail);
}

static void note_unmodelled(const struct survey *survey, const struct listed_event *event)
{
	struct harness *harness = survey->harness;
	g_autofree char *text =
		g_strdup_printf("%s (%s): the model lacks bits %#" PRIx64 " of MSR %#" PRIx64
				", so its MSRValue is not tried",
				event->name, survey->name,
				event->msr_value & ~modelled_bits(survey, event), *event->msrs);

	harness->report(&(struct message){
		MESSAGE_UNCHECKED, CHECK_EVENT_LIST, text, .step = harness->step->str,
		.cycle = harness->machine.clock.cycle, .cpu = survey->stand_in->cpu });
}

static void check_value(struct survey *survey, const struct listed_event *event)
{
	const struct listed_event *previous = survey->last_with_value;

	if (event->msr_value & ~modelled_bits(survey, event)) {
		note_unmodelled(survey, event);
		return;
	}
	try_value(survey, event, 0);
	/* The driver turns to the second register only if the first has another value. */
	if (event->msr_count > 1 && previous && previous->config == event->config &&
	    previous->msr_value != event->msr_value &&
	    is_first(survey, g_strdup_printf("pair %" PRIx64, event->config)))
		try_value(survey, event, previous->msr_value);
	survey->last_with_value = event;
}

void survey_event(struct survey *survey, const struct listed_event *event)
{
	const struct sim_cpu *cpu = &survey->harness->machine.cpus[survey->stand_in->cpu];
	/* On these cores any event can be precise, and newer lists no longer say so. */
	const bool all_are_precise = cpu->pebs.caps.baseline || cpu->pebs.caps.architectural;

	if (!event->must_be_precise)
		check_counters(survey, event, 0);
	if (event->can_be_precise || all_are_precise) {
		check_counters(survey, event, 1);
		check_counters(survey, event, MOST_PRECISE);
	}
	if (event->msr_count && event->msr_value)
		check_value(survey, event);
}
