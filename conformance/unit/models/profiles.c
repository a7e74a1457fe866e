// SPDX-License-Identifier: GPL-2.0-only
/* What the models read from the CPU profiles in vectors/cpus/. */
#include "conformance/input/catalog.h"
#include "conformance/unit/test.h"
#include "models/bits.h"
#include "models/capability.h"

static struct catalog *catalog;

static void set_up(void)
{
	catalog = catalog_load(SOURCE_ROOT, NULL);
	ck_assert_ptr_nonnull(catalog);
}

static void tear_down(void)
{
	catalog_free(catalog);
}

TEST_FIXTURE(set_up, tear_down);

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
