// SPDX-License-Identifier: GPL-2.0-only
/* Steps that open events. */
#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/reader.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/workload.h"
#include "conformance/steps/events.h"
#include "conformance/harness/mappings.h"
#include "conformance/harness/read_call.h"
#include "conformance/steps/attributes.h"

/* Records are read after every step and interrupt, so this many pages never fill. */
#define RECORD_PAGES 4
#define SAMPLE_PAGES 32
#define PROBE_PAGES 2
#define PROBE_BRANCHES 20

static bool check_event(const cJSON *event, struct json_problem *problem)
{
	struct event_spec spec;
	const char *complaint = event_spec_parse(&spec, event->valuestring);

	event_spec_clear(&spec);
	return !complaint ||
	       json_reject(problem, event, "\"%s\": %s", event->valuestring, complaint);
}

static const struct shape shape_event = { SHAPE_STRING, .check = check_event };

static long map_buffers(struct harness *harness, const cJSON *step, struct opened *opened,
			unsigned int aux_pages)
{
	const unsigned int data_pages = json_get_u64(
		step, "data_pages", opened->attr.sample_period ? SAMPLE_PAGES : RECORD_PAGES);
	long error = 0;

	if (opened->record_reading != RECORDS_UNMAPPED)
		error = mappings_map_records(harness, opened, data_pages);
	if (error)
		return error;
	opened_poll(harness, opened);
	return aux_pages ? mappings_map_aux(harness, opened, 1 + data_pages, aux_pages) : 0;
}

/* Opens and maps it. The step's "expect" is about whichever fails first. */
static bool start_event(struct harness *harness, const cJSON *step, struct opened *opened,
			unsigned int aux_pages)
{
	/* Without a buffer an enabled trace fails to start, so perf too enables it last. */
	const bool enable = !opened->attr.disabled && !json_get_bool(step, "open_enabled", false);
	long result;

	opened->attr.disabled |= enable;
	result = opened_open(harness, opened);
	if (result < 0)
		return events_judge_result(harness, step, "perf_event_open", opened, result);
	events_check_sharing(harness, opened);
	result = map_buffers(harness, step, opened, aux_pages);
	if (!result && enable)
		opened_set_enabled(harness, opened, true, false);
	/* A leader that moves to its new member's context goes back to how it was opened. */
	if (opened->leader && opened->leader->enabled && opened->leader->attr.disabled)
		opened_set_enabled(harness, opened->leader, true, false);
	return events_judge_result(harness, step, result ? "mmap" : "perf_event_open", opened,
				   result);
}

static void apply_attributes(struct opened *opened, const cJSON *attributes)
{
	/* The kernel moves a filter to a new mapping only if somebody asks to hear of those. */
	opened->attr.mmap = opened_is_trace(opened);
	attributes_apply(&opened->whole_attr, attributes);
	opened->aux_action = attributes_aux_action(&opened->whole_attr);
	opened->paused = opened->starts_paused = opened->aux_action & 1;
}

/* As in most virtual machines. */
static void skip_without_counters(struct harness *harness)
{
	const struct dry_identity *cpu = harness->job->core_types;

	if (dry_capability_get(cpu, DRY_CAP_VENDOR) == DRY_VENDOR_INTEL &&
	    !dry_capability_get(cpu, DRY_CAP_CORE_INTEL_VERSION))
		harness_give_up(harness, MESSAGE_SKIP, "this CPU has no counters");
}

/* What "open" and "probe" share. */
static struct opened *describe_event(struct harness *harness, const cJSON *step, const char *name,
				     const char *event)
{
	struct opened *opened;

	if (g_str_has_prefix(event, "cpu/"))
		skip_without_counters(harness);
	opened = opened_new(harness, name, event, events_may_fail(step));
	if (!opened)
		return NULL;
	if (opened->attr.type == PERF_TYPE_HARDWARE)
		skip_without_counters(harness);
	if (json_get(step, "cpu")) {
		opened->cpu = (int)json_get_u64(step, "cpu", 0);
		opened->task = NULL;
	}
	apply_attributes(opened, json_get(step, "attr"));
	return opened;
}

static const char *const record_readings[] = {
	[RECORDS_PROMPT] = "prompt",
	[RECORDS_MANUAL] = "manual",
	[RECORDS_OVERWRITE] = "overwrite",
	[RECORDS_UNMAPPED] = "unmapped",
	NULL,
};

static void choose_record_reading(struct harness *harness, const cJSON *step, struct opened *opened)
{
	const char *usual = opened->in_kernel || opened->output_at_open ? "unmapped" : "prompt";

	opened->record_reading =
		step_choice(record_readings, json_get_string(step, "records", usual));
	if (opened->record_reading == RECORDS_OVERWRITE)
		opened->attr.write_backward =
			json_get_bool(json_get(step, "attr"), "write_backward", true);
	/* A trace without a buffer does nothing, so the monitors miss nothing. */
	if (opened->record_reading != RECORDS_PROMPT &&
	    !(opened->record_reading == RECORDS_UNMAPPED && opened_is_trace(opened)))
		events_require_plain(harness, opened, "records");
	if (opened->attr.write_backward)
		events_require_plain(harness, opened, "write_backward");
	if (json_get_bool(step, "open_enabled", false))
		events_require_plain(harness, opened, "open_enabled");
	if (opened->in_kernel)
		events_require_plain(harness, opened, "in_kernel");
}

