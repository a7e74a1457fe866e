// SPDX-License-Identifier: GPL-2.0-only
/* Steps that make system calls on perf events. */
#include <inttypes.h>
#include <sys/ioctl.h>

#include "conformance/bench/log.h"
#include "conformance/bench/tasks.h"
#include "conformance/bench/workload.h"
#include "conformance/monitors/monitor.h"
#include "conformance/steps/values.h"

#define MAX_AUX_PAGES 8192
#define PROBE_PAGES 2
#define PROBE_BRANCHES 20

static bool check_event(const cJSON *event, struct json_problem *problem)
{
	struct event_spec spec;
	const char *complaint = event_spec_parse(&spec, event->valuestring);

	event_spec_clear(&spec);
	return !complaint ||
	       json_reject(problem, event, "\"%s\": %s", event->valuestring, complaint);
}

static const struct shape shape_event = { SHAPE_STRING, .check = check_event };
static const struct shape shape_errno = {
	.kind = SHAPE_STRING,
	.choices = CHOICES("EACCES", "EBUSY", "EINVAL", "ENODEV", "ENOENT", "ENOMEM", "EOPNOTSUPP",
			   "EPERM"),
};

/* True if the call succeeded, as it should have. A case cannot go on without a call it needs. */
static bool judge_result(struct bench *bench, const cJSON *step, const char *call,
			 const struct opened *opened, long result)
{
	const char *expected = json_get_string(step, "expect", NULL);
	const char *error = result < 0 ? strerrorname_np(-result) : NULL;

	if (result < 0 && !error)
		error = "an unknown errno";
	if (g_strcmp0(error, expected) == 0)
		return !error;
	step_fail(bench, "%s of %s %s%s, but should %s%s", call, opened->event,
		  error ? "fails with " : "succeeds", error ? error : "",
		  expected ? "fail with " : "succeed", expected ? expected : "");
	if (error && !json_get(step, "probe"))
		bench_end();
	return !error;
}

/* Opens and maps it. The step's "expect" is about whichever fails first. */
static bool start_event(struct bench *bench, const cJSON *step, struct opened *opened,
			unsigned int aux_pages)
{
	/* Without a buffer an enabled trace fails to start, so perf too enables it last. */
	const bool enable = !opened->attr.disabled;
	long result;

	opened->attr.disabled = true;
	result = opened_open(bench, opened);
	if (result < 0)
		return judge_result(bench, step, "perf_event_open", opened, result);
	result = opened_map(bench, opened, aux_pages);
	if (!result && enable)
		opened_set_enabled(bench, opened, true);
	return judge_result(bench, step, result ? "mmap" : "perf_event_open", opened, result);
}

static void apply_attributes(struct opened *opened, const cJSON *attributes)
{
	struct perf_event_attr *attr = &opened->attr;
	/* Older headers have no name for the word after aux_sample_size. */
	const __u32 aux_action = json_get_bool(attributes, "aux_start_paused", false);

	attr->disabled = json_get_bool(attributes, "disabled", false);
	attr->inherit = json_get_bool(attributes, "inherit", false);
	attr->enable_on_exec = json_get_bool(attributes, "enable_on_exec", false);
	attr->context_switch = json_get_bool(attributes, "context_switch", false);
	attr->task = json_get_bool(attributes, "task", false);
	attr->mmap = json_get_bool(attributes, "mmap", false);
	attr->comm = json_get_bool(attributes, "comm", false);
	attr->aux_watermark = json_get_u64(attributes, "aux_watermark", 0);
	attr->sample_period = json_get_u64(attributes, "sample_period", 0);
	memcpy((char *)attr + offsetof(struct perf_event_attr, aux_sample_size) + sizeof(__u32),
	       &aux_action, sizeof(aux_action));
	opened->paused = aux_action;
}

