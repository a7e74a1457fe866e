// SPDX-License-Identifier: GPL-2.0-only
/* What a mapping brings goes with it: the charge for its locked pages, and the right to RDPMC. */
#include "conformance/harness/monitor.h"

/* -1 if there is no telling, as the manual does not say whether a second mapping is charged. */
static long mapped_pages(const struct harness *harness)
{
	uint64_t bytes = 0;

	for_each_live(opened, harness) {
		if (opened->second.handle)
			return -1;
		bytes += (opened->records.handle ? opened->records.size : 0) +
			 (opened->aux.handle ? opened->aux.size : 0);
	}
	return (long)(bytes / SIM_PAGE_SIZE);
}

static long charged_pages(const struct harness *harness)
{
	long pages = harness->kernel->user_pages(false) + harness->kernel->user_pages(true);
	uint32_t processes = 0;

	for (const struct task *task = harness->tasks; task < harness->tasks + harness->task_count;
	     task++) {
		if (task->exited || processes >> task->process->index & 1)
			continue;
		processes |= 1U << task->process->index;
		pages += harness->kernel->pinned_pages(task->pid);
	}
	return pages;
}

static void check_pages(struct harness *harness)
{
	static long excess; /* that has been reported */
	const long mapped = mapped_pages(harness), charged = charged_pages(harness);

	if (mapped < 0 || charged - mapped == excess)
		return;
	harness_fail(harness,
		     (struct failed_check){ "locked-memory", harness->cpu, .rule = "PERF-MAP-02",
					    .symptom = charged - mapped > excess
							       ? "too many pages"
							       : "too few pages" },
		     "%s pages are charged as locked than the buffers have",
		     charged - mapped > excess ? "more" : "fewer");
	excess = charged - mapped;
}

static bool is_mapped_by(const struct mapping *mapping, const struct task *task)
{
	return mapping->handle && mapping->task->process == task->process;
}

/* In the setting 1 of the sysfs file, the right comes with a mapping of a counter. */
static const char *problem_with_rdpmc(struct harness *harness, const struct task *task,
				      bool allowed)
{
	bool promised = harness->settings.rdpmc == 2, possible = promised;

	for_each_live(opened, harness) {
		if (harness->settings.rdpmc != 1 || opened_is_software(opened))
			continue;
		possible |=
			is_mapped_by(&opened->records, task) || is_mapped_by(&opened->second, task);
		promised |= is_mapped_by(&opened->records, task) && opened->writers->len == 1 &&
			    opened_may_hide_records(opened) &&
			    reader_control_page(harness, opened)->cap_user_rdpmc;
	}
	if (allowed && !possible)
		return "may use RDPMC without the right to";
	return promised && !allowed ? "may not use RDPMC, although it has the right to" : NULL;
}

static void end_interval(struct harness *harness)
{
	if (!harness->interval.has_calls)
		return;
	check_pages(harness);
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		const struct task *task = harness->running[cpu];
		const char *problem =
			task ? problem_with_rdpmc(harness, task, harness->kernel->allows_rdpmc(cpu))
			     : NULL;

		if (problem)
			harness_fail(harness,
				     (struct failed_check){ "rdpmc", cpu, .rule = "PERF-MAP-03",
							    .symptom = problem },
				     "the task \"%s\" %s", task->name, problem);
	}
}

const struct monitor monitor_accounts = { .interval = end_interval };
