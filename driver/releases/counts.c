// SPDX-License-Identifier: GPL-2.0-only
/* What perf counts of its events. A count that a release lacks is not checked. */
#include <linux/perf_event.h>

#include "driver/services/shim.h"
#include "releases.h"

static bool counts_something(struct perf_event_context *context)
{
	long left = 0;

#ifdef RELEASE_CONTEXT_NR_EVENTS_PRESENT
	left |= context->nr_events;
#endif
#ifdef RELEASE_CONTEXT_NR_FREQ_PRESENT
	left |= context->nr_freq;
#endif
#ifdef RELEASE_CONTEXT_NR_NO_SWITCH_FAST_PRESENT
	left |= local_read(&context->nr_no_switch_fast);
#endif
#ifdef RELEASE_CONTEXT_NR_STAT_PRESENT
	left |= context->nr_stat;
#endif
#ifdef RELEASE_CONTEXT_NR_USER_PRESENT
	left |= context->nr_user;
#endif
#ifdef RELEASE_CONTEXT_PIN_COUNT_PRESENT
	left |= context->pin_count;
#endif
	return left;
}

/* Before 6.2 the task has an array of them. */
void shim_check_contexts(struct task_struct *task)
{
	struct perf_event_context **const end = (void *)(&task->perf_event_ctxp + 1);

	for (struct perf_event_context **each = (void *)&task->perf_event_ctxp; each < end; each++)
		if (*each && list_empty(&(*each)->event_list) && counts_something(*each))
			shim_report(LINUX_LEAK, "a count in a context that has no event");
}

/* The scheduler and the fault handler would go on paying for one that is left on. */
void shim_keys_report_leaks(void)
{
#ifdef RELEASE_HOOK_KEYS_PRESENT
	bool is_on = static_key_enabled(&perf_sched_events);

	for (unsigned int i = 0; i < PERF_COUNT_SW_MAX; i++)
		is_on |= static_key_enabled(&perf_swevent_enabled[i]);
	if (is_on)
		shim_report(LINUX_LEAK, "a static key of perf's hooks");
#endif
}
