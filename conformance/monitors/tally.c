// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/tally.h"

#include <glib.h>
#include <inttypes.h>

char *tally_text(struct tally tally)
{
	if (tally.most == UINT64_MAX)
		return g_strdup_printf("at least %" PRIu64, tally.least);
	if (tally.least >= tally.most)
		return g_strdup_printf("%" PRIu64, tally.least);
	return g_strdup_printf("%" PRIu64 " to %" PRIu64, tally.least, tally.most);
}
