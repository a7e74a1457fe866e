// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* IBS-FE-01, IBS-FE-02, IBS-FE-10 to IBS-FE-12. Every page is 4K. */
#include "models/ibs/ibs.h"
#include "models/ibs/noise.h"
#include "models/ibs/sample.h"

#define LOST_ADDRESS_ONE_IN 64

static uint64_t finish(struct dry_ibs *ibs, uint64_t status, uint32_t extra_latency)
{
	uint64_t *random = &ibs->fetch.random;
	const uint32_t latency = dry_random_between(random, 4, 8) + extra_latency;

	ibs->fetch_sample.physical &= ibs->caps.physical_bits;
	if (ibs->caps.erratum_1197 && dry_one_in(random, LOST_ADDRESS_ONE_IN))
		ibs->fetch_sample.linear = 0; /* IBS-BUG-05 */
	if (ibs->caps.erratum_1238)
		status ^= dry_random(random) & DRY_IBS_FETCH_IC_MISS; /* IBS-BUG-06 */
	return dry_set_bits(status, DRY_IBS_FETCH_LAT, dry_ibs_saturate(latency));
}

uint64_t dry_ibs_sample_fetch(struct dry_ibs *ibs, const struct dry_reference *fetch)
{
	uint64_t status = DRY_IBS_FETCH_COMP | DRY_IBS_FETCH_PHY_ADDR_VALID;

	ibs->fetch_sample = (struct dry_ibs_fetch_sample){
		.linear = fetch->address,
		.physical = fetch->physical,
	};
	if (fetch->tlb_miss) {
		status |= DRY_IBS_FETCH_L1_TLB_MISS | DRY_IBS_FETCH_L2_TLB_MISS;
		ibs->fetch_sample.extended = dry_ibs_refill_latency(&ibs->fetch.random);
	}
	if (fetch->level > DRY_L1)
		status |= DRY_IBS_FETCH_IC_MISS | (ibs->caps.zen4 ? DRY_IBS_FETCH_OC_MISS : 0);
	if (fetch->level > DRY_L2)
		status |= DRY_IBS_FETCH_L2_MISS;
	if (fetch->level > DRY_L3 && ibs->caps.zen4)
		status |= DRY_IBS_FETCH_L3_MISS;
	return finish(ibs, status, fetch->latency);
}

/* IBS-FE-10: it is killed before it reaches the ITLB. */
uint64_t dry_ibs_sample_aborted_fetch(struct dry_ibs *ibs, uint64_t address)
{
	const uint64_t meaningless = DRY_IBS_FETCH_L1_TLB_PG_SZ | DRY_IBS_FETCH_L2_MISS;

	ibs->fetch_sample = (struct dry_ibs_fetch_sample){
		.linear = address,
		.physical = dry_ibs_noise_address(&ibs->fetch.random),
	};
	return finish(ibs, dry_random(&ibs->fetch.random) & meaningless, 0); /* IBS-FE-11 */
}
