// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/units.h"

#include "conformance/unit/test.h"

static const struct {
	const char *paths; /* a patch for each */
	const char *units;
} examples[] = {
	{ "arch/x86/events/intel/pt.h", "pt/" },
	{ "arch/x86/events/intel/bts.c arch/arc/kernel/perf_event.c", "bts/ arc/" },
	{ "arch/x86/include/asm/amd/ibs.h", "ibs/" },
	{ "arch/x86/events/intel/core.c", "pt/ bts/ pebs/ lbr/ core/" },
	{ "arch/x86/events/core.c", "pt/ bts/ ibs/ pebs/ lbr/ core/" },
	{ "kernel/events/ring_buffer.c", "pt/ bts/ ibs/ arc/ pebs/ lbr/ core/" },
	{ "tools/perf/util/intel-pt.c", "" },
};

TEST_EACH(paths_decide_the_units, examples)
{
	g_auto(GStrv) paths = g_strsplit(examples[_i].paths, " ", -1);
	g_autoptr(GPtrArray) patches = g_ptr_array_new();
	struct series_patch given[2];
	g_auto(GStrv) units = NULL;
	g_autofree char *joined = NULL;

	for (guint i = 0; paths[i]; i++) {
		given[i].diff = g_string_new(NULL);
		g_string_printf(given[i].diff, "--- a/%s\n+++ b/%s\n@@ -1 +1 @@\n-old\n+new\n",
				paths[i], paths[i]);
		g_ptr_array_add(patches, &given[i]);
	}
	units = units_touched_by(&(struct series){ .patches = patches });
	joined = g_strjoinv(" ", units);
	ck_assert_str_eq(joined, examples[_i].units);
	for (guint i = 0; paths[i]; i++)
		g_string_free(given[i].diff, true);
}
