// SPDX-License-Identifier: GPL-2.0-only
/* Steps that make an interrupt arrive at a moment of the case's choosing. */
#include "conformance/steps/interrupts.h"

#include "conformance/harness/forks.h"
#include "conformance/harness/opened.h"
#include "conformance/harness/workload.h"
#include "conformance/steps/kind.h"

/* In the order of pmus. */
static const char *pmi_names[SIM_UNITS + 1];

__attribute__((constructor)) static void name_pmis(void)
{
	for_each_pmu(pmu)
		APPEND_STRINGS(pmi_names, STRINGS(pmu->vocabulary->pmi_name ?: pmu->id));
}

static unsigned int units_of(const cJSON *step)
{
	const char *name = cJSON_GetStringValue(json_get(step, "pmi"));

	return name ? 1U << pmus[step_choice(pmi_names, name)]->unit : UINT_MAX;
}

bool interrupts_step_is_idle(struct harness *harness, const cJSON *step)
{
	if (json_get(step, "pmi"))
		return !(sim_pmis_on_their_way(harness_cpu(harness)) & units_of(step));
	return json_get(step, "emergency_stop") && harness_cpu(harness)->in_nmi;
}

static void run_pmi(struct harness *harness, const cJSON *step)
{
	sim_hasten_pmis(harness_cpu(harness), units_of(step));
}

static void run_foreign_nmi(struct harness *harness, const cJSON *step)
{
	if (harness->machine.architecture != SIM_ARCH_X86)
		harness_give_up(harness, MESSAGE_ERROR, "only an x86 core has an NMI");
	harness->foreign_nmi_claims = 0;
	sim_raise_foreign_nmi(harness_cpu(harness));
	workload_take_interrupts(harness);
	if (json_get(step, "expect") && harness->foreign_nmi_claims)
		step_fail_as(harness, "NMI claimed", "perf claims an NMI that no PMU caused");
}

/* The event of @pmu on this CPU, if a crash stops that PMU. */
static struct opened *stopped_by_crash(const struct harness *harness, const struct pmu *pmu)
{
	return pmu->tracing && pmu->tracing->emergency_stop
		       ? harness->tracers[harness->cpu][pmu->unit].opened
		       : NULL;
}

/* The CPU never returns from the NMI of a crash, so nothing else is left to judge. */
static void crash(struct harness *harness)
{
	harness->kernel->crash(harness->cpu);
	for_each_pmu(pmu) {
		g_autofree char *text = NULL;

		if (!stopped_by_crash(harness, pmu) || !pmu->tracing->is_on(harness_cpu(harness)))
			continue;
		text = g_strdup_printf("%s() returns with %s set", pmu->tracing->emergency_stop,
				       pmu->tracing->enable_name);
		harness_fail(harness,
			     (struct failed_check){ "still-on", harness->cpu, .rule = "PERF-PMU-08",
						    .symptom = text },
			     "%s", text);
	}
	forks_end_try();
	case_end();
}

static void run_emergency_stop(struct harness *harness, const cJSON *step)
{
	for_each_pmu(pmu)
		if (stopped_by_crash(harness, pmu))
			stopped_by_crash(harness, pmu)->held = true;
	if (harness->kernel->is_disturbing())
		crash(harness);
	harness->kernel->emergency_stop(
		harness->cpu,
		step_choice(shape_context.choices, json_get_string(step, "emergency_stop", NULL)));
}

static const struct shape shape_pmi = {
	.kind = SHAPE_EITHER,
	.options = OPTIONS(SHAPE(SHAPE_STRING, .choices = pmi_names), &shape_true),
};

const struct step_kind interrupt_steps[] = {
	{ run_pmi, STEP_ANYWHERE, MEMBERS(REQUIRED("pmi", &shape_pmi)), NULL },
	{ run_foreign_nmi, STEP_DRIVER,
	  MEMBERS(REQUIRED("foreign_nmi", &shape_true), OPTIONAL("expect", ONE_OF("unclaimed"))),
	  NULL },
	{ run_emergency_stop, STEP_DRIVER, MEMBERS(REQUIRED("emergency_stop", &shape_context)),
	  NULL },
	{ 0 },
};
