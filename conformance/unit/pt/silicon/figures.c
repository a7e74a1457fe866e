// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/silicon/figures.h"

#include <stdio.h>

void figures_print(const char *name, const GArray *packets, const struct tracing *tracing)
{
	const struct packet *edge = &g_array_index(packets, struct packet, packets->len - 1);
	const struct packet *psb = &g_array_index(packets, struct packet, 1), *next;
	long least_lag = G_MAXLONG, most_lag = G_MINLONG;
	size_t least_gap = SIZE_MAX, most_gap = 0;

	for (; (next = packet_after(psb, ~PSB))->kind == PSB; psb = next) {
		const long lag = (long)next->offset - (long)(next->psbs * tracing->psb_period);

		least_lag = MIN(least_lag, lag);
		most_lag = MAX(most_lag, lag);
		least_gap = MIN(least_gap, next->offset - psb->offset);
		most_gap = MAX(most_gap, next->offset - psb->offset);
	}
	printf("%s: %zu bytes, %.1f%% PAD", name, edge->offset, 100.0 * edge->pads / edge->offset);
	if (most_gap)
		printf(", %zu PSBs for a period of %zu, lag %ld to %ld, gaps %zu to %zu",
		       edge->psbs, tracing->psb_period, least_lag, most_lag, least_gap, most_gap);
	printf("\n");
	fflush(stdout);
}
