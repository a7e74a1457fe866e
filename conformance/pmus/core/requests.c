// SPDX-License-Identifier: GPL-2.0-only

#include "conformance/pmus/core/requests.h"

#include "conformance/harness/claims.h"
#include "conformance/harness/workload.h"

/* In the order of enum linux_request. */
const char *const core_request_names[] = { "registers",	      "capabilities", "guest_msrs",
					   "branch_snapshot", "low_power",    NULL };

void core_run_request(struct harness *harness, const cJSON *step)
{
	if (harness->machine.architecture != SIM_ARCH_X86)
		harness_give_up(harness, MESSAGE_ERROR, "only x86's driver takes such requests");
	claims_take(harness, 1U << harness->cpu, NULL);
	harness->kernel->request(
		harness->cpu,
		step_choice(core_request_names, json_get_string(step, "kernel_asks", NULL)));
	workload_take_interrupts(harness);
}
