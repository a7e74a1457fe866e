// SPDX-License-Identifier: GPL-2.0-only
/* The profiles in vectors/cpus/ agree with the rules, the tables beside them and docs/cpus.md. */
#include <string.h>

#include "conformance/input/assumed.h"
#include "conformance/input/catalog.h"
#include "conformance/input/errata.h"
#include "conformance/unit/test.h"
#include "models/capability.h"

static struct catalog *catalog;
static char *page;

static void set_up(void)
{
	g_autoptr(GError) error = NULL;

	catalog = catalog_load(SOURCE_ROOT, &error);
	ck_assert_msg(catalog, "%s", error ? error->message : "");
	ck_assert_uint_gt(catalog->profiles->len, 0);
	ck_assert(g_file_get_contents(SOURCE_ROOT "/docs/cpus.md", &page, NULL, NULL));
}

static void tear_down(void)
{
	catalog_free(catalog);
	g_free(page);
}

TEST_FIXTURE(set_up, tear_down);

TEST(each_profile_has_the_errata_of_the_table)
{
	for (guint i = 0; i < catalog->profiles->len; i++) {
		const struct profile *profile = catalog->profiles->pdata[i];
		struct dry_identity identity = profile->core_types[0];

		errata_apply(catalog->tables.errata, &identity);
		ck_assert_msg(identity.errata == profile->core_types[0].errata,
			      "%s has errata %#x, but vectors/errata.json gives it %#x",
			      profile->name, profile->core_types[0].errata, identity.errata);
	}
}

TEST(assumed_msrs_give_what_the_profiles_have)
{
	for (guint i = 0; i < catalog->profiles->len; i++) {
		const struct profile *profile = catalog->profiles->pdata[i];
		const struct dry_identity *real = &profile->core_types[0];
		struct dry_identity bare = *real;

		bare.msr_count = 0;
		ck_assert(assumed_apply(catalog->tables.assumed, &bare));
		ck_assert_msg(!dry_capability_get(real, DRY_CAP_PT) ||
				      dry_capability_get(&bare, DRY_CAP_PT_IN_VMX) ==
					      dry_capability_get(real, DRY_CAP_PT_IN_VMX),
			      "a dump of %s without MSRs gets the wrong pt.in_vmx", profile->name);
	}
}

static void assert_documented(const char *name)
{
	g_autofree char *quoted = g_strdup_printf("`%s`", name);

	ck_assert_msg(strstr(page, quoted), "docs/cpus.md lacks %s", quoted);
}

TEST(the_page_names_each_capability_and_profile)
{
	for (enum dry_capability_id id = 0; id < DRY_CAP_COUNT; id++)
		assert_documented(dry_capabilities[id].name);
	for (guint i = 0; i < catalog->profiles->len; i++)
		assert_documented(((const struct profile *)catalog->profiles->pdata[i])->name);
}

static uint64_t capability(const char *name, size_t core_type, enum dry_capability_id id)
{
	const struct profile *profile = catalog_profile(catalog, name, NULL);

	ck_assert_ptr_nonnull(profile);
	return dry_capability_get(&profile->core_types[core_type], id);
}

/* PT-ID-07. */
TEST(haswell_has_no_pt_and_broadwell_the_least)
{
	ck_assert(!capability("haswell", 0, DRY_CAP_PT));
	for (enum dry_capability_id id = DRY_CAP_PT; id <= DRY_CAP_PT_PSB_PERIODS; id++)
		ck_assert_uint_eq(capability("broadwell", 0, id),
				  id == DRY_CAP_PT || id == DRY_CAP_PT_CR3_FILTER ||
					  id == DRY_CAP_PT_TOPA);
	ck_assert(!capability("broadwell", 0, DRY_CAP_TSC_NUMERATOR));
	ck_assert(!capability("broadwell", 0, DRY_CAP_TSC_DENOMINATOR));
}

static const struct {
	const char *name;
	bool atom[PROFILE_CORE_TYPES];
} parts[] = {
	{ "broadwell", { false, false } },	{ "skylake", { false, false } },
	{ "granite-rapids", { false, false } }, { "goldmont", { true, true } },
	{ "gemini-lake", { true, true } },	{ "tremont", { true, true } },
	{ "alder-lake", { false, true } },	{ "meteor-lake", { false, true } },
	{ "arrow-lake", { false, true } },	{ "lunar-lake", { false, true } },
};

/* PT-ID-10. */
TEST_EACH(only_atom_cores_report_linear_ips, parts)
{
	for (size_t type = 0; type < PROFILE_CORE_TYPES; type++)
		ck_assert_uint_eq(capability(parts[_i].name, type, DRY_CAP_PT_LIP),
				  parts[_i].atom[type]);
}
