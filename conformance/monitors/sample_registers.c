// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/sample_registers.h"

#define SELECTOR_PRIVILEGE 3
#define HAS(registers, name) ((registers)->mask >> PERF_REG_X86_##name & 1)

static bool are_users(const struct sample_registers *registers)
{
	return (!HAS(registers, CS) || registers->cs & SELECTOR_PRIVILEGE) &&
	       (!HAS(registers, IP) || (registers->ip && registers->ip < SIM_KERNEL_BASE));
}

/* In an NMI, Linux gives -1 for those that the entry to the kernel may not have saved yet. */
static bool have_values_of(const struct sample_registers *registers, bool user, bool may_be_unsaved)
{
	const uint64_t *value = registers->values;

	for (unsigned int number = 0; number <= PERF_REG_X86_R15; number++) {
		const bool general = number < PERF_REG_X86_BP || number >= PERF_REG_X86_R8;

		if (!(registers->mask >> number & 1))
			continue;
		if (number == PERF_REG_X86_SP && *value != (user ? LINUX_USER_SP : LINUX_KERNEL_SP))
			return false;
		if (general && *value != linux_register(user, number) &&
		    !(may_be_unsaved && *value == UINT64_MAX))
			return false;
		value++;
	}
	return true;
}

/* These return what is wrong, or NULL. */
static const char *judge_as_interrupted(const struct sample_registers *registers,
					const struct interrupted *interrupted)
{
	/* The ABI is that of the task, and the idle thread has none of its own. */
	if (!registers->abi || (interrupted->in_user && registers->abi != PERF_SAMPLE_REGS_ABI_64))
		return "are missing, or not of 64 bits";
	if ((HAS(registers, IP) && registers->ip != interrupted->ip) ||
	    (HAS(registers, CS) &&
	     !!(registers->cs & SELECTOR_PRIVILEGE) != interrupted->in_user) ||
	    !have_values_of(registers, interrupted->in_user, false))
		return "are not those of the interrupted code";
	return NULL;
}

/* The kernel may be unable to tell where it was entered, as in its idle thread. */
static const char *judge_user(const struct sample_registers *registers,
			      const struct interrupted *interrupted)
{
	if (interrupted->in_user)
		return judge_as_interrupted(registers, interrupted);
	return registers->abi && !(are_users(registers) && have_values_of(registers, true, true))
		       ? "are not those of user code"
		       : NULL;
}

static const char *judge_interrupt(const struct opened *opened,
				   const struct sample_registers *registers,
				   const struct interrupted *interrupted)
{
	if (interrupted->in_user || !opened->attr.exclude_kernel)
		return judge_as_interrupted(registers, interrupted);
	return registers->abi ? "are given although the interrupt stopped the kernel" : NULL;
}

static void report(struct harness *harness, const struct opened *opened, unsigned int cpu,
		   const char *field, const char *problem)
{
	if (problem)
		harness_fail(harness,
			     (struct failed_check){ "sample-registers", cpu, .rule = "PERF-CNT-07",
						    .symptom = problem },
			     "the %s of a sample of %s %s", field, opened->event, problem);
}

void sample_check_registers(struct harness *harness, const struct opened *opened,
			    const struct sample *sample, const struct interrupted *interrupted)
{
	if (opened->attr.sample_type & PERF_SAMPLE_REGS_USER)
		report(harness, opened, interrupted->cpu, "REGS_USER",
		       judge_user(&sample->user, interrupted));
	if (opened->attr.sample_type & PERF_SAMPLE_REGS_INTR)
		report(harness, opened, interrupted->cpu, "REGS_INTR",
		       judge_interrupt(opened, &sample->interrupt, interrupted));
}
