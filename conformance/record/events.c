// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/events.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#include "conformance/harness/opened.h"
#include "conformance/input/bit_list.h"
#include "conformance/record/refusal.h"
#include "conformance/record/terms.h"

#define DEFAULT_FREQUENCY 4000
#define DEFAULT_DATA_PAGES 128
#define DEFAULT_AUX_PAGES 1024

static uint32_t type_of(const struct recording *recording, const struct recorded_event *event)
{
	const char *type = recording_pmu_file(recording, event->spec.pmu, "", "type");
	g_autoptr(GPtrArray) names = NULL;

	if (type)
		return strtoul(type, NULL, 10);
	names = recording_pmus(recording);
	g_ptr_array_add(names, NULL);
	recording_end(RECORD_REFUSED, "%s: %s has no PMU %s; it has %s", event->text,
		      recording->request.cpu, event->spec.pmu,
		      g_strjoinv(", ", (GStrv)names->pdata));
}

/* On a hybrid, the PMU of the other type of core would count nothing. */
static void need_recording_cpu(const struct recording *recording,
			       const struct recorded_event *event)
{
	const char *list = recording_pmu_file(recording, event->spec.pmu, "", "cpus");
	uint64_t cpus;

	if (list && bit_list_parse(list, &cpus) && !(cpus >> RECORDING_CPU & 1))
		recording_end(RECORD_REFUSED,
			      "%s: the program runs on CPU %d, and %s has only CPUs %s",
			      event->text, RECORDING_CPU, event->spec.pmu, list);
}

static void take_trace(struct recording *recording, struct recorded_event *event)
{
	if (recording->trace)
		recording_end(RECORD_REFUSED, "%s: a recording can have only one trace, and has %s",
			      event->text, recording->trace->text);
	if (strchr(strrchr(event->text, '/'), 'k'))
		recording_end(
			RECORD_REFUSED,
			"%s: the modifier k is refused: the program's system calls run on the "
			"host, so only u can be traced",
			event->text);
	event->spec.kernel = false;
	recording->trace = event;
}

static void read_event(struct recording *recording, struct recorded_event *event)
{
	const char *problem = event_spec_parse(&event->spec, event->text);

	if (problem)
		recording_end(RECORD_REFUSED, "%s: %s", event->text, problem);
	event->pmu = pmu_of_event(event->spec.pmu, NULL);
	/* perf does no more for a raw event of the core counters than for a generic one. */
	if (event->pmu && !event->pmu->recording)
		event->pmu = NULL;
	if (event->spec.pmu) {
		event->spec.type = type_of(recording, event);
		need_recording_cpu(recording, event);
		terms_prepare(recording, event);
	}
	if (recording->request.call_graph && !event->spec.user)
		recording_end(RECORD_REFUSED,
			      "%s: --call-graph lbr has only the calls of user mode", event->text);
	if (event->pmu && event->pmu->tracing)
		take_trace(recording, event);
	else
		recording->samples = true;
}

static bool has_timestamps(const struct recording *recording)
{
	const struct event_spec *spec = &recording->trace->spec;
	const char *term = recording->trace->pmu->recording->time_term;
	struct perf_event_attr attr = { 0 };

	for (guint i = 0; i < spec->terms->len; i++)
		terms_apply(recording, spec->pmu, &g_array_index(spec->terms, struct event_term, i),
			    &attr);
	return term && attr.config & terms_mask(recording, spec->pmu, term);
}

static void need_trace(const struct recording *recording, bool asked, const char *option)
{
	g_autoptr(GString) names = g_string_new(NULL);

	for_each_pmu(pmu)
		if (pmu->tracing)
			g_string_append_printf(names, "%s%s", names->len ? " or " : "",
					       pmu->devices->name);
	if (asked && !recording->trace)
		recording_end(RECORD_REFUSED, "%s needs an %s event", option, names->str);
}

