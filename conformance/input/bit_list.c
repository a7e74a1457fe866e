// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/bit_list.h"

#include <glib.h>

#include "models/bits.h"

bool bit_list_parse(const char *text, uint64_t *mask)
{
	g_auto(GStrv) ranges = g_strsplit(text, ",", 0);

	*mask = 0;
	for (char **range = ranges; *range; range++) {
		g_auto(GStrv) ends = g_strsplit(*range, "-", 2);
		guint64 low, high;

		if (!ends[0] || !g_ascii_string_to_unsigned(ends[0], 10, 0, 63, &low, NULL) ||
		    !g_ascii_string_to_unsigned(ends[1] ? ends[1] : ends[0], 10, low, 63, &high,
						NULL))
			return false;
		*mask |= DRY_MASK(high, low);
	}
	return *mask;
}
