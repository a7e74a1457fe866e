// SPDX-License-Identifier: GPL-2.0-only
/* What is wrong in itself: #GP, bad programming, and the kernel's own alarms. */
#include "conformance/bench/log.h"
#include "conformance/monitors/bts_scope.h"
#include "conformance/monitors/monitor.h"

static const struct alarm {
	const char *check;
	const char *rule;
	const char *prefix;
	bool fatal;
} alarms[] = {
	[LINUX_WARNING] = { "warning", "KERNEL-01", "WARNING", false },
	[LINUX_BUG] = { "bug", "KERNEL-01", "BUG", true },
	[LINUX_CRASH] = { "crash", "KERNEL-01", "crash", true },
	[LINUX_BAD_ACCESS] = { "asan", "KERNEL-07", "ASan", true },
	[LINUX_UNDEFINED_C] = { "ubsan", "KERNEL-07", "UBSan", false },
	[LINUX_LOCKDEP] = { "lockdep", "KERNEL-LOCK-01", "lockdep", false },
	[LINUX_BAD_PROBE] = { "probe", "ARC-ABI-01", "driver model", false },
	[LINUX_HANG] = { "hang", "KERNEL-02", "hang", true },
	[LINUX_STORM] = { "storm", "KERNEL-02", "interrupt storm", true },
	[LINUX_ATOMIC_SLEEP] = { "atomic-sleep", "KERNEL-03", "atomic context", false },
	[LINUX_WRONG_CPU] = { "wrong-cpu", "KERNEL-04", "wrong CPU", false },
	[LINUX_LEAK] = { "leak", "KERNEL-05", "left after the last close", false },
};

static struct sim_event last_fault;
/* When the NMI came; a handler moves the index, and clears the status bit. */
static bool bts_was_due[SIM_CPUS], pt_was_due[SIM_CPUS];

static void judge_violation(struct bench *bench, unsigned int cpu,
			    const struct dry_violation *violation)
{
	const bool undefined = violation->kind == DRY_VIOLATION_UNDEFINED;

	if (violation->kind == DRY_VIOLATION_UNMODELLED)
		bench_give_up(bench, REMARK_ERROR, "not modelled: %s", violation->reason);
	bench_fail(bench,
		   (struct objection){ undefined ? "undefined" : "operational-error", cpu,
				       .rule = violation->rule, .reason = violation->reason },
		   undefined ? "the hardware promises nothing when programmed like this"
			     : "the hardware gives up tracing with an operational error");
}

static void see_hardware(struct bench *bench, const struct sim_event *event)
{
	if (event->kind == SIM_VIOLATION) {
		judge_violation(bench, event->cpu->number, event->violation);
	} else if ((event->kind == SIM_READ || event->kind == SIM_WRITE) && event->access.fault) {
		last_fault = *event;
	} else if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_NMI) {
		bts_was_due[event->cpu->number] =
			bts_scope_is_on(event->cpu) && bts_scope_past_threshold(event->cpu);
		pt_was_due[event->cpu->number] =
			event->cpu->counters.global_status & DRY_GLOBAL_TRACE_TOPA_PMI;
	}
}

/* A PMI may land after its event has stopped (PT-TOPA-08), or after its cause was served. */
static bool needs_handler(const struct sim_cpu *cpu)
{
	return bts_was_due[cpu->number] ||
	       (pt_was_due[cpu->number] && dry_pt_peek(&cpu->pt, DRY_RTIT_CTL) & DRY_CTL_TRACE_EN);
}

static bool is_tolerated(const struct bench *bench, const struct linux_event *event)
{
	return event->kind == LINUX_WARNING &&
	       json_get_bool(bench_options(bench), "may_warn", false);
}

static void see_kernel(struct bench *bench, const struct linux_event *event)
{
	const struct alarm *alarm =
		event->kind < G_N_ELEMENTS(alarms) ? &alarms[event->kind] : NULL;

	if (event->kind == LINUX_UNSUPPORTED) {
		bench->cpu = event->cpu;
		bench_give_up(bench, REMARK_ERROR,
			      "%s; see docs/adding-a-service.md (installed in share/drypmu)",
			      event->text);
	} else if (event->kind == LINUX_UNCHECKED_GP) {
		const struct dry_violation *fault = last_fault.access.fault;
		g_autofree char *access = log_describe_access(&last_fault);

		bench_fail(bench,
			   (struct objection){ "unchecked-gp", event->cpu, .rule = fault->rule,
					       .reason = fault->reason },
			   "%s", access);
	} else if (event->kind == LINUX_UNCLAIMED_NMI) {
		if (needs_handler(&bench->machine.cpus[event->cpu]))
			bench_fail(bench,
				   (struct objection){ "unclaimed-nmi", event->cpu,
						       .rule = "KERNEL-06" },
				   "no handler claims an NMI while the trace is on");
	} else if (alarm && alarm->check && !is_tolerated(bench, event)) {
		bench_fail(bench,
			   (struct objection){ alarm->check, event->cpu, .rule = alarm->rule,
					       .site = event->site },
			   "%s%s%s", alarm->prefix, *event->text ? ": " : "", event->text);
		if (alarm->fatal)
			case_end();
	}
}

const struct monitor monitor_faults = {
	.hardware = see_hardware,
	.kernel = see_kernel,
};
