// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/input/fixture.h"
#include "models/capability.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define ONE_LEAF "'cpuid': {'0x1': [1, 2, 3, 4]}"
#define CPU(members) "vectors/cpus/x.json", PROFILE("x", members)
#define RULE(members)           \
	"vectors/rules/x.json", \
		"{'format': 1, 'rules': [{'source': 's', 'summary': 's', " members "}]}"
#define FINDING(members)                                                                      \
	"vectors/known/x.json", "{'format': 1, 'findings': [{'about': 'a', 'cases': ['pt'], " \
				"'symptoms': [{'check': 'c'}], " members "}]}"
#define TABLE(list, members) \
	"vectors/assumed.json", "{'format': 1, '" list "': [{'why': 'w', " members "}]}"
#define ERRATA(members) \
	"vectors/errata.json", "{'format': 1, 'parts': [{'about': 'a', " members "}]}"
#define K10 "'errata': ['420'], 'vendor': 'amd', 'family': 16"

static const struct {
	const char *path, *input, *message;
} refusals[] = {
	{ RULE("'id': 'PT-A', 'grade': 'M'"), "*x.json:1:*: another rule has this id (in PT-A)" },
	{ RULE("'id': 'PT-X', 'grade': 'Q'"), "*unknown grade 'Q'; use one of M (manual), *" },
	{ FINDING("'id': 'x', 'when': ['sunday']"), "*sunday*" },
	{ FINDING("'id': 'x', 'lacks': ['wings']"), "*unknown capability*wings*" },
	{ FINDING("'id': 'x', 'consequences': [{'check': 'warning'}]"), "*needs its functions*" },
	{ FINDING("'id': 'old-bug'"), "*another finding has this id (in old-bug)" },
	{ FINDING("'id': 'x', 'fixed_in': ['v6.17']"), "*a release reads*" },
	{ FINDING("'id': 'x', 'fixed_in': ['6']"), "*a release reads*" },
	{ CPU("'cpuid': {'7': [0, 0, 0, 0]}"), "*'7' is no CPUID leaf*" },
	{ CPU("'cpuid': {'0x7.': [0, 0, 0, 0]}"), "*is no CPUID leaf*" },
	{ CPU("'cpuid': {'0x100000000': [0, 0, 0, 0]}"), "*is no CPUID leaf*" },
	{ CPU("'cpuid': {'0x1': [0, 0, 0]}"), "*a leaf is four numbers*" },
	{ CPU("'cpuid': {'0x1': [0, 0, 0, '0x100000000']}"), "*must be from 0 to 4294967295" },
	{ CPU("'cpuid': {'0xa': [0, 0, 0, 0], '0xA.0': [0, 0, 0, 0]}"), "*the same leaf" },
	{ CPU(ONE_LEAF ", 'msrs': {'ce': 0}"), "*'ce' is no MSR address*" },
	{ CPU(ONE_LEAF ", 'msrs': {'0xce': 0, '0xCE': 0}"), "*the same MSR" },
	{ CPU(ONE_LEAF ", 'errata': ['BDM105']"), "*unknown erratum*did you mean 'BDM106'?" },
	{ CPU("'board': {'arc.v3': 1}"), "*unknown board capability*did you mean 'arc.v2'?" },
	{ CPU("'board': {'pt': 1}"), "*unknown board capability 'pt'*" },
	{ CPU("'board': {'arc.irq': 256}"), "*'arc.irq' holds at most 255" },
	{ "vectors/cpus/x.json", PROFILE("a #b", ONE_LEAF), "*a name is letters*" },
	{ "vectors/cpus/x.json", PROFILE("y", ONE_LEAF), "*belongs in vectors/cpus/y.json" },
	{ TABLE("assumed", "'msr': '0x345'"), "*'value' is missing" },
	{ TABLE("assumed", "'msr': '345', 'value': 0"), "*is no MSR address*" },
	{ TABLE("assumed", "'cpuid': '0x1', 'register': 'rax', 'value': 0"), "*mean 'eax'?" },
	{ TABLE("masked", "'msr': '0x345'"), "*'clear' or 'set' is missing" },
	{ TABLE("masked", "'cpuid': '1', 'register': 'eax', 'set': 1"), "*is no CPUID leaf*" },
	{ TABLE("masked", "'msr': '0x1', 'set': 1, 'vendor': 'Intel'"), "*mean 'intel'?" },
	{ TABLE("masked", "'msr': '0x1', 'set': 1, 'family': 6"), "*'family' needs a 'vendor'" },
	{ TABLE("assumed", "'msr': '0x1', 'value': 1, 'models': [1]"), "*needs a 'family'" },
	{ ERRATA("'errata': ['420'], 'vendor': 'amd'"), "*errata.json:1:*'family' is missing" },
	{ ERRATA("'errata': ['421'], 'vendor': 'amd', 'family': 16"), "*unknown erratum*" },
	{ ERRATA(K10 ", 'models': [[2, 1]]"), "*a range is two models*" },
	{ ERRATA(K10 ", 'models': [[1, 2, 3]]"), "*a range is two models*" },
	{ ERRATA(K10 ", 'models': [256]"), "*must be from 0 to 255" },
};

