// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/input/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

static const struct {
	const char *release;
	const char *fixed_since;
} releases[] = {
	{ "6.1.200", NULL },  { "6.12", NULL },		{ "6.12.9", NULL },
	{ "6.12.49", NULL },  { "6.12.50", "6.12.50" }, { "6.12.122-deb", "6.12.50" },
	{ "6.13.60", NULL },  { "6.16.12", NULL },	{ "6.17.0-rc3", NULL },
	{ "6.17.0", "6.17" }, { "6.17.1", "6.17" },	{ "6.18.0-rc1", "6.17" },
	{ "7.0.0", "6.17" },  { NULL, NULL },
};

static const struct finding *finding_at(guint index)
{
	return &g_array_index(fixture_catalog()->findings, struct finding, index);
}

TEST_EACH(a_fix_holds_from_its_release_on, releases)
{
	ck_assert_pstr_eq(finding_fixed_since(finding_at(1), releases[_i].release),
			  releases[_i].fixed_since);
	ck_assert_ptr_null(finding_fixed_since(finding_at(0), releases[_i].release));
}

TEST(a_regression_is_absent_before_its_series)
{
	struct finding regression = *finding_at(1);

	regression.since = "6.14";
	ck_assert(finding_is_absent(&regression, "6.2.0"));
	ck_assert(finding_is_absent(&regression, "6.13.12"));
	ck_assert(!finding_is_absent(&regression, "6.14.0-rc1"));
	ck_assert(!finding_is_absent(&regression, "6.16.3"));
	ck_assert(finding_is_absent(&regression, "6.17.0"));
	ck_assert(!finding_is_absent(finding_at(1), "6.2.0"));
}

TEST(a_regression_may_come_with_a_stable_release)
{
	struct finding regression = *finding_at(0);

	regression.since = "6.14.7";
	ck_assert(finding_is_absent(&regression, "6.14.6"));
	ck_assert(!finding_is_absent(&regression, "6.14.7"));
	ck_assert(!finding_is_absent(&regression, "6.15.0"));
}

TEST(a_regression_may_be_backported)
{
	struct finding regression = *finding_at(0);
	cJSON *series = cJSON_Parse("[\"6.12.50\"]");

	regression.since = "6.14";
	regression.backported_to = series;
	ck_assert(finding_is_absent(&regression, "6.12.49"));
	ck_assert(!finding_is_absent(&regression, "6.12.50"));
	ck_assert(finding_is_absent(&regression, "6.13.60"));
	cJSON_Delete(series);
}
