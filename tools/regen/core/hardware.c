// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/core/hardware.h"

#define TYPE_ATOM 0x20
#define METEOR_LAKE 0xaa

/* The models that have a profile. Another gets no case that depends on its design. */
static const struct {
	unsigned int model;
	enum design design, small_design;
} models[] = {
	{ 0x17, .design = PENRYN },	  { 0x1a, .design = NEHALEM },
	{ 0x2c, .design = WESTMERE },	  { 0x2d, .design = SANDY_BRIDGE_EP },
	{ 0x3a, .design = IVY_BRIDGE },	  { 0x3c, .design = HASWELL },
	{ 0x3d, .design = HASWELL },	  { 0x4e, .design = SKYLAKE },
	{ 0x55, .design = SKYLAKE },	  { 0x5e, .design = SKYLAKE },
	{ 0x6a, .design = ICE_LAKE },	  { 0x7e, .design = ICE_LAKE },
	{ 0x8c, .design = ICE_LAKE },	  { 0x8f, .design = GOLDEN_COVE },
	{ 0xad, .design = GOLDEN_COVE },  { 0x37, .design = SILVERMONT },
	{ 0x5c, .design = GOLDMONT },	  { 0x7a, .design = GOLDMONT_PLUS },
	{ 0x9c, .design = TREMONT },	  { 0xbe, .design = GRACEMONT },
	{ 0x97, GOLDEN_COVE, GRACEMONT }, { METEOR_LAKE, GOLDEN_COVE, CRESTMONT },
	{ 0xbd, LION_COVE, CRESTMONT },	  { 0xc6, LION_COVE, CRESTMONT },
	{ 0xcc, LION_COVE, CRESTMONT },
};

unsigned int model_of(struct draft *draft)
{
	const uint64_t model =
		draft_ask(draft, CAP_EXTENDED_MODEL) << 4 | draft_ask(draft, CAP_BASE_MODEL);

	/* Only family 6 is known. */
	return draft_ask(draft, CAP_EXTENDED_FAMILY) ? 0 : model;
}

static bool is_small(struct draft *draft)
{
	return draft_ask(draft, CAP_CORE_TYPE) == TYPE_ATOM;
}

enum design design_of(struct draft *draft)
{
	const unsigned int model = model_of(draft);

	for (size_t i = 0; i < G_N_ELEMENTS(models); i++)
		if (models[i].model == model)
			return models[i].small_design && is_small(draft) ? models[i].small_design
									 : models[i].design;
	return UNKNOWN_DESIGN;
}

uint64_t model_cpuid(struct draft *draft, const char *leaf, enum cpuid_register reg)
{
	model_of(draft);
	return profile_cpuid(draft->profile, leaf, reg);
}

/* CNT-ID-01. */
uint64_t shared_counters(struct draft *draft)
{
	const uint64_t version = draft_ask(draft, CAP_VERSION);
	uint64_t fixed = 0;

	if (version >= 2)
		fixed = BIT(draft_ask(draft, CAP_FIXED)) - 1;
	if (version >= 5)
		fixed |= draft_ask(draft, CAP_FIXED_MAP);
	return (BIT(draft_ask(draft, CAP_GENERAL)) - 1) | FIXED_SET(fixed);
}

/* CNT-ID-02, CNT-ID-05. */
uint64_t own_counters(struct draft *draft)
{
	if (draft_ask(draft, CAP_LEAF_23))
		return draft_ask(draft, CAP_OWN_GENERAL) |
		       FIXED_SET(draft_ask(draft, CAP_OWN_FIXED));
	if (draft_ask(draft, CAP_HYBRID) && !is_small(draft))
		return BITS(7, 0) | FIXED_SET(BITS(3, 0));
	return shared_counters(draft);
}

uint64_t reloadable_counters(struct draft *draft)
{
	const uint64_t general = draft_ask(draft, CAP_RELOADABLE);

	return general ? general | FIXED_SET(model_cpuid(draft, "0x23.2", EBX)) : 0;
}

uint64_t arch_pebs_counters(struct draft *draft)
{
	if (!draft_ask(draft, CAP_ARCH_PEBS))
		return 0;
	return model_cpuid(draft, "0x23.5", EAX) | FIXED_SET(model_cpuid(draft, "0x23.5", ECX));
}

/* Meteor Lake's big cores have them, and do not say so. */
bool has_metrics(struct draft *draft)
{
	return draft_ask(draft, CAP_METRICS) ||
	       (draft_ask(draft, CAP_HYBRID) && !is_small(draft) && model_of(draft) == METEOR_LAKE);
}

bool has_tsx(struct draft *draft)
{
	return draft_ask(draft, CAP_RTM) || draft_ask(draft, CAP_HLE);
}

/* PEBS-ID-01. */
bool has_ds_pebs(struct draft *draft)
{
	return draft_ask(draft, CAP_DS) && !draft_ask(draft, CAP_PEBS_UNAVAILABLE);
}

uint64_t edges_of(uint64_t present, unsigned int limit)
{
	const uint64_t changes = present ^ (present << 1);

	return (BIT(0) | changes | changes >> 1) & (BIT(limit) - 1);
}

const char *first_pmu(struct draft *draft)
{
	return draft_ask(draft, CAP_HYBRID) ? "cpu_core" : "cpu";
}