TEST_EACH(a_bad_file_is_refused, refusals)
{
	fixture_write(refusals[_i].path, refusals[_i].input);
	assert_refused(catalog_load(".", &error), refusals[_i].message);
}

static void write_leaves(unsigned int count)
{
	g_autoptr(GString) leaves = g_string_new(NULL);
	g_autofree char *text = NULL;

	for (unsigned int i = 0; i < count; i++)
		g_string_append_printf(leaves, "%s'0x%x': [0, 0, 0, 0]", i ? ", " : "", i);
	text = g_strdup_printf(PROFILE("x", "'cpuid': {%s}"), leaves->str);
	fixture_write("x.json", text);
}

TEST(a_profile_must_fit_an_identity)
{
	fixture_write(TABLE("assumed", "'cpuid': '0x99', 'register': 'eax', 'value': 0"));
	write_leaves(DRY_MAX_LEAVES + 1);
	assert_refused(catalog_profile(fixture_catalog(), "x.json", &error),
		       "x.json:1:*: a CPU has room for only * leaves");
	write_leaves(DRY_MAX_LEAVES);
	assert_refused(catalog_profile(fixture_catalog(), "x.json", &error),
		       "x.json:1:1: with the assumed values it has more than*");
}

TEST(profiles_are_in_model_order)
{
	g_autofree const char **names = catalog_profile_names(fixture_catalog());
	g_autofree char *order = g_strjoinv(" ", (char **)names);

	ck_assert_str_eq(order, "plain older newer mtc hybrid");
}

TEST(a_profile_is_found_by_name_or_file)
{
	const struct profile *profile;

	fixture_write("mine.json", PROFILE("mine", ONE_LEAF ", 'errata': ['TGL052']"));
	profile = catalog_profile(fixture_catalog(), "mine.json", NULL);
	ck_assert_str_eq(profile->name, "mine");
	ck_assert_str_eq(profile->argument, "mine.json");
	ck_assert(dry_capability_get(&profile->core_types[1], DRY_CAP_PT_TGL052));
	ck_assert(!dry_capability_get(&profile->core_types[1], DRY_CAP_PT_BDM106));

	profile = catalog_profile(fixture_catalog(), "hybrid", NULL);
	ck_assert_str_eq(profile->argument, "hybrid");
	ck_assert(!dry_capability_get(&profile->core_types[0], DRY_CAP_PT_LIP));
	ck_assert(dry_capability_get(&profile->core_types[1], DRY_CAP_PT_LIP));
	ck_assert(dry_capability_get(&profile->core_types[1], DRY_CAP_PT));

	assert_refused(catalog_profile(fixture_catalog(), "hybird", &error),
		       "unknown CPU 'hybird'; did you mean 'hybrid'?*drypmu cpus*");
}

