// SPDX-License-Identifier: GPL-2.0-only
/* On a CPU that has had an IBS event, NMIs are claimed, and counted once. */
#include "conformance/pmus/ibs/engines.h"

static struct nmi {
	bool latched;	  /* IBS has raised the next one */
	bool from_ibs;	  /* and the one under way */
	bool has_counter; /* its handlers have written to the core counters */
} nmis[SIM_CPUS];

static void see_hardware(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	struct nmi *nmi = &nmis[event->cpu->number];

	if (event->kind == SIM_PMI)
		nmi->latched |= !event->masked;
	else if (event->kind == SIM_INTERRUPT && event->vector == SIM_VECTOR_NMI)
		*nmi = (struct nmi){ .from_ibs = nmi->latched };
	else if (event->kind == SIM_WRITE && event->unit == SIM_COUNTERS)
		nmi->has_counter = true;
}

static void check_count(struct harness *harness, const struct linux_event *event)
{
	g_autoptr(GString) served = g_string_new(NULL);

	ibs_for_each_engine(engine, event->cpu)
		if (engine->served)
			g_string_append_printf(served, "%s%s", served->len ? " and " : "",
					       engine->kind->pmu);
	if (event->counted == 1 || (!event->counted && !served->len))
		return;
	if (nmis[event->cpu].has_counter)
		g_string_append_printf(served, "%sa core counter", served->len ? " and " : "");
	harness_fail(harness,
		     (struct failed_check){ "nmi-count", event->cpu, .rule = "IBS-ABI-10",
					    .symptom = nmis[event->cpu].has_counter &&
								       event->counted == 2
							       ? "twice with a counter"
							       : NULL },
		     "an NMI that serves %s adds %u to apic_perf_irqs",
		     served->len ? served->str : "no sample", event->counted);
}

/* If an earlier NMI took the sample, nothing is left to show whose this one is. */
static void check_unclaimed(struct harness *harness, unsigned int cpu)
{
	ibs_for_each_engine(engine, cpu)
		if (nmis[cpu].from_ibs && engine->was_waiting)
			harness_fail(
				harness,
				(struct failed_check){ "unclaimed-nmi", cpu, .rule = "IBS-INT-05" },
				"no handler claims the NMI for a sample of %s", engine->kind->pmu);
}

static void see_kernel(struct harness *harness, const struct linux_event *event)
{
	if (event->kind == LINUX_NMI_SERVED && ibs_engine(event->cpu, IBS_OP))
		check_count(harness, event);
	else if (event->kind == LINUX_UNCLAIMED_NMI)
		check_unclaimed(harness, event->cpu);
}

const struct monitor monitor_nmi_ibs = {
	.units = 1 << SIM_IBS,
	.hardware = see_hardware,
	.kernel = see_kernel,
};
