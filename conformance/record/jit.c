// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/record/jit.h"

#include <string.h>
#include <unistd.h>

#include "conformance/record/perf_file.h"

/* perf reads a whole instruction from the mapping in which it starts. */
#define COPY_SIZE (SIM_PAGE_SIZE + STREAM_MAX_LENGTH)
#define COPY_STRIDE (UINT64_C(2) * SIM_PAGE_SIZE)

/*
 * Only bytes that have run are known. After a fork both processes share the copy, until their bytes
 * differ.
 */
struct copy {
	uint64_t address;
	uint64_t offset; /* in the file */
	uint8_t bytes[COPY_SIZE];
	bool known[COPY_SIZE];
};

static void map_copy(struct threads *threads, struct thread *thread, const struct copy *copy)
{
	threads_map(threads, thread,
		    &(struct linux_map){
			    .start = copy->address,
			    .size = SIM_PAGE_SIZE,
			    .readable = true,
			    .executable = true,
			    .path = threads->recording->request.jit_path,
			    .offset = copy->offset,
		    });
}

static void save(const struct copy *copy, size_t start, size_t size)
{
	while (size) {
		const ssize_t written =
			pwrite(RECORD_JIT_FD, copy->bytes + start, size, copy->offset + start);

		perf_file_check(written > 0);
		start += written;
		size -= written;
	}
}

static bool agrees(const struct copy *copy, size_t start, const uint8_t *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		if (copy->known[start + i] && copy->bytes[start + i] != bytes[i])
			return false;
	return true;
}

/* @old may be NULL, and is replaced. */
static struct copy *add_copy(struct threads *threads, struct thread *thread, uint64_t page,
			     struct copy *old)
{
	struct recording *recording = threads->recording;
	struct copy *copy = old ? g_rc_box_dup(sizeof(*old), old) : g_rc_box_new0(struct copy);

	if (old && recording->timeless)
		recording_say(RECORD_WARNING, "this trace has no timestamps, so perf will misread "
					      "code that the program has rewritten since it ran");
	copy->address = page;
	copy->offset = recording->jit_copies++ * COPY_STRIDE;
	save(copy, 0, COPY_SIZE);
	g_hash_table_replace(thread->process->code.copies, &copy->address, copy);
	map_copy(threads, thread, copy);
	return copy;
}

void jit_see_code(struct threads *threads, struct thread *thread, const struct stream_code *code)
{
	const uint64_t end = code->address + code->size;

	if (!threads->recording->trace || !threads->recording->request.jit_path)
		return;
	for (uint64_t at = code->address; at < end; at += SIM_PAGE_SIZE - at % SIM_PAGE_SIZE) {
		const uint64_t start = at % SIM_PAGE_SIZE, page = at - start;
		const uint64_t size = MIN(end - at, COPY_SIZE - start);
		const uint8_t *bytes = code->bytes + (at - code->address);
		struct copy *copy = g_hash_table_lookup(thread->process->code.copies, &page);

		if (!copy || !agrees(copy, start, bytes, size))
			copy = add_copy(threads, thread, page, copy);
		memcpy(copy->bytes + start, bytes, size);
		memset(copy->known + start, true, size);
		save(copy, start, size);
	}
}

void jit_see_map(struct threads *threads, struct thread *thread, const struct stream_map *map)
{
	GHashTableIter copies;
	void *value;

	g_hash_table_iter_init(&copies, thread->process->code.copies);
	while (g_hash_table_iter_next(&copies, NULL, &value)) {
		const struct copy *copy = value;

		if (copy->address - map->start >= map->size)
			continue;
		/* Code that has stayed executable may run again, and is not described again. */
		if (map->executable && map->unfiled)
			map_copy(threads, thread, copy);
		else
			g_hash_table_iter_remove(&copies);
	}
}
