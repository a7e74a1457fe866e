// SPDX-License-Identifier: GPL-2.0-only
/* core/extra: the registers that qualify an event on some of Intel's cores. */
#include "tools/regen/core/core.h"
#include "tools/regen/msr.h"

/* XREG-OCR-01, XREG-OCR-02: the legal bits of both registers, or 0 for one that is absent. */
static const uint64_t offcore_bits[DESIGNS][2] = {
	[NEHALEM] = { 0xffff, 0 },
	[WESTMERE] = { 0xffff, 0xffff },
	[SANDY_BRIDGE_EP] = { 0x3fffff8fff, 0x3fffff8fff },
	[IVY_BRIDGE] = { 0x3f807f8fff, 0x3f807f8fff },
	[HASWELL] = { 0x3fffff8fff, 0x3fffff8fff },
	[SKYLAKE] = { 0x3fffff8fff, 0x3fffff8fff },
	[ICE_LAKE] = { 0x3fffffbfff, 0x3fffffbfff },
	[GOLDEN_COVE] = { BITS(37, 0), BITS(37, 0) },
	[LION_COVE] = { BITS(43, 0), BITS(43, 0) },
	[SILVERMONT] = { 0x768005ffff, 0x368005ffff },
	[GOLDMONT] = { 0x760005ffbf, 0x360005ffbf },
	[GOLDMONT_PLUS] = { 0x760005ffbf, 0x360005ffbf },
	[TREMONT] = { 0x800ff0ffffff9fff, 0xff0ffffff9fff },
	[GRACEMONT] = { 0x8003f03fffffffff, 0x3f03fffffffff },
	[CRESTMONT] = { 0x800ff3ffffffffff, 0xff3ffffffffff },
};

/* Volume 3 gives the sub-event eight bits, and volume 4 reserves these among them. */
#define FRONTEND_DISPUTED (BIT(3) | BITS(7, 5))

/* A register with no @legal bit is absent. */
static void try_register(struct draft *draft, const struct msr *msr, uint64_t legal,
			 uint64_t unknown)
{
	if (legal)
		step_legal_bits(draft, msr, legal, unknown);
	else
		step_access(draft, msr, FAULTS);
}

static void offcore(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const enum design design = design_of(draft);

	for (unsigned int n = 0; design && n < 2; n++) {
		try_register(draft, MSR_N("MSR_OFFCORE_RSP_#", n), offcore_bits[design][n], 0);
		step_access(draft, MSR_N("MSR_SNOOP_RSP_#", n), only_if(design == CRESTMONT));
	}
}

static void load_latency(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const enum design design = design_of(draft);
	const bool exists = is_big_since(design, NEHALEM) || design >= GRACEMONT;

	if (design)
		try_register(draft, MSR("MSR_PEBS_LD_LAT"), exists ? BITS(15, 0) : 0, 0);
}

static void frontend(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	const enum design design = design_of(draft);
	const uint64_t legal = is_big_since(design, SKYLAKE) ? BITS(22, 0) & ~FRONTEND_DISPUTED : 0;

	if (design)
		try_register(draft, MSR("MSR_PEBS_FRONTEND"), legal, FRONTEND_DISPUTED);
}

/* Bits 1 and 2 come with a later microcode. */
static void force_abort(struct draft *draft, unsigned int subject G_GNUC_UNUSED)
{
	try_register(draft, MSR("MSR_TSX_FORCE_ABORT"), draft_ask(draft, CAP_FORCE_ABORT),
		     BITS(2, 1));
}

const struct family core_extra_families[] = {
	FAMILY("offcore", "Each off-core register takes the bits of its core, and no other.",
	       "XREG-OCR-02 XREG-OCR-01 CNT-GP-03", NEEDS_INTEL, offcore, 0),
	FAMILY("load-latency", "The threshold of the load latency has 16 bits, where it exists.",
	       "XREG-LAT-01 CNT-GP-03", NEEDS_INTEL, load_latency, 0),
	FAMILY("frontend", "Big cores from Skylake on take a front-end condition of 23 bits.",
	       "XREG-FE-01 CNT-GP-03", NEEDS_INTEL, frontend, 0),
	FAMILY("force-abort", "TSX_FORCE_ABORT exists only where it is enumerated.",
	       "CNT-GP-03 CNT-BUG-01", NEEDS_INTEL, force_abort, 0),
	{ 0 },
};
