/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The lives of a real program's threads (sim/foreign.h), as perf sees them. The caller takes @cpu
 * into the kernel, by a far branch or sim_interrupt(). Then it may use any of these, for the task
 * that is current there, until leave().
 */
#ifndef DRYPMU_DRIVER_PROCESSES_H
#define DRYPMU_DRIVER_PROCESSES_H

#include <stdbool.h>
#include <stdint.h>

struct linux_thread;

struct linux_map {
	uint64_t start;
	uint64_t size;
	bool readable;
	bool writable;
	bool executable;
	bool shared;
	bool locked;
	const char *path; /* NULL for anonymous memory */
	uint64_t offset;
	uint32_t major;
	uint32_t minor;
	uint64_t inode;
};

struct linux_processes {
	/* These two need no CPU. */
	/* Takes over a task that spawn() gave, and that has not run. */
	struct linux_thread *(*adopt)(int pid);
	/* Lets address filters name @path, which must stay valid. */
	void (*add_file)(const char *path);

	/* NULL is the idle task. */
	void (*switch_to)(unsigned int cpu, struct linux_thread *thread);
	/* A thread of the same process, or else the first of a new one. NULL if perf refuses. */
	struct linux_thread *(*clone)(unsigned int cpu, int tid, bool same_process);
	/* The thread becomes the leader of the process @pid. */
	void (*exec)(unsigned int cpu, int pid, const char *name);
	void (*rename)(unsigned int cpu, const char *name);
	void (*map)(unsigned int cpu, const struct linux_map *map);
	/* Leaves the idle task current. */
	void (*exit)(unsigned int cpu);
	/* Returns to wherever the ip of the current task's sim_thread says. */
	void (*leave)(unsigned int cpu);
};

#endif