static void run_open(struct bench *bench, const cJSON *step)
{
	struct opened *opened = opened_new(bench, json_get_string(step, "as", DEFAULT_EVENT),
					   json_get_string(step, "open", NULL));

	if (!opened)
		bench_end();
	if (json_get(step, "cpu")) {
		opened->cpu = (int)json_get_u64(step, "cpu", 0);
		opened->task = NULL;
	}
	if (json_get(step, "task"))
		opened->task = tasks_named(bench, json_get_string(step, "task", NULL));
	if (json_get(step, "group"))
		opened->leader = opened_named(bench, json_get_string(step, "group", NULL));
	opened->caller = json_get_string(step, "by", TASK_PERF);
	opened->snapshot = json_get_bool(step, "snapshot", false);
	opened->prompt_reader = g_str_equal(json_get_string(step, "reader", "prompt"), "prompt");
	apply_attributes(opened, json_get(step, "attr"));
	if (!start_event(bench, step, opened, json_get_u64(step, "aux_pages", 0)))
		opened_close(bench, opened);
}

void steps_finish_event(struct bench *bench, struct opened *opened)
{
	if (opened->fd < 0)
		return;
	opened->caller = TASK_PERF;
	opened_set_enabled(bench, opened, false);
	reader_catch_up(bench);
	reader_read_aux(bench, opened);
	opened_close(bench, opened);
}

static void run_probe(struct bench *bench, const cJSON *step)
{
	struct sim_budget budget = SIM_UNLIMITED;
	const cJSON *event;

	budget.branches = PROBE_BRANCHES;
	cJSON_ArrayForEach(event, json_get(step, "probe")) {
		struct opened *opened = opened_new(bench, NULL, event->valuestring);

		if (!opened)
			continue;
		if (start_event(bench, step, opened, opened->is_pt ? PROBE_PAGES : 0))
			workload_run(bench, budget);
		steps_finish_event(bench, opened);
	}
}

static struct opened *open_event(struct bench *bench, const cJSON *step, const char *key)
{
	const char *name = json_get_string(step, key, DEFAULT_EVENT);
	struct opened *opened = opened_named(bench, name);

	if (!opened || opened->fd < 0)
		bench_give_up(bench, REMARK_ERROR, "the event \"%s\" is not open", name);
	return opened;
}

static void run_enable(struct bench *bench, const cJSON *step)
{
	opened_set_enabled(bench, open_event(bench, step, "enable"), true);
}

static void run_disable(struct bench *bench, const cJSON *step)
{
	opened_set_enabled(bench, open_event(bench, step, "disable"), false);
}

static void run_drain(struct bench *bench, const cJSON *step)
{
	reader_read_aux(bench, open_event(bench, step, "drain"));
}

static void run_unmap(struct bench *bench, const cJSON *step)
{
	opened_unmap_aux(bench, open_event(bench, step, "unmap"));
}

static void run_close(struct bench *bench, const cJSON *step)
{
	opened_close(bench, open_event(bench, step, "close"));
}

static struct address_filter parse_filter(const struct bench *bench, const cJSON *json,
					  GString *text)
{
	const bool stops = json_get(json, "stop");
	const struct address_filter filter = {
		.extent =
			sim_program_function(&bench->machine.program,
					     json_get_string(json, stops ? "stop" : "trace", NULL)),
		.in_kernel = json_get_bool(json, "kernel", false),
		.stops = stops,
	};

	g_string_append_printf(text, "%s%s 0x%" PRIx64 "/0x%" PRIx64 "%s", text->len ? "," : "",
			       stops ? "stop" : "filter",
			       filter.extent.offset + (filter.in_kernel ? SIM_KERNEL_BASE : 0),
			       filter.extent.size, filter.in_kernel ? "" : "@" LINUX_PROGRAM_PATH);
	return filter;
}

static void run_filter(struct bench *bench, const cJSON *step)
{
	struct opened *opened = open_event(bench, step, "event");
	struct address_filter filters[OPENED_MAX_FILTERS];
	g_autoptr(GString) text = g_string_new(NULL);
	unsigned int count = 0;
	const cJSON *filter;
	long result;

	cJSON_ArrayForEach(filter, json_get(step, "filter"))
		filters[count++] = parse_filter(bench, filter, text);
	result = opened_ioctl(bench, opened, PERF_EVENT_IOC_SET_FILTER, (unsigned long)text->str);
	if (judge_result(bench, step, "PERF_EVENT_IOC_SET_FILTER", opened, result)) {
		memcpy(opened->filters, filters, count * sizeof(*filters));
		opened->filter_count = count;
	}
}

