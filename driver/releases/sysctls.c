// SPDX-License-Identifier: GPL-2.0-only
/* perf's sysctls, on releases that list them with those of the rest of the kernel. */
#include <linux/perf_event.h>
#include <linux/sysctl.h>

#include "driver/services/shim.h"
#include "releases.h"

#ifdef RELEASE_SYSCTLS_CENTRAL_UPDATE
#define perf_event_max_sample_rate_handler perf_proc_update_handler
#endif

#define SYSCTL(name, variable, handler, least, most)                                \
	{                                                                           \
		.procname = (name), .data = &(variable), .proc_handler = (handler), \
		.extra1 = (least), .extra2 = (most)                                 \
	}

void shim_sysctls_init(void)
{
#ifndef RELEASE_SYSCTLS_OWN
	static int deepest_stack = 640 * 1024;
	static const struct ctl_table table[] = {
		SYSCTL("perf_event_paranoid", sysctl_perf_event_paranoid, proc_dointvec, NULL,
		       NULL),
		SYSCTL("perf_event_mlock_kb", sysctl_perf_event_mlock, proc_dointvec, NULL, NULL),
		SYSCTL("perf_event_max_sample_rate", sysctl_perf_event_sample_rate,
		       perf_event_max_sample_rate_handler, SYSCTL_ONE, NULL),
		SYSCTL("perf_cpu_time_max_percent", sysctl_perf_cpu_time_max_percent,
		       perf_cpu_time_max_percent_handler, SYSCTL_ZERO, SYSCTL_ONE_HUNDRED),
		SYSCTL("perf_event_max_stack", sysctl_perf_event_max_stack,
		       perf_event_max_stack_handler, SYSCTL_ZERO, &deepest_stack),
		SYSCTL("perf_event_max_contexts_per_stack",
		       sysctl_perf_event_max_contexts_per_stack, perf_event_max_stack_handler,
		       SYSCTL_ZERO, SYSCTL_ONE_THOUSAND),
	};

	shim_register_sysctls(table, ARRAY_SIZE(table));
#endif
}
