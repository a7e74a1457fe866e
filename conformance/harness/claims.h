/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Which CPUs and tasks the two sides of a race are using: the operation and its disturbance. The
 * kernel is not preemptible, so a step that needs what the other side has claimed waits for it.
 * A side gives up its claim before it waits, so that the two cannot deadlock.
 */
#ifndef DRYPMU_CONFORMANCE_HARNESS_CLAIMS_H
#define DRYPMU_CONFORMANCE_HARNESS_CLAIMS_H

#include "conformance/harness/harness.h"

/* Runs @steps as the disturbance, with a harness->cpu of its own that starts as @cpu. */
void claims_run_beside(struct harness *harness, unsigned int cpu,
		       void (*run)(struct harness *harness, const cJSON *steps),
		       const cJSON *steps);

/*
 * Claims the set of @cpus, and @task with the CPU where it runs, in place of the last claim. With
 * no @task, it claims the one on the lowest of @cpus.
 */
void claims_take(struct harness *harness, uint32_t cpus, const struct task *task);
/* At the end of a step. A disturbance that has waited for it goes on at once. */
void claims_release(struct harness *harness);
/*
 * Claims @cpus through any steps, until the next call. The set has CPU 0 unless it is empty, so
 * only one side can have one.
 */
void claims_reserve(struct harness *harness, uint32_t cpus);
/* Has the other side claimed @cpu, or do its steps run there? */
bool claims_is_contested(unsigned int cpu);

#endif
