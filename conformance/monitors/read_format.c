// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/read_format.h"

#include <errno.h>

#include "conformance/harness/enablement.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/read_call.h"

/* A member of a trace's group may need that trace, and is in error without it. */
static bool may_be_in_error(const struct opened *opened)
{
	const struct opened *leader = opened->leader ?: opened;

	return opened->attr.pinned || leader->attr.pinned || opened->lost_leader ||
	       (leader != opened && opened_is_trace(leader));
}

static bool has_children(const struct harness *harness, const struct opened *opened)
{
	for_each_live(member, harness)
		if ((member == opened || opened_leader(member) == opened_leader(opened)) &&
		    member->state.was_inherited)
			return true;
	return false;
}

static bool is_settled(const struct harness *harness, const struct opened *opened)
{
	return !(opened->attr.read_format & PERF_FORMAT_GROUP) ||
	       (!harness->interval.overlaps && enablement_knows_group(harness, opened));
}

static bool has_entries_of_nobody(const struct harness *harness, const struct opened *opened,
				  const struct reading *reading)
{
	for (uint64_t i = 0; reading->format & PERF_FORMAT_ID && i < reading->count; i++) {
		const struct opened *member = read_call_member(harness, opened, reading, i);

		if (!member || member->id != reading_entry(reading, i).id)
			return true;
	}
	return false;
}

const char *read_format_problem(const struct harness *harness, const struct opened *opened,
				const struct reading *reading)
{
	if (!reading->count ||
	    (is_settled(harness, opened) && reading->count != read_call_members(harness, opened)))
		return "has the wrong number of members";
	return has_entries_of_nobody(harness, opened, reading) ? "has a wrong id" : NULL;
}

static const char *problem_with(const struct harness *harness, const struct user_event *event)
{
	const struct opened *opened = event->opened;
	const uint64_t format = opened->attr.read_format;

	if (event->reading)
		return read_format_problem(harness, opened, event->reading);
	if (event->result > 0)
		return "has a size that does not fit its contents";
	if (!event->result)
		return may_be_in_error(opened) ? NULL : "gives the end of the file";
	if (event->result == -ENOSPC &&
	    (event->room < reading_size(format, read_call_members(harness, opened)) ||
	     (event->room < READ_CALL_ROOM && !is_settled(harness, opened))))
		return NULL;
	/* The group of a child may differ from that of its parent. */
	if (format & PERF_FORMAT_GROUP && event->result == -ECHILD && has_children(harness, opened))
		return NULL;
	return event->result == -ENOMEM || harness->interval.overlaps ? NULL : "fails";
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	const char *problem = event->kind == USER_READ ? problem_with(harness, event) : NULL;

	if (problem)
		harness_fail(harness,
			     (struct failed_check){ "read-format", harness->cpu,
						    .rule = "PERF-READ-01", .symptom = problem },
			     "read() of %s %s", event->opened->event, problem);
}

const struct monitor monitor_read_format = { .user = see_user };