TEST_RANGE(assumptions_fill_gaps_and_masks_change_what_is_there, 0, PROFILE_CORE_TYPES)
{
	const struct dry_identity *identity;
	uint32_t leaf[4];
	uint64_t value;

	fixture_write("vectors/assumed.json",
		      "{'format': 1, 'assumed': ["
		      "{'msr': '0x10', 'value': 99, 'why': 'present'},"
		      "{'msr': '0x11', 'value': 5, 'why': 'absent'},"
		      "{'cpuid': '0x1', 'register': 'eax', 'value': 99, 'why': 'present'},"
		      "{'cpuid': '0x23.1', 'register': 'eax', 'value': 6, 'why': 'absent'},"
		      "{'cpuid': '0x23.1', 'register': 'edx', 'value': 7, 'why': 'absent'}"
		      "], 'masked': ["
		      "{'msr': '0x10', 'clear': '0x0f', 'set': '0x100', 'why': 'present'},"
		      "{'msr': '0x11', 'set': 2, 'why': 'only assumed'},"
		      "{'msr': '0x12', 'set': 2, 'why': 'absent'},"
		      "{'cpuid': '0x1', 'register': 'ecx', 'clear': 1, 'why': 'present'}]}");
	fixture_write("x.json", PROFILE("x", ONE_LEAF ", 'msrs': {'0x10': '0xff'}"));
	identity = &catalog_profile(fixture_catalog(), "x.json", NULL)->core_types[_i];

	ck_assert(dry_identity_msr(identity, 0x10, &value) && value == 0x1f0);
	ck_assert(dry_identity_msr(identity, 0x11, &value) && value == 5);
	ck_assert(!dry_identity_msr(identity, 0x12, &value));
	dry_cpuid(identity, 0x1, 0, leaf);
	ck_assert(leaf[DRY_EAX] == 1 && leaf[DRY_ECX] == 2 && leaf[DRY_EDX] == 4);
	dry_cpuid(identity, 0x23, 1, leaf);
	ck_assert(leaf[DRY_EAX] == 6 && leaf[DRY_EBX] == 0 && leaf[DRY_EDX] == 7);
}

TEST(an_entry_applies_only_to_the_parts_that_it_names)
{
	const struct dry_identity *identity;
	uint64_t value;

	fixture_write("vectors/assumed.json",
		      "{'format': 1, 'assumed': ["
		      "{'vendor': 'intel', 'msr': '0x11', 'value': 1, 'why': 'w'},"
		      "{'vendor': 'amd', 'msr': '0x12', 'value': 1, 'why': 'w'},"
		      "{'vendor': 'amd', 'family': 15, 'msr': '0x12', 'value': 2, 'why': 'w'},"
		      "{'vendor': 'amd', 'family': 16, 'msr': '0x12', 'value': 3, 'why': 'w'}"
		      "], 'masked': [{'vendor': 'intel', 'msr': '0x10', 'set': 1, 'why': 'w'}]}");
	fixture_write("x.json",
		      PROFILE("x", "'msrs': {'0x10': 0}, 'cpuid': {"
				   "'0x0': [1, '0x68747541', 0, 0], '0x1': ['0xf00', 0, 0, 0]}"));
	identity = &catalog_profile(fixture_catalog(), "x.json", NULL)->core_types[0];

	ck_assert(dry_identity_msr(identity, 0x10, &value) && value == 0);
	ck_assert(!dry_identity_msr(identity, 0x11, &value));
	ck_assert(dry_identity_msr(identity, 0x12, &value) && value == 2);
}

TEST(a_board_without_cpuid_comes_last)
{
	const struct profile *profile;
	const GPtrArray *profiles;

	fixture_write(CPU("'board': {'arc.v2': 1, 'arc.irq': 20}"));
	profiles = fixture_catalog()->profiles;
	profile = profiles->pdata[profiles->len - 1];
	ck_assert_uint_eq(dry_capability_get(&profile->core_types[1], DRY_CAP_ARC_IRQ), 20);
	ck_assert(dry_capability_get(&profile->core_types[0], DRY_CAP_ARC_V2));
}
