// SPDX-License-Identifier: GPL-2.0-only
/* arc/caps: where the driver registers, and the conditions that it publishes. */
#include "tools/regen/arc/arc.h"
#include "tools/regen/sysfs.h"

#define PMU "arc_pct"
#define NEEDS_PMU (NEEDS_PCT | NEEDS_CC)

/* ARC-CC-04 to ARC-CC-06, each with the capability that a core needs to have it. */
static const struct condition {
	const char *name;
	enum arc_capability core;
} conditions[] = {
	{ "crun", CAP_VERSION },    { "iall", CAP_VERSION },	{ "ijmp", CAP_VERSION },
	{ "ijmptak", CAP_VERSION }, { "bflush", CAP_VERSION },	{ "bstall", CAP_VERSION },
	{ "imemrdc", CAP_VERSION }, { "imemwrc", CAP_VERSION }, { "icm", CAP_VERSION },
	{ "dcm", CAP_VERSION },	    { "dclm", CAP_VERSION },	{ "dcsm", CAP_VERSION },
	{ "edtlb", CAP_MMU },	    { "eitlb", CAP_MMU },	{ "bpmp", CAP_V2 },
	{ "bpfail", CAP_ARC700 },   { "bpok", CAP_ARC700 },
};

static void present(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	expect_pmu(draft, PMU);
}

/* Counters without conditions get no case: the driver warns of such a core on purpose. */
static void absent(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	if (!draft_ask(draft, CAP_VERSION))
		expect_no_folder(draft, PMU);
}

/* A file's text holds the condition's number, which the rules leave open (ARC-CC-03). */
static void events(struct draft *draft, unsigned int core)
{
	cJSON *folder = expect_folder(draft, PMU "/events");

	for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++)
		if (conditions[i].core == core)
			expect_any_file(folder, conditions[i].name);
}

#define EVENTS(id, sentence, cited, core) \
	FAMILY(id, sentence, "ARC-ABI-02 " cited, NEEDS_PMU | BIT(core), events, core)

const struct family arc_caps_families[] = {
	FAMILY("pmu", "arc_pct exists with counters and conditions, whatever their options.",
	       "ARC-ABI-01 ARC-BCR-03", NEEDS_PMU, present, 0,
	       ONLY("32-bits", "1-counter", "32-counters", "no-interrupt", "arc700-bit-10")),
	FAMILY("no-pmu", "There is no arc_pct without counters.", "ARC-ABI-01 ARC-BCR-03", NEEDS_V2,
	       absent, 0),
	EVENTS("events", "events/ names the conditions that every core has.",
	       "ARC-CC-01 ARC-CC-04 ARC-CC-05", CAP_VERSION),
	EVENTS("events-of-mmu", "events/ names the TLB misses of a core with an MMU.", "ARC-CC-05",
	       CAP_MMU),
	EVENTS("events-of-arcv2", "events/ has bpmp on ARCv2.", "ARC-CC-06", CAP_V2),
	EVENTS("events-of-arc700", "events/ has bpfail and bpok on ARC700.", "ARC-CC-06",
	       CAP_ARC700),
	{ 0 },
};
