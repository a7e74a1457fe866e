// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/clock_samples.h"

#include "conformance/harness/monitor.h"
#include "conformance/monitors/sample_content.h"

/* The timers' interrupts of the current interval, as far as there is room. */
static struct interrupted interrupts[4 * SIM_CPUS];
static unsigned int interrupt_count;

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_TIMER &&
	    interrupt_count++ < G_N_ELEMENTS(interrupts))
		interrupts[interrupt_count - 1] = interrupted_code(event->cpu);
}

static bool may_have_taken(const struct interrupted *code, const struct opened *opened,
			   const struct sample *sample)
{
	return opened->interval.placed.most >> code->cpu & 1 &&
	       (!(sample->type & PERF_SAMPLE_CPU) || sample->cpu == code->cpu) &&
	       (!(sample->type & PERF_SAMPLE_IP) || sample->ip == code->ip);
}

void clock_samples_check(struct harness *harness, const struct opened *opened,
			 const struct sample *sample)
{
	const struct failed_check failed = { "clock-sample", harness->cpu, .rule = "PERF-CLK-01" };
	const struct interrupted *source = NULL;
	unsigned int sources = 0;

	/* Without an id, it may be the sample of another event. */
	if (interrupt_count > G_N_ELEMENTS(interrupts) || !opened->output->writers ||
	    opened->output->writers->len > 1)
		return;
	for (const struct interrupted *code = interrupts; code < interrupts + interrupt_count;
	     code++) {
		if (may_have_taken(code, opened, sample)) {
			source = code;
			sources++;
		}
	}
	if (!sources)
		harness_fail(harness, failed,
			     "a sample of %s is not of code that a timer interrupted",
			     opened->event);
	else if (sources == 1)
		sample_check_code(harness, opened, sample, source);
	if (opened->attr.exclude_idle && sample->type & PERF_SAMPLE_TID && !sample->tid)
		harness_fail(harness, failed, "%s samples the idle task, which it excludes",
			     opened->event);
}

static void end_interval(G_GNUC_UNUSED struct harness *harness)
{
	interrupt_count = 0;
}

const struct monitor monitor_clock_samples = { .units = 1U << SIM_UNITS,
					       .hardware = see_hardware,
					       .interval = end_interval };
