// SPDX-License-Identifier: GPL-2.0-only
/* The kernel's life: boot in Linux's order, and the stocktaking at the end. */
#include <linux/init.h>
#include <linux/maple_tree.h>
#include <linux/perf_event.h>
#include <linux/radix-tree.h>
#include <../events/perf_event.h>

#include "driver/services/lockdep.h"
#include "interface.h"
#include "sim/execute.h"

/* kernel.ld puts these in this order; each ends where the next begins. */
extern initcall_entry_t shim_early_initcalls[], shim_initcalls[], shim_initcalls_end[];
extern char shim_text_start[], shim_arcv2_text[], shim_arc700_text[], shim_common_text[];

static const char *const texts[] = {
	[SHIM_X86] = shim_text_start,
	[SHIM_ARCV2] = shim_arcv2_text,
	[SHIM_ARC700] = shim_arc700_text,
	shim_common_text,
};

static void report_crash(enum linux_event_kind kind, const char *text)
{
	shim_die(kind, "%s", text);
}

static void run_initcall(initcall_t initcall)
{
	const int count = preempt_count();
	const unsigned int older_blocks = shim_percpu_blocks();

	if (initcall() < 0)
		shim_percpu_disown(older_blocks);
	if (preempt_count() != count)
		shim_die(LINUX_BUG, "an initcall returns with another preempt count");
}

/* Those of other architectures are left out, and only a driver's allocations may fail. */
static void run_initcalls(initcall_entry_t *first, const initcall_entry_t *end)
{
	const char *const *own = &texts[shim_architecture()];

	for (; first < end; first++) {
		const initcall_t initcall = initcall_from_entry(first);
		const char *const code = (const char *)initcall;
		const bool common = code >= shim_common_text;

		shim_spare_allocations(common);
		if (common || (code >= own[0] && code < own[1]))
			run_initcall(initcall);
	}
	shim_spare_allocations(false);
}

static void on_every_cpu(void (*function)(void))
{
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++) {
		shim_switch_cpu(cpu);
		function();
	}
	shim_switch_cpu(0);
}

static void start_cpu(void)
{
	shim_tasks_init();
	shim_timers_init();
}

static void go_idle(void)
{
	sim_execute(shim_hardware(), SIM_HLT, 0);
}

/* LBR, BTS and PT exclude one another, so a reference left by one refuses another. */
static bool branch_tracers_are_taken(void)
{
	for (unsigned int user = 0; user < x86_lbr_exclusive_max; user++) {
		if (x86_add_exclusive(user))
			return true;
		x86_del_exclusive(user);
	}
	return false;
}

/* The PT driver keeps a reference on behalf of a trace that it finds running. */
static bool taken_at_boot;

bool shim_prepare(void)
{
	static bool prepared;

	prepared = prepared || (host_missing_protect() && shim_percpu_init());
	return prepared;
}

void shim_boot(const struct linux_setup *setup)
{
	shim_setup = *setup;
	if (!host_catch_crashes(report_crash))
		shim_die(LINUX_UNSUPPORTED, "the host refuses to trap the kernel's bad accesses");
	if (!shim_prepare())
		shim_die(LINUX_UNSUPPORTED, "the host refuses to map the kernel's memory");
	shim_sanitizers_init();
	shim_cpus_init();
	shim_features_init();
	shim_pages_init();
	on_every_cpu(start_cpu);

	shim_begin_operation();
	shim_bringing_up = shim_pinned = true;
	shim_hotplug_init();
	shim_entry_area_init();
	shim_page_tables_init();
	shim_program_files_init();
	shim_sysctls_init();
	radix_tree_init();
	maple_tree_init();
	perf_event_init();
	run_initcalls(shim_early_initcalls, shim_initcalls);
	shim_start_cpus();
	shim_pinned = false;
	shim_fail_allocation(setup->failing_allocation);
	run_initcalls(shim_initcalls, shim_initcalls_end);
	shim_finish_failing();
	shim_bringing_up = false;
	shim_heap_end_boot();

	taken_at_boot = branch_tracers_are_taken();
	shim_for_each_pmu(shim_watch_pmu);
	shim_rcu_run_callbacks();
	on_every_cpu(go_idle);
}

void shim_shut_down(void)
{
	shim_switch_cpu(0);
	shim_begin_operation();
	shim_run_delayed_work();
	shim_rcu_run_callbacks();
	shim_lockdep_check_task();
	shim_heap_report_leaks();
	shim_pages_report_leaks();
	shim_page_tables_report_leaks();
	shim_percpu_report_leaks();
	shim_tasks_report_leaks();
	shim_files_report_leaks();
	shim_program_file_report_leaks();
	shim_northbridge_report_leaks();
	shim_keys_report_leaks();
	if (branch_tracers_are_taken() && !taken_at_boot)
		shim_report(LINUX_LEAK, "an exclusive reference to the branch tracers");
}
