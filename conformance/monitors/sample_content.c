// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/sample_content.h"

#include <inttypes.h>

/* The workload's addresses have 64 bits, of which ARC's unwinder passes on 32. */
static bool starts_at(const struct bench *bench, const struct sample *sample,
		      const struct interrupted *interrupted)
{
	const uint64_t context = interrupted->in_user ? PERF_CONTEXT_USER : PERF_CONTEXT_KERNEL;
	const uint64_t bits = bench->machine.is_arc ? UINT32_MAX : UINT64_MAX;

	return sample->callchain_length >= 2 && sample->callchain[0] == context &&
	       !((sample->callchain[1] ^ interrupted->ip) & bits);
}

static bool has_its_period(const struct counted *counted, const struct sample *sample)
{
	return counted->progress.period ? sample->period == counted->progress.period
					: sample->period > 0;
}

/* Skid may carry the interrupt into a mode that the event excludes. */
void sample_check_content(struct bench *bench, const struct counted *counted,
			  const struct sample *sample, const struct interrupted *interrupted)
{
	const uint16_t mode =
		interrupted->in_user ? PERF_RECORD_MISC_USER : PERF_RECORD_MISC_KERNEL;
	const struct objection objection = { "sample-content", interrupted->cpu,
					     .rule = "PERF-CNT-03" };
	const uint64_t type = counted->opened->attr.sample_type;
	const char *event = counted->opened->event;

	if (type & PERF_SAMPLE_PERIOD && !has_its_period(counted, sample))
		bench_fail(bench, objection, "a sample of %s gives its period as %" PRIu64, event,
			   sample->period);
	if ((sample->misc & PERF_RECORD_MISC_CPUMODE_MASK) != mode)
		bench_fail(bench, objection, "a sample of %s is not marked as one of %s code",
			   event, interrupted->in_user ? "user" : "kernel");
	if (type & PERF_SAMPLE_IP && sample->ip != interrupted->ip)
		bench_fail(bench, objection, "a sample of %s does not have the interrupted ip",
			   event);
	if (type & PERF_SAMPLE_CALLCHAIN && !starts_at(bench, sample, interrupted))
		bench_fail(bench, objection,
			   "a call chain of %s does not start at the interrupted ip", event);
}
