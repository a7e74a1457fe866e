// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/opened.h"

#include <stdlib.h>
#include <sys/ioctl.h>

#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/monitor.h"
#include "conformance/harness/pmu.h"
#include "conformance/harness/reader.h"
#include "conformance/harness/sysfs.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/terms.h"

enum sim_unit_id unit_of_pmu(const char *name)
{
	const struct pmu *pmu = pmu_of_event(name, NULL);

	return pmu ? pmu->unit : SIM_UNITS;
}

const char *opened_pmu_file(const struct opened *opened, const char *folder, const char *name)
{
	g_autofree char *pmu = g_strndup(opened->event, strcspn(opened->event, "/"));
	g_autofree char *path = g_strconcat(pmu, "/", folder, name, NULL);

	return g_tree_lookup(opened->sysfs, path);
}

static bool apply_terms(struct harness *harness, struct opened *opened,
			const struct event_spec *spec, bool with_aliases);

/* A name from the PMU's events/ folder stands for the terms in that file. */
static bool apply_alias(struct harness *harness, struct opened *opened, const char *pmu,
			const char *terms)
{
	g_autofree char *text = g_strdup_printf("%s/%s/", pmu, terms);
	struct event_spec spec;
	const bool applied =
		!event_spec_parse(&spec, text) && apply_terms(harness, opened, &spec, false);

	event_spec_clear(&spec);
	return applied;
}

static bool apply_terms(struct harness *harness, struct opened *opened,
			const struct event_spec *spec, bool with_aliases)
{
	for (guint i = 0; i < spec->terms->len; i++) {
		const struct event_term *term = &g_array_index(spec->terms, struct event_term, i);
		const char *format = event_term_is_raw(term->name)
					     ? term->name
					     : opened_pmu_file(opened, "format/", term->name);
		const char *alias = with_aliases && !format
					    ? opened_pmu_file(opened, "events/", term->name)
					    : NULL;

		if (alias ? apply_alias(harness, opened, spec->pmu, alias)
			  : format && event_format_set(format, &opened->attr, term->value))
			continue;
		if (opened->optional)
			return false;
		harness_fail(harness, (struct failed_check){ "expect", .cpu = harness->cpu },
			     "%s: %s/format/%s %s", opened->event, spec->pmu, term->name,
			     format ? "cannot hold that value" : "is absent");
		return false;
	}
	return true;
}

static bool resolve(struct harness *harness, struct opened *opened, const struct event_spec *spec)
{
	const char *type = opened_pmu_file(opened, "", "type");

	if (!spec->pmu)
		return true;
	if (!type && (opened->optional || allocation_failure_excuses(harness, "ENOENT")))
		return false;
	if (!type) {
		harness_fail(harness, (struct failed_check){ "expect", .cpu = harness->cpu },
			     "there is no PMU named %s", spec->pmu);
		return false;
	}
	opened->attr.type = strtoul(type, NULL, 10);
	return apply_terms(harness, opened, spec, true);
}

/* Reuses an earlier event's copy of the files: they do not change, and some cases open dozens. */
static GTree *pmu_files(struct harness *harness, const char *pmu)
{
	g_autofree char *prefix = g_strconcat(pmu, "/", NULL);

	for (guint i = 0; i < harness->events->len; i++) {
		const struct opened *earlier = harness->events->pdata[i];

		if (g_str_has_prefix(earlier->event, prefix))
			return earlier->sysfs;
	}
	return sysfs_read(harness->kernel, prefix);
}

struct opened *opened_new(struct harness *harness, const char *name, const char *event,
			  bool optional)
{
	struct opened *opened = g_new(struct opened, 1);
	struct event_spec spec;
	bool resolved;

	event_spec_parse(&spec, event);
	*opened = (struct opened){
		.name = name,
		.event = event,
		.whole_attr = EVENT_ATTR_EMPTY,
		.task = tasks_named(harness, TASK_APP),
		.cpu = -1,
		.caller = TASK_PERF,
		.optional = optional,
		.prompt_reader = true,
		.unit = unit_of_pmu(spec.pmu),
		.sysfs = pmu_files(harness, spec.pmu ? spec.pmu : event),
		.index = harness->events->len,
		.fd = -1,
		.output = opened,
	};
	opened->attr.type = spec.type;
	opened->attr.config = spec.config;
	opened->attr.precise_ip = spec.precision;
	opened->attr.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
	opened->attr.exclude_user = !spec.user;
	opened->attr.exclude_kernel = !spec.kernel;
	g_ptr_array_add(harness->events, opened);
	resolved = resolve(harness, opened, &spec);
	event_spec_clear(&spec);
	return resolved ? opened : NULL;
}

