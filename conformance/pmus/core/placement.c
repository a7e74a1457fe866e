// SPDX-License-Identifier: GPL-2.0-only
/*
 * A list takes thousands of events, none of which counts an instruction. The harness keeps no
 * track of them, since its work for each call grows with the events that a case has had.
 */
#include "conformance/pmus/core/placement.h"

#include <inttypes.h>
#include <sys/ioctl.h>

#include "conformance/harness/tasks.h"

/* Only a sampling event can be precise. */
#define PERIOD 100003

static long open_copy(struct harness *harness, struct opened *stand_in, uint64_t config1,
		      int leader)
{
	long fd;

	stand_in->attr.config1 = config1;
	stand_in->attr.disabled = leader < 0;
	harness->opening[stand_in->cpu] = stand_in;
	fd = harness->kernel->perf_event_open(stand_in->cpu, &stand_in->attr, -1, stand_in->cpu,
					      leader, 0);
	harness->opening[stand_in->cpu] = NULL;
	stand_in->id = 0;
	return fd;
}

struct opened *placement_begin(struct harness *harness, const char *pmu, unsigned int cpu)
{
	g_autofree char *event = g_strconcat(pmu, "/config=0x3c/", NULL);
	struct opened *stand_in = opened_new(harness, NULL, g_intern_string(event), true);

	if (!stand_in)
		return NULL;
	stand_in->cpu = (int)cpu;
	/* There its calls need no interrupt to reach the PMU. */
	tasks_switch(harness, cpu, tasks_named(harness, TASK_PERF));
	/* With no event left, the driver would free its buffers after each try. */
	stand_in->fd = (int)open_copy(harness, stand_in, 0, -1);
	return stand_in;
}

void placement_end(struct harness *harness, struct opened *stand_in)
{
	if (stand_in->fd >= 0)
		harness->kernel->close(stand_in->cpu, stand_in->fd);
	stand_in->fd = -1;
}

/* A review names the event of a call whose result has changed. */
static void name_event(struct opened *stand_in, const struct placement_request *request)
{
	const int pmu_length = (int)strcspn(stand_in->event, "/");
	g_autofree char *event = g_strdup_printf(
		"%.*s/config=%#" PRIx64 ",config1=%#" PRIx64 "/%.*s", pmu_length, stand_in->event,
		request->config, request->config1, (int)request->precise_ip, "ppp");

	stand_in->event = g_intern_string(event);
}

/* Or the value of an earlier event could pass for this one's. */
static void clear_extra_registers(struct dry_counters *counters)
{
	for (unsigned int i = 0; i < DRY_EXTRA_FORCE_ABORT; i++)
		counters->extras[i] = 0;
}

void placement_try(struct harness *harness, struct opened *stand_in,
		   const struct placement_request *request, struct placement *placement)
{
	const unsigned int cpu = stand_in->cpu;
	struct dry_counters *counters = &harness->machine.cpus[cpu].counters;
	const unsigned int rivals = request->rival_config1 != 0;
	int fds[DRY_COUNTER_NUMBERS + 1];
	unsigned int count = 0;
	long fd = 0;

	name_event(stand_in, request);
	stand_in->attr.config = request->config;
	stand_in->attr.precise_ip = request->precise_ip;
	stand_in->attr.sample_period = request->precise_ip ? PERIOD : 0;
	while (fd >= 0 && count < MIN(rivals + request->copies, G_N_ELEMENTS(fds))) {
		fd = open_copy(harness, stand_in,
			       count < rivals ? request->rival_config1 : request->config1,
			       count ? *fds : -1);
		if (fd >= 0)
			fds[count++] = (int)fd;
	}

	clear_extra_registers(counters);
	if (count)
		harness->kernel->ioctl(cpu, *fds, PERF_EVENT_IOC_ENABLE, 0);
	placement->refused = count <= rivals;
	placement->used = dry_counters_running(counters, 3);
	placement->counters = *counters;

	/* Else each close would have the rest scheduled again. */
	if (count > 1)
		harness->kernel->ioctl(cpu, *fds, PERF_EVENT_IOC_DISABLE, 0);
	while (count)
		harness->kernel->close(cpu, fds[--count]);
}
