// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/read_call.h"

#include "conformance/harness/enablement.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/tasks.h"

/* The leader is older than its members, and so comes first. */
static bool is_read_with(const struct opened *member, const struct opened *opened)
{
	if (!(opened->attr.read_format & PERF_FORMAT_GROUP))
		return member == opened;
	return member->fd >= 0 && opened_leader(member) == opened_leader(opened);
}

unsigned int read_call_members(const struct harness *harness, const struct opened *opened)
{
	unsigned int count = 0;

	for_each_live(member, harness)
		count += is_read_with(member, opened);
	return count;
}

/* In the order in which they were opened. */
static struct opened *member_at(const struct harness *harness, const struct opened *opened,
				uint64_t index)
{
	for_each_live(member, harness)
		if (is_read_with(member, opened) && !index--)
			return member;
	return NULL;
}

struct opened *read_call_member(const struct harness *harness, const struct opened *opened,
				const struct reading *reading, uint64_t index)
{
	if (reading->format & PERF_FORMAT_GROUP &&
	    (harness->interval.overlaps || !enablement_knows_group(harness, opened) ||
	     reading->count != read_call_members(harness, opened)))
		return reading->format & PERF_FORMAT_ID
			       ? opened_with_id(harness, reading_entry(reading, index).id)
			       : NULL;
	return member_at(harness, opened, index);
}

static void take_entries(struct harness *harness, struct opened *opened,
			 const struct reading *reading)
{
	opened->time_enabled = reading->time_enabled;
	opened->time_running = reading->time_running;
	opened->members = reading->count;
	for (uint64_t i = 0; i < reading->count; i++) {
		const struct reading_entry entry = reading_entry(reading, i);
		struct opened *member = read_call_member(harness, opened, reading, i);

		if ((member ?: member_at(harness, opened, i)) == opened ||
		    (!member && reading->count == 1)) {
			opened->count = entry.value;
			opened->read_lost = entry.lost;
		}
		if (member)
			monitors_see_user(harness, &(struct user_event){ USER_COUNT, member,
									 .count = entry.value,
									 .reading = reading,
									 .lost = entry.lost });
	}
}

long read_call(struct harness *harness, struct opened *opened, size_t room)
{
	g_autofree uint8_t *bytes = g_malloc(room + 1);
	struct reading reading;
	struct cursor cursor;
	unsigned int cpu;
	long result;

	if (opened->fd < 0)
		harness_give_up(harness, MESSAGE_ERROR, "the event \"%s\" is not open",
				opened->name);
	cpu = tasks_cpu_of(harness, opened->in_kernel ? opened->caller : TASK_PERF);
	for_each_live(member, harness)
		if (is_read_with(member, opened))
			monitors_see_user(harness,
					  &(struct user_event){ USER_READS, .opened = member });
	result = harness->kernel->read(cpu, opened->fd, bytes, room);
	cursor = (struct cursor){ bytes, CLAMP(result, 0, (long)room), false };
	reading = reading_take(&cursor, opened->attr.read_format);
	monitors_see_user(
		harness,
		&(struct user_event){ USER_READ, opened, .result = result, .room = room,
				      .reading = cursor_is_at_end(&cursor) ? &reading : NULL });
	if (cursor_is_at_end(&cursor))
		take_entries(harness, opened, &reading);
	return result;
}
