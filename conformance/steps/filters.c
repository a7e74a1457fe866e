// SPDX-License-Identifier: GPL-2.0-only
/* The step that sets address filters. */
#include <inttypes.h>
#include <sys/ioctl.h>

#include "conformance/steps/events.h"
#include "conformance/steps/values.h"

static struct address_filter parse_filter(const struct harness *harness, const cJSON *json)
{
	const bool stops = json_get(json, "stop");
	const cJSON *range = json_get(json, stops ? "stop" : "trace");
	const bool in_kernel = json_get_bool(json, "kernel", false);
	struct sim_extent function;

	if (cJSON_IsObject(range))
		return (struct address_filter){ json_get_u64(range, "from", 0),
						json_get_u64(range, "size", 0), .stops = stops };
	function = sim_program_function(&harness->machine.program, range->valuestring);
	return (struct address_filter){
		function.offset + (in_kernel ? SIM_KERNEL_BASE : 0), function.size,
		.in_file = !in_kernel,
		.file = g_str_equal(json_get_string(json, "file", ""), "library") ? FILE_LIBRARY
										  : FILE_PROGRAM,
		.stops = stops
	};
}

static void spell_filter(GString *text, const struct address_filter *filter)
{
	g_string_append_printf(text, "%s%s 0x%" PRIx64 "/0x%" PRIx64 "%s", text->len ? "," : "",
			       filter->stops ? "stop" : "filter",
			       filter->start + (filter->in_file ? LINUX_PROGRAM_OFFSET : 0),
			       filter->size,
			       !filter->in_file		      ? ""
			       : filter->file == FILE_LIBRARY ? "@" LINUX_LIBRARY_PATH
							      : "@" LINUX_PROGRAM_PATH);
}

static void run_filter(struct harness *harness, const cJSON *step)
{
	struct opened *opened = events_open_one(harness, step, "event");
	const cJSON *asked = json_get(step, "filter");
	struct address_filter filters[OPENED_MAX_FILTERS];
	g_autoptr(GString) text = g_string_new(cJSON_GetStringValue(asked));
	unsigned int count = 0;
	const cJSON *filter;
	long result;

	cJSON_ArrayForEach(filter, asked) {
		filters[count] = parse_filter(harness, filter);
		spell_filter(text, &filters[count++]);
	}
	result = opened_ioctl(harness, opened, PERF_EVENT_IOC_SET_FILTER, (unsigned long)text->str);
	if (events_judge_result(harness, step, "PERF_EVENT_IOC_SET_FILTER", opened, result)) {
		memcpy(opened->filters, filters, count * sizeof(*filters));
		opened->filter_count = count;
	}
}

static bool check_filter(const cJSON *step, struct json_problem *problem)
{
	const cJSON *filters = json_get(step, "filter");
	const cJSON *filter;

	/* The monitors would not know what it lets through. */
	if (cJSON_IsString(filters) && !json_get(step, "expect"))
		return json_reject(problem, filters, "a filter in text needs \"expect\"");
	if (cJSON_GetArraySize(filters) > OPENED_MAX_FILTERS)
		return json_reject(problem, filters, "at most %d filters", OPENED_MAX_FILTERS);
	cJSON_ArrayForEach(filter, filters)
		if (!json_get(filter, "trace") == !json_get(filter, "stop"))
			return json_reject(problem, filter, "a filter has \"trace\" or \"stop\"");
	return true;
}

static const struct shape shape_addresses = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("from", &shape_number), REQUIRED("size", &shape_number)),
};

static const struct shape shape_range = {
	.kind = SHAPE_EITHER,
	.options = OPTIONS(&shape_function, &shape_addresses),
};

static const struct shape shape_filter = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(OPTIONAL("trace", &shape_range), OPTIONAL("stop", &shape_range),
			   OPTIONAL("kernel", &shape_bool),
			   OPTIONAL("file", ONE_OF("program", "library"))),
};

static const struct shape shape_filters = {
	.kind = SHAPE_EITHER,
	.options = OPTIONS(LIST_OF(&shape_filter), &shape_string),
};

const struct step_kind filter_steps[] = {
	{ run_filter, STEP_DRIVER, CALL_MEMBERS("filter", &shape_filters), check_filter },
	{ 0 },
};
