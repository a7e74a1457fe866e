// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/driver.h"

#include <glib.h>

const char *const driver_units[] = { "pt", "bts", "ibs", "arc", NULL };

static const char *const paths[] = {
	"arch/x86/events/intel/pt.c",
	"arch/x86/events/intel/bts.c",
	"arch/x86/events/amd/ibs.c",
	"arch/arc/kernel/perf_event.c",
};

G_STATIC_ASSERT(G_N_ELEMENTS(driver_units) == G_N_ELEMENTS(paths) + 1);

const char *driver_path(const char *word)
{
	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
		if (g_str_equal(word, driver_units[i]))
			return paths[i];
	return word;
}

const char *driver_unit(const char *path)
{
	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
		if (g_str_equal(path, paths[i]))
			return driver_units[i];
	return NULL;
}
