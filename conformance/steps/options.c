// SPDX-License-Identifier: GPL-2.0-only
/* The members of a case that set the stage for its steps. */
#include "conformance/steps/events.h"
#include "conformance/pmus/ibs/steps.h"

const struct shape shape_machine = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(
		OPTIONAL("memory", ONE_OF("low", "high")), OPTIONAL("fragmented", &shape_bool),
		OPTIONAL("pmi_skid", RANGE(0, 1000000000)), OPTIONAL("pti", &shape_bool),
		OPTIONAL("counters_reserved", &shape_bool), OPTIONAL("ibs_lvt_unset", &shape_bool),
		OPTIONAL("ibs_firmware", &shape_ibs_firmware), OPTIONAL("varied_data", &shape_bool),
		OPTIONAL("at_each_boot_allocation", LIST_OF(&shape_errno)),
		OPTIONAL("pt_on_at_boot", RANGE(0, SIM_CPUS - 1)),
		OPTIONAL("arc_pending_at_boot", &shape_bool),
		OPTIONAL("arc_matches_above_limit", &shape_bool),
		OPTIONAL("arc_idle_clear_disables", &shape_bool), OPTIONAL("may_warn", &shape_bool),
		OPTIONAL("provokes", &shape_strings), OPTIONAL("unmonitored", &shape_bool)),
};

const struct shape shape_needs = {
	.kind = SHAPE_LIST,
	.element = ONE_OF("aux_pause", "ibs_per_task", "ibs_min_period", "ibs_swfilt", "ibs_ldlat",
			  "ibs_disable_bit", "ibs_fetchlat", "ibs_bit63_filter", "ibs_strmst")
};
