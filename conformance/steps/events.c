// SPDX-License-Identifier: GPL-2.0-only
/* Steps that make system calls on an open event. */
#include "conformance/steps/events.h"

#include <sys/ioctl.h>
#include <poll.h>

#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/terms.h"
#include "conformance/harness/read_call.h"
#include "conformance/harness/tasks.h"
#include "conformance/steps/attributes.h"

#define ANY_RESULT "any"
#define ANY_ERROR "error"
#define END_OF_FILE "EOF"
#define ERRORS                                                                                  \
	"E2BIG", "EACCES", "EBADF", "EBUSY", "ECHILD", "EFAULT", "EINVAL", "ENODEV", "ENODATA", \
		"ENOENT", "ENOMEM", "ENOSPC", "ENOTTY", "EOPNOTSUPP", "EOVERFLOW", "EPERM",     \
		"ESRCH", ANY_ERROR

const struct shape shape_errno = {
	.kind = SHAPE_STRING,
	.choices = STRINGS(ERRORS, ANY_RESULT),
};

bool events_may_fail(const cJSON *step)
{
	return g_strcmp0(json_get_string(step, "expect", NULL), ANY_RESULT) == 0;
}

bool events_judge_result(struct harness *harness, const cJSON *step, const char *call,
			 const struct opened *opened, long result)
{
	const char *expected = json_get_string(step, "expect", NULL);
	const char *error = result < 0 ? strerrorname_np(-result) : NULL;
	g_autofree char *symptom = NULL;

	if (result < 0 && !error)
		error = "an unknown errno";
	/* In a sweep, a call's result depends on whether it came before the disturbance. */
	if (g_strcmp0(error, expected) == 0 || (error && g_strcmp0(expected, ANY_ERROR) == 0) ||
	    events_may_fail(step) ||
	    (harness->sweeping && harness->disturbed && !json_get(step, "open")))
		return !error;
	if (json_get(step, "unless_new_term") && terms_include_new_one(opened))
		return !error;
	if (allocation_failure_excuses(harness, error))
		return false;
	symptom = g_strconcat(call, " ", error ?: "succeeds", NULL);
	step_fail_as(harness, symptom, "%s%s%s %s%s, but should %s%s", call, opened ? " of " : "",
		     opened ? opened->event : "", error ? "fails with " : "succeeds",
		     error ? error : "", expected ? "fail with " : "succeed",
		     expected ? expected : "");
	if (error && !json_get(step, "probe"))
		case_end();
	return !error;
}

struct opened *events_open_one(struct harness *harness, const cJSON *step, const char *key)
{
	const char *name = json_get_string(step, key, DEFAULT_EVENT);
	struct opened *opened = opened_named(harness, name);

	if (!opened || opened->fd < 0)
		harness_give_up(harness, MESSAGE_ERROR, "the event \"%s\" is not open", name);
	return opened;
}

void events_require_plain(struct harness *harness, const struct opened *opened, const char *what)
{
	if (!opened_may_hide_records(opened))
		harness_give_up(
			harness, MESSAGE_ERROR,
			"\"%s\" is for software events and counters: the monitors need every record of %s",
			what, opened->event);
}

static bool differ_by_id(const struct perf_event_attr *one, const struct perf_event_attr *other)
{
	return one->sample_type & other->sample_type & PERF_SAMPLE_IDENTIFIER ||
	       (one->sample_type == other->sample_type && one->sample_type & PERF_SAMPLE_ID);
}

/* Each driver would take the other's private data for its own, so the case cannot go on. */
static void check_tracers(struct harness *harness, const struct opened *opened)
{
	opened_for_each_writer(other, harness, opened->output) {
		if (!opened_is_trace(other) || other->unit == opened->unit || other->fd < 0 ||
		    other->closing)
			continue;
		harness_fail(
			harness,
			(struct failed_check){ "aux-shared", harness->cpu, .rule = "PERF-AUX-13" },
			"%s is given the buffer that %s writes to", opened->event, other->event);
		case_end();
	}
}

void events_check_sharing(struct harness *harness, const struct opened *opened)
{
	const GPtrArray *writers = opened->output != opened ? opened->output->writers : NULL;

	if (writers && opened_is_trace(opened))
		check_tracers(harness, opened);
	for (guint i = 0; writers && i < writers->len; i++) {
		const struct opened *other = writers->pdata[i];

		if (!opened_is_trace(other))
			events_require_plain(harness, other, "set_output");
		if (other != opened && opened->attr.sample_period && other->attr.sample_period &&
		    !(opened_is_software(opened) && opened_is_software(other)) &&
		    !differ_by_id(&opened->attr, &other->attr))
			harness_give_up(
				harness, MESSAGE_ERROR,
				"a counter's samples can share a buffer only with those that an id tells apart: give both events IDENTIFIER");
	}
}

static void run_enable(struct harness *harness, const cJSON *step)
{
	opened_set_enabled(harness, events_open_one(harness, step, "enable"), true,
			   json_get_bool(step, "whole_group", false));
}

static void run_disable(struct harness *harness, const cJSON *step)
{
	opened_set_enabled(harness, events_open_one(harness, step, "disable"), false,
			   json_get_bool(step, "whole_group", false));
}

static void run_reset_count(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "reset_count");
	const bool group = json_get_bool(step, "whole_group", false);

	for_each_live(member, harness)
		if ((member == opened ||
		     (group && opened_leader(member) == opened_leader(opened))) &&
		    !opened_is_trace(member))
			events_require_plain(harness, member, "reset_count");
	opened_ioctl(harness, opened, PERF_EVENT_IOC_RESET, group ? PERF_IOC_FLAG_GROUP : 0);
}