static void settle_request(struct recording *recording)
{
	struct record_request *request = &recording->request;

	need_trace(recording, request->snapshot, "--snapshot");
	need_trace(recording, request->filter, "--filter");
	need_trace(recording, request->aux_pages, "the second size of -m");
	if (request->aux_sample_size &&
	    (!recording->trace || !recording->trace->pmu->recording->aux_samples ||
	     !(request->group_members >> (recording->trace - recording->events) & 2) ||
	     recording->trace->leader))
		recording_end(RECORD_REFUSED,
			      "--aux-sample needs a group that intel_pt leads, such "
			      "as -e '{intel_pt//u,branches:u}'");
	if (request->branch_filter && !recording->samples)
		recording_end(RECORD_REFUSED, "%s needs an event that samples, such as cycles:u",
			      request->call_graph ? "--call-graph" : "a branch stack");
	if (!request->data_pages)
		request->data_pages = DEFAULT_DATA_PAGES;
	if (!request->aux_pages && recording->trace)
		request->aux_pages = DEFAULT_AUX_PAGES;
	/* A snapshot is not read at each switch. */
	recording->first_thread_only =
		request->per_thread || (recording_is_by_thread(recording) && request->snapshot);
	recording->timeless = recording->trace && !has_timestamps(recording);
}

static struct perf_event_attr common_attr(const struct recording *recording, bool leads)
{
	return (struct perf_event_attr){
		.size = PERF_ATTR_SIZE_VER7,
		.sample_period = 1,
		.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |
			       PERF_SAMPLE_IDENTIFIER |
			       (recording->first_thread_only ? 0 : PERF_SAMPLE_CPU),
		.read_format = PERF_FORMAT_ID,
		.disabled = leads,
		.enable_on_exec = leads,
		.inherit = !recording->first_thread_only,
		.sample_id_all = true,
	};
}

static void ask_for_samples(const struct recording *recording, const struct recorded_event *event,
			    struct perf_event_attr *attr)
{
	const struct record_request *request = &recording->request;

	attr->freq = !request->period;
	attr->sample_period = request->period	   ? request->period
			      : request->frequency ? request->frequency
						   : DEFAULT_FREQUENCY;
	attr->sample_type |= PERF_SAMPLE_PERIOD;
	if (request->raw_samples || (event->pmu && event->pmu->recording->raw_samples))
		attr->sample_type |= PERF_SAMPLE_RAW;
	if (request->data_addresses)
		attr->sample_type |= PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC;
	if (request->weights)
		attr->sample_type |= PERF_SAMPLE_WEIGHT_STRUCT;
	if (request->branch_filter)
		attr->sample_type |= PERF_SAMPLE_BRANCH_STACK;
	attr->branch_sample_type = request->branch_filter;
	if (request->call_graph)
		attr->sample_type |= PERF_SAMPLE_CALLCHAIN;
	if (request->aux_sample_size && event->leader == recording->trace) {
		attr->sample_type |= PERF_SAMPLE_AUX;
		attr->aux_sample_size = request->aux_sample_size;
	}
}

static void ask_for_processes(const struct recording *recording, struct perf_event_attr *attr)
{
	attr->mmap = attr->mmap2 = attr->comm = attr->comm_exec = attr->task = true;
	attr->mmap_data = recording->request.data_addresses;
	attr->context_switch =
		recording->trace && !recording->timeless && !recording->first_thread_only;
}

static void open_with(struct recording *recording, struct recorded_event *event,
		      struct perf_event_attr bare)
{
	const GArray *terms = event->spec.terms;
	long result = 0;

	event->attr = bare;
	for (guint i = 0; i < terms->len; i++)
		if (!terms_apply(recording, event->spec.pmu,
				 &g_array_index(terms, struct event_term, i), &event->attr))
			result = -ERANGE;
	if (!result)
		result = refusal_try_open(recording, event, event->attr);
	if (result < 0)
		refusal_explain(recording, event, &bare, result);
	event->fd = result;
	events_ioctl(recording, event, PERF_EVENT_IOC_ID, (unsigned long)&event->id);
}

