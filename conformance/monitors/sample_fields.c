// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/sample_fields.h"

#include "conformance/harness/read_call.h"
#include "conformance/monitors/clock_samples.h"
#include "conformance/monitors/counted.h"
#include "conformance/monitors/read_format.h"
#include "conformance/monitors/software_counts.h"
#include "conformance/monitors/times.h"

/* The functions that return a string say what is wrong, or give NULL. */

static const char *judge_chain(const struct opened *opened, const struct sample *sample)
{
	unsigned int frames = 0, contexts = 0;
	uint64_t context = 0;

	for (const uint64_t *entry = sample->callchain;
	     entry < sample->callchain + sample->callchain_length; entry++) {
		if (*entry < PERF_CONTEXT_MAX) {
			frames++;
			if (!context)
				return "a call chain with no context";
		} else if (*entry == PERF_CONTEXT_KERNEL
				   ? context || opened->attr.exclude_callchain_kernel
				   : *entry != PERF_CONTEXT_USER || context == *entry ||
					     opened->attr.exclude_callchain_user) {
			return "a call chain with a context that it must not have";
		} else {
			context = *entry;
			contexts++;
		}
	}
	return frames > opened->most_frames || contexts > opened->most_contexts
		       ? "a call chain that is too long"
		       : NULL;
}

/* The dump is cut so that the record's size fits in 16 bits. */
static const char *judge_stack(const struct opened *opened, const struct sample *sample)
{
	const uint64_t asked = opened->attr.sample_stack_user;
	const bool in_user =
		(sample->misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_USER;

	if (!sample->stack_size)
		return in_user && asked && opened_may_hide_records(opened) ? "no stack" : NULL;
	if (sample->stack_size > asked ||
	    (sample->stack_size < asked && sample_largest_record(&opened->attr) <= UINT16_MAX))
		return "a stack of the wrong size";
	if (sample->stack_filled != MIN(sample->stack_size, LINUX_STACK_END - LINUX_USER_SP))
		return "the wrong dyn_size";
	for (uint64_t i = 0; i < sample->stack_filled; i++)
		if (sample->stack[i] != linux_stack_byte(LINUX_USER_SP + i))
			return "a stack that is not the task's";
	return NULL;
}

static const char *judge_code_page(const struct sample *sample)
{
	const bool in_kernel = sample->ip - SIM_KERNEL_BASE < SIM_PROGRAM_SIZE;

	if (!(sample->type & PERF_SAMPLE_CODE_PAGE_SIZE) ||
	    (!in_kernel && (sample->ip < SIM_USER_BASE || sample->ip >= LINUX_DATA_BASE)))
		return NULL;
	return sample->code_page_size == (in_kernel ? LINUX_KERNEL_PAGE_SIZE : SIM_PAGE_SIZE)
		       ? NULL
		       : "the wrong code_page_size";
}

static const char *judge_software(const struct opened *opened, const struct sample *sample)
{
	const uint16_t mode = sample->misc & PERF_RECORD_MISC_CPUMODE_MASK;

	if (mode == PERF_RECORD_MISC_USER ? opened->attr.exclude_user : opened->attr.exclude_kernel)
		return "a mode that it excludes";
	if (sample->weight || sample->transaction || sample->branches)
		return "details that only hardware gives";
	if (sample->type & PERF_SAMPLE_ADDR && !sample->addr &&
	    (sample->phys_addr || sample->data_page_size))
		return "a page without an address";
	return sample->type & PERF_SAMPLE_PERIOD && !sample->period ? "a period of 0" : NULL;
}

/* On its way to a system call a task runs on, which may have been after the sample. */
static bool admits_count(const struct harness *harness, const struct opened *sampled,
			 const struct opened *member, uint64_t value)
{
	if (opened_is_software(member))
		return tally_admits(software_counts_of(harness, member), value);
	if (!counted_is_judged(harness, member))
		return true;
	return value <= counted_tally(member).most &&
	       (value >= counted_tally(member).least || harness->interval.has_calls ||
		sampled->samples_wait);
}

/* That of an inherited event is of one task alone, which the monitors do not follow. */
static const char *judge_reading(struct harness *harness, const struct opened *opened,
				 const struct reading *reading)
{
	if (opened->state.was_inherited || opened_leader(opened)->state.was_inherited ||
	    harness->interval.overlaps || harness->interval.changes_events)
		return NULL;
	if (read_format_problem(harness, opened, reading))
		return "a reading of the wrong events";
	times_check(harness, opened, reading, "a sample");
	for (uint64_t i = 0; i < reading->count; i++) {
		const struct opened *member = read_call_member(harness, opened, reading, i);

		if (member &&
		    !admits_count(harness, opened, member, reading_entry(reading, i).value))
			return "a reading with a wrong count";
	}
	return NULL;
}

void sample_check_fields(struct harness *harness, const struct opened *opened,
			 const struct sample *sample)
{
	const char *const problems[] = {
		judge_chain(opened, sample),
		sample->type & PERF_SAMPLE_STACK_USER ? judge_stack(opened, sample) : NULL,
		opened_may_hide_records(opened) ? judge_code_page(sample) : NULL,
		opened_is_software(opened) ? judge_software(opened, sample) : NULL,
		sample->type & PERF_SAMPLE_READ ? judge_reading(harness, opened, &sample->reading)
						: NULL,
	};

	for (size_t i = 0; i < G_N_ELEMENTS(problems); i++)
		if (problems[i])
			harness_fail(harness,
				     (struct failed_check){ "sample-fields", harness->cpu,
							    .rule = "PERF-REC-10",
							    .symptom = problems[i] },
				     "a sample of %s has %s", opened->event, problems[i]);
	if (opened_is_clock(opened))
		clock_samples_check(harness, opened, sample);
}
