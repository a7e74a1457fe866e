// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/pebs/content.h"

#include "conformance/monitors/record_origin.h"
#include "conformance/pmus/pebs/memory.h"
#include "sim/registers.h"

#define FIRST_XMM 32

static bool is_user(uint64_t address)
{
	return address < SIM_KERNEL_BASE;
}

/* Where the flow has gone on into a kernel that the event excludes, 0 may hide the address. */
static bool has_ip(const struct opened *opened, const struct sample *sample, uint64_t ip)
{
	return !(sample->type & PERF_SAMPLE_IP) || sample->ip == ip ||
	       (!sample->ip && opened->attr.exclude_kernel && !is_user(ip));
}

/* PEBS-REC-01, PEBS-REC-02. */
static uint64_t ip_for(const struct sample *sample, const struct taken *taken)
{
	return sample->misc & PERF_RECORD_MISC_EXACT_IP || !taken->cpu->pebs.caps.trap
		       ? taken->instruction.address
		       : taken->instruction.target;
}

/* Below format 2 it comes from the last branch, which only an interrupt keeps for the driver. */
static bool has_guessed_ip(const struct sample *sample, const struct taken *taken)
{
	const struct dry_pebs_caps *caps = &taken->cpu->pebs.caps;

	return caps->format < 2 && !caps->architectural && caps->trap &&
	       !(taken->interrupts && taken->has_last_branch) &&
	       sample->misc & PERF_RECORD_MISC_EXACT_IP;
}

bool pebs_ip_is_wrong_guess(const struct sample *sample, const struct taken *taken)
{
	return sample->type & PERF_SAMPLE_IP && !taken->interrupts &&
	       has_guessed_ip(sample, taken) && sample->ip != taken->instruction.address;
}

static const char *judge_ip(const struct opened *opened, const struct sample *sample,
			    const struct taken *taken)
{
	const struct dry_pebs_caps *caps = &taken->cpu->pebs.caps;
	const uint64_t ip = ip_for(sample, taken);
	const bool can_be_exact = caps->format >= 2 || caps->architectural;

	if (has_guessed_ip(sample, taken))
		return NULL;
	if (!has_ip(opened, sample, ip))
		return "the wrong ip";
	if (opened->attr.precise_ip > 1 && can_be_exact &&
	    !(sample->misc & PERF_RECORD_MISC_EXACT_IP))
		return "an ip that is not exact";
	if ((sample->misc & PERF_RECORD_MISC_CPUMODE_MASK) !=
	    (is_user(ip) ? PERF_RECORD_MISC_USER : PERF_RECORD_MISC_KERNEL))
		return "a mode that is not that of its ip";
	return NULL;
}

/* By PERF_REG_X86_*. False for one that a record lacks. */
static bool find_register(const struct dry_registers *registers, unsigned int number,
			  uint64_t *value)
{
	static const uint8_t encodings[] = { 0, 3, 1, 2, 6, 7, 5, 4 };

	if (number < G_N_ELEMENTS(encodings))
		*value = registers->general[encodings[number]];
	else if (number >= PERF_REG_X86_R8 && number <= PERF_REG_X86_R15)
		*value = registers->general[8 + number - PERF_REG_X86_R8];
	else if (number >= FIRST_XMM)
		*value = registers->xmm[(number - FIRST_XMM) / 2][number % 2];
	else
		return false;
	return true;
}

static bool are_recorded(const struct sample_registers *given, const struct sample *sample,
			 const struct taken *taken)
{
	const uint64_t *value = given->values;
	struct dry_registers registers;
	uint64_t expected;

	sim_registers_after(&taken->instruction, &registers);
	for (uint64_t left = given->mask; left; left &= left - 1, value++)
		if (find_register(&registers, __builtin_ctzll(left), &expected) &&
		    *value != expected)
			return false;
	return given->abi && (!(given->mask >> PERF_REG_X86_IP & 1) ||
			      given->ip == ip_for(sample, taken) || has_guessed_ip(sample, taken));
}

static const char *judge_registers(const struct opened *opened, const struct sample *sample,
				   const struct taken *taken)
{
	const bool in_user = is_user(ip_for(sample, taken));

	if (sample->type & PERF_SAMPLE_REGS_INTR && (in_user || !opened->attr.exclude_kernel) &&
	    !are_recorded(&sample->interrupt, sample, taken))
		return "the wrong REGS_INTR";
	/* With an interrupt for each record, those of the interrupted code will do. */
	if (sample->type & PERF_SAMPLE_REGS_USER && in_user && taken->instruction.cpl &&
	    !taken->interrupts && !are_recorded(&sample->user, sample, taken))
		return "the wrong REGS_USER";
	return NULL;
}

static const char *judge_origin(const struct opened *opened, const struct sample *sample,
				const struct taken *taken, uint64_t now)
{
	const uint64_t time =
		sample->time -
		(opened->attr.use_clockid ? linux_clock_offset(opened->attr.clockid) : 0);
	const uint64_t rounding = 2 + (now >> 28);
	const char *field = record_origin_differs(sample, taken->task, taken->cpu->number);

	if (sample->type & PERF_SAMPLE_CPU && sample->cpu != taken->cpu->number)
		return "the wrong cpu";
	if (field && taken->task_is_known)
		return "the wrong task";
	if (sample->type & PERF_SAMPLE_TIME &&
	    (time + rounding < taken->time ||
	     time > (taken->interrupts ? now : taken->time) + rounding))
		return "the wrong time";
	return NULL;
}

const char *pebs_sample_problem(const struct harness *harness, const struct opened *opened,
				const struct sample *sample, const struct taken *taken)
{
	const char *const problems[] = {
		judge_ip(opened, sample, taken),
		judge_origin(opened, sample, taken, harness_now(harness)),
		judge_registers(opened, sample, taken),
		pebs_memory_problem(harness, opened, sample, taken),
		sample->type & PERF_SAMPLE_PERIOD && taken->period &&
				sample->period != taken->period
			? "the wrong period"
			: NULL,
	};

	for (size_t i = 0; i < G_N_ELEMENTS(problems); i++)
		if (problems[i])
			return problems[i];
	return NULL;
}
