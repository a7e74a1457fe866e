// SPDX-License-Identifier: GPL-2.0-only
/* pebs/caps: how precise an event may ask to be. */
#include "tools/regen/pebs/pebs.h"
#include "tools/regen/probes.h"
#include "tools/regen/sysfs.h"

static const char *const precise_cycles[] = { "cycles:up", "cycles:upp", "cycles:uppp" };

/*
 * Level 2 needs the instruction's own address, which every core here has in its record or its
 * branch records. Linux gives level 3 to precise distribution, from Ivy Bridge and Goldmont on.
 */
static unsigned int max_precise(struct draft *draft, enum design design)
{
	if (!has_ds_pebs(draft) && !draft_ask(draft, CAP_ARCH_PEBS))
		return 0;
	return is_big_since(design, IVY_BRIDGE) || design >= GOLDMONT ? 3 : 2;
}

static void levels(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	g_autofree char *folder = g_strconcat(first_pmu(draft), "/caps", NULL);
	const enum design design = design_of(draft);
	const unsigned int most = max_precise(draft, design);

	if (!design)
		return;
	draft->kernel_feature = KNOWN_CPU;
	/* The file reads 0 until the first event has made Linux allocate the buffers. */
	draft_step(draft, "open", cJSON_CreateString("instructions:u"));
	expect_file(expect_folder(draft, folder), "max_precise", "%u", most);
	for (unsigned int level = 1; level <= G_N_ELEMENTS(precise_cycles); level++)
		probe_sampling(draft, precise_cycles[level - 1],
			       level <= most ? NULL : "EOPNOTSUPP");
}

const struct family pebs_caps_families[] = {
	FAMILY("levels", "Each level up to max_precise is accepted, and none above it.",
	       "PEBS-ID-01 PEBS-ID-02", NEEDS_INTEL, levels, 0, ONLY("no-ds", "unavailable")),
	{ 0 },
};
