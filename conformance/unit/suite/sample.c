// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/suite/sample.h"

const struct remark old_bug = { REMARK_FAILURE, .check = "leak", .text = "2 pages are left" };
const struct remark fixed_bug = { REMARK_FAILURE, .check = "warn", .text = "WARN_ON(x)" };
const struct remark new_bug = { REMARK_FAILURE, .check = "warn", .text = "BUG_ON(y)" };
const struct remark harness_error = { REMARK_ERROR, .check = "shim", .text = "no kfoo()" };
const struct remark missing_feature = { REMARK_SKIP, .check = "needs", .text = "no aux_pause" };

static struct selection *selection;
static GPtrArray *outcomes;

static void set_up(void)
{
	fixture_write("vectors/pt/a.json",
		      VECTOR(CASE("pt/a/b", "'rules': ['PT-A', 'PT-D'], 'cpus': {'names': ['mtc']},"
					    "\n" DRIVER_STEPS)));
	selection = selection_new(fixture_catalog(), &(struct selection_request){ 0 }, NULL);
	ck_assert_ptr_nonnull(selection);
	outcomes = g_ptr_array_new_with_free_func((GDestroyNotify)outcome_free);
}

static void tear_down(void)
{
	g_ptr_array_unref(outcomes);
	selection_free(selection);
}

Suite *sample_suite(const char *name, TCase **tests)
{
	Suite *suite = fixture_suite(name, tests);

	tcase_add_checked_fixture(*tests, set_up, tear_down);
	return suite;
}

static const char *find_site(G_GNUC_UNUSED void *sites, const struct remark *remark)
{
	return remark->frame_count ? "pt.c:428 pt_config_start" : NULL;
}

struct outcome *sample_outcome(const char *release, const struct remark *const *remarks)
{
	const struct judge judge = {
		.findings = fixture_catalog()->findings,
		.release = release,
		.find_site = find_site,
	};
	struct outcome *outcome = outcome_new(&g_array_index(selection->trials, struct trial, 0));

	g_ptr_array_add(outcomes, outcome);
	for (; remarks && *remarks; remarks++)
		outcome_add(outcome, &judge, *remarks);
	return outcome;
}
