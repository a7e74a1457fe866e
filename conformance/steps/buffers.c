// SPDX-License-Identifier: GPL-2.0-only
/* Steps on the buffers of an open event. */
#include <sys/ioctl.h>
#include <inttypes.h>

#include "conformance/harness/circumstances.h"
#include "conformance/harness/reader.h"
#include "conformance/steps/events.h"
#include "conformance/harness/mappings.h"
#include "conformance/harness/tasks.h"

static void run_drain(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "drain");

	reader_read_records(harness, opened);
	reader_read_aux(harness, opened);
}

static const char *const areas[] = { "aux", "records", "second", NULL };

static struct mapping *mapping_of(struct opened *opened, const cJSON *step)
{
	struct mapping *const mappings[] = { &opened->aux, &opened->records, &opened->second };

	return mappings[step_choice(areas, json_get_string(step, "area", "aux"))];
}

/* False if a disturbance has taken it. */
static bool has_page(struct harness *harness, const struct mapping *mapping, uint64_t page)
{
	if (!harness->sweeping && (!mapping->handle || page >= mapping->size / SIM_PAGE_SIZE))
		harness_give_up(harness, MESSAGE_ERROR,
				"page %" PRIu64 " of that area is not mapped", page);
	return mapping->handle;
}

static void run_unmap(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "unmap");
	struct mapping *mapping = mapping_of(opened, step);
	const uint64_t first = json_get_u64(step, "from_page", 0);

	if (first && has_page(harness, mapping, first)) {
		const long error = harness->kernel->munmap_end(
			tasks_cpu_of(harness, mapping->task->name), mapping->handle, first);

		circumstances_add(IF(split_mapping, !error));
		if (!events_judge_result(harness, step, "munmap", opened, error))
			return;
	}
	mappings_unmap(harness, opened, mapping);
}

static void run_mremap(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "mremap");
	const struct mapping *mapping = mapping_of(opened, step);
	const uint64_t first = json_get_u64(step, "from_page", 0);

	if (has_page(harness, mapping, first)) {
		const long error = harness->kernel->mremap(
			tasks_cpu_of(harness, mapping->task->name), mapping->handle, first);

		circumstances_add(IF(split_mapping, first && !error));
		events_judge_result(harness, step, "mremap", opened, error);
	}
}

static void run_remap(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "remap");
	const bool wants_records = json_get(step, "data_pages");
	const uint64_t aux_pages = json_get_u64(step, "aux_pages", 0);
	long error = 0;

	if (opened->aux.handle || opened->output != opened ||
	    wants_records == !!opened->records.handle) {
		if (harness->sweeping || events_may_fail(step))
			return;
		harness_give_up(
			harness, MESSAGE_ERROR,
			wants_records
				? "\"remap\" with \"data_pages\" needs an event with no buffer"
				: "\"remap\" needs an event with records and no AUX buffer");
	}
	if (wants_records && opened->record_reading == RECORDS_UNMAPPED)
		opened->record_reading = RECORDS_PROMPT;
	if (wants_records)
		error = mappings_map_records(harness, opened, json_get_u64(step, "data_pages", 0));
	if (!error && aux_pages && opened->records.handle) {
		/* What the last AUX buffer held is gone, and a trace starts when it is next
		 * scheduled in. */
		reader_read_records(harness, opened);
		reader_control_page(harness, opened)->aux_tail =
			reader_control_page(harness, opened)->aux_head;
		opened->held = true;
		error = mappings_map_aux(harness, opened, opened->records.size / SIM_PAGE_SIZE,
					 aux_pages);
	}
	events_judge_result(harness, step, "mmap", opened, error);
}

static bool check_remap(const cJSON *step, struct json_problem *problem)
{
	return json_get(step, "data_pages") || json_get(step, "aux_pages") ||
	       json_reject(problem, step, "\"remap\" needs \"data_pages\" or \"aux_pages\"");
}

