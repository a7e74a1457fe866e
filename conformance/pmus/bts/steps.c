// SPDX-License-Identifier: GPL-2.0-only
/* The step that lays out BTS's part of a DS management area, or reads it back. */
#include <inttypes.h>

#include "conformance/steps/kind.h"

/* In the order of BTS-DS-01. */
static const char *const field_names[] = { "base", "index", "maximum", "threshold", NULL };

static void run_ds_area(struct harness *harness, const cJSON *step)
{
	const uint64_t address = json_get_u64(step, "ds_area", 0);
	uint64_t fields[G_N_ELEMENTS(field_names) - 1];
	void *ram = sim_memory_at_linear(&harness->machine.memory, address, sizeof(fields), 0);

	if (!ram)
		harness_give_up(harness, MESSAGE_ERROR, "there is no RAM at %#" PRIx64, address);
	memcpy(fields, ram, sizeof(fields));
	for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
		const uint64_t expected =
			json_get_u64(json_get(step, "expect"), field_names[i], fields[i]);

		if (fields[i] != expected)
			step_fail(harness, "the DS area has %s = %#" PRIx64 ", not %#" PRIx64,
				  field_names[i], fields[i], expected);
		fields[i] = json_get_u64(json_get(step, "value"), field_names[i], fields[i]);
	}
	memcpy(ram, fields, sizeof(fields));
}

static bool check_ds_area(const cJSON *step, struct json_problem *problem)
{
	return !json_get(step, "value") != !json_get(step, "expect") ||
	       json_reject(problem, step, "\"ds_area\" needs one of \"value\" and \"expect\"");
}

static const struct shape shape_fields = { SHAPE_MAP, .choices = field_names,
					   .element = &shape_number };

static const struct step_kind steps[] = {
	{ run_ds_area, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("ds_area", &shape_number), OPTIONAL("value", &shape_fields),
		  OPTIONAL("expect", &shape_fields)),
	  check_ds_area },
	{ 0 },
};

const struct pmu_vocabulary bts_vocabulary = { .steps = steps };
