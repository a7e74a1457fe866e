// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/lbr/lbr.h"

#define BRS_DEPTH 16

/* LBR-ID-01. */
static const unsigned int depths[DESIGNS] = {
	[PENRYN] = 4,	   [NEHALEM] = 16,  [WESTMERE] = 16,	  [SANDY_BRIDGE_EP] = 16,
	[IVY_BRIDGE] = 16, [HASWELL] = 16,  [SKYLAKE] = 32,	  [ICE_LAKE] = 32,
	[SILVERMONT] = 8,  [GOLDMONT] = 32, [GOLDMONT_PLUS] = 32, [TREMONT] = 32,
};

unsigned int lbr_intel_depth(struct draft *draft)
{
	if (!draft_ask(draft, CAP_ARCH_LBR))
		return depths[design_of(draft)];
	return 8 * g_bit_storage(draft_ask(draft, CAP_LBR_DEPTHS)); /* ALBR-ID-01 */
}

unsigned int lbr_amd_depth(struct draft *draft)
{
	if (draft_ask(draft, CAP_AMD_LBR))
		return draft_ask(draft, CAP_AMD_LBR_DEPTH);
	return draft_ask(draft, CAP_BRS) ? BRS_DEPTH : 0;
}

bool lbr_has_call_stack(struct draft *draft)
{
	if (draft_ask(draft, CAP_ARCH_LBR))
		return draft_ask(draft, CAP_STACK_MODE);
	return is_big_since(design_of(draft), HASWELL) || design_of(draft) >= GOLDMONT;
}

static const struct variant variants[] = {
	{ "tsx", "haswell", ALTER({ CAP_HLE, 1 }, { CAP_RTM, 1 }) },
	{ "depth-16", "sapphire-rapids", ALTER({ CAP_LBR_DEPTHS, 0x2 }) },
	{ "depths-8-24", "sapphire-rapids", ALTER({ CAP_LBR_DEPTHS, 0x5 }) },
	{ "no-ring-filter", "sapphire-rapids", ALTER({ CAP_RING_FILTER, 0 }) },
	{ "no-type-filter", "sapphire-rapids", ALTER({ CAP_TYPE_FILTER, 0 }) },
	{ "no-stack-mode", "sapphire-rapids", ALTER({ CAP_STACK_MODE, 0 }) },
	{ "no-brs", "zen3", ALTER({ CAP_BRS, 0 }) },
	{ "no-lbr", "zen4", ALTER({ CAP_AMD_LBR, 0 }) },
	{ "depth-8", "zen4", ALTER({ CAP_AMD_LBR_DEPTH, 8 }) },
	{ 0 },
};

static const struct area areas[] = {
	{ "registers", lbr_register_families, .each_core_type = true },
	{ "caps", .families = lbr_caps_families },
	{ 0 },
};

const struct unit lbr_unit = { "lbr", x86_capabilities, variants, areas };
