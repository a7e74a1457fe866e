// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/runner/case.h"

#include "conformance/harness/forks.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"
#include "conformance/harness/tasks.h"
#include "conformance/observe/actions.h"
#include "conformance/observe/edges.h"
#include "conformance/runner/dispatch.h"
#include "conformance/steps/step.h"
#include "models/random.h"
#include "conformance/harness/workload.h"

#define FIRST_CPU 1

extern const struct monitor monitor_traces, monitor_faults, monitor_aux, monitor_wakeups,
	monitor_trace_state, monitor_trace_coverage, monitor_hardware_counts, monitor_counted,
	monitor_sample_period, monitor_count_page, monitor_side_band, monitor_records, monitor_lost,
	monitor_software_counts, monitor_clock_samples, monitor_read_format, monitor_scheduling,
	monitor_notifications, monitor_sigtrap, monitor_throttling, monitor_accounts,
	monitor_privilege, monitor_user_page, monitor_times;

/* Monitors hear of an event in this order. */
static void add_monitors(const struct harness *harness)
{
	/* The first only passes traces on, and any other may end the case. */
	static const struct monitor *const first[] = { &monitor_traces, &monitor_faults,
						       &monitor_aux, &monitor_wakeups, NULL };
	static const struct monitor *const of_traces[] = { &monitor_trace_state,
							   &monitor_trace_coverage, NULL };
	static const struct monitor *const of_counts[] = { &monitor_hardware_counts,
							   &monitor_counted, &monitor_sample_period,
							   &monitor_count_page, NULL };
	/* At the end of an interval, each of these uses only what those after it have yet to clear.
	 */
	static const struct monitor *const of_core[] = {
		&monitor_side_band,	  &monitor_records,	  &monitor_lost,
		&monitor_software_counts, &monitor_clock_samples, &monitor_read_format,
		&monitor_scheduling,	  &monitor_notifications, &monitor_sigtrap,
		&monitor_throttling,	  &monitor_accounts,	  &monitor_privilege,
		&monitor_user_page,	  &monitor_times,	  NULL
	};

	monitors_add(harness, first);
	for_each_pmu(pmu)
		if (pmu->tracing)
			monitors_add(harness, pmu->monitors);
	monitors_add(harness, of_traces);
	monitors_add(harness, of_counts);
	for_each_pmu(pmu)
		if (!pmu->tracing)
			monitors_add(harness, pmu->monitors);
	if (harness->kernel)
		monitors_add(harness, of_core);
}

static void build_machine(struct harness *harness, const cJSON *options)
{
	struct sim_setup setup = {
		.core_types = { &harness->job->core_types[0], &harness->job->core_types[1] },
		.seed = harness->job->seed,
		.high_memory = g_str_equal(json_get_string(options, "memory", "low"), "high"),
		.varied_data = json_get_bool(options, "varied_data", false),
		.smt = json_get_bool(options, "smt", false),
		.observe = dispatch_hardware,
		.observer = harness,
	};

	steps_configure(&setup, options);
	if (!sim_machine_init(&harness->machine, &setup))
		harness_give_up(harness, MESSAGE_ERROR,
				"the host has no room for the machine's RAM");
	for_each_pmu(pmu)
		if (pmu->counting &&
		    sim_units[pmu->unit]->architecture == harness->machine.architecture)
			harness->counting = pmu->counting;
	if (json_get(options, "pmi_skid"))
		sim_set_skid(&harness->machine, json_get_u64(options, "pmi_skid", 0));
}

/* Each CPU is in a system call of a task, so that a step can leave for ring 3. */
static void start_bare(struct harness *harness)
{
	static struct sim_thread tasks[SIM_CPUS];
	struct sim_machine *machine = &harness->machine;

	for (unsigned int number = 0; number < SIM_CPUS; number++) {
		sim_thread_init(&tasks[number], &machine->program, SIM_USER_BASE,
				dry_random(&machine->random));
		sim_syscall(&machine->cpus[number]);
		sim_switch_task(&machine->cpus[number], &tasks[number]);
	}
	steps_prepare(harness);
}

static void boot(struct harness *harness, const cJSON *options)
{
	const struct linux_setup setup = {
		.machine = &harness->machine,
		.fragmented = json_get_bool(options, "fragmented", false),
		.page_table_isolation = json_get_bool(options, "pti", false),
		.counters_reserved = json_get_bool(options, "counters_reserved", false),
		.edges = edges_begin(harness),
		.observe = dispatch_kernel,
		.observer = harness,
	};
	const cJSON *need;

	cJSON_ArrayForEach(need, json_get(harness->job->vector, "needs"))
		if (!harness_kernel_has(harness, need->valuestring))
			harness_give_up(harness, MESSAGE_SKIP, "this kernel has no %s",
					need->valuestring);
	steps_prepare(harness);
	steps_boot(harness, &setup);
	harness->settings.paranoid = harness->kernel->read_sysctl("perf_event_paranoid");
	harness->settings.sample_rate = harness->kernel->read_sysctl("perf_event_max_sample_rate");
	harness->settings.highest_sample_rate = harness->settings.sample_rate;
	harness->settings.rdpmc = 1;
	tasks_start(harness);
	workload_take_interrupts(harness);
}

/* Ends each event as perf does, so that all of each trace is judged. Then all tasks exit. */
static void shut_down(struct harness *harness)
{
	for (guint i = 0; i < harness->events->len; i++)
		steps_finish_event(harness, harness->events->pdata[i]);
	workload_take_interrupts(harness);
	tasks_exit_all(harness);
	harness->kernel->shut_down();
}

void case_run(const struct job *job, const struct linux_interface *kernel,
	      void (*report)(const struct message *message))
{
	static struct harness harness;
	const cJSON *options = json_get(job->vector, "machine");
	const cJSON *steps = json_get(job->vector, "steps");

	harness.job = job;
	harness.kernel = kernel;
	harness.report = report;
	harness.unmonitored = json_get_bool(options, "unmonitored", false);
	harness.cpu = FIRST_CPU;
	harness.step = g_string_new(NULL);
	harness.failures = g_hash_table_new(NULL, NULL);
	harness.texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	harness.provoked = g_hash_table_new(g_str_hash, g_str_equal);
	harness.events = g_ptr_array_new();
	harness.live = g_ptr_array_new();

	add_monitors(&harness);
	build_machine(&harness, options);
	harness.machine.skips_retires = true;
	harness.see_record = actions_see_record;
	actions_begin(&harness);
	if (harness.kernel)
		boot(&harness, options);
	else
		start_bare(&harness);
	steps_run(&harness, steps);
	forks_check_point(&harness);
	if (harness.kernel)
		shut_down(&harness);
	monitors_finish(&harness);
	harness_check_provoked(&harness);
	actions_complete();
	forks_end_try();
}
