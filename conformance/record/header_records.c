// SPDX-License-Identifier: GPL-2.0-only

#include "conformance/record/header.h"
#include "conformance/record/ring.h"

static void write_words(struct recording *recording, uint32_t type, GArray *words)
{
	perf_file_add_record(recording->file, type, words->data, words->len * sizeof(uint64_t));
	g_array_set_size(words, 0);
}

static void add_clock(GArray *words, const struct perf_event_mmap_page *control)
{
	header_add(words, control->time_shift);
	header_add(words, control->time_mult);
	header_add(words, control->time_zero);
}

static void add_trace_info(const struct recording *recording, GArray *words)
{
	const struct perf_event_mmap_page *control = ring_control_page(recording->ring);
	const struct pmu_recording *traits = recording->trace->pmu->recording;

	header_add(words, traits->auxtrace_type);
	header_add(words, recording->trace->attr.type);
	add_clock(words, control);
	header_add(words, control->cap_user_time_zero);
	traits->add_info(recording, words);
}

static void add_id_index(const struct recording *recording, GArray *words)
{
	header_add(words, recording->event_count);
	for (unsigned int i = 0; i < recording->event_count; i++) {
		header_add(words, recording->events[i].id);
		header_add(words, 0); /* the one buffer */
		header_add(words, recording->first_thread_only ? -1 : RECORDING_CPU);
		header_add(words, recording->first_pid);
	}
}

/* Even a branch stack of user mode may have returns from the kernel. */
static bool shows_kernel(const struct recording *recording)
{
	for (unsigned int i = 0; i < recording->event_count; i++)
		if (!recording->events[i].attr.exclude_kernel)
			return true;
	return recording->request.branch_filter && !recording->request.call_graph;
}

/* Its build id is no real kernel's, or perf would name samples after the host's functions. */
static void write_kernel_map(struct recording *recording)
{
	const struct {
		struct perf_event_header header;
		int32_t pid, tid;
		uint64_t start, size, symbol_address;
		uint32_t build_id_size;
		char build_id[20];
		uint32_t protection, flags;
		char name[24];
		uint64_t sample_id[4];
	} map = {
		{ PERF_RECORD_MMAP2, PERF_RECORD_MISC_KERNEL | PERF_RECORD_MISC_MMAP_BUILD_ID,
		  sizeof(map) },
		.pid = -1,
		.start = SIM_KERNEL_BASE,
		.size = SIM_PROGRAM_SIZE,
		.symbol_address = SIM_KERNEL_BASE,
		.build_id_size = sizeof(map.build_id),
		.build_id = "drypmu's stub",
		.name = "[kernel.kallsyms]_text",
	};

	perf_file_write(recording->file, &map, sizeof(map));
}

void header_write_records(struct recording *recording)
{
	g_autoptr(GArray) words = g_array_new(false, true, sizeof(uint64_t));

	add_clock(words, ring_control_page(recording->ring));
	write_words(recording, PERF_FILE_TIME_CONV, words);
	add_id_index(recording, words);
	write_words(recording, PERF_FILE_ID_INDEX, words);
	if (shows_kernel(recording))
		write_kernel_map(recording);
	if (!recording->trace)
		return;
	add_trace_info(recording, words);
	write_words(recording, PERF_FILE_AUXTRACE_INFO, words);
}
