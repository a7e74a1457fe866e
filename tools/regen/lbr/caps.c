// SPDX-License-Identifier: GPL-2.0-only
/* lbr/caps: the depth that the driver publishes, and the branch filters that it accepts. */
#include "tools/regen/lbr/lbr.h"
#include "tools/regen/probes.h"
#include "tools/regen/sysfs.h"

#define CYCLES "cycles:u"
#define TAKEN_BRANCHES "cpu/event=0xc4/u"

/* Linux does in software what a select cannot do, so all but BRS have these. */
static const char *const type_filters[] = { "ANY_CALL", "ANY_RETURN", "IND_CALL", "COND" };

static void probe_filter(struct draft *draft, const char *event, const char *filter,
			 const char *refusal)
{
	static const char *const sampled[] = { "IP", "BRANCH_STACK" };
	const char *const filters[] = { "USER", filter };
	cJSON *attr = probe_sampling(draft, event, refusal);

	cJSON_AddItemToObject(attr, "sample_type",
			      cJSON_CreateStringArray(sampled, G_N_ELEMENTS(sampled)));
	cJSON_AddItemToObject(attr, "branch_sample_type",
			      cJSON_CreateStringArray(filters, G_N_ELEMENTS(filters)));
}

static void probe_types(struct draft *draft, const char *event, const char *refusal)
{
	for (size_t i = 0; i < G_N_ELEMENTS(type_filters); i++)
		probe_filter(draft, event, type_filters[i], refusal);
}

static void expect_depth(struct draft *draft, const char *pmu, unsigned int depth)
{
	g_autofree char *path = g_strconcat(pmu, "/caps", NULL);
	cJSON *caps = expect_folder(draft, path);

	if (depth)
		expect_file(caps, "branches", "%u", depth);
	else
		expect_no_file(caps, "branches");
}

static void intel_filters(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const unsigned int depth = lbr_intel_depth(draft);

	if (!depth)
		return;
	draft->kernel_feature = KNOWN_CPU;
	expect_depth(draft, first_pmu(draft), depth);
	if (draft_ask(draft, CAP_HYBRID))
		expect_depth(draft, "cpu_atom", depth);
	probe_filter(draft, CYCLES, "ANY", NULL);
	probe_types(draft, CYCLES, NULL);
	if (lbr_has_call_stack(draft))
		probe_filter(draft, CYCLES, "CALL_STACK", NULL);
	else if (draft_ask(draft, CAP_ARCH_LBR))
		probe_filter(draft, CYCLES, "CALL_STACK", "EOPNOTSUPP");
}

static void amd_filters(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const unsigned int depth = lbr_amd_depth(draft);

	expect_depth(draft, "cpu", depth);
	if (!depth) {
		probe_filter(draft, CYCLES, "ANY", "EOPNOTSUPP");
	} else if (draft_ask(draft, CAP_AMD_LBR)) {
		probe_filter(draft, CYCLES, "ANY", NULL);
		probe_types(draft, CYCLES, NULL);
		probe_filter(draft, CYCLES, "CALL_STACK", "EOPNOTSUPP");
	} else {
		probe_filter(draft, TAKEN_BRANCHES, "ANY", NULL);
		probe_filter(draft, CYCLES, "ANY", "EINVAL");
		probe_types(draft, TAKEN_BRANCHES, "EINVAL");
	}
}

const struct family lbr_caps_families[] = {
	FAMILY("filters",
	       "The depth is published, and each filter that the core can serve accepted.",
	       "LBR-ID-01 ALBR-ID-01", NEEDS_INTEL, intel_filters, 0,
	       ONLY("depth-16", "no-stack-mode")),
	FAMILY("amd-filters", "LbrExtV2 has no call stack, and BRS one event and no filter.",
	       "AMDL-REG-01 BRS-REG-01", NEEDS_AMD, amd_filters, 0, AMD_ONLY),
	{ 0 },
};
