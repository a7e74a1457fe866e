// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/runner/runner.h"

#include <execinfo.h>
#include <stdio.h>
#include <unistd.h>

#include "conformance/harness/ending.h"
#include "conformance/harness/pmu.h"
#include "conformance/harness/rewind.h"
#include "conformance/record/recorder.h"
#include "conformance/record/request.h"
#include "conformance/runner/debuggee.h"
#include "conformance/runner/server.h"
#include "conformance/steps/step.h"
#include "driver/linux.h"
#include "sim/memory.h"

static const struct linux_interface *linked_kernel;

static bool prepare(void)
{
	void *frame;

	if (ending_saves_counts() || g_getenv("DRYPMU_FORK"))
		return false;
	/* The first call loads a library. */
	backtrace(&frame, 1);
	if (!rewind_prepare())
		return false;
	for_each_pmu(pmu)
		if (pmu->reserve && !pmu->reserve())
			return false;
	return sim_memory_reserve() && (!linked_kernel || linked_kernel->prepare());
}

static void run_job(const struct job *job, void (*report)(const struct message *message))
{
	const bool needs_kernel = steps_need_kernel(json_get(job->vector, "steps"));

	if (needs_kernel)
		ending_count_kernel(json_get_string(job->vector, "id", ""));
	if (needs_kernel && !linked_kernel)
		report(&(struct message){
			.kind = MESSAGE_ERROR,
			.check = "runner",
			.text = "a driver case was given to the runner that has no kernel",
			.cpu = MESSAGE_NO_CPU,
		});
	else
		case_run(job, needs_kernel ? linked_kernel : NULL, report);
}

int runner_main(int argc, char **argv, const struct linux_interface *kernel)
{
	const struct server server = { prepare, run_job, .cpu_seconds = 20, .silent_seconds = 120 };

	linked_kernel = kernel;
	if (argc == 2 + DEBUGGEE_ARGUMENTS && g_str_equal(argv[1], DEBUGGEE_OPTION))
		debuggee_run(&server, argv + 2);
	if (argc == 2 && g_str_equal(argv[1], RECORD_OPTION))
		recorder_run(kernel);
	if (isatty(STDIN_FILENO)) {
		fprintf(stderr, "%s takes its jobs from drypmu; use `drypmu run`\n",
			argc ? argv[0] : "A runner");
		ending_exit(2);
	}
	ending_exit(server_serve(&server));
}