uint64_t opened_term(const struct opened *opened, const char *term)
{
	const char *format =
		terms_know(opened, term) ? opened_pmu_file(opened, "format/", term) : NULL;
	uint64_t value;

	return format && event_format_get(format, &opened->attr, &value) ? value : 0;
}

long opened_ioctl(struct harness *harness, struct opened *opened, unsigned int request,
		  unsigned long argument)
{
	uint64_t earlier_calls;
	long result;

	/*
	 * Of two calls that overlap, either may take effect last. Repeating this one makes it the
	 * last.
	 */
	do {
		earlier_calls = opened->ioctls;
		result = harness->kernel->ioctl(tasks_cpu_of(harness, opened->caller), opened->fd,
						request, argument);
		if (request == PERF_EVENT_IOC_REFRESH)
			argument = 0;
	} while (opened->ioctls++ != earlier_calls && opened->fd >= 0);
	return result;
}

void opened_set_enabled(struct harness *harness, struct opened *opened, bool enabled)
{
	if (enabled && opened->output->aux.handle)
		monitors_see_user(harness, &(struct user_event){ USER_ENABLED, .opened = opened });
	opened_ioctl(harness, opened, enabled ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
	opened->enabled = enabled && opened->fd >= 0;
	opened->enabled_by_exec = 0;
}

long opened_open(struct harness *harness, struct opened *opened)
{
	long fd;

	terms_classify(opened);
	fd = harness->kernel->perf_event_open(tasks_cpu_of(harness, opened->caller), &opened->attr,
					      opened->task ? opened->task->pid : -1, opened->cpu,
					      opened->leader ? opened->leader->fd : -1);
	if (fd < 0)
		return fd;
	opened->fd = fd;
	if (opened->has_unknown_term)
		terms_report_unknown(harness, opened);
	if (opened_is_trace(opened))
		harness_expect_trace(harness);
	harness->machine.wants_detail |=
		!opened_is_trace(opened) && opened->attr.type != PERF_TYPE_SOFTWARE;
	opened->followed = opened->task ? 1U << opened->task->index : UINT32_MAX;
	opened->awaiting_exec = opened->attr.enable_on_exec && opened->task ? opened->followed : 0;
	return opened_ioctl(harness, opened, PERF_EVENT_IOC_ID, (unsigned long)&opened->id);
}

void opened_read(struct harness *harness, struct opened *opened)
{
	uint64_t values[3] = { 0 };

	if (opened->fd < 0)
		harness_give_up(harness, MESSAGE_ERROR, "the event \"%s\" is not open",
				opened->name);
	monitors_see_user(harness, &(struct user_event){ USER_READS, .opened = opened });
	/* In the error state, as after its tracing leader has closed, it gives end of file. */
	if (!harness->kernel->read(tasks_cpu_of(harness, TASK_PERF), opened->fd, values,
				   sizeof(values)))
		return;
	opened->count = values[0];
	opened->time_enabled = values[1];
	opened->time_running = values[2];
	monitors_see_user(harness,
			  &(struct user_event){ USER_COUNT, opened, .count = opened->count });
}

/* The perf task makes the mappings, so that they outlast the tasks that it watches. */
static long map(struct harness *harness, struct mapping *mapping, struct linux_mmap request)
{
	mapping->pages = g_new(uint64_t, request.page_count);
	mapping->size = request.page_count * SIM_PAGE_SIZE;
	request.pages = mapping->pages;
	return harness->kernel->mmap(tasks_cpu_of(harness, TASK_PERF), &request, &mapping->handle);
}

static void unmap(struct harness *harness, struct mapping *mapping)
{
	struct linux_mapping *handle = g_steal_pointer(&mapping->handle);

	if (handle)
		harness->kernel->munmap(tasks_cpu_of(harness, TASK_PERF), handle);
}

static long map_area(struct harness *harness, const struct opened *opened, struct mapping *mapping,
		     unsigned int first_page, unsigned int pages)
{
	/* A buffer that its reader cannot write to is one that the kernel overwrites. */
	const bool overwrite =
		first_page ? opened->snapshot : opened->record_reading == RECORDS_OVERWRITE;

	if (first_page && opened->records.handle) {
		struct perf_event_mmap_page *control = reader_control_page(harness, opened);

		control->aux_offset = (uint64_t)first_page * SIM_PAGE_SIZE;
		control->aux_size = (uint64_t)pages * SIM_PAGE_SIZE;
	}
	return map(harness, mapping,
		   (struct linux_mmap){ opened->fd, first_page, pages, !overwrite, NULL });
}

long opened_map(struct harness *harness, struct opened *opened, unsigned int data_pages,
		unsigned int aux_pages)
{
	long error = 0;

	if (opened->record_reading != RECORDS_UNMAPPED)
		error = map_area(harness, opened, &opened->records, 0, 1 + data_pages);
	if (error)
		return error;
	harness->kernel->poll(tasks_cpu_of(harness, TASK_PERF), opened->fd);
	return aux_pages ? opened_map_aux(harness, opened, 1 + data_pages, aux_pages) : 0;
}

long opened_map_aux(struct harness *harness, struct opened *opened, unsigned int first_page,
		    unsigned int pages)
{
	const long error = map_area(harness, opened, &opened->aux, first_page, pages);

	if (!error)
		monitors_see_user(harness, &(struct user_event){ USER_MAPPED, .opened = opened });
	return error;
}

long opened_map_briefly(struct harness *harness, struct opened *opened, unsigned int first_page,
			unsigned int pages)
{
	struct mapping mapping = { 0 };
	const long error = map_area(harness, opened, &mapping, first_page, pages);

	unmap(harness, &mapping);
	g_free(mapping.pages);
	return error;
}

void opened_unmap_aux(struct harness *harness, struct opened *opened)
{
	unmap(harness, &opened->aux);
}

void opened_close(struct harness *harness, struct opened *opened)
{
	if (opened->fd < 0)
		return;
	unmap(harness, &opened->aux);
	reader_read_records(harness, opened);
	unmap(harness, &opened->records);
	harness->kernel->close(tasks_cpu_of(harness, TASK_PERF), opened->fd);
	opened->fd = -1;
	/* Its members are on their own now, but perf starts none before the next switch. */
	for (guint i = 0; i < harness->events->len; i++) {
		struct opened *member = harness->events->pdata[i];

		member->held |= member->leader == opened && !opened->enabled;
	}
	opened->enabled = false;
	opened->enabled_by_exec = 0;
	opened->awaiting_exec = 0;
}

void opened_follow_output(struct opened *opened, struct opened *owner)
{
	opened->output = owner->output;
	opened->output->is_shared = true;
	opened->output->has_unknown_term |= opened->has_unknown_term;
	opened->has_unknown_term = opened->output->has_unknown_term;
	/* A trace is stopped for the change, and starts when it is next scheduled in. */
	opened->held |= opened_is_trace(opened);
}

struct opened *opened_next_writer(const struct harness *harness, const struct opened *owner,
				  const struct opened *previous)
{
	if (!owner->is_shared)
		return previous || owner->output != owner ? NULL : owner->output;
	for (guint i = previous ? previous->index + 1 : 0; i < harness->events->len; i++) {
		struct opened *opened = harness->events->pdata[i];

		if (opened->output == owner)
			return opened;
	}
	return NULL;
}

struct opened *opened_named(const struct harness *harness, const char *name)
{
	for (guint i = harness->events->len; i > 0; i--) {
		struct opened *opened = harness->events->pdata[i - 1];

		if (g_strcmp0(opened->name, name) == 0)
			return opened;
	}
	return NULL;
}

struct opened *opened_with_id(const struct harness *harness, uint64_t id)
{
	for (guint i = harness->events->len; i > 0; i--) {
		struct opened *opened = harness->events->pdata[i - 1];

		if (opened->fd >= 0 && opened->id == id)
			return opened;
	}
	return NULL;
}
