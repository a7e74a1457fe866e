// SPDX-License-Identifier: GPL-2.0-only
/* The compiler's hook at each basic block of the code under test. */
#include "shim.h"

#define GOLDEN_RATIO 0x9e3779b97f4a7c15ULL

void __sanitizer_cov_trace_pc(void);

void __sanitizer_cov_trace_pc(void)
{
	static u64 previous;
	const u64 block = _RET_IP_;
	u64 edge;

	if (!shim_setup.edges) {
		shim_reach_point();
		return;
	}
	edge = (previous << 32 | block) * GOLDEN_RATIO >> (64 - EDGE_BITS);
	shim_setup.edges->words[edge / 64] |= BIT_ULL(edge % 64);
	/* Or each block that an interrupt falls on would make a new edge. */
	previous = 0;
	shim_reach_point();
	previous = block;
}
