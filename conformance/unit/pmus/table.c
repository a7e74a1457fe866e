// SPDX-License-Identifier: GPL-2.0-only
/* No row of the table of PMUs lacks a part. */
#include <fnmatch.h>
#include <glib.h>

#include "conformance/harness/harness.h"
#include "conformance/harness/pmu.h"
#include "conformance/unit/test.h"

static void assert_has(const char *format, const char *id)
{
	g_autofree char *name = g_strdup_printf(format, id);
	g_autofree char *path = g_build_filename(SOURCE_ROOT, name, NULL);

	ck_assert_msg(g_file_test(path, G_FILE_TEST_EXISTS), "there is no %s", name);
}

TEST_RANGE(a_row_has_its_members_and_files, 0, g_strv_length((char **)pmu_ids))
{
	const struct pmu *pmu = pmus[_i];

	ck_assert_str_eq(pmu->id, pmu_ids[_i]);
	ck_assert_ptr_eq(pmu_of_unit(pmu->unit), pmu);
	ck_assert(pmu->interrupt_name && pmu->devices && pmu->monitors && *pmu->paths);
	assert_has("vectors/%s", pmu->id);
	assert_has("vectors/known/%s.json", pmu->id);
	assert_has("vectors/bugs/%s.json", pmu->id);
}

TEST_RANGE(a_driver_has_its_devices_monitors_and_generator, 0, g_strv_length((char **)pmu_ids))
{
	const struct pmu *pmu = pmus[_i];
	const char *const *pattern = pmu->paths;

	ck_assert(pmu->driver || g_str_equal(pmu->id, "core"));
	if (!pmu->driver)
		return;
	ck_assert_str_eq(dry_capabilities[pmu->capability].name, pmu->id);
	ck_assert(pmu->devices->name && *pmu->monitors);
	for (const struct pmu_device *device = pmu->devices; device->name; device++)
		ck_assert(device->terms && pmu_of_event(device->name, NULL) == pmu);
	while (*pattern && fnmatch(*pattern, pmu->driver, 0) != 0)
		pattern++;
	ck_assert_msg(*pattern, "no path of %s matches its driver", pmu->id);
	assert_has("tools/regen/%s", pmu->id);
}

TEST_RANGE(a_unit_that_traces_says_how, 0, g_strv_length((char **)pmu_ids))
{
	const struct pmu_tracing *tracing = pmus[_i]->tracing;

	ck_assert_int_eq(tracing != NULL, pmus[_i]->unit < SIM_TRACE_UNITS);
	ck_assert(!tracing || (tracing->enable_name && tracing->is_on && tracing->covers &&
			       tracing->interrupt_is_due));
}

TEST(each_block_of_the_machine_has_a_row)
{
	for (enum sim_unit_id unit = 0; unit < SIM_UNITS; unit++)
		ck_assert(pmu_of_unit(unit) || unit == SIM_APIC);
}
