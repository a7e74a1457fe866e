/* SPDX-License-Identifier: GPL-2.0-only */
/* The mappings of an event, and which events write to them. Calls return 0 or a negative errno. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_MAPPINGS_H
#define DRYPMU_CONFORMANCE_HARNESS_MAPPINGS_H

#include "conformance/harness/opened.h"

long mappings_map_records(struct harness *harness, struct opened *opened, unsigned int data_pages);
long mappings_map_aux(struct harness *harness, struct opened *opened, unsigned int first_page,
		      unsigned int pages);
/* Any area, as @opened->second. Unless it starts at page 0, it is asked for as AUX. */
long mappings_map_second(struct harness *harness, struct opened *opened, const char *task,
			 struct linux_mmap request);

/* @mapping is one of those of @opened. What cannot be read without it is unmapped too. */
void mappings_unmap(struct harness *harness, struct opened *opened, struct mapping *mapping);
void mappings_unmap_all(struct harness *harness, struct opened *opened);
/* @process, which runs on the current CPU, is about to lose its address space and mappings. */
void mappings_forget(struct harness *harness, const struct task *process);

/* The other side of a race may have made a buffer for @opened, and not yet got its mapping. */
void mappings_await(struct harness *harness, const struct opened *opened);
/* @opened writes to the buffers of @owner from now on; to none, if that is itself. */
void mappings_follow_output(struct opened *opened, struct opened *owner);

#endif
