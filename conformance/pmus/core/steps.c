// SPDX-License-Identifier: GPL-2.0-only

/* What x86's core counters add to the language of cases. */
#include "conformance/harness/claims.h"
#include "conformance/harness/workload.h"
#include "conformance/pmus/core/constraints.h"

/* In the order of enum linux_request. */
static const char *const request_names[] = { "registers",	"capabilities", "guest_msrs",
					     "branch_snapshot", "low_power",	NULL };

static void run_request(struct harness *harness, const cJSON *step)
{
	if (harness->machine.architecture != SIM_ARCH_X86)
		harness_give_up(harness, MESSAGE_ERROR, "only x86's driver takes such requests");
	claims_take(harness, 1U << harness->cpu, NULL);
	harness->kernel->request(
		harness->cpu,
		step_choice(request_names, json_get_string(step, "kernel_asks", NULL)));
	workload_take_interrupts(harness);
}

static const struct step_kind steps[] = {
	{ run_request, STEP_DRIVER,
	  MEMBERS(REQUIRED("kernel_asks", SHAPE(SHAPE_STRING, .choices = request_names))), NULL },
	{ constraints_run, STEP_DRIVER, MEMBERS(REQUIRED("listed_events", &shape_constraints)),
	  NULL },
	{ 0 },
};

const struct pmu_vocabulary core_vocabulary = {
	.steps = steps,
	.features = STRINGS("auto_reload", "metrics_clear"),
	.pmi_name = "counters",
};
