// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/hardware_counts.h"

#include "conformance/harness/monitor.h"

static struct hardware_counts counts;

const struct hardware_counts *hardware_counts_of(struct harness *harness)
{
	if (harness->unmonitored)
		harness_give_up(harness, MESSAGE_ERROR, "this step needs the monitors");
	return &counts;
}

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	if (event->kind == SIM_PMI)
		counts.pmis++;
	else if (event->kind == SIM_INTERRUPT)
		counts.interrupts[event->vector]++;
	else if (event->kind == SIM_OUTPUT)
		counts.trace_bytes += event->output.size;
}

static void see_kernel(G_GNUC_UNUSED struct harness *harness, const struct linux_event *event)
{
	counts.complaints += event->kind == LINUX_MESSAGE && event->complaint;
}

const struct monitor monitor_hardware_counts = { .hardware = see_hardware, .kernel = see_kernel };