static void open_event(struct recording *recording, struct recorded_event *event)
{
	const struct record_request *request = &recording->request;
	struct perf_event_attr attr = common_attr(recording, !event->leader);

	attr.type = event->spec.type;
	attr.config = event->spec.config;
	attr.exclude_user = !event->spec.user;
	attr.exclude_kernel = !event->spec.kernel;
	attr.precise_ip = event->spec.precision;
	if (event != recording->trace)
		ask_for_samples(recording, event, &attr);
	else if (!recording_is_by_thread(recording) && !request->snapshot &&
		 !request->aux_sample_size)
		attr.aux_watermark = request->aux_pages * SIM_PAGE_SIZE / 4;
	if (!recording->trace && event == recording->events)
		ask_for_processes(recording, &attr);
	open_with(recording, event, attr);
}

/* A trace is off at times, and records of the processes must not stop with it. */
static void open_tracker(struct recording *recording)
{
	struct recorded_event *event = &recording->events[recording->event_count++];
	struct perf_event_attr attr = common_attr(recording, true);

	event->text = "dummy:u";
	event->spec.terms = g_array_new(false, false, sizeof(struct event_term));
	attr.type = PERF_TYPE_SOFTWARE;
	attr.config = PERF_COUNT_SW_DUMMY;
	attr.exclude_kernel = true;
	ask_for_processes(recording, &attr);
	open_with(recording, event, attr);
}

void events_open(struct recording *recording)
{
	const struct record_request *request = &recording->request;

	for (GStrv text = request->events; *text; text++) {
		const unsigned int index = recording->event_count++;
		struct recorded_event *event = &recording->events[index];

		event->text = *text;
		if (index && request->group_members >> index & 1)
			event->leader = event[-1].leader ? event[-1].leader : &event[-1];
		read_event(recording, event);
	}
	settle_request(recording);
	for (unsigned int i = 0; i < recording->event_count; i++)
		open_event(recording, &recording->events[i]);
	if (recording->trace)
		open_tracker(recording);
}

const struct recorded_event *events_owner(const struct recording *recording)
{
	return recording->trace ? recording->trace : recording->events;
}

long events_ioctl(const struct recording *recording, const struct recorded_event *event,
		  unsigned int request, unsigned long argument)
{
	return recording->kernel->ioctl(RECORDING_PERF_CPU, event->fd, request, argument);
}

static void set_filter(const struct recording *recording)
{
	const struct record_request *request = &recording->request;
	const char *pmu = recording->trace->spec.pmu;
	const char *most = recording_pmu_file(recording, pmu, "", "nr_addr_filters");
	long error;

	for (GStrv path = request->filter_files; *path; path++)
		recording->kernel->processes->add_file(*path);
	error = events_ioctl(recording, recording->trace, PERF_EVENT_IOC_SET_FILTER,
			     (unsigned long)request->filter);
	if (error)
		recording_end(RECORD_REFUSED,
			      "the filter \"%s\" is refused (%s); on %s, %s allows %s ranges, each "
			      "a filter or a tracestop with a size",
			      request->filter, g_strerror(-error), request->cpu, pmu,
			      most ? most : "0");
}

void events_connect(struct recording *recording)
{
	const struct recorded_event *owner = events_owner(recording);

	for (unsigned int i = 0; i < recording->event_count; i++) {
		const struct recorded_event *event = &recording->events[i];
		const long error = event == owner
					   ? 0
					   : events_ioctl(recording, event,
							  PERF_EVENT_IOC_SET_OUTPUT, owner->fd);

		if (error)
			recording_end(RECORD_REFUSED, "%s cannot share the buffer of %s: %s",
				      event->text, owner->text, g_strerror(-error));
	}
	if (recording->request.filter)
		set_filter(recording);
}
