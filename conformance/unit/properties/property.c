// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/properties/property.h"

#include <stdlib.h>

#include "conformance/input/catalog.h"
#include "models/capability.h"

static struct catalog *catalog;
static struct profile with_ibs_ctl2;

static void G_GNUC_NORETURN give_up(const char *what, const GError *error)
{
	g_printerr("%s: %s\n", what, error->message);
	exit(EXIT_FAILURE);
}

static int parse_seed(const char *text)
{
	g_autoptr(GError) error = NULL;
	guint64 seed;

	if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT - 1, &seed, &error))
		give_up("DRYPMU_SEEDS reads 17 or 0-999", error);
	return (int)seed;
}

/* IBS-CTL2-01: no profile has these. */
static void alter_zen5(void)
{
	for (guint i = 0; i < catalog->profiles->len; i++) {
		const struct profile *profile = catalog->profiles->pdata[i];

		if (g_str_equal(profile->name, "zen5"))
			with_ibs_ctl2 = *profile;
	}
	g_assert(with_ibs_ctl2.name);
	with_ibs_ctl2.name = "zen5 with IBS's second control MSRs";
	for (int type = 0; type < PROFILE_CORE_TYPES; type++)
		for (enum dry_capability_id id = DRY_CAP_IBS_DISABLE_BIT;
		     id <= DRY_CAP_IBS_STREAMING_STORES; id++)
			dry_capability_set(&with_ibs_ctl2.core_types[type], id, 1);
}

void property_add(const TTest *test, int seeds)
{
	const char *wanted = g_getenv("DRYPMU_SEEDS");
	g_autoptr(GError) error = NULL;
	int first = 0, last = seeds - 1;

	/* The catalog is loaded before Check forks, so that it is read only once. */
	if (!catalog)
		catalog = catalog_load(SOURCE_ROOT, &error);
	if (!catalog)
		give_up("cannot load the profiles", error);
	alter_zen5();
	if (wanted && *wanted) {
		g_auto(GStrv) ends = g_strsplit(wanted, "-", 2);

		first = parse_seed(ends[0]);
		last = ends[1] ? parse_seed(ends[1]) : first;
	}
	test_add(test, MIN(first, last), MAX(first, last) + 1, 0);
}

const struct profile *property_profile(unsigned int index)
{
	if (index == catalog->profiles->len)
		return &with_ibs_ctl2;
	return index < catalog->profiles->len ? catalog->profiles->pdata[index] : NULL;
}
