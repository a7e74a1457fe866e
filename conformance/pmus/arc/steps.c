// SPDX-License-Identifier: GPL-2.0-only
/* What only ARC adds to the language of cases: machine options. */
#include "conformance/steps/kind.h"
#include "sim/msr.h"

/* As a kernel that crashed while sampling leaves it: each counter has made a request. */
static void leave_requests_pending(struct harness *harness, struct sim_cpu *cpu)
{
	if (!dry_capability_get(cpu->identity, DRY_CAP_ARC_INTERRUPT) ||
	    !dry_capability_get(cpu->identity, DRY_CAP_ARC_V2))
		harness_give_up(harness, MESSAGE_ERROR,
				"\"arc_pending_at_boot\" needs ARC's interrupt");
	sim_wrmsr(cpu, DRY_ARC_PCT_INT_CTRL, UINT32_MAX);
	sim_wrmsr(cpu, DRY_ARC_PCT_CONTROL, DRY_ARC_CONTROL_ENABLE);
	for (unsigned int n = 0; dry_arc_counter(&cpu->arc, n); n++) {
		sim_wrmsr(cpu, DRY_ARC_PCT_INDEX, n);
		sim_wrmsr(cpu, DRY_ARC_PCT_INT_CNTL, 1);
		sim_wrmsr(cpu, DRY_ARC_PCT_CONFIG, dry_arc_condition(&cpu->arc, "iall"));
		sim_wrmsr(cpu, DRY_ARC_PCT_CONFIG, 0);
	}
}

/* A case may settle what the rules leave open, in place of the seed. */
static void prepare(struct harness *harness, const cJSON *options)
{
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		struct dry_arc *arc = &harness->machine.cpus[cpu].arc;

		arc->matches_above_limit =
			json_get_bool(options, "arc_matches_above_limit", arc->matches_above_limit);
		arc->idle_clear_disables =
			json_get_bool(options, "arc_idle_clear_disables", arc->idle_clear_disables);
		if (json_get_bool(options, "arc_pending_at_boot", false))
			leave_requests_pending(harness, &harness->machine.cpus[cpu]);
	}
}

const struct pmu_vocabulary arc_vocabulary = {
	.options = MEMBERS(OPTIONAL("arc_pending_at_boot", &shape_bool),
			   OPTIONAL("arc_matches_above_limit", &shape_bool),
			   OPTIONAL("arc_idle_clear_disables", &shape_bool)),
	.prepare = prepare,
};