/* False if an event that it names has been refused or closed. */
static bool find_other_event(struct harness *harness, const cJSON *step, struct opened *opened)
{
	const char *name = json_get_string(step, "group", json_get_string(step, "output", NULL));
	struct opened *other = name ? opened_named(harness, name) : NULL;

	opened->flags = json_get_u64(step, "flags", 0);
	opened->bad_group = json_get_bool(step, "bad_group", false);
	if (json_get(step, "group"))
		opened->leader = other;
	if (json_get(step, "output")) {
		opened->output_at_open = other;
		opened->flags |= PERF_FLAG_FD_OUTPUT | (opened->leader ? 0 : PERF_FLAG_FD_NO_GROUP);
	}
	return !other || other->fd >= 0;
}

static void run_open(struct harness *harness, const cJSON *step)
{
	struct opened *opened =
		describe_event(harness, step, json_get_string(step, "as", DEFAULT_EVENT),
			       json_get_string(step, "open", NULL));

	if (!opened && (events_may_fail(step) || allocation_failure_round_is_cut_short()))
		return;
	if (!opened)
		case_end();
	if (json_get(step, "task"))
		opened->task = tasks_named(harness, json_get_string(step, "task", NULL));
	if (!find_other_event(harness, step, opened))
		return;
	opened->caller = json_get_string(step, "by", TASK_PERF);
	opened->mapper = json_get_string(step, "mapped_by", TASK_PERF);
	opened->in_kernel = json_get_bool(step, "in_kernel", false);
	opened->snapshot = json_get_bool(step, "snapshot", false);
	opened->prompt_reader = g_str_equal(json_get_string(step, "reader", "prompt"), "prompt");
	choose_record_reading(harness, step, opened);
	if (!start_event(harness, step, opened, json_get_u64(step, "aux_pages", 0)))
		opened_close(harness, opened);
}

void steps_finish_event(struct harness *harness, struct opened *opened)
{
	if (opened->fd < 0)
		return;
	opened->caller = TASK_PERF;
	opened_set_enabled(harness, opened, false, false);
	workload_take_interrupts(harness);
	reader_read_aux(harness, opened);
	if (!opened_is_trace(opened))
		read_call(harness, opened, READ_CALL_ROOM);
	opened_close(harness, opened);
}

static void run_probe(struct harness *harness, const cJSON *step)
{
	struct sim_budget budget = SIM_UNLIMITED;
	const cJSON *event;

	budget.branches = PROBE_BRANCHES;
	cJSON_ArrayForEach(event, json_get(step, "probe")) {
		struct opened *opened =
			describe_event(harness, step, event->valuestring, event->valuestring);

		if (!opened)
			continue;
		if (start_event(harness, step, opened, opened_is_trace(opened) ? PROBE_PAGES : 0))
			workload_run(harness, budget);
		steps_finish_event(harness, opened);
		if (allocation_failure_round_is_cut_short())
			break;
	}
}

static bool check_open(const cJSON *step, struct json_problem *problem)
{
	const char *const *of_descriptors =
		STRINGS("group", "output", "flags", "records", "data_pages", "aux_pages",
			"mapped_by", "open_enabled");
	const uint64_t flags = json_get_u64(step, "flags", 0);
	const char *group = json_get_string(step, "group", NULL);
	const cJSON *member;

	if (group && !g_str_equal(json_get_string(step, "output", group), group))
		return json_reject(
			problem, step,
			"\"group\" and \"output\" share one descriptor, so they must name the same event");
	if (flags & (PERF_FLAG_FD_NO_GROUP | PERF_FLAG_FD_OUTPUT))
		return json_reject(problem, json_get(step, "flags"),
				   "\"output\" stands for these flags");
	if (flags & PERF_FLAG_PID_CGROUP)
		return json_reject(
			problem, json_get(step, "flags"),
			"the shim has no cgroups, so it cannot serve PERF_FLAG_PID_CGROUP");
	if (!json_get_bool(step, "in_kernel", false))
		return true;
	cJSON_ArrayForEach(member, step)
		if (g_strv_contains(of_descriptors, member->string))
			return json_reject(problem, member, "a counter of the kernel has no \"%s\"",
					   member->string);
	member = json_get(json_get(step, "attr"), "read_format");
	return !member ||
	       json_reject(problem, member, "a counter of the kernel has no \"read_format\"");
}

const struct step_kind opening_steps[] = {
	{ run_open, STEP_DRIVER,
	  MEMBERS(REQUIRED("open", &shape_event), OPTIONAL("as", &shape_string),
		  OPTIONAL("task", &shape_task_name), OPTIONAL("cpu", RANGE(0, SIM_CPUS)),
		  OPTIONAL("by", &shape_task_name), OPTIONAL("mapped_by", &shape_task_name),
		  OPTIONAL("in_kernel", &shape_bool), OPTIONAL("group", &shape_event_name),
		  OPTIONAL("output", &shape_event_name), OPTIONAL("flags", &shape_number),
		  OPTIONAL("bad_group", &shape_bool), OPTIONAL("open_enabled", &shape_bool),
		  OPTIONAL("data_pages", RANGE(0, MAX_PAGES)),
		  OPTIONAL("records", SHAPE(SHAPE_STRING, .choices = record_readings)),
		  OPTIONAL("aux_pages", RANGE(1, MAX_PAGES)), OPTIONAL("snapshot", &shape_bool),
		  OPTIONAL("reader", ONE_OF("prompt", "manual")), OPTIONAL("attr", &shape_attr),
		  OPTIONAL("expect", &shape_errno)),
	  check_open },
	{ run_probe, STEP_DRIVER,
	  MEMBERS(REQUIRED("probe", LIST_OF(&shape_event)), OPTIONAL("cpu", RANGE(0, SIM_CPUS - 1)),
		  OPTIONAL("attr", &shape_attr), OPTIONAL("expect", &shape_errno),
		  OPTIONAL("unless_new_term", &shape_true)),
	  NULL },
	{ 0 },
};
