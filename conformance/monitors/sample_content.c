// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/sample_content.h"

#include <inttypes.h>

#include "conformance/monitors/sample_registers.h"

/* The workload's addresses have 64 bits, also where the kernel's have 32. */
static bool is_same_address(const struct harness *harness, uint64_t one, uint64_t other)
{
	return !((one ^ other) & harness->counting->chain_mask);
}

static bool starts_at(const struct harness *harness, const struct sample *sample,
		      const struct interrupted *interrupted)
{
	const uint64_t context = interrupted->in_user ? PERF_CONTEXT_USER : PERF_CONTEXT_KERNEL;

	return sample->callchain_length >= 2 && sample->callchain[0] == context &&
	       is_same_address(harness, sample->callchain[1], interrupted->ip);
}

/* A driver may end a user chain at any depth, and a kernel chain after the first caller. */
static bool names_callers(const struct harness *harness, const struct sample *sample,
			  const struct interrupted *interrupted)
{
	const uint64_t *chain = sample->callchain + 2;
	uint64_t i;

	for (i = 0; i < sample->callchain_length - 2 && chain[i] < PERF_CONTEXT_MAX; i++)
		if (i == interrupted->caller_count ||
		    !is_same_address(harness, chain[i], interrupted->callers[i]))
			return false;
	return i || interrupted->in_user || !interrupted->caller_count;
}

/* While an ioctl changes the period, it may be the old one or the new. */
static bool has_its_period(const struct counted *counted, const struct sample *sample)
{
	return counted->progress.period && !counted->opened->period_calls
		       ? sample->period == counted->progress.period
		       : sample->period > 0;
}

/* Where skid has led into a kernel that the event excludes, 0 may hide the address. */
static bool has_its_ip(const struct counted *counted, const struct sample *sample,
		       const struct interrupted *interrupted)
{
	return sample->ip == interrupted->ip ||
	       (!sample->ip && counted->opened->attr.exclude_kernel && !interrupted->in_user);
}

/* Skid may carry the interrupt into a mode that the event excludes. */
void sample_check_content(struct harness *harness, const struct counted *counted,
			  const struct sample *sample, const struct interrupted *interrupted)
{
	const uint16_t mode =
		interrupted->in_user ? PERF_RECORD_MISC_USER : PERF_RECORD_MISC_KERNEL;
	const struct failed_check failed = { "sample-content", interrupted->cpu,
					     .rule = "PERF-CNT-03" };
	const uint64_t type = counted->opened->attr.sample_type;
	const char *event = counted->opened->event;

	if (type & PERF_SAMPLE_PERIOD && !has_its_period(counted, sample))
		harness_fail(harness, failed, "a sample of %s gives its period as %" PRIu64, event,
			     sample->period);
	if ((sample->misc & PERF_RECORD_MISC_CPUMODE_MASK) != mode)
		harness_fail(harness, failed, "a sample of %s is not marked as one of %s code",
			     event, interrupted->in_user ? "user" : "kernel");
	if (type & PERF_SAMPLE_IP && !has_its_ip(counted, sample, interrupted))
		harness_fail(harness, failed, "a sample of %s does not have the interrupted ip",
			     event);
	if (sample->addr)
		harness_fail(harness, failed,
			     "a sample of %s has a data address, but a counter gives none", event);
	if (type & PERF_SAMPLE_CALLCHAIN && !starts_at(harness, sample, interrupted))
		harness_fail(harness, failed,
			     "a call chain of %s does not start at the interrupted ip", event);
	else if (type & PERF_SAMPLE_CALLCHAIN && !names_callers(harness, sample, interrupted))
		harness_fail(harness, failed, "a call chain of %s does not go on with the callers",
			     event);
	sample_check_registers(harness, counted->opened, sample, interrupted);
}
