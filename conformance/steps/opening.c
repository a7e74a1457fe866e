// SPDX-License-Identifier: GPL-2.0-only
/* Steps that open events. */
#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/reader.h"
#include "conformance/harness/sample.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/workload.h"
#include "conformance/steps/events.h"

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

/* Opens and maps it. The step's "expect" is about whichever fails first. */
static bool start_event(struct harness *harness, const cJSON *step, struct opened *opened,
			unsigned int aux_pages)
{
	/* Without a buffer an enabled trace fails to start, so perf too enables it last. */
	const bool enable = !opened->attr.disabled;
	const unsigned int data_pages = json_get_u64(
		step, "data_pages", opened->attr.sample_period ? SAMPLE_PAGES : RECORD_PAGES);
	long result;

	opened->attr.disabled = true;
	result = opened_open(harness, opened);
	if (result < 0)
		return events_judge_result(harness, step, "perf_event_open", opened, result);
	result = opened_map(harness, opened, data_pages, aux_pages);
	if (!result && enable)
		opened_set_enabled(harness, opened, true);
	/* A leader that moves to its new member's context goes back to how it was opened. */
	if (opened->leader && opened->leader->enabled)
		opened_set_enabled(harness, opened->leader, true);
	return events_judge_result(harness, step, result ? "mmap" : "perf_event_open", opened,
				   result);
}

static uint64_t sample_type_of(const cJSON *names)
{
	const cJSON *name;
	uint64_t type = 0;

	cJSON_ArrayForEach(name, names)
		type |= sample_field_named(name->valuestring);
	return type;
}

static void apply_attributes(struct opened *opened, const cJSON *attributes)
{
	struct perf_event_attr *attr = &opened->attr;
	const __u32 aux_action = json_get_bool(attributes, "aux_start_paused", false) |
				 json_get_bool(attributes, "aux_pause", false) << 1 |
				 json_get_bool(attributes, "aux_resume", false) << 2;

	attr->type = json_get_u64(attributes, "type", attr->type);
	attr->config = json_get_u64(attributes, "config", attr->config);
	attr->disabled = json_get_bool(attributes, "disabled", false);
	attr->inherit = json_get_bool(attributes, "inherit", false);
	attr->pinned = json_get_bool(attributes, "pinned", false);
	attr->exclude_idle = json_get_bool(attributes, "exclude_idle", false);
	attr->exclude_host = json_get_bool(attributes, "exclude_host", attr->exclude_host);
	attr->exclude_guest = json_get_bool(attributes, "exclude_guest", attr->exclude_guest);
	attr->enable_on_exec = json_get_bool(attributes, "enable_on_exec", false);
	attr->context_switch = json_get_bool(attributes, "context_switch", false);
	attr->task = json_get_bool(attributes, "task", false);
	/* The kernel moves a filter to a new mapping only if somebody asks to hear of those. */
	attr->mmap = json_get_bool(attributes, "mmap", opened_is_trace(opened));
	attr->comm = json_get_bool(attributes, "comm", false);
	attr->write_backward = json_get_bool(attributes, "write_backward", false);
	attr->sample_id_all = json_get_bool(attributes, "sample_id_all", false);
	attr->watermark = json_get(attributes, "wakeup_watermark") != NULL;
	attr->wakeup_events =
		json_get_u64(attributes, attr->watermark ? "wakeup_watermark" : "wakeup_events", 0);
	attr->aux_output = json_get_bool(attributes, "aux_output", false);
	attr->aux_watermark = json_get_u64(attributes, "aux_watermark", 0);
	attr->aux_sample_size = json_get_u64(attributes, "aux_sample_size", 0);
	attr->sig_data = json_get_u64(attributes, "sig_data", 0);
	attr->freq = json_get(attributes, "sample_freq") != NULL;
	attr->sample_period =
		json_get_u64(attributes, attr->freq ? "sample_freq" : "sample_period", 0);
	attr->sample_type = sample_type_of(json_get(attributes, "sample_type"));
	if (attr->sample_type & PERF_SAMPLE_BRANCH_STACK)
		attr->branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
	if (attr->sample_type & PERF_SAMPLE_REGS_USER)
		attr->sample_regs_user = SAMPLE_REGS_USER;
	if (attr->sample_type & PERF_SAMPLE_REGS_INTR)
		attr->sample_regs_intr = SAMPLE_REGS_INTR;
	/* Older headers have no name for the word after aux_sample_size. */
	memcpy((char *)attr + offsetof(struct perf_event_attr, aux_sample_size) + sizeof(__u32),
	       &aux_action, sizeof(aux_action));
	opened->aux_action = aux_action;
	opened->paused = opened->starts_paused = aux_action & 1;
}

