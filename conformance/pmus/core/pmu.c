// SPDX-License-Identifier: GPL-2.0-only
/* perf's core, and x86's core counters. The monitors of counts are shared with ARC. */
#include <inttypes.h>

#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"
#include "conformance/steps/kind.h"
#include "conformance/pmus/core/requests.h"

extern const struct monitor monitor_counter_state, monitor_metrics;

static const struct monitor *const monitors[] = { &monitor_counter_state, &monitor_metrics, NULL };

extern const struct pmu_counting core_counting;
extern const struct pmu_hints core_hints;

static const char *const terms[] = {
	"event", "umask",    "edge",	      "pc",	  "any",	 "inv",
	"cmask", "eq",	     "in_tx",	      "in_tx_cp", "offcore_rsp", "snoop_rsp",
	"ldlat", "frontend", "metrics_clear", "acr_mask", NULL,
};

static const struct pmu_device devices[] = {
	{ "cpu", terms, 0 },
	{ "cpu_core", terms, 0 },
	{ "cpu_atom", terms, 0 },
	{ 0 },
};

/* Its cases open events of every PMU that has a device. */
static bool depends_on(enum dry_capability_id id)
{
	const struct pmu *pmu = pmu_in_name(dry_capabilities[id].name);

	return pmu && pmu->devices->name;
}

static void log_mark(struct harness *harness, const struct sim_event *event)
{
	harness_log(harness, event->cpu->number, "counters %#" PRIx64 " overflow",
		    event->mark.position);
}

static const struct step_kind steps[] = {
	{ core_run_request, STEP_DRIVER,
	  MEMBERS(REQUIRED("kernel_asks", SHAPE(SHAPE_STRING, .choices = core_request_names))),
	  NULL },
	{ 0 },
};

static const struct pmu_vocabulary vocabulary = {
	.steps = steps,
	.features = STRINGS("auto_reload", "metrics_clear"),
	.pmi_name = "counters",
};

const struct pmu pmu_core = {
	.id = "core",
	.devices = devices,
	.monitors = monitors,
	.capability = DRY_CAP_VENDOR,
	.unit = SIM_COUNTERS,
	.interrupt_name = "counter PMI",
	.also_covers = STRINGS("arch/x86/events/core.c", "arch/x86/events/intel/core.c",
			       "arch/x86/events/amd/core.c", "kernel/events/ring_buffer.c",
			       "kernel/events/callchain.c", "kernel/events/core.c"),
	.paths = STRINGS("arch/x86/events/intel/ds.c", "arch/x86/events/intel/*",
			 "arch/x86/events/amd/*", PMU_X86_PATHS),
	.counting = &core_counting,
	.vocabulary = &vocabulary,
	.hints = &core_hints,
	.depends_on = depends_on,
	.log_mark = log_mark,
};
