// SPDX-License-Identifier: GPL-2.0-only
/* The members of a case that say which machine and kernel its steps need. */
#include "conformance/steps/events.h"

static struct member options[64] = {
	OPTIONAL("memory", ONE_OF("low", "high")),
	OPTIONAL("fragmented", &shape_bool),
	OPTIONAL("pmi_skid", RANGE(0, 1000000000)),
	OPTIONAL("pti", &shape_bool),
	OPTIONAL("smt", &shape_bool),
	OPTIONAL("counters_reserved", &shape_bool),
	OPTIONAL("varied_data", &shape_bool),
	OPTIONAL("at_each_boot_allocation", LIST_OF(&shape_errno)),
	OPTIONAL("may_warn", &shape_bool),
	OPTIONAL("provokes", &shape_strings),
	OPTIONAL("unmonitored", &shape_bool),
};
static const char *features[64] = { "aux_pause", "inherit_read", "sigtrap_outlives_close",
				    FEATURE_KNOWN_CPU };

__attribute__((constructor)) static void add_those_of_pmus(void)
{
	for_each_pmu(pmu) {
		APPEND_MEMBERS(options, pmu->vocabulary->options);
		APPEND_STRINGS(features, pmu->vocabulary->features);
	}
}

const struct shape shape_machine = { SHAPE_OBJECT, .members = options };
const struct shape shape_needs = { SHAPE_LIST,
				   .element = SHAPE(SHAPE_STRING, .choices = features) };

void steps_configure(struct sim_setup *setup, const cJSON *given)
{
	for_each_pmu(pmu)
		if (pmu->vocabulary->configure)
			pmu->vocabulary->configure(setup, given);
}

void steps_prepare(struct harness *harness)
{
	for_each_pmu(pmu)
		if (pmu->vocabulary->prepare)
			pmu->vocabulary->prepare(harness, harness_options(harness));
}
