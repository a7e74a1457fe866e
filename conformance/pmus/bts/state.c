// SPDX-License-Identifier: GPL-2.0-only
/* The BTS driver reports correctly whether its event runs, and whether an NMI is its own. */
#include "conformance/harness/log.h"
#include "conformance/harness/monitor.h"
#include "conformance/pmus/bts/scope.h"
#include "models/capability.h"

static struct nmi {
	bool latched; /* BTS has raised the next one */
	bool shows;   /* it raised the one under way, and is off, but the DS area still says so */
} nmis[SIM_CPUS];

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	const struct sim_cpu *cpu = event->cpu;
	struct nmi *nmi = &nmis[cpu->number];

	if (event->kind == SIM_PMI)
		nmi->latched |= !event->masked;
	else if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_NMI)
		*nmi = (struct nmi){ .shows = nmi->latched && !bts_scope_is_on(cpu) &&
					      bts_scope_past_threshold(cpu) };
}

static const char *untruth_in(const struct linux_call *call)
{
	if (call->callback == LINUX_STOP && !call->stopped)
		return "without PERF_HES_STOPPED";
	if (call->callback != LINUX_ADD || call->result)
		return NULL;
	if (call->flags & LINUX_EF_START)
		return call->stopped ? "success, but has not started the event" : NULL;
	return call->stopped ? NULL : "without PERF_HES_STOPPED";
}

static void check_return(struct harness *harness, const struct linux_event *event)
{
	const char *untruth = untruth_in(&event->call);
	g_autofree char *text = untruth ? log_describe_call(&event->call) : NULL;

	if (untruth)
		harness_fail(harness,
			     (struct failed_check){ "bts-state", event->cpu, .rule = "BTS-ABI-06" },
			     "%s returns %s", text, untruth);
}

/* Intel's core driver hands such an event to BTS (BTS-ABI-07). */
static bool samples_each_branch(const struct harness *harness, const struct opened *opened)
{
	return opened && opened->attr.type == PERF_TYPE_HARDWARE &&
	       opened->attr.config == PERF_COUNT_HW_BRANCH_INSTRUCTIONS && !opened->attr.freq &&
	       opened->attr.sample_period == 1 &&
	       dry_capability_get(harness->machine.cpus[0].identity, DRY_CAP_BTS);
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	if (event->kind == LINUX_CALL && event->call.callback == LINUX_ADD &&
	    samples_each_branch(harness, opened_with_id(harness, event->call.opened_id)))
		harness_give_up(harness, MESSAGE_ERROR,
				"no monitor can follow the BTS behind a branch event of period 1");
	if (event->kind == LINUX_RETURN && unit_of_pmu(event->call.pmu) == SIM_BTS)
		check_return(harness, event);
	else if (event->kind == LINUX_UNCLAIMED_NMI && nmis[event->cpu].shows)
		harness_fail(
			harness,
			(struct failed_check){ "unclaimed-nmi", event->cpu, .rule = "BTS-INT-06" },
			"no handler claims BTS's NMI, although the index is at its threshold");
}

const struct monitor monitor_bts_state = {
	.units = 1 << SIM_BTS,
	.hardware = see_hardware,
	.kernel = see_kernel,
};
