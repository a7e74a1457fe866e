// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/mappings.h"

#include <errno.h>

#include "conformance/harness/monitor.h"
#include "conformance/harness/reader.h"
#include "conformance/harness/tasks.h"
#include "conformance/harness/circumstances.h"

/* The event whose mmap() is under way in the operation, and that in the disturbance. */
static const struct opened *being_mapped[2];

/* mmap() of an event that has been redirected gives the buffer of another. */
static bool is_mapped_already(const struct harness *harness, const struct mapping *mapping)
{
	for_each_live(opened, harness)
		if (opened->records.handle && opened->records.pages[0] == mapping->pages[0])
			return true;
	return false;
}

/* The pages tell, also when the other side of a race has yet to return from its own call. */
static void see_first_page(const struct harness *harness, struct opened *opened, bool is_aux,
			   uint64_t page)
{
	for_each_live(other, harness)
		circumstances_add(IF(second_mapping, other->first_pages[is_aux] == page));
	opened->first_pages[is_aux] = page;
}

static long map(struct harness *harness, struct opened *opened, struct mapping *result,
		const char *task, struct linux_mmap request)
{
	const unsigned int cpu = tasks_cpu_of(harness, task);
	struct mapping mapping = { NULL, g_new0(uint64_t, request.page_count),
				   request.page_count * SIM_PAGE_SIZE, harness->running[cpu] };
	long error;

	if (request.first_page && opened->output->records.handle) {
		struct perf_event_mmap_page *control = reader_control_page(harness, opened->output);

		control->aux_offset = request.first_page * SIM_PAGE_SIZE;
		control->aux_size = mapping.size;
	}
	request.fd = opened->fd;
	request.pages = mapping.pages;
	being_mapped[harness->kernel->is_disturbing()] = opened;
	error = harness->kernel->mmap(cpu, &request, &mapping.handle);
	if (request.page_count && mapping.pages[0])
		see_first_page(harness, opened, request.first_page, mapping.pages[0]);
	/* A disturbance may have closed or redirected the event, or mapped the same, meanwhile. */
	if (!error && (opened->fd < 0 || opened->closing || result->handle ||
		       (result == &opened->records && is_mapped_already(harness, &mapping)))) {
		harness->kernel->munmap(cpu, mapping.handle);
		error = -EBADF;
	}
	being_mapped[harness->kernel->is_disturbing()] = NULL;
	if (error)
		g_free(mapping.pages);
	else
		*result = mapping;
	return error;
}

/* A buffer that its reader cannot write to is one that the kernel overwrites. */
long mappings_map_records(struct harness *harness, struct opened *opened, unsigned int data_pages)
{
	const long error =
		map(harness, opened, &opened->records, opened->mapper,
		    (struct linux_mmap){ .page_count = 1 + data_pages,
					 .writable = opened->record_reading != RECORDS_OVERWRITE });

	if (error)
		return error;
	if (opened->writers)
		g_ptr_array_unref(opened->writers);
	opened->writers = g_ptr_array_new();
	g_ptr_array_add(opened->writers, opened);
	opened->data_tail = opened->watched_head = 0;
	opened->output_paused = false;
	monitors_see_user(harness, &(struct user_event){ USER_NEW_RECORDS, .opened = opened });
	return 0;
}

long mappings_map_aux(struct harness *harness, struct opened *opened, unsigned int first_page,
		      unsigned int pages)
{
	const long error = map(harness, opened, &opened->aux, opened->mapper,
			       (struct linux_mmap){ .first_page = first_page,
						    .page_count = pages,
						    .writable = !opened->snapshot });

	if (error)
		return error;
	circumstances_add(
		IF(later_aux_area,
		   opened->records.handle && reader_control_page(harness, opened)->aux_head));
	monitors_see_user(harness, &(struct user_event){ USER_MAPPED, .opened = opened });
	return 0;
}

long mappings_map_second(struct harness *harness, struct opened *opened, const char *task,
			 struct linux_mmap request)
{
	long error;

