// SPDX-License-Identifier: GPL-2.0-only
/* The results of system calls, as kernel actions. */
#include <inttypes.h>
#include <string.h>

#include "conformance/harness/opened.h"
#include "conformance/observe/actions.h"

static struct harness *harness;
static const struct linux_interface *kernel;

const char *calls_event_with(const struct harness *of, const void *attr, int fd)
{
	for (guint i = of->events->len; i > 0; i--) {
		const struct opened *opened = of->events->pdata[i - 1];

		if (attr ? attr == &opened->attr : opened->fd == fd)
			return opened->event;
	}
	return NULL;
}

/* A descriptor or a length is left out: it only says that the call worked. */
static long tell(const char *call, unsigned int cpu, const char *event, long result)
{
	const char *name = result < 0 ? strerrorname_np((int)-result) : "success";
	g_autofree char *text = name ? g_strdup_printf("%s %s", call, name)
				     : g_strdup_printf("%s errno=%ld", call, -result);

	actions_add(harness, TAG_RESULT, cpu, text, event);
	return result;
}

static long watch_open(unsigned int cpu, void *attr, int pid, int event_cpu, int group_fd)
{
	return tell("perf_event_open()", cpu, calls_event_with(harness, attr, -1),
		    kernel->perf_event_open(cpu, attr, pid, event_cpu, group_fd));
}

const char *calls_request_name(unsigned int request)
{
	switch (request) {
#define REQUEST(name)               \
	case PERF_EVENT_IOC_##name: \
		return #name
		REQUEST(ENABLE);
		REQUEST(DISABLE);
		REQUEST(REFRESH);
		REQUEST(RESET);
		REQUEST(PERIOD);
		REQUEST(SET_OUTPUT);
		REQUEST(SET_FILTER);
		REQUEST(ID);
		REQUEST(PAUSE_OUTPUT);
	default:
		return "";
	}
}

static long watch_ioctl(unsigned int cpu, int fd, unsigned int request, unsigned long argument)
{
	g_autofree char *call = g_strdup_printf("ioctl(%s)", calls_request_name(request));

	return tell(call, cpu, calls_event_with(harness, NULL, fd),
		    kernel->ioctl(cpu, fd, request, argument));
}

static long watch_read(unsigned int cpu, int fd, void *buffer, unsigned long size)
{
	const long length = tell("read()", cpu, calls_event_with(harness, NULL, fd),
				 kernel->read(cpu, fd, buffer, size));
	uint64_t values[3] = { 0 };
	g_autofree char *text = NULL;

	memcpy(values, buffer, MIN(sizeof(values), (size_t)MAX(length, 0)));
	text = g_strdup_printf("read() {count=%" PRIu64 " time_enabled=%" PRIu64
			       " time_running=%" PRIu64 "}",
			       values[0], values[1], values[2]);
	actions_add(harness, TAG_RECORD, cpu, text, calls_event_with(harness, NULL, fd));
	return length;
}

static long watch_mmap(unsigned int cpu, const struct linux_mmap *request,
		       struct linux_mapping **mapping)
{
	return tell("mmap()", cpu, calls_event_with(harness, NULL, request->fd),
		    kernel->mmap(cpu, request, mapping));
}

static void watch_disturbance(uint64_t point, void (*disturb)(void *context), void *context)
{
	actions_stop();
	kernel->disturb_at(point, disturb, context);
}

static void watch_failing_allocation(uint64_t nth)
{
	actions_stop();
	kernel->fail_allocation(nth);
}

void actions_watch_calls(struct harness *watched)
{
	static struct linux_interface between;

	harness = watched;
	kernel = harness->kernel;
	between = *kernel;
	between.perf_event_open = watch_open;
	between.ioctl = watch_ioctl;
	between.read = watch_read;
	between.mmap = watch_mmap;
	between.disturb_at = watch_disturbance;
	between.fail_allocation = watch_failing_allocation;
	harness->kernel = &between;
}
