// SPDX-License-Identifier: GPL-2.0-only
/* Steps that make system calls on an open event. */
#include "conformance/steps/events.h"

#include <sys/ioctl.h>

#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/terms.h"

#define ANY_RESULT "any"

const struct shape shape_errno = {
	.kind = SHAPE_STRING,
	.choices = STRINGS("EACCES", "EBUSY", "EINVAL", "ENODEV", "ENOENT", "ENOMEM", "EOPNOTSUPP",
			   "EPERM", ANY_RESULT),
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
	if (g_strcmp0(error, expected) == 0 || events_may_fail(step) ||
	    (harness->sweeping && harness->disturbed && !json_get(step, "open")))
		return !error;
	if (json_get(step, "unless_new_term") && terms_include_new_one(opened))
		return !error;
	if (allocation_failure_excuses(harness, error))
		return false;
	symptom = g_strconcat(call, " ", error ?: "succeeds", NULL);
	step_fail_as(harness, symptom, "%s of %s %s%s, but should %s%s", call, opened->event,
		     error ? "fails with " : "succeeds", error ? error : "",
		     expected ? "fail with " : "succeed", expected ? expected : "");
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

void events_require_software(struct harness *harness, const struct opened *opened, const char *what)
{
	if (opened->attr.type != PERF_TYPE_SOFTWARE)
		harness_give_up(
			harness, MESSAGE_ERROR,
			"\"%s\" is for software events: the monitors need every record of %s", what,
			opened->event);
}

static void run_enable(struct harness *harness, const cJSON *step)
{
	opened_set_enabled(harness, events_open_one(harness, step, "enable"), true);
}

static void run_disable(struct harness *harness, const cJSON *step)
{
	opened_set_enabled(harness, events_open_one(harness, step, "disable"), false);
}

static void run_close(struct harness *harness, const cJSON *step)
{
	opened_close(harness, events_open_one(harness, step, "close"));
}

static void run_read(struct harness *harness, const cJSON *step)
{
	opened_read(harness, events_open_one(harness, step, "read"));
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
	const long result = opened_ioctl(harness, opened, PERF_EVENT_IOC_REFRESH,
					 json_get_u64(step, "refresh", 0));

	opened->enabled |=
		events_judge_result(harness, step, "PERF_EVENT_IOC_REFRESH", opened, result);
	opened->refreshed |= !result;
}

const struct step_kind event_steps[] = {
	{ run_enable, STEP_DRIVER, MEMBERS(REQUIRED("enable", &shape_event_name)), NULL },
	{ run_disable, STEP_DRIVER, MEMBERS(REQUIRED("disable", &shape_event_name)), NULL },
	{ run_close, STEP_DRIVER, MEMBERS(REQUIRED("close", &shape_event_name)), NULL },
	{ run_read, STEP_DRIVER, MEMBERS(REQUIRED("read", &shape_event_name)), NULL },
	{ run_period, STEP_DRIVER, CALL_MEMBERS("period", &shape_number), NULL },
	{ run_refresh, STEP_DRIVER, CALL_MEMBERS("refresh", RANGE(1, INT32_MAX)), NULL },
	{ 0 },
};
