// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/opened.h"

#include <stdlib.h>
#include <sys/ioctl.h>

#include "conformance/harness/allocation_failure.h"
#include "conformance/harness/pmu.h"
#include "conformance/harness/sysfs.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/terms.h"
#include "conformance/harness/mappings.h"
#include "conformance/harness/user_call.h"
#include "conformance/harness/monitor.h"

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

/* A hybrid has a PMU for each type of core, and "cpu" stands for that of the current CPU. */
static const char *for_this_core(struct harness *harness, const char *event)
{
	const char *own = harness->cpu < SIM_CPUS / 2 ? "cpu_core" : "cpu_atom";

	if (!job_is_hybrid(harness->job) || !g_str_has_prefix(event, "cpu/") ||
	    !g_tree_nnodes(pmu_files(harness, own)))
		return event;
	return g_strconcat(own, event + strlen("cpu"), NULL);
}

struct opened *opened_new(struct harness *harness, const char *name, const char *event,
			  bool optional)
{
	struct opened *opened = g_new(struct opened, 1);
	struct event_spec spec;
	bool resolved;

	event = for_this_core(harness, event);
	event_spec_parse(&spec, event);
	*opened = (struct opened){
		.name = name,
		.event = event,
		.whole_attr = EVENT_ATTR_EMPTY,
		.task = tasks_named(harness, TASK_APP),
		.cpu = -1,
		.caller = TASK_PERF,
		.mapper = TASK_PERF,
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

static enum call_kind kind_of(unsigned int request)
{
	switch (request) {
	case PERF_EVENT_IOC_ENABLE:
	case PERF_EVENT_IOC_REFRESH:
		return CALL_ENABLE;
	case PERF_EVENT_IOC_DISABLE:
		return CALL_DISABLE;
	case PERF_EVENT_IOC_RESET:
		return CALL_RESET;
	default:
		return CALL_OTHER;
	}
}

long opened_ioctl(struct harness *harness, struct opened *opened, unsigned int request,
		  unsigned long argument)
{
	struct user_call call = { kind_of(request), .opened = opened };
	uint64_t earlier_calls;
	long result;

	call.group = request != PERF_EVENT_IOC_REFRESH && argument == PERF_IOC_FLAG_GROUP;
	/* Of two calls that overlap, either may take effect last. Repeating this one makes it the
	 * last. */
	do {
		earlier_calls = opened->ioctls;
		call.cpu = tasks_cpu_of(harness, opened->caller);
		user_call_begin(harness, &call);
		result = harness->kernel->ioctl(call.cpu, opened->fd, request, argument);
		user_call_end(harness, &call, result);
		if (request == PERF_EVENT_IOC_REFRESH)
			argument = 0;
	} while (opened->ioctls++ != earlier_calls && opened->fd >= 0);
	if (result > 0 || (result && result != -EBADF &&
			   (call.kind == CALL_DISABLE || call.kind == CALL_RESET ||
			    request == PERF_EVENT_IOC_ENABLE)))
		user_call_fail_result(harness, "ioctl", result);
	return result;
}

void opened_set_enabled(struct harness *harness, struct opened *opened, bool enabled, bool group)
{
	opened_ioctl(harness, opened, enabled ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE,
		     group ? PERF_IOC_FLAG_GROUP : 0);
}

long opened_poll(struct harness *harness, struct opened *opened)
{
	const long result = harness->kernel->poll(tasks_cpu_of(harness, TASK_PERF), opened->fd);

	monitors_see_user(harness, &(struct user_event){ USER_POLL, opened, .result = result });
	return result;
}

static long call_open(struct harness *harness, struct opened *opened, const struct user_call *call)
{
	const struct opened *other = opened->leader ?: opened->output_at_open;
	const int group_fd = other ? other->fd : -1;
	int pid = opened->task ? opened->task->pid : -1;

	if (opened->in_kernel)
		return harness->kernel->open_in_kernel(call->cpu, &opened->attr, pid, opened->cpu);
	if (opened->task == call->task)
		pid = 0;
	return harness->kernel->perf_event_open(call->cpu, &opened->attr, pid, opened->cpu,
						opened->bad_group ? LINUX_MAX_FILES : group_fd,
						opened->flags);
}

static void join_group(struct harness *harness, struct opened *opened)
{
	const struct opened *leader = opened_leader(opened);
	const bool mixed = !opened_is_software(opened) || leader->beside_hardware;

	for_each_live(member, harness)
		member->beside_hardware |= mixed && opened_leader(member) == leader;
}

long opened_open(struct harness *harness, struct opened *opened)
{
	struct user_call call = { CALL_OPEN, tasks_cpu_of(harness, opened->caller),
				  .opened = opened };
	long fd;

	terms_classify(opened);
	call.task = harness->running[call.cpu];
	opened->owner = opened->in_kernel ? NULL : call.task;
	opened->unprivileged = !opened->in_kernel && !call.task->root &&
			       !harness->settings.perfmon && harness->settings.paranoid >= 2;
	if (opened->attr.sample_type & (PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_BRANCH_STACK)) {
		opened->most_frames =
			opened->attr.sample_max_stack
				?: harness->kernel->read_sysctl("perf_event_max_stack");
		opened->most_contexts =
			harness->kernel->read_sysctl("perf_event_max_contexts_per_stack");
	}
	opened->live_index = harness->live->len;
	g_ptr_array_add(harness->live, opened);
	if (opened_is_trace(opened))
		harness_expect_trace(harness);
	harness->opening[call.cpu] = opened;
	user_call_begin(harness, &call);
	fd = call_open(harness, opened, &call);
	harness->opening[call.cpu] = NULL;
	opened->fd = MAX(fd, -1);
	user_call_end(harness, &call, fd);
	if (fd < 0) {
		opened->id = 0;
		return fd;
	}
	join_group(harness, opened);
	if (opened->output_at_open)
		mappings_follow_output(opened, opened->output_at_open);
	if (opened->has_unknown_term)
		terms_report_unknown(harness, opened);
	harness->machine.wants_detail |= !opened_is_trace(opened) && !opened_is_software(opened);
	return opened_ioctl(harness, opened, PERF_EVENT_IOC_ID, (unsigned long)&opened->id);
}

void opened_close(struct harness *harness, struct opened *opened)
{
	struct user_call call = { CALL_CLOSE, .opened = opened };

	if (opened->fd < 0)
		return;
	opened->closing = true;
	mappings_unmap_all(harness, opened);
	call.cpu = tasks_cpu_of(harness, TASK_PERF);
	user_call_begin(harness, &call);
	harness->kernel->close(call.cpu, opened->fd);
	opened->fd = -1;
	/* Its members are on their own now, but perf starts none before the next switch. */
	for_each_live(member, harness)
		member->held |= member->leader == opened && !opened->enabled;
	/* Nor does it try again at once to schedule a group that this member has held up. */
	for_each_live(member, harness)
		member->held |= opened->leader && opened_leader(member) == opened->leader &&
				opened_is_trace(member) && !member->placed;
	user_call_end(harness, &call, 0);
}

struct opened *opened_next_writer(const struct harness *harness, const struct opened *owner,
				  const struct opened *previous)
{
	if (!owner->writers || owner->writers->len == 1)
		return previous || owner->output != owner ? NULL : owner->output;
	for (guint i = previous ? previous->index + 1 : 0; i < harness->events->len; i++) {
		struct opened *opened = harness->events->pdata[i];

		if (opened->output == owner)
			return opened;
	}
	return NULL;
}

bool opened_may_hide_records(const struct opened *opened)
{
	return !opened->attr.precise_ip &&
	       (opened->unit == SIM_UNITS || pmu_of_unit(opened->unit)->counting);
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
	for_each_live(opened, harness)
		if (opened->id == id)
			return opened;
	return NULL;
}
