/* SPDX-License-Identifier: GPL-2.0-only */
/* The container of a perf.data: its header, attributes, records, index and feature sections. */
#ifndef DRYPMU_CONFORMANCE_RECORD_PERF_FILE_H
#define DRYPMU_CONFORMANCE_RECORD_PERF_FILE_H

#include "conformance/record/recording.h"

/* Records that perf itself makes, and not the kernel. */
enum perf_file_record {
	PERF_FILE_FINISHED_ROUND = 68,
	PERF_FILE_ID_INDEX = 69,
	PERF_FILE_AUXTRACE_INFO = 70,
	PERF_FILE_AUXTRACE = 71,
	PERF_FILE_TIME_CONV = 79,
};

enum perf_file_feature {
	PERF_FILE_HOSTNAME = 3,
	PERF_FILE_OSRELEASE = 4,
	PERF_FILE_VERSION = 5,
	PERF_FILE_ARCH = 6,
	PERF_FILE_NRCPUS = 7,
	PERF_FILE_CPUDESC = 8,
	PERF_FILE_CPUID = 9,
	PERF_FILE_CMDLINE = 11,
	PERF_FILE_EVENT_DESC = 12,
	PERF_FILE_BRANCH_STACK = 15,
	PERF_FILE_PMU_MAPPINGS = 16,
	PERF_FILE_AUXTRACE_INDEX = 18,
	PERF_FILE_CPU_PMU_CAPS = 28,
	PERF_FILE_PMU_CAPS = 31,
	PERF_FILE_FEATURES,
};

/* What comes before a block of trace. */
struct perf_file_trace {
	uint64_t size;
	uint64_t offset;
	uint64_t tsc; /* when it was read */
	uint32_t queue;
	int32_t tid;
	int32_t cpu;
	uint32_t reserved;
};

/* Each of these ends the process if the file cannot be written. */
void perf_file_check(bool written);
struct perf_file *perf_file_begin(int fd, const struct recorded_event *events, unsigned int count);
void perf_file_write(struct perf_file *file, const void *bytes, size_t size);
void perf_file_add_record(struct perf_file *file, uint32_t type, const void *body, size_t size);
/* The caller goes on to write its bytes, whose number must be a multiple of eight. */
void perf_file_add_trace(struct perf_file *file, const struct perf_file_trace *trace);
/* Takes the @features, which are NULL where there is none. */
void perf_file_finish(struct perf_file *file, GByteArray *features[PERF_FILE_FEATURES]);

#endif
