// SPDX-License-Identifier: GPL-2.0-only
/* What only PT adds to the language of cases. */
#include <inttypes.h>

#include "conformance/pmus/pt/packets.h"
#include "conformance/steps/values.h"
#include "sim/msr.h"

static void run_topa(struct harness *harness, const cJSON *step)
{
	uint64_t address = json_get_u64(step, "topa", 0);
	const cJSON *entry;

	cJSON_ArrayForEach(entry, json_get(step, "entries")) {
		const uint64_t value = value_of(harness, dry_topa_entry_fields, entry).bits;
		void *ram = sim_memory_at(&harness->machine.memory, address, sizeof(value));

		if (!ram)
			harness_give_up(harness, MESSAGE_ERROR, "there is no RAM at %#" PRIx64,
					address);
		memcpy(ram, &value, sizeof(value));
		address += sizeof(value);
	}
}

static bool check_topa(const cJSON *step, struct json_problem *problem)
{
	return values_check(dry_topa_entry_fields, json_get(step, "entries"), problem);
}

static void run_stall(struct harness *harness, const cJSON *step)
{
	dry_pt_stall_output(&harness_cpu(harness)->pt, json_get_u64(step, "stall_output", 0));
	sim_unit_changed(harness_cpu(harness), SIM_PT);
}

static const struct step_kind steps[] = {
	{ run_topa, STEP_ANYWHERE,
	  MEMBERS(REQUIRED("topa", &shape_number), REQUIRED("entries", LIST_OF(SHAPE(SHAPE_ANY)))),
	  check_topa },
	{ run_stall, STEP_ANYWHERE, MEMBERS(REQUIRED("stall_output", RANGE(1, 10000000))), NULL },
	{ 0 },
};

/* The buffer of firmware's trace has filled by now, so it writes nothing into the kernel's memory.
 */
static void prepare(struct harness *harness, const cJSON *options)
{
	struct sim_cpu *cpu = &harness->machine.cpus[json_get_u64(options, "pt_on_at_boot", 0)];

	if (json_get(options, "pt_on_at_boot") &&
	    (!sim_wrmsr(cpu, DRY_RTIT_STATUS, DRY_STATUS_STOPPED) ||
	     !sim_wrmsr(cpu, DRY_RTIT_CTL, DRY_CTL_TRACE_EN | DRY_CTL_TOPA | DRY_CTL_BRANCH_EN)))
		harness_give_up(harness, MESSAGE_ERROR, "\"pt_on_at_boot\" needs PT with ToPA");
}

static void judge_sequence(struct harness *harness, const cJSON *sequence,
			   const struct pt_packets *packets)
{
	g_autoptr(GString) wanted = g_string_new(" ");
	g_autoptr(GString) seen = g_string_new(" ");
	const cJSON *name;

	cJSON_ArrayForEach(name, sequence)
		g_string_append_printf(wanted, "%s ", name->valuestring);
	for (guint i = 0; i < packets->recent_count; i++) {
		const char *packet = pt_packet_names[packets->recent[i]];

		/* These two may fall anywhere, so they count only if the case asks for them. */
		if (strstr(wanted->str, packet) ||
		    !(g_str_equal(packet, "MTC") || g_str_equal(packet, "CYC")))
			g_string_append_printf(seen, "%s ", packet);
	}
	if (!strstr(seen->str, wanted->str))
		step_fail(harness, "the packets%sare not among%.200s%s", wanted->str, seen->str,
			  seen->len > 200 ? "..." : "");
}

static void judge(struct harness *harness, const cJSON *expect)
{
	struct pt_packets *packets = pt_packets_of(harness);
	const cJSON *spacing = json_get(expect, "psb_spacing");

	for (size_t i = 0; pt_packet_names[i]; i++)
		step_judge_count(harness, json_get(json_get(expect, "packets"), pt_packet_names[i]),
				 "packets", packets->counts[i]);
	step_judge_count(harness, json_get(expect, "traced_instructions"), NULL,
			 packets->traced_instructions);
	if (spacing && !packets->psb_gaps) {
		step_fail(harness, "psb_spacing: no CPU has sent two PSBs");
	} else {
		step_judge_count(harness, spacing, "at its shortest", packets->shortest_psb_gap);
		step_judge_count(harness, spacing, "at its longest", packets->longest_psb_gap);
	}
	if (json_get(expect, "sequence"))
		judge_sequence(harness, json_get(expect, "sequence"), packets);
	packets->recent_count = 0;
}

const struct pmu_vocabulary pt_vocabulary = {
	.steps = steps,
	.options = MEMBERS(OPTIONAL("pt_on_at_boot", RANGE(0, SIM_CPUS - 1))),
	.expectations = MEMBERS(
		OPTIONAL("packets", COUNTS_OF(pt_packet_names)),
		OPTIONAL("sequence", LIST_OF(SHAPE(SHAPE_STRING, .choices = pt_packet_names))),
		OPTIONAL("psb_spacing", &shape_count),
		OPTIONAL("traced_instructions", &shape_count)),
	.prepare = prepare,
	.judge = judge,
};
