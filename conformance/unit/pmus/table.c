// SPDX-License-Identifier: GPL-2.0-only
/* No row of the table of PMUs lacks a part. */
#include <fnmatch.h>
#include <glib.h>

#include "conformance/generate/draft.h"
#include "conformance/monitors/counted.h"
#include "conformance/record/recording.h"
#include "conformance/steps/kind.h"
#include "conformance/unit/test.h"

#define ROWS g_strv_length((char **)pmu_ids)

static void assert_has(const char *format, const char *id)
{
	g_autofree char *name = g_strdup_printf(format, id);
	g_autofree char *path = g_build_filename(SOURCE_ROOT, name, NULL);

	ck_assert_msg(g_file_test(path, G_FILE_TEST_EXISTS), "there is no %s", name);
}

TEST_RANGE(a_row_has_its_members_and_files, 0, ROWS)
{
	const struct pmu *pmu = pmus[_i];

	ck_assert_str_eq(pmu->id, pmu_ids[_i]);
	ck_assert_ptr_eq(pmu_of_unit(pmu->unit), pmu);
	ck_assert(pmu->devices && pmu->monitors && *pmu->paths);
	ck_assert(pmu->interrupt_name || !sim_units[pmu->unit]->interrupt);
	ck_assert(pmu->vocabulary && pmu->hints && pmu->hints->draft_event);
	assert_has("vectors/%s", pmu->id);
	assert_has("vectors/known/%s.json", pmu->id);
	assert_has("vectors/bugs/%s.json", pmu->id);
}

TEST_RANGE(a_driver_has_its_devices_monitors_and_generator, 0, ROWS)
{
	const struct pmu *pmu = pmus[_i];
	const char *const *pattern = pmu->paths;

	ck_assert(pmu->driver || g_str_equal(pmu->id, "core"));
	if (!pmu->driver)
		return;
	ck_assert_str_eq(dry_capabilities[pmu->capability].name, pmu->id);
	ck_assert(*pmu->monitors);
	for (const struct pmu_device *device = pmu->devices; device->name; device++)
		ck_assert(device->terms && pmu_of_event(device->name, NULL) == pmu);
	while (*pattern && fnmatch(*pattern, pmu->driver, 0) != 0)
		pattern++;
	ck_assert_msg(*pattern, "no path of %s matches its driver", pmu->id);
	assert_has("tools/regen/%s", pmu->id);
}

TEST_RANGE(a_pmu_has_the_parts_of_its_kind, 0, ROWS)
{
	const struct pmu *pmu = pmus[_i];
	const struct pmu_tracing *tracing = pmu->tracing;
	const struct pmu_counting *counting = pmu->counting;

	ck_assert_int_eq(tracing != NULL, pmu->unit < SIM_TRACE_UNITS);
	if (counting) {
		ck_assert(!tracing && counting->meaning_of && counting->count_rule &&
			  counting->period_rule && counting->vector && counting->chain_mask);
		return;
	}
	/* One without a device serves the events of the core counters. */
	if (!pmu->devices->name)
		return;
	ck_assert(pmu->log_mark && pmu->recording && pmu->recording->cpu);
	if (!tracing) {
		ck_assert(pmu->recording->steady_terms);
		return;
	}
	ck_assert(tracing->enable_name && tracing->is_on && tracing->covers &&
		  tracing->interrupt_is_due && tracing->record_size);
	ck_assert(tracing->record_size == 1 || tracing->alignment_rule);
	ck_assert(pmu->recording->auxtrace_type && pmu->recording->add_info);
}

/* That is how a case learns that an option has no effect on its CPUs. */
TEST_RANGE(an_option_starts_with_the_id_of_its_pmu, 0, ROWS)
{
	for (const struct member *option = pmus[_i]->vocabulary->options; option && option->key;
	     option++)
		ck_assert_ptr_eq(pmu_in_name(option->key), pmus[_i]);
}

TEST_RANGE(an_architecture_has_one_set_of_core_counters, 0, ROWS)
{
	unsigned int count = 0;

	for_each_pmu(pmu)
		count += pmu->counting && sim_units[pmu->unit]->architecture ==
						  sim_units[pmus[_i]->unit]->architecture;
	ck_assert_uint_eq(count, 1);
}

TEST(each_block_of_the_machine_has_a_row)
{
	for (enum sim_unit_id unit = 0; unit < SIM_UNITS; unit++)
		ck_assert(pmu_of_unit(unit) || unit == SIM_APIC);
}
