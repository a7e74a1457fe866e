// SPDX-License-Identifier: GPL-2.0-only
/* Wraps system calls, to put them into the log or to report them as kernel actions. */
#include <inttypes.h>
#include <string.h>
#include <sys/ioctl.h>

#include "conformance/harness/opened.h"
#include "conformance/observe/actions.h"

static struct harness *harness;
static const struct linux_interface *kernel;

/* A timeline has a log too, but has the results of system calls as kernel actions. */
#define LOG(cpu, ...) \
	(harness->job->observation.kind ? (void)0 : harness_log(harness, cpu, __VA_ARGS__))

/* The event, as the case spells it, that has @attr, or if that is NULL @fd. */
static const char *event_with(const void *attr, int fd)
{
	for (guint i = harness->events->len; i > 0; i--) {
		const struct opened *opened = harness->events->pdata[i - 1];

		if (attr ? attr == &opened->attr : opened->fd == fd)
			return opened->event;
	}
	return NULL;
}

/* The log has a line before the call too, because the call may never return. */
static long log_result(unsigned int cpu, const char *call, long result)
{
	const char *error = result < 0 ? strerrorname_np((int)-result) : NULL;

	if (error)
		LOG(cpu, "%s() = -%s", call, error);
	else
		LOG(cpu, "%s() = %ld", call, result);
	return result;
}

/* A kernel action leaves out a descriptor or a length, which only says that the call worked. */
static long report(unsigned int cpu, const char *call, const char *request, const char *event,
		   long result)
{
	const char *name = result < 0 ? strerrorname_np((int)-result) : "success";
	g_autofree char *text = NULL;

	if (!harness->job->observation.kind)
		return log_result(cpu, call, result);
	text = name ? g_strdup_printf("%s(%s) %s", call, request, name)
		    : g_strdup_printf("%s(%s) errno=%ld", call, request, -result);
	actions_add(harness, TAG_RESULT, cpu, text, event);
	return result;
}

static long see_open(unsigned int cpu, void *attr, int pid, int event_cpu, int group_fd,
		     unsigned long flags)
{
	const struct perf_event_attr *asked = attr;
	const char *event = event_with(attr, -1);

	LOG(cpu, "perf_event_open(%s {type=%u config=%#llx %s=%llu}, pid %d, cpu %d, group %d)",
	    event, asked->type, asked->config, asked->freq ? "sample_freq" : "sample_period",
	    asked->sample_period, pid, event_cpu, group_fd);
	return report(cpu, "perf_event_open", "", event,
		      kernel->perf_event_open(cpu, attr, pid, event_cpu, group_fd, flags));
}

static const char *request_name(unsigned int request)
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
		REQUEST(SET_BPF);
		REQUEST(QUERY_BPF);
		REQUEST(MODIFY_ATTRIBUTES);
	default:
		return "";
	}
}

static long see_ioctl(unsigned int cpu, int fd, unsigned int request, unsigned long argument)
{
	LOG(cpu, "ioctl(%d, PERF_EVENT_IOC_%s)", fd, request_name(request));
	return report(cpu, "ioctl", request_name(request), event_with(NULL, fd),
		      kernel->ioctl(cpu, fd, request, argument));
}

static long see_read(unsigned int cpu, int fd, void *buffer, unsigned long size)
{
	uint64_t values[3] = { 0 };
	g_autofree char *text = NULL;
	long length;

	LOG(cpu, "read(%d, %lu bytes)", fd, size);
	length = report(cpu, "read", "", event_with(NULL, fd), kernel->read(cpu, fd, buffer, size));
	memcpy(values, buffer, MIN(sizeof(values), (size_t)MAX(length, 0)));
	text = g_strdup_printf("read() {count=%" PRIu64 " time_enabled=%" PRIu64
			       " time_running=%" PRIu64 "}",
			       values[0], values[1], values[2]);
	if (harness->job->observation.kind)
		actions_add(harness, TAG_RECORD, cpu, text, event_with(NULL, fd));
	return length;
}