/* As in most virtual machines. */
static bool lacks_counters(const struct dry_identity *cpu)
{
	return dry_capability_get(cpu, DRY_CAP_VENDOR) == DRY_VENDOR_INTEL &&
	       !dry_capability_get(cpu, DRY_CAP_CORE_INTEL_VERSION);
}

/* What "open" and "probe" share. */
static struct opened *describe_event(struct harness *harness, const cJSON *step, const char *name,
				     const char *event)
{
	struct opened *opened = opened_new(harness, name, event, events_may_fail(step));

	if (!opened)
		return NULL;
	if (opened->attr.type == PERF_TYPE_HARDWARE && lacks_counters(harness->job->core_types))
		harness_give_up(harness, MESSAGE_SKIP, "this CPU has no counters");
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
	opened->record_reading =
		step_choice(record_readings, json_get_string(step, "records", "prompt"));
	opened->attr.write_backward |= opened->record_reading == RECORDS_OVERWRITE;
	/* A trace without a buffer does nothing, so the monitors miss nothing. */
	if (opened->record_reading != RECORDS_PROMPT &&
	    !(opened->record_reading == RECORDS_UNMAPPED && opened_is_trace(opened)))
		events_require_software(harness, opened, "records");
	if (opened->attr.write_backward)
		events_require_software(harness, opened, "write_backward");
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
	if (json_get(step, "group"))
		opened->leader = opened_named(harness, json_get_string(step, "group", NULL));
	if (opened->leader && opened->leader->fd < 0)
		return;
	opened->caller = json_get_string(step, "by", TASK_PERF);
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
	opened_set_enabled(harness, opened, false);
	reader_catch_up(harness);
	reader_read_aux(harness, opened);
	if (!opened_is_trace(opened))
		opened_read(harness, opened);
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

static const struct shape shape_attr = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(
		OPTIONAL("type", RANGE(0, UINT32_MAX)), OPTIONAL("config", &shape_number),
		OPTIONAL("disabled", &shape_bool), OPTIONAL("inherit", &shape_bool),
		OPTIONAL("pinned", &shape_bool), OPTIONAL("enable_on_exec", &shape_bool),
		OPTIONAL("task", &shape_bool), OPTIONAL("context_switch", &shape_bool),
		OPTIONAL("mmap", &shape_bool), OPTIONAL("comm", &shape_bool),
		OPTIONAL("write_backward", &shape_bool), OPTIONAL("sample_id_all", &shape_bool),
		OPTIONAL("wakeup_events", RANGE(0, UINT32_MAX)),
		OPTIONAL("wakeup_watermark", RANGE(0, UINT32_MAX)),
		OPTIONAL("exclude_idle", &shape_bool), OPTIONAL("exclude_host", &shape_bool),
		OPTIONAL("exclude_guest", &shape_bool), OPTIONAL("aux_output", &shape_bool),
		OPTIONAL("aux_start_paused", &shape_bool), OPTIONAL("aux_pause", &shape_bool),
		OPTIONAL("aux_resume", &shape_bool),
		OPTIONAL("aux_watermark", RANGE(0, UINT32_MAX)),
		OPTIONAL("aux_sample_size", RANGE(0, UINT32_MAX)),
		OPTIONAL("sample_period", &shape_number), OPTIONAL("sample_freq", &shape_number),
		OPTIONAL("sig_data", &shape_number),
		OPTIONAL("sample_type",
			 LIST_OF(SHAPE(SHAPE_STRING, .choices = sample_field_names)))),
};

const struct step_kind opening_steps[] = {
	{ run_open, STEP_DRIVER,
	  MEMBERS(REQUIRED("open", &shape_event), OPTIONAL("as", &shape_string),
		  OPTIONAL("task", &shape_task_name), OPTIONAL("cpu", RANGE(0, SIM_CPUS - 1)),
		  OPTIONAL("by", &shape_task_name), OPTIONAL("group", &shape_event_name),
		  OPTIONAL("data_pages", RANGE(0, MAX_PAGES)),
		  OPTIONAL("records", SHAPE(SHAPE_STRING, .choices = record_readings)),
		  OPTIONAL("aux_pages", RANGE(1, MAX_PAGES)), OPTIONAL("snapshot", &shape_bool),
		  OPTIONAL("reader", ONE_OF("prompt", "manual")), OPTIONAL("attr", &shape_attr),
		  OPTIONAL("expect", &shape_errno)),
	  NULL },
	{ run_probe, STEP_DRIVER,
	  MEMBERS(REQUIRED("probe", LIST_OF(&shape_event)), OPTIONAL("cpu", RANGE(0, SIM_CPUS - 1)),
		  OPTIONAL("attr", &shape_attr), OPTIONAL("expect", &shape_errno),
		  OPTIONAL("unless_new_term", &shape_true)),
	  NULL },
	{ 0 },
};
