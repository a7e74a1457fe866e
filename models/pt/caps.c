// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/pt/caps.h"

#include "models/pt/registers.h"

#define LAST_CAPABILITY DRY_CAP_PT_TGL052
_Static_assert(LAST_CAPABILITY < 64, "dry_pt_caps.present has a bit for each");

/* An address width, or the architecture's default if CPUID gives none. */
static uint8_t width(uint64_t enumerated, uint8_t otherwise, uint8_t most)
{
	if (!enumerated)
		return otherwise;
	return enumerated < most ? enumerated : most;
}

static void read_subleaf_1(struct dry_pt_caps *caps, const struct dry_identity *identity)
{
	const uint64_t ranges = dry_capability_get(identity, DRY_CAP_PT_ADDRESS_RANGES);

	if (dry_pt_has(caps, DRY_CAP_PT_IP_FILTER))
		caps->ranges = ranges < DRY_PT_MAX_RANGES ? ranges : DRY_PT_MAX_RANGES;
	caps->mtc_periods = dry_capability_get(identity, DRY_CAP_PT_MTC_PERIODS);
	caps->cyc_thresholds = dry_capability_get(identity, DRY_CAP_PT_CYC_THRESHOLDS);
	caps->psb_periods = dry_capability_get(identity, DRY_CAP_PT_PSB_PERIODS);
}

void dry_pt_caps_init(struct dry_pt_caps *caps, const struct dry_identity *identity)
{
	/* A part without sub-leaf 1 can still hold the reset value of CTL. */
	*caps = (struct dry_pt_caps){ .mtc_periods = 1, .cyc_thresholds = 1, .psb_periods = 1 };

	for (enum dry_capability_id id = 0; id <= LAST_CAPABILITY; id++)
		if (dry_capability_get(identity, id))
			caps->present |= DRY_BIT(id);
	if (dry_pt_has(caps, DRY_CAP_PT_MAX_SUBLEAF))
		read_subleaf_1(caps, identity);
	if (dry_pt_has(caps, DRY_CAP_TSC_NUMERATOR) && dry_pt_has(caps, DRY_CAP_TSC_DENOMINATOR)) {
		caps->tsc_numerator = dry_capability_get(identity, DRY_CAP_TSC_NUMERATOR);
		caps->tsc_denominator = dry_capability_get(identity, DRY_CAP_TSC_DENOMINATOR);
	}
	/* PT-ID-07, PT-ID-10: a model number would not tell a hybrid's core types apart. */
	caps->big_core = dry_pt_has(caps, DRY_CAP_PT_PSB_CYC) && !dry_pt_has(caps, DRY_CAP_PT_LIP);
	caps->physical_bits = width(dry_capability_get(identity, DRY_CAP_PHYSICAL_BITS), 36, 52);
	caps->linear_bits = width(dry_capability_get(identity, DRY_CAP_LINEAR_BITS), 48, 64);
}
