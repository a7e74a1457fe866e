// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/core/constraints.h"

#include "conformance/pmus/core/list_files.h"
#include "conformance/pmus/core/survey.h"
#include "conformance/steps/kind.h"

/* In CPUID leaf 1AH. */
#define CORE_TYPE_ATOM 0x20

/* Returns how many events the list has for this core type. */
static guint survey_core(struct harness *harness, const cJSON *options, const char *folder,
			 unsigned int cpu, const struct dry_identity *identity)
{
	const char *unit = dry_capability_get(identity, DRY_CAP_CORE_TYPE) == CORE_TYPE_ATOM
				   ? "cpu_atom"
				   : "cpu_core";
	g_autofree char *name = job_is_hybrid(harness->job) ? g_strconcat(folder, "/", unit, NULL)
							    : g_strdup(folder);
	g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct survey survey = {
		.harness = harness,
		.corrections = json_get(options, "corrections"),
		.folder = folder,
		.stand_in =
			placement_begin(harness, unit, cpu) ?: placement_begin(harness, "cpu", cpu),
		.name = name,
		.caps = &harness->machine.cpus[cpu].counters.caps,
		.done = done,
	};
	g_autoptr(GArray) events = event_list_read(harness, folder, unit, survey.caps->present);

	if (!survey.stand_in) {
		step_fail(harness, "there is no PMU named cpu or %s", unit);
		case_end();
	}
	for (guint i = 0; i < events->len; i++)
		survey_event(&survey, &g_array_index(events, struct listed_event, i));
	placement_end(harness, survey.stand_in);
	harness_log(harness, cpu, "%s: %u listed events, %u tries", name, events->len,
		    survey.tries);
	return events->len;
}

void constraints_run(struct harness *harness, const cJSON *step)
{
	const cJSON *options = json_get(step, "listed_events");
	const struct dry_identity *core_types = harness->job->core_types;
	g_autofree char *folder = list_files_folder(harness);
	guint count = survey_core(harness, options, folder, 0, &core_types[0]);

	if (job_is_hybrid(harness->job))
		count += survey_core(harness, options, folder, SIM_CPUS - 1, &core_types[1]);
	if (!count)
		harness_give_up(harness, MESSAGE_SKIP,
				"no event in " LISTS_FOLDER "/%s names a counter", folder);
}

static const struct shape shape_correction = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("lists", &shape_strings), REQUIRED("events", &shape_strings),
			   REQUIRED("says", &shape_string), REQUIRED("also", &shape_number),
			   REQUIRED("why", &shape_string)),
};

const struct shape shape_constraints = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(OPTIONAL("corrections", LIST_OF(&shape_correction))),
};