/* Only the mapping of an area that has a reader can be kept, or nobody would read the buffer. */
static void run_mmap(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "event");
	const cJSON *area = json_get(step, "mmap");
	const bool is_aux = json_get_u64(area, "from_page", 0);
	const bool overwrites =
		is_aux ? opened->snapshot : opened->record_reading == RECORDS_OVERWRITE;
	const struct linux_mmap request = {
		.first_page = json_get_u64(area, "from_page", 0),
		.page_count = json_get_u64(area, "pages", 0),
		.writable = !overwrites,
		.private = json_get_bool(area, "private", false),
		.stores = json_get_bool(area, "store", false),
	};
	const struct mapping *existing = is_aux ? &opened->output->aux : &opened->output->records;

	const long error = mappings_map_second(
		harness, opened, json_get_string(step, "by", opened->mapper), request);

	/* It is charged before the page tables are made. */
	circumstances_add(IF(second_mapping, existing->handle && error == -ENOMEM));

	if (!json_get_bool(step, "keep", false) || !existing->handle)
		mappings_unmap(harness, opened, &opened->second);
	events_judge_result(harness, step, "mmap", opened, error);
}

static void run_set_output(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "event");
	struct opened *owner = json_get(step, "set_output")
				       ? events_open_one(harness, step, "set_output")
				       : opened;
	const int fd = json_get(step, "set_output") ? owner->fd : -1;
	const long result = opened_ioctl(harness, opened, PERF_EVENT_IOC_SET_OUTPUT, (long)fd);

	if (!events_judge_result(harness, step, "PERF_EVENT_IOC_SET_OUTPUT", opened, result))
		return;
	mappings_await(harness, owner->output);
	mappings_follow_output(opened, owner);
	events_check_sharing(harness, opened);
}

static void run_pause_output(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "event");
	struct opened *owner = opened->output;
	const bool pauses = json_get_bool(step, "pause_output", false);

	events_require_plain(harness, opened, "pause_output");
	opened_for_each_writer(writer, harness, owner)
		events_require_plain(harness, writer, "pause_output");
	owner->was_paused = true;
	if (events_judge_result(harness, step, "PERF_EVENT_IOC_PAUSE_OUTPUT", opened,
				opened_ioctl(harness, opened, PERF_EVENT_IOC_PAUSE_OUTPUT, pauses)))
		owner->output_paused = pauses;
}

static const struct shape shape_area = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("from_page", RANGE(0, MAX_PAGES)),
			   REQUIRED("pages", RANGE(1, 1 << 21)), OPTIONAL("private", &shape_bool),
			   OPTIONAL("store", &shape_bool)),
};

#define ON_AREA(verb)                                                    \
	MEMBERS(REQUIRED(verb, &shape_event_name),                       \
		OPTIONAL("area", SHAPE(SHAPE_STRING, .choices = areas)), \
		OPTIONAL("from_page", RANGE(0, MAX_PAGES)), OPTIONAL("expect", &shape_errno))

const struct step_kind buffer_steps[] = {
	{ run_drain, STEP_DRIVER, MEMBERS(REQUIRED("drain", &shape_event_name)), NULL },
	{ run_unmap, STEP_DRIVER, ON_AREA("unmap"), NULL },
	{ run_mremap, STEP_DRIVER, ON_AREA("mremap"), NULL },
	{ run_remap, STEP_DRIVER,
	  MEMBERS(REQUIRED("remap", &shape_event_name), OPTIONAL("data_pages", RANGE(0, MAX_PAGES)),
		  OPTIONAL("aux_pages", RANGE(1, MAX_PAGES)), OPTIONAL("expect", &shape_errno)),
	  check_remap },
	{ run_mmap, STEP_DRIVER,
	  MEMBERS(REQUIRED("mmap", &shape_area), OPTIONAL("event", &shape_event_name),
		  OPTIONAL("by", &shape_task_name), OPTIONAL("keep", &shape_bool),
		  OPTIONAL("expect", &shape_errno)),
	  NULL },
	{ run_set_output, STEP_DRIVER, CALL_MEMBERS("unset_output", &shape_true), NULL },
	{ run_set_output, STEP_DRIVER, CALL_MEMBERS("set_output", &shape_event_name), NULL },
	{ run_pause_output, STEP_DRIVER, CALL_MEMBERS("pause_output", &shape_bool), NULL },
	{ 0 },
};
