// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/refusal.h"

#include <errno.h>
#include <inttypes.h>

#include "conformance/record/branch_filter.h"
#include "conformance/record/terms.h"

/* Of a term, this many are tried. Only the raw ones are wider. */
#define MOST_VALUES 4096
#define MOST_RUNS 20
/* Every PMU takes this period, and this frequency. */
#define SAFE_PERIOD 0x10000
#define SAFE_FREQUENCY 100

struct inquiry {
	const struct recording *recording;
	const struct recorded_event *event;
	struct perf_event_attr attr; /* as much of it as has been accepted */
};

long refusal_try_open(const struct recording *recording, const struct recorded_event *event,
		      struct perf_event_attr attr)
{
	return recording->kernel->perf_event_open(RECORDING_PERF_CPU, &attr, recording->first_task,
						  recording->first_thread_only ? -1 : RECORDING_CPU,
						  event->leader ? event->leader->fd : -1, 0);
}

static bool accepts(const struct inquiry *inquiry, struct perf_event_attr attr)
{
	const long fd = refusal_try_open(inquiry->recording, inquiry->event, attr);

	if (fd >= 0)
		inquiry->recording->kernel->close(RECORDING_PERF_CPU, fd);
	return fd >= 0;
}

/* Not @accepted itself, but the value nearest to the refused one of @attr. */
static uint64_t nearest_rate(const struct inquiry *inquiry, struct perf_event_attr attr,
			     uint64_t accepted)
{
	uint64_t refused = attr.sample_period;

	while (MAX(accepted, refused) - MIN(accepted, refused) > 1) {
		attr.sample_period = accepted / 2 + refused / 2 + (accepted & refused & 1);
		if (accepts(inquiry, attr))
			accepted = attr.sample_period;
		else
			refused = attr.sample_period;
	}
	return accepted;
}

static void blame_rate(const struct inquiry *inquiry, struct perf_event_attr attr)
{
	const uint64_t safe = attr.freq ? SAFE_FREQUENCY : SAFE_PERIOD, wanted = attr.sample_period;
	struct perf_event_attr other = attr;

	other.sample_period = safe;
	if (accepts(inquiry, other))
		recording_end(RECORD_REFUSED,
			      "%s: a %s of %" PRIu64
			      " is refused; the %s that %s allows is %" PRIu64,
			      inquiry->event->text, attr.freq ? "frequency" : "period", wanted,
			      wanted < safe ? "least" : "most", inquiry->recording->request.cpu,
			      nearest_rate(inquiry, attr, safe));
}

static struct perf_event_attr without_branches(struct perf_event_attr attr)
{
	attr.sample_type &= ~(uint64_t)PERF_SAMPLE_BRANCH_STACK;
	attr.branch_sample_type = 0;
	return attr;
}

static void blame_precision(const struct inquiry *inquiry, struct perf_event_attr attr)
{
	const struct recorded_event *event = inquiry->event;
	const char *cpu = inquiry->recording->request.cpu;
	const int wanted = attr.precise_ip;

	if (accepts(inquiry, attr))
		return;
	do {
		if (!attr.precise_ip)
			return;
		attr.precise_ip--;
	} while (!accepts(inquiry, attr));
	recording_end(RECORD_REFUSED, "%s: the modifier %.*s is refused%s; on %s, %s%.*s",
		      event->text, wanted, "ppp",
		      attr.branch_sample_type ? " with a branch stack" : "", cpu,
		      attr.precise_ip ? "this event takes at most " : "leave it out",
		      (int)attr.precise_ip, "ppp");
}

/* Some drivers take a bit only beside a kind of branch. */
static uint64_t allowed_filters(const struct inquiry *inquiry, struct perf_event_attr attr)
{
	uint64_t allowed = 0;

	for (uint64_t bit = 1; bit; bit <<= 1) {
		attr.branch_sample_type = bit;
		if (!accepts(inquiry, attr))
			attr.branch_sample_type |= PERF_SAMPLE_BRANCH_ANY;
		allowed |= accepts(inquiry, attr) ? bit : 0;
	}
	return allowed;
}

static void blame_branches(const struct inquiry *inquiry, struct perf_event_attr attr)
{
	const struct recording *recording = inquiry->recording;
	const char *text = inquiry->event->text, *cpu = recording->request.cpu;
	uint64_t allowed;

	if (!attr.branch_sample_type || !accepts(inquiry, without_branches(attr)))
		return;
	blame_rate(inquiry, attr);
	blame_precision(inquiry, attr);
	allowed = allowed_filters(inquiry, attr);
	if (!allowed)
		recording_end(RECORD_REFUSED, "%s: on %s this event can have no branch stack%s",
			      text, cpu,
			      recording_pmu_file(recording, "cpu", "events/", "branch-brs")
				      ? "; only cpu/branch-brs/ can, with -c"
				      : "");
	if (recording->request.call_graph)
		recording_end(
			RECORD_REFUSED,
			"%s: --call-graph lbr is refused; the branch records of %s keep no call stack",
			text, cpu);
	if (attr.branch_sample_type & ~allowed)
		recording_end(RECORD_REFUSED, "%s: the branch filter %s is refused; %s allows %s",
			      text, branch_filter_words(attr.branch_sample_type & ~allowed), cpu,
			      branch_filter_words(allowed));
	recording_end(RECORD_REFUSED, "%s: on %s these branch filters do not go together: %s", text,
		      cpu, branch_filter_words(attr.branch_sample_type));
}