static long see_mmap(unsigned int cpu, const struct linux_mmap *request,
		     struct linux_mapping **mapping)
{
	LOG(cpu, "mmap(%d, %lu pages from page %lu, %s)", request->fd, request->page_count,
	    request->first_page, request->writable ? "writable" : "read-only");
	return report(cpu, "mmap", "", event_with(NULL, request->fd),
		      kernel->mmap(cpu, request, mapping));
}

static void see_munmap(unsigned int cpu, struct linux_mapping *mapping)
{
	LOG(cpu, "munmap()");
	kernel->munmap(cpu, mapping);
}

static long see_close(unsigned int cpu, int fd)
{
	LOG(cpu, "close(%d)", fd);
	return log_result(cpu, "close", kernel->close(cpu, fd));
}

static long see_fork(unsigned int cpu, bool thread)
{
	const char *call = thread ? "clone" : "fork";

	LOG(cpu, "%s()", call);
	return log_result(cpu, call, kernel->fork(cpu, thread));
}

static void see_exec(unsigned int cpu, uint64_t base, const char *name, bool setuid)
{
	LOG(cpu, "execve()");
	kernel->exec(cpu, base, name, setuid);
}

static void see_map(unsigned int cpu, const struct linux_map *map)
{
	LOG(cpu, "mmap(%s at %#" PRIx64 ")", map->path ?: "anonymous memory", map->start);
	kernel->map(cpu, map);
}

static void see_fault(unsigned int cpu, const struct linux_fault *fault)
{
	LOG(cpu, "page fault at %#" PRIx64, fault->address);
	kernel->fault(cpu, fault);
}

static long see_prctl(unsigned int cpu, bool enable)
{
	LOG(cpu, "prctl(PR_TASK_PERF_EVENTS_%s)", enable ? "ENABLE" : "DISABLE");
	return kernel->prctl(cpu, enable);
}

static long see_munmap_end(unsigned int cpu, struct linux_mapping *mapping, unsigned long first)
{
	LOG(cpu, "munmap(from page %lu)", first);
	return report(cpu, "munmap", "", NULL, kernel->munmap_end(cpu, mapping, first));
}

static long see_mremap(unsigned int cpu, struct linux_mapping *mapping, unsigned long first)
{
	LOG(cpu, "mremap(from page %lu)", first);
	return report(cpu, "mremap", "", NULL, kernel->mremap(cpu, mapping, first));
}

static long see_sysctl(unsigned int cpu, const char *name, int value)
{
	LOG(cpu, "sysctl(%s = %d)", name, value);
	return report(cpu, "sysctl", name, NULL, kernel->write_sysctl(cpu, name, value));
}

static void see_exit(unsigned int cpu)
{
	LOG(cpu, "exit()");
	kernel->exit(cpu);
}

static void see_disturbance(uint64_t point, void (*disturb)(void *context), void *context)
{
	actions_stop();
	kernel->disturb_at(point, disturb, context);
}

static void see_failing_allocation(uint64_t nth)
{
	actions_stop();
	kernel->fail_allocation(nth);
}

void calls_observe(struct harness *observed)
{
	static struct linux_interface between;

	harness = observed;
	kernel = harness->kernel;
	between = *kernel;
	between.perf_event_open = see_open;
	between.ioctl = see_ioctl;
	between.read = see_read;
	between.mmap = see_mmap;
	between.munmap = see_munmap;
	between.close = see_close;
	between.fork = see_fork;
	between.exec = see_exec;
	between.exit = see_exit;
	between.map = see_map;
	between.fault = see_fault;
	between.prctl = see_prctl;
	between.munmap_end = see_munmap_end;
	between.mremap = see_mremap;
	between.write_sysctl = see_sysctl;
	between.disturb_at = see_disturbance;
	between.fail_allocation = see_failing_allocation;
	harness->kernel = &between;
}
