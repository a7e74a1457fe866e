// SPDX-License-Identifier: GPL-2.0-only
/* Boots the kernel: once, or once for each allocation that may fail. */
#include <sys/wait.h>
#include <unistd.h>

#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/forks.h"
#include "conformance/steps/kind.h"

/* How a child that boots ends. Any other ending, by a signal too, is a failure. */
enum boot_result {
	BOOT_PASSED,
	BOOT_FAILURE,
	BOOT_NOTHING_FAILED,
};

static bool only_informs(const struct message *message)
{
	return message->kind == MESSAGE_LOG || message->kind == MESSAGE_UNCHECKED;
}

static void end_boot_at_failure(const struct message *message)
{
	if (!only_informs(message))
		_exit(BOOT_FAILURE);
}

static struct harness *later_harness;
static void (*report_of_case)(const struct message *message);

/* A boot that goes wrong before its allocation has failed would do so in every child. */
static void report_later_boot(const struct message *message)
{
	if (only_informs(message))
		return;
	if (!later_harness->kernel->finish_failing())
		_exit(BOOT_NOTHING_FAILED);
	report_of_case(message);
}

/*
 * A kernel boots once in a case, so each allocation fails in a silent child, which returns
 * from here and runs the case. This process then repeats the first boot that met a failure,
 * or else boots with no failure. So the log and a debugger see one boot, the one that matters.
 * The children after that one report for themselves, or a known bug would hide the rest.
 */
static void boot_short_of_memory(struct harness *harness, struct linux_setup setup,
				 const cJSON *errors)
{
	uint64_t first_failure = 0;
	enum boot_result result;
	int status = 0;

	later_harness = harness;
	report_of_case = harness->report;
	allocation_failure_begin_round(harness, errors);
	do {
		setup.failing_allocation++;
		if (forks_run_child(harness, &status)) {
			harness->report = first_failure ? report_later_boot : end_boot_at_failure;
			harness->kernel->boot(&setup);
			if (!harness->kernel->finish_failing())
				_exit(BOOT_NOTHING_FAILED);
			return;
		}
		result = WIFEXITED(status) ? WEXITSTATUS(status) : BOOT_FAILURE;
		if (result == BOOT_FAILURE && first_failure)
			break; /* by a signal */
		if (result == BOOT_FAILURE)
			first_failure = setup.failing_allocation;
	} while (result != BOOT_NOTHING_FAILED);
	if (first_failure)
		setup.failing_allocation = first_failure;
	harness->kernel->boot(&setup);
}

void steps_boot(struct harness *harness, const struct linux_setup *setup)
{
	const cJSON *errors = json_get(harness_options(harness), "at_each_boot_allocation");

	if (errors)
		boot_short_of_memory(harness, *setup, errors);
	else
		harness->kernel->boot(setup);
}
