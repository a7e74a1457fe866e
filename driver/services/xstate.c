// SPDX-License-Identifier: GPL-2.0-only
/* XSAVES and XRSTORS of the last branch records, the only state that perf saves that way. */
#include <linux/mm.h> /* Linux 6.1's fpu/types.h includes nothing that it needs */

#include <asm/fpu/types.h>
#include <asm/fpu/xstate.h>

#include "shim.h"

/* In the compacted form, it follows the header. */
static struct dry_lbr_state *state_in(struct xregs_state *xsave, u64 mask)
{
	if (mask != XFEATURE_MASK_LBR)
		shim_die(LINUX_UNSUPPORTED, "the shim can save and restore only the state of LBRs");
	if (!IS_ALIGNED((unsigned long)xsave, XSAVE_ALIGNMENT))
		shim_die(LINUX_CRASH, "an XSAVE area that is not aligned raises #GP");
	return (struct dry_lbr_state *)(xsave + 1);
}

int xfeature_size(int xfeature_nr)
{
	const struct dry_lbr *lbr = &shim_hardware()->lbr;

	if (xfeature_nr != XFEATURE_LBR || lbr->caps.kind != DRY_LBR_ARCHITECTURAL)
		return 0;
	return sizeof(struct dry_lbr_state) + lbr->caps.depth * sizeof(struct dry_lbr_entry);
}

void xsaves(struct xregs_state *xsave, u64 mask)
{
	shim_reach_point();
	xsave->header.xfeatures =
		dry_lbr_save(&shim_hardware()->lbr, state_in(xsave, mask)) ? mask : 0;
	xsave->header.xcomp_bv = XCOMP_BV_COMPACTED_FORMAT | mask;
	shim_reach_point();
}

static bool has_valid_header(const struct xregs_state *xsave, u64 mask)
{
	const struct xstate_header *header = &xsave->header;

	return header->xcomp_bv == (XCOMP_BV_COMPACTED_FORMAT | mask) &&
	       !(header->xfeatures & ~mask) &&
	       !memchr_inv(header->reserved, 0, sizeof(header->reserved));
}

void xrstors(struct xregs_state *xsave, u64 mask)
{
	const struct dry_lbr_state *state = state_in(xsave, mask);
	struct sim_cpu *hardware = shim_hardware();

	shim_reach_point();
	if (!has_valid_header(xsave, mask) ||
	    dry_lbr_restore(&hardware->lbr, xsave->header.xfeatures ? state : NULL) !=
		    DRY_ACCESS_OK)
		shim_report(LINUX_WARNING, "XRSTORS of the last branch records raises #GP");
	sim_unit_changed(hardware, SIM_LBR);
	shim_reach_point();
}
