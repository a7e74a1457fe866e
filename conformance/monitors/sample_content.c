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

/* A kernel chain may end after the first caller. ARC's driver ends a user chain at the ip. */
static bool names_callers(const struct harness *harness, const struct opened *opened,
			  const struct sample *sample, const struct interrupted *interrupted)
{
	const uint64_t callers = MIN(interrupted->caller_count, opened->most_frames - 1);
	const uint64_t *chain = sample->callchain + 2;
	uint64_t i;

	for (i = 0; i < sample->callchain_length - 2 && chain[i] < PERF_CONTEXT_MAX; i++)
		if (i == interrupted->caller_count ||
		    !is_same_address(harness, chain[i], interrupted->callers[i]))
			return false;
	if (interrupted->in_user)
		return i >= callers || harness->machine.architecture == SIM_ARCH_ARC;
	return i || !callers;
}

/* While an ioctl changes the period, it may be the old one or the new. */
static bool has_its_period(const struct counted *counted, const struct sample *sample)
{
	return counted->progress.period && !counted->opened->period_calls
		       ? sample->period == counted->progress.period
		       : sample->period > 0;
}

/* Where skid has led into a kernel that the event excludes, 0 may hide the address. */
static bool has_its_ip(const struct opened *opened, const struct sample *sample,
		       const struct interrupted *interrupted)
{
	return sample->ip == interrupted->ip ||
	       (!sample->ip && opened->attr.exclude_kernel && !interrupted->in_user);
}

static struct failed_check failure_at(const struct interrupted *interrupted)
{
	return (struct failed_check){ "sample-content", interrupted->cpu, .rule = "PERF-CNT-03" };
}

/* Skid may carry the interrupt into a mode that the event excludes. */
void sample_check_code(struct harness *harness, const struct opened *opened,
		       const struct sample *sample, const struct interrupted *interrupted)
{
	const uint16_t mode =
		interrupted->in_user ? PERF_RECORD_MISC_USER : PERF_RECORD_MISC_KERNEL;
	const bool has_chain = sample->type & PERF_SAMPLE_CALLCHAIN &&
			       opened_chains_mode(opened, interrupted->in_user);
	const struct failed_check failed = failure_at(interrupted);
	const char *event = opened->event;

	if ((sample->misc & PERF_RECORD_MISC_CPUMODE_MASK) != mode)
		harness_fail(harness, failed, "a sample of %s is not marked as one of %s code",
			     event, interrupted->in_user ? "user" : "kernel");
	if (sample->type & PERF_SAMPLE_IP && !has_its_ip(opened, sample, interrupted))
		harness_fail(harness, failed, "a sample of %s does not have the interrupted ip",
			     event);
	if (has_chain && !starts_at(harness, sample, interrupted))
		harness_fail(harness, failed,
			     "a call chain of %s does not start at the interrupted ip", event);
	else if (has_chain && !names_callers(harness, opened, sample, interrupted))
		harness_fail(harness, failed, "a call chain of %s does not go on with the callers",
			     event);
	sample_check_registers(harness, opened, sample, interrupted);
}

void sample_check_content(struct harness *harness, const struct counted *counted,
			  const struct sample *sample, const struct interrupted *interrupted)
{
	const char *event = counted->opened->event;

	if (sample->type & PERF_SAMPLE_PERIOD && !has_its_period(counted, sample))
		harness_fail(harness, failure_at(interrupted),
			     "a sample of %s gives its period as %" PRIu64, event, sample->period);
	if (sample->addr)
		harness_fail(harness, failure_at(interrupted),
			     "a sample of %s has a data address, but a counter gives none", event);
	sample_check_code(harness, counted->opened, sample, interrupted);
	if (harness->counting->check_sample)
		harness->counting->check_sample(harness, counted->opened, sample, interrupted->cpu);
}