static bool check_filter(const cJSON *step, struct json_problem *problem)
{
	const cJSON *filters = json_get(step, "filter");
	const cJSON *filter;

	if (cJSON_GetArraySize(filters) > OPENED_MAX_FILTERS)
		return json_reject(problem, filters, "at most %d filters", OPENED_MAX_FILTERS);
	cJSON_ArrayForEach(filter, filters)
		if (!json_get(filter, "trace") == !json_get(filter, "stop"))
			return json_reject(problem, filter, "a filter has \"trace\" or \"stop\"");
	return true;
}

static unsigned int index_of(const char *const *names, const char *name)
{
	unsigned int index = 0;

	while (!g_str_equal(names[index], name))
		index++;
	return index;
}

static void run_callback(struct bench *bench, const cJSON *step)
{
	struct opened *opened = open_event(bench, step, "event");
	const enum linux_callback callback =
		index_of(log_callback_names, json_get_string(step, "callback", NULL));
	const cJSON *flag;
	int flags = 0;

	cJSON_ArrayForEach(flag, json_get(step, "flags"))
		flags |= 1 << index_of(log_callback_flag_names, flag->valuestring);
	if (!bench->kernel->call_pmu(tasks_cpu_of(bench, TASK_PERF), opened->fd, callback, flags))
		step_fail(bench, "the event \"%s\" is not active", opened->name);
	opened->held |= callback == LINUX_STOP;
}

static const struct shape shape_attr = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(OPTIONAL("disabled", &shape_bool), OPTIONAL("inherit", &shape_bool),
			   OPTIONAL("enable_on_exec", &shape_bool), OPTIONAL("task", &shape_bool),
			   OPTIONAL("context_switch", &shape_bool), OPTIONAL("mmap", &shape_bool),
			   OPTIONAL("comm", &shape_bool), OPTIONAL("aux_start_paused", &shape_bool),
			   OPTIONAL("aux_watermark", RANGE(0, UINT32_MAX)),
			   OPTIONAL("sample_period", &shape_number)),
};

static const struct shape shape_filter = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(OPTIONAL("trace", &shape_function), OPTIONAL("stop", &shape_function),
			   OPTIONAL("kernel", &shape_bool)),
};

const struct step_kind event_steps[] = {
	{ run_open, STEP_DRIVER,
	  MEMBERS(REQUIRED("open", &shape_event), OPTIONAL("as", &shape_string),
		  OPTIONAL("task", &shape_task_name), OPTIONAL("cpu", RANGE(0, SIM_CPUS - 1)),
		  OPTIONAL("by", &shape_task_name), OPTIONAL("group", &shape_event_name),
		  OPTIONAL("aux_pages", RANGE(1, MAX_AUX_PAGES)), OPTIONAL("snapshot", &shape_bool),
		  OPTIONAL("reader", ONE_OF("prompt", "manual")), OPTIONAL("attr", &shape_attr),
		  OPTIONAL("expect", &shape_errno)),
	  NULL },
	{ run_probe, STEP_DRIVER,
	  MEMBERS(REQUIRED("probe", LIST_OF(&shape_event)), OPTIONAL("expect", &shape_errno)),
	  NULL },
	{ run_enable, STEP_DRIVER, MEMBERS(REQUIRED("enable", &shape_event_name)), NULL },
	{ run_disable, STEP_DRIVER, MEMBERS(REQUIRED("disable", &shape_event_name)), NULL },
	{ run_drain, STEP_DRIVER, MEMBERS(REQUIRED("drain", &shape_event_name)), NULL },
	{ run_unmap, STEP_DRIVER, MEMBERS(REQUIRED("unmap", &shape_event_name)), NULL },
	{ run_close, STEP_DRIVER, MEMBERS(REQUIRED("close", &shape_event_name)), NULL },
	{ run_filter, STEP_DRIVER,
	  MEMBERS(REQUIRED("filter", LIST_OF(&shape_filter)), OPTIONAL("event", &shape_event_name),
		  OPTIONAL("expect", &shape_errno)),
	  check_filter },
	{ run_callback, STEP_DRIVER,
	  MEMBERS(REQUIRED("callback", ONE_OF("start", "stop", "read")),
		  OPTIONAL("flags",
			   LIST_OF(SHAPE(SHAPE_STRING, .choices = log_callback_flag_names))),
		  OPTIONAL("event", &shape_event_name)),
	  NULL },
	{ 0 },
};