	mappings_unmap(harness, opened, &opened->second);
	error = map(harness, opened, &opened->second, task, request);
	/* It was mapped for a moment, and an event leaves a buffer with its own last mapping. */
	if (error == -EFAULT)
		opened->output = opened;
	return error;
}

/* From now on nothing is read through it. */
static struct linux_mapping *give_up(struct mapping *mapping)
{
	g_clear_pointer(&mapping->pages, g_free);
	return g_steal_pointer(&mapping->handle);
}

static void unmap(struct harness *harness, unsigned int cpu, struct linux_mapping *handle)
{
	if (handle)
		harness->kernel->munmap(cpu, handle);
}

/* They would keep the buffers of @owner, with nobody to read them. */
static void unmap_seconds(struct harness *harness, unsigned int cpu, const struct opened *owner)
{
	for_each_live(writer, harness)
		if (writer->output == owner)
			unmap(harness, cpu, give_up(&writer->second));
}

static void read_last_records(struct harness *harness, struct opened *opened)
{
	reader_read_records(harness, opened);
	if (opened->aux.handle)
		monitors_see_user(harness,
				  &(struct user_event){ USER_ABANDONS_AUX, .opened = opened });
}

static void detach_writers(struct harness *harness, const struct opened *owner)
{
	for_each_live(writer, harness)
		if (writer->output == owner)
			writer->output = writer;
}

void mappings_unmap(struct harness *harness, struct opened *opened, struct mapping *mapping)
{
	struct linux_mapping *handle, *aux = NULL;
	unsigned int cpu;

	if (!mapping->handle)
		return;
	cpu = tasks_cpu_of(harness, mapping->task->name);
	/* The other side of a race may unmap it whenever this side waits or makes a call. */
	if (mapping->handle && mapping != &opened->second)
		unmap_seconds(harness, cpu, opened);
	if (!mapping->handle)
		return;
	if (mapping == &opened->records) {
		read_last_records(harness, opened);
		aux = give_up(&opened->aux);
	}
	handle = give_up(mapping);
	unmap(harness, cpu, handle);
	unmap(harness, cpu, aux);
	if (mapping == &opened->records)
		detach_writers(harness, opened);
	/* An event leaves a buffer with its own last mapping, also if it was redirected there. */
	if (mapping == &opened->second)
		opened->output = opened;
}

void mappings_unmap_all(struct harness *harness, struct opened *opened)
{
	mappings_unmap(harness, opened, &opened->second);
	mappings_unmap(harness, opened, &opened->aux);
	mappings_unmap(harness, opened, &opened->records);
}

static bool is_in(const struct mapping *mapping, const struct task *process)
{
	return mapping->handle && mapping->task->process == process;
}

void mappings_forget(struct harness *harness, const struct task *process)
{
	for_each_live(opened, harness) {
		if (is_in(&opened->second, process) && give_up(&opened->second)) {
			opened->last_output = opened->output;
			opened->output = opened;
		}
	}
	for_each_live(opened, harness) {
		if (!is_in(&opened->records, process))
			continue;
		unmap_seconds(harness, harness->cpu, opened);
		read_last_records(harness, opened);
		give_up(&opened->aux);
		give_up(&opened->records);
		detach_writers(harness, opened);
	}
}

bool mappings_are_changing(const struct opened *opened)
{
	return being_mapped[0] == opened || being_mapped[1] == opened;
}

static bool is_settled(const void *opened)
{
	return !mappings_are_changing(opened);
}

void mappings_await(struct harness *harness, const struct opened *opened)
{
	harness->kernel->wait_until(is_settled, opened, "an mmap() to return");
}

void mappings_follow_output(struct opened *opened, struct opened *owner)
{
	/* A trace is stopped for the change, and starts when it is next scheduled in. */
	opened->held |= opened_is_trace(opened);
	opened->output = opened == owner || !owner->output->records.handle ? opened : owner->output;
	if (opened->output == opened)
		return;
	if (!g_ptr_array_find(opened->output->writers, opened, NULL))
		g_ptr_array_add(opened->output->writers, opened);
	opened->output->has_unknown_term |= opened->has_unknown_term;
	opened->has_unknown_term = opened->output->has_unknown_term;
}
