// SPDX-License-Identifier: GPL-2.0-only
/* What `perf record` does for an intel_pt event. */
#include <stdlib.h>
#include <string.h>

#include "conformance/record/header.h"
#include "conformance/record/terms.h"

/* perf's choice: an MTC for every 8 ticks of the crystal, and a PSB for every 16 KiB. */
#define USUAL_PERIOD 3

static void add_default(struct recorded_event *event, const char *name, uint64_t value)
{
	const struct event_term term = { g_strdup(name), value };

	g_array_insert_val(event->spec.terms, event->default_terms, term);
	event->default_terms++;
}

static unsigned long capability(const struct recording *recording, const char *name)
{
	const char *text = recording_pmu_file(recording, "intel_pt", "caps/", name);

	return text ? strtoul(text, NULL, 16) : 0;
}

/* The longest that is no longer than @wanted, or else the shortest. */
static unsigned int pick_period(unsigned long allowed, int wanted)
{
	const int shorter = g_bit_nth_msf(allowed, wanted + 1);

	return shorter >= 0 ? shorter : MAX(g_bit_nth_lsf(allowed, -1), 0);
}

static void add_default_terms(const struct recording *recording, struct recorded_event *event)
{
	add_default(event, "tsc", 1);
	if (capability(recording, "mtc")) {
		add_default(event, "mtc", 1);
		add_default(event, "mtc_period",
			    pick_period(capability(recording, "mtc_periods"), USUAL_PERIOD));
	}
	/* A sample is of no use without a PSB in it. */
	if (capability(recording, "psb_cyc"))
		add_default(event, "psb_period",
			    pick_period(capability(recording, "psb_periods"),
					recording->request.aux_sample_size ? 0 : USUAL_PERIOD));
	add_default(event, "pt", 1);
	add_default(event, "branch", 1);
}

enum {
	NO_SWITCH_RECORDS = 0,
	TASK_SWITCH_RECORDS = 2
};

/* With its NUL, in whole words. */
static void add_text(GArray *words, const char *text)
{
	const guint first = words->len;

	g_array_set_size(words, first + strlen(text) / sizeof(uint64_t) + 1);
	memcpy(&g_array_index(words, uint64_t, first), text, strlen(text));
}

static uint64_t pt_number(const struct recording *recording, const char *folder, const char *name,
			  char separator)
{
	const char *text = recording_pmu_file(recording, "intel_pt", folder, name);

	if (text && separator)
		text = strchr(text, separator);
	return text ? strtoull(text + !!separator, NULL, 10) : 0;
}

static void add_info(const struct recording *recording, GArray *words)
{
	const char *filter = recording->request.filter;

	header_add(words, terms_mask(recording, "intel_pt", "tsc"));
	header_add(words, terms_mask(recording, "intel_pt", "noretcomp"));
	header_add(words, recording->first_thread_only || recording->timeless
				  ? NO_SWITCH_RECORDS
				  : TASK_SWITCH_RECORDS);
	header_add(words, recording->request.snapshot);
	header_add(words, !recording->first_thread_only);
	header_add(words, terms_mask(recording, "intel_pt", "mtc"));
	header_add(words, terms_mask(recording, "intel_pt", "mtc_period"));
	header_add(words, pt_number(recording, "", "tsc_art_ratio", 0));
	header_add(words, pt_number(recording, "", "tsc_art_ratio", ':'));
	header_add(words, terms_mask(recording, "intel_pt", "cyc"));
	header_add(words, recording->machine.clock.tsc_ratio);
	header_add(words, filter ? strlen(filter) : 0);
	if (filter)
		add_text(words, filter);
	header_add(words, pt_number(recording, "caps/", "event_trace", 0));
}

const struct pmu_recording pt_recording = {
	.cpu = "skylake",
	.auxtrace_type = 1,
	.add_info = add_info,
	.aux_samples = true,
	.time_term = "tsc",
	.add_default_terms = add_default_terms,
};
