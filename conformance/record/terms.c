// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/terms.h"

static bool is_rate(const char *name)
{
	return g_str_equal(name, "period") || g_str_equal(name, "freq");
}

static const char *format_of(const struct recording *recording, const char *pmu, const char *name)
{
	return event_term_is_raw(name) ? name : recording_pmu_file(recording, pmu, "format/", name);
}

static void refuse_unknown(const struct recording *recording, const struct recorded_event *event,
			   const char *name)
{
	g_autoptr(GPtrArray) files = recording_pmu_folder(recording, event->spec.pmu, "format/");
	g_autoptr(GString) known = g_string_new(NULL);

	for (guint i = 0; i < files->len; i += 2)
		g_string_append_printf(known, "%s, ", (const char *)files->pdata[i]);
	recording_end(RECORD_REFUSED, "%s: there is no term %s; on %s, %s has %speriod and freq",
		      event->text, name, recording->request.cpu, event->spec.pmu, known->str);
}

void terms_prepare(const struct recording *recording, struct recorded_event *event)
{
	for (guint i = 0; i < event->spec.terms->len; i++) {
		const char *name = g_array_index(event->spec.terms, struct event_term, i).name;

		if (!is_rate(name) && !format_of(recording, event->spec.pmu, name))
			refuse_unknown(recording, event, name);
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