/* With all of its terms, since they say which event it is, and few events take these. */
static void blame_extras(const struct inquiry *inquiry, long error)
{
	const struct recorded_event *event = inquiry->event;
	const char *pmu = event->spec.pmu;

	if (error == -ENODATA && pmu)
		recording_end(RECORD_REFUSED,
			      "%s: on %s, -d needs the group {%s/mem-loads-aux/,%s}", event->text,
			      inquiry->recording->request.cpu, pmu, event->text);
	blame_precision(inquiry, without_branches(event->attr));
	blame_branches(inquiry, event->attr);
}

static void blame_modifiers(const struct inquiry *inquiry)
{
	struct perf_event_attr attr = inquiry->attr;

	attr.exclude_user = attr.exclude_kernel = 0;
	if (!inquiry->event->spec.user != !inquiry->event->spec.kernel && accepts(inquiry, attr))
		recording_end(RECORD_REFUSED,
			      "%s: the modifier %c is refused; on %s this event takes both rings",
			      inquiry->event->text, inquiry->event->spec.user ? 'u' : 'k',
			      inquiry->recording->request.cpu);
}

static bool accepts_term(struct inquiry *inquiry, const struct event_term *term, bool keep)
{
	struct perf_event_attr attr = inquiry->attr;
	const bool accepted =
		terms_apply(inquiry->recording, inquiry->event->spec.pmu, term, &attr) &&
		accepts(inquiry, attr);

	if (accepted && keep)
		inquiry->attr = attr;
	return accepted;
}

/* Such as "0, 3 to 5, 9". */
static char *allowed_values(struct inquiry *inquiry, char *name)
{
	GString *text = g_string_new(NULL);
	unsigned int runs = 0;

	for (uint64_t value = 0; value < MOST_VALUES && runs < MOST_RUNS; value++) {
		const uint64_t first = value;

		while (value < MOST_VALUES &&
		       accepts_term(inquiry, &(struct event_term){ name, value }, false))
			value++;
		if (value == first)
			continue;
		g_string_append_printf(text, "%s%" PRIu64, runs++ ? ", " : "", first);
		if (value > first + 1)
			g_string_append_printf(text, "%s%" PRIu64,
					       value > first + 2 ? " to " : ", ", value - 1);
	}
	return g_string_free(text, false);
}

static void blame_term(struct inquiry *inquiry, const struct event_term *term)
{
	const struct recorded_event *event = inquiry->event;
	struct perf_event_attr attr = inquiry->attr;

	terms_apply(inquiry->recording, event->spec.pmu, term, &attr);
	if (attr.sample_period != inquiry->attr.sample_period || attr.freq != inquiry->attr.freq)
		blame_rate(inquiry, attr);
	if (event_term_is_raw(term->name))
		recording_end(RECORD_REFUSED,
			      "%s: %s=%#" PRIx64 " is refused on %s; use terms to learn why",
			      event->text, term->name, term->value,
			      inquiry->recording->request.cpu);
	recording_end(RECORD_REFUSED, "%s: %s=%" PRIu64 " is refused; %s allows %s=%s", event->text,
		      term->name, term->value, inquiry->recording->request.cpu, term->name,
		      allowed_values(inquiry, term->name));
}

/* A term may need a later one, so rounds go on while any more are accepted. */
static void blame_terms(struct inquiry *inquiry)
{
	const GArray *terms = inquiry->event->spec.terms;
	g_autofree bool *accepted = g_new0(bool, terms->len + 1);

	for (guint round = 0; round < terms->len; round++)
		for (guint i = inquiry->event->default_terms; i < terms->len; i++)
			accepted[i] =
				accepted[i] ||
				accepts_term(inquiry, &g_array_index(terms, struct event_term, i),
					     true);
	for (guint i = inquiry->event->default_terms; i < terms->len; i++)
		if (!accepted[i])
			blame_term(inquiry, &g_array_index(terms, struct event_term, i));
}

void refusal_explain(const struct recording *recording, const struct recorded_event *event,
		     const struct perf_event_attr *bare, long error)
{
	struct inquiry inquiry = { recording, event, without_branches(*bare) };

	if (error != -ERANGE)
		blame_extras(&inquiry, error);
	inquiry.attr.precise_ip = 0;
	for (guint i = 0; i < event->default_terms; i++)
		terms_apply(recording, event->spec.pmu,
			    &g_array_index(event->spec.terms, struct event_term, i), &inquiry.attr);
	if (accepts(&inquiry, inquiry.attr)) {
		blame_terms(&inquiry);
	} else {
		blame_modifiers(&inquiry);
		blame_rate(&inquiry, inquiry.attr);
	}
	recording_end(RECORD_REFUSED, "%s: on %s the kernel refuses this event%s: %s", event->text,
		      recording->request.cpu, event->leader ? " in this group" : "",
		      g_strerror(-error));
}
