/* SPDX-License-Identifier: GPL-2.0-only */
/* Finds the files of a part's event list among those that are linked into the runner. */
#ifndef DRYPMU_CONFORMANCE_PMUS_CORE_LIST_FILES_H
#define DRYPMU_CONFORMANCE_PMUS_CORE_LIST_FILES_H

#include "conformance/harness/harness.h"

/* In the tree. */
#define LISTS_FOLDER "tools/perf/pmu-events/arch/x86"

struct list_file {
	char *path; /* in LISTS_FOLDER */
	const char *text;
	size_t size;
};

/* The folder that mapfile.csv gives for the case's CPU. The case is skipped if there is none. */
char *list_files_folder(struct harness *harness);
/* Each struct list_file whose path starts with @prefix. */
GArray *list_files_find(const struct harness *harness, const char *prefix);
/* The case is in error unless @file is JSON. */
cJSON *list_file_parse(struct harness *harness, const struct list_file *file);

#endif