static void run_close(struct harness *harness, const cJSON *step)
{
	opened_close(harness, events_open_one(harness, step, "close"));
}

/* Without "expect", the result is left to the monitors. */
static void run_read(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "read");
	const long result = read_call(harness, opened, json_get_u64(step, "bytes", READ_CALL_ROOM));
	const char *expected = json_get_string(step, "expect", NULL);

	if (g_strcmp0(expected, END_OF_FILE) == 0 && result)
		step_fail_as(harness, "no end of file",
			     "read of %s does not give the end of the file", opened->event);
	else if (expected && !g_str_equal(expected, END_OF_FILE))
		events_judge_result(harness, step, "read", opened, result);
}

static const char *const poll_results[] = { "nothing", "POLLIN", "POLLHUP", "POLLERR", NULL };

static void run_poll(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "poll");
	const long result = opened_poll(harness, opened);
	const char *found = poll_results[result & POLLERR   ? 3
					 : result & POLLHUP ? 2
							    : !!(result & POLLIN)];
	const char *expected = json_get_string(step, "expect", found);

	if (!g_str_equal(found, expected))
		step_fail_as(harness, found, "poll of %s gives %s, not %s", opened->event, found,
			     expected);
}

static void run_async(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "event");
	const bool on = json_get_bool(step, "async", false);
	const long result =
		harness->kernel->set_async(tasks_cpu_of(harness, TASK_PERF), opened->fd, on);

	if (events_judge_result(harness, step, "fcntl", opened, result))
		opened->async = on && !opened->in_kernel;
}

static const char *const other_requests[] = { "MODIFY_ATTRIBUTES", "SET_BPF", "QUERY_BPF",
					      "SET_OUTPUT",	   "UNKNOWN", NULL };

/* None of these can succeed on an event that the shim serves. */
static void run_ioctl(struct harness *harness, const cJSON *step)
{
	static const unsigned int requests[] = { PERF_EVENT_IOC_MODIFY_ATTRIBUTES,
						 PERF_EVENT_IOC_SET_BPF, PERF_EVENT_IOC_QUERY_BPF,
						 PERF_EVENT_IOC_SET_OUTPUT, _IO('$', 0x7f) };
	struct opened *opened = events_open_one(harness, step, "event");
	const unsigned int choice =
		step_choice(other_requests, json_get_string(step, "ioctl", NULL));
	union event_attr attr = opened->whole_attr;

	attributes_apply(&attr, json_get(step, "attr"));
	events_judge_result(harness, step, other_requests[choice], opened,
			    opened_ioctl(harness, opened, requests[choice],
					 requests[choice] == PERF_EVENT_IOC_SET_OUTPUT
						 ? LINUX_MAX_FILES
						 : (unsigned long)&attr));
}

static void run_period(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "event");
	uint64_t period = json_get_u64(step, "period", 0);
	long result;

	opened->period_calls++;
	result = opened_ioctl(harness, opened, PERF_EVENT_IOC_PERIOD, (unsigned long)&period);
	opened->period_calls--;
	if (!events_judge_result(harness, step, "PERF_EVENT_IOC_PERIOD", opened, result))
		return;
	opened->attr.sample_period = period;
	monitors_see_user(harness, &(struct user_event){ USER_PERIOD, .opened = opened });
}

static void run_refresh(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "event");
	const bool was_refreshed = opened->refreshed;
	long result;

	/* Its last sample may come before the call returns. */
	opened->refreshed = true;
	result = opened_ioctl(harness, opened, PERF_EVENT_IOC_REFRESH,
			      json_get_u64(step, "refresh", 0));
	opened->refreshed = was_refreshed || !result;
	events_judge_result(harness, step, "PERF_EVENT_IOC_REFRESH", opened, result);
}

#define ON_GROUP(verb) \
	MEMBERS(REQUIRED(verb, &shape_event_name), OPTIONAL("whole_group", &shape_bool))

const struct step_kind event_steps[] = {
	{ run_enable, STEP_DRIVER, ON_GROUP("enable"), NULL },
	{ run_disable, STEP_DRIVER, ON_GROUP("disable"), NULL },
	{ run_reset_count, STEP_DRIVER, ON_GROUP("reset_count"), NULL },
	{ run_close, STEP_DRIVER, MEMBERS(REQUIRED("close", &shape_event_name)), NULL },
	{ run_read, STEP_DRIVER,
	  MEMBERS(REQUIRED("read", &shape_event_name), OPTIONAL("bytes", RANGE(0, READ_CALL_ROOM)),
		  OPTIONAL("expect", ONE_OF(ERRORS, END_OF_FILE))),
	  NULL },
	{ run_poll, STEP_DRIVER,
	  MEMBERS(REQUIRED("poll", &shape_event_name),
		  OPTIONAL("expect", SHAPE(SHAPE_STRING, .choices = poll_results))),
	  NULL },
	{ run_async, STEP_DRIVER, CALL_MEMBERS("async", &shape_bool), NULL },
	{ run_ioctl, STEP_DRIVER,
	  MEMBERS(REQUIRED("ioctl", SHAPE(SHAPE_STRING, .choices = other_requests)),
		  OPTIONAL("event", &shape_event_name), OPTIONAL("attr", &shape_attr),
		  REQUIRED("expect", ONE_OF(ERRORS))),
	  NULL },
	{ run_period, STEP_DRIVER, CALL_MEMBERS("period", &shape_number), NULL },
	{ run_refresh, STEP_DRIVER, CALL_MEMBERS("refresh", RANGE(1, INT32_MAX)), NULL },
	{ 0 },
};
