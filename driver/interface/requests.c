// SPDX-License-Identifier: GPL-2.0-only
/* What other parts of the kernel ask of x86's core driver. */
#include <linux/perf_event.h>

#include "interface.h"

static void ask_for_capabilities(void)
{
	struct x86_pmu_capability counters;
	struct x86_pmu_lbr branches;

	/* It warns, since KVM gives a hybrid's guests no PMU. */
	if (cpu_feature_enabled(X86_FEATURE_HYBRID_CPU))
		return;
	perf_get_x86_pmu_capability(&counters);
	x86_perf_get_lbr(&branches);
}

static void ask_for_guest_msrs(void)
{
	static u64 guest[PAGE_SIZE]; /* more than KVM's state of a guest that uses no counter */
	int count;

	perf_guest_get_msrs(&count, (void *)guest);
}

static void serve(void *request)
{
	struct perf_branch_entry branches[DRY_LBR_MOST_ENTRIES];

	switch (*(enum linux_request *)request) {
	case LINUX_PRINT_REGISTERS:
		perf_event_print_debug();
		break;
	case LINUX_CAPABILITIES:
		ask_for_capabilities();
		break;
	case LINUX_GUEST_MSRS:
		ask_for_guest_msrs();
		break;
	case LINUX_BRANCH_SNAPSHOT:
		/* Its default has another type, which only a static call that patches code allows.
		 */
		if (STATIC_CALL_KEY(perf_snapshot_branch_stack).func !=
		    (void *)__static_call_return0)
			static_call(perf_snapshot_branch_stack)(branches, ARRAY_SIZE(branches));
		break;
	case LINUX_LOW_POWER:
		static_call_cond(perf_lopwr_cb)(true);
		static_call_cond(perf_lopwr_cb)(false);
		break;
	}
}

void shim_request(unsigned int cpu, enum linux_request request)
{
	shim_run_in(LINUX_IN_INTERRUPT, cpu, serve, &request);
}
