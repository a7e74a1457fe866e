// SPDX-License-Identifier: GPL-2.0-only
/* What only IBS needs of a case: its interrupt at a chosen moment, and faulty firmware. */

#include "conformance/harness/workload.h"
#include "conformance/pmus/ibs/skid.h"
#include "conformance/steps/kind.h"

static void run_ibs_interrupt(struct harness *harness, G_GNUC_UNUSED const cJSON *step)
{
	ibs_skid_end(harness_cpu(harness));
}

/* It only latches the NMI, which the interrupted code then takes on its own stack. */
static void end_skid(void *cpu)
{
	ibs_skid_end(cpu);
}

/* In the last round the steps end before the point, so the interrupt comes after them. */
static void run_at_each_point(struct harness *harness, const cJSON *step)
{
	struct sim_cpu *cpu = harness_cpu(harness);
	uint64_t point = 0;
	bool reached;

	if (harness->disturbed)
		harness_give_up(harness, MESSAGE_ERROR, "steps at each point cannot be nested");
	do {
		if (dry_ibs_next_event(&cpu->ibs) == DRY_NEVER) {
			step_fail(harness, "no IBS interrupt is on its way");
			return;
		}
		harness->disturbed = true;
		harness->kernel->disturb_at(++point, end_skid, cpu);
		steps_run(harness, json_get(step, "steps"));
		reached = harness->kernel->finish_disturbance();
		harness->disturbed = false;
		if (!reached)
			ibs_skid_end(cpu);
		workload_take_interrupts(harness);
		steps_run(harness, json_get(step, "then"));
	} while (reached);
	if (point == 1)
		harness_give_up(harness, MESSAGE_ERROR, "these steps reach no interrupt point");
}

static const struct step_kind steps[] = {
	{ run_ibs_interrupt, STEP_ANYWHERE, MEMBERS(REQUIRED("ibs_interrupt", &shape_true)), NULL },
	{ run_at_each_point, STEP_AT_POINTS,
	  MEMBERS(REQUIRED("ibs_interrupt_at_each_point", &shape_true),
		  REQUIRED("steps", &shape_steps), OPTIONAL("then", &shape_steps)),
	  NULL },
	{ 0 },
};

static const struct shape shape_firmware = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(OPTIONAL("takes_lvts", LIST_OF(RANGE(0, DRY_LVT_EXTENDED_COUNT - 1))),
			   OPTIONAL("from_cpu", RANGE(0, SIM_CPUS - 1)),
			   OPTIONAL("offset", RANGE(0, DRY_LVT_EXTENDED_COUNT - 1)),
			   OPTIONAL("forgets_offset", &shape_bool),
			   OPTIONAL("northbridge", ONE_OF("hidden", "locked"))),
};

static void configure(struct sim_setup *setup, const cJSON *options)
{
	const cJSON *faults = json_get(options, "ibs_firmware");
	const char *northbridge = json_get_string(faults, "northbridge", "");
	struct sim_ibs_firmware firmware = {
		.first_cpu = json_get_u64(faults, "from_cpu", 0),
		.forgets_offset = json_get_bool(faults, "forgets_offset", false),
		.hides_northbridge = g_str_equal(northbridge, "hidden"),
		.locks_northbridge = g_str_equal(northbridge, "locked"),
	};
	const cJSON *entry;

	if (json_get(faults, "offset"))
		firmware.control = DRY_IBS_CTL_LVT_OFFSET_VALID | json_get_u64(faults, "offset", 0);
	cJSON_ArrayForEach(entry, json_get(faults, "takes_lvts")) {
		uint64_t offset = 0;

		json_to_u64(entry, &offset);
		firmware.taken_lvts |= 1U << offset;
	}
	setup->ibs_firmware = firmware;
	setup->ibs_lvt_unset = json_get_bool(options, "ibs_lvt_unset", false);
}

static const cJSON *find_unused(const cJSON *options, const char **where)
{
	const cJSON *faults = json_get(options, "ibs_firmware");

	*where = "without \"takes_lvts\"";
	return json_get(faults, "takes_lvts") ? NULL : json_get(faults, "from_cpu");
}

const struct pmu_vocabulary ibs_vocabulary = {
	.steps = steps,
	.options = MEMBERS(OPTIONAL("ibs_lvt_unset", &shape_bool),
			   OPTIONAL("ibs_firmware", &shape_firmware)),
	.features = STRINGS("ibs_per_task", "ibs_min_period", "ibs_swfilt", "ibs_ldlat",
			    "ibs_disable_bit", "ibs_fetchlat", "ibs_bit63_filter", "ibs_strmst"),
	.configure = configure,
	.find_unused = find_unused,
};
