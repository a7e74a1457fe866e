// SPDX-License-Identifier: GPL-2.0-only
/* Steps that make system calls on an open event. */
#include "conformance/steps/events.h"

#include <inttypes.h>
#include <sys/ioctl.h>

#include "conformance/bench/scarcity.h"
#include "conformance/monitors/monitor.h"
#include "conformance/steps/values.h"

const struct shape shape_errno = {
	.kind = SHAPE_STRING,
	.choices = CHOICES("EACCES", "EBUSY", "EINVAL", "ENODEV", "ENOENT", "ENOMEM", "EOPNOTSUPP",
			   "EPERM"),
};

bool events_judge_result(struct bench *bench, const cJSON *step, const char *call,
			 const struct opened *opened, long result)
{
	const char *expected = json_get_string(step, "expect", NULL);
	const char *error = result < 0 ? strerrorname_np(-result) : NULL;

	if (result < 0 && !error)
		error = "an unknown errno";
	if (g_strcmp0(error, expected) == 0)
		return !error;
	if (scarcity_excuses(bench, error))
		return false;
	step_fail(bench, "%s of %s %s%s, but should %s%s", call, opened->event,
		  error ? "fails with " : "succeeds", error ? error : "",
		  expected ? "fail with " : "succeed", expected ? expected : "");
	if (error && !json_get(step, "probe"))
		case_end();
	return !error;
}

struct opened *events_open_one(struct bench *bench, const cJSON *step, const char *key)
{
	const char *name = json_get_string(step, key, DEFAULT_EVENT);
	struct opened *opened = opened_named(bench, name);

	if (!opened || opened->fd < 0)
		bench_give_up(bench, REMARK_ERROR, "the event \"%s\" is not open", name);
	return opened;
}

static void run_enable(struct bench *bench, const cJSON *step)
{
	opened_set_enabled(bench, events_open_one(bench, step, "enable"), true);
}

static void run_disable(struct bench *bench, const cJSON *step)
{
	opened_set_enabled(bench, events_open_one(bench, step, "disable"), false);
}

static void run_drain(struct bench *bench, const cJSON *step)
{
	reader_read_aux(bench, events_open_one(bench, step, "drain"));
}

static void run_unmap(struct bench *bench, const cJSON *step)
{
	opened_unmap_aux(bench, events_open_one(bench, step, "unmap"));
}

static void run_close(struct bench *bench, const cJSON *step)
{
	opened_close(bench, events_open_one(bench, step, "close"));
}

static void run_period(struct bench *bench, const cJSON *step)
{
	struct opened *opened = events_open_one(bench, step, "event");
	uint64_t period = json_get_u64(step, "period", 0);
	const long result =
		opened_ioctl(bench, opened, PERF_EVENT_IOC_PERIOD, (unsigned long)&period);

	if (!events_judge_result(bench, step, "PERF_EVENT_IOC_PERIOD", opened, result))
		return;
	opened->attr.sample_period = period;
	monitors_see_user(bench, &(struct user_event){ USER_PERIOD, .opened = opened });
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
	struct opened *opened = events_open_one(bench, step, "event");
	struct address_filter filters[OPENED_MAX_FILTERS];
	g_autoptr(GString) text = g_string_new(NULL);
	unsigned int count = 0;
	const cJSON *filter;
	long result;

	cJSON_ArrayForEach(filter, json_get(step, "filter"))
		filters[count++] = parse_filter(bench, filter, text);
	result = opened_ioctl(bench, opened, PERF_EVENT_IOC_SET_FILTER, (unsigned long)text->str);
	if (events_judge_result(bench, step, "PERF_EVENT_IOC_SET_FILTER", opened, result)) {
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

static const struct shape shape_filter = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(OPTIONAL("trace", &shape_function), OPTIONAL("stop", &shape_function),
			   OPTIONAL("kernel", &shape_bool)),
};

const struct step_kind event_steps[] = {
	{ run_enable, STEP_DRIVER, MEMBERS(REQUIRED("enable", &shape_event_name)), NULL },
	{ run_disable, STEP_DRIVER, MEMBERS(REQUIRED("disable", &shape_event_name)), NULL },
	{ run_drain, STEP_DRIVER, MEMBERS(REQUIRED("drain", &shape_event_name)), NULL },
	{ run_unmap, STEP_DRIVER, MEMBERS(REQUIRED("unmap", &shape_event_name)), NULL },
	{ run_close, STEP_DRIVER, MEMBERS(REQUIRED("close", &shape_event_name)), NULL },
	{ run_period, STEP_DRIVER,
	  MEMBERS(REQUIRED("period", &shape_number), OPTIONAL("event", &shape_event_name),
		  OPTIONAL("expect", &shape_errno)),
	  NULL },
	{ run_filter, STEP_DRIVER,
	  MEMBERS(REQUIRED("filter", LIST_OF(&shape_filter)), OPTIONAL("event", &shape_event_name),
		  OPTIONAL("expect", &shape_errno)),
	  check_filter },
	{ 0 },
};
