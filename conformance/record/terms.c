// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/terms.h"

#include <string.h>

static bool is_rate(const char *name)
{
	return g_str_equal(name, "period") || g_str_equal(name, "freq");
}

static const char *format_of(const struct recording *recording, const char *pmu, const char *name)
{
	return event_term_is_raw(name) ? name : recording_pmu_file(recording, pmu, "format/", name);
}

/* Without the files that give an event's scale and unit. */
static char *names_in(const struct recording *recording, const char *pmu, const char *folder)
{
	g_autoptr(GPtrArray) files = recording_pmu_folder(recording, pmu, folder);
	GString *names = g_string_new(NULL);

	for (guint i = 0; i < files->len; i += 2)
		if (!strchr(files->pdata[i], '.'))
			g_string_append_printf(names, "%s%s", names->len ? ", " : "",
					       (const char *)files->pdata[i]);
	return g_string_free(names, false);
}

G_NORETURN static void refuse_unknown(const struct recording *recording,
				      const struct recorded_event *event, const char *name)
{
	const char *pmu = event->spec.pmu;
	g_autofree char *terms = names_in(recording, pmu, "format/");
	g_autofree char *aliases = names_in(recording, pmu, "events/");

	recording_end(RECORD_REFUSED,
		      "%s: there is no term %s; on %s, %s has %s%speriod and freq%s%s", event->text,
		      name, recording->request.cpu, pmu, terms, *terms ? ", " : "",
		      *aliases ? ", and the events " : "", aliases);
}

/* Puts the terms of events/NAME in front of the user's, which override them. */
static void expand_alias(const struct recording *recording, struct recorded_event *event,
			 guint index)
{
	GArray *terms = event->spec.terms;
	const struct event_term term = g_array_index(terms, struct event_term, index);
	const char *meaning = recording_pmu_file(recording, event->spec.pmu, "events/", term.name);
	/* Some end in a second newline. */
	g_autofree char *bare = g_strchomp(g_strdup(meaning ? meaning : ""));
	g_autofree char *text = g_strdup_printf("%s/%s/", event->spec.pmu, bare);
	struct event_spec alias;

	if (!meaning || event_spec_parse(&alias, text))
		refuse_unknown(recording, event, term.name);
	if (term.value != 1 || event->default_terms)
		recording_end(RECORD_REFUSED,
			      "%s: %s is an event, so it takes no value and no other event",
			      event->text, term.name);
	g_free(term.name);
	g_array_remove_index(terms, index);
	g_array_prepend_vals(terms, alias.terms->data, alias.terms->len);
	event->default_terms = alias.terms->len;
	g_array_set_size(alias.terms, 0);
	event_spec_clear(&alias);
}

void terms_prepare(const struct recording *recording, struct recorded_event *event)
{
	for (guint i = 0; i < event->spec.terms->len; i++) {
		const char *name = g_array_index(event->spec.terms, struct event_term, i).name;

		if (!is_rate(name) && !format_of(recording, event->spec.pmu, name))
			expand_alias(recording, event, i);
	}
	if (event->pmu && event->pmu->recording->add_default_terms)
		event->pmu->recording->add_default_terms(recording, event);
}

static struct perf_event_attr bits_of(const char *format)
{
	struct perf_event_attr bits = { 0 };

	event_format_set(format, &bits, UINT64_MAX);
	return bits;
}

bool terms_apply(const struct recording *recording, const char *pmu, const struct event_term *term,
		 struct perf_event_attr *attr)
{
	const char *format = format_of(recording, pmu, term->name);
	struct perf_event_attr bits;

	if (is_rate(term->name)) {
		attr->freq = g_str_equal(term->name, "freq");
		attr->sample_period = term->value;
		return true;
	}
	if (!format)
		return false;
	bits = bits_of(format);
	attr->config &= ~bits.config;
	attr->config1 &= ~bits.config1;
	attr->config2 &= ~bits.config2;
	return event_format_set(format, attr, term->value);
}

uint64_t terms_mask(const struct recording *recording, const char *pmu, const char *name)
{
	const char *format = format_of(recording, pmu, name);

	return format ? bits_of(format).config : 0;
}
