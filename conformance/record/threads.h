/* SPDX-License-Identifier: GPL-2.0-only */
/* The program's processes and threads as tasks of the kernel, and their turns on the CPU. */
#ifndef DRYPMU_CONFORMANCE_RECORD_THREADS_H
#define DRYPMU_CONFORMANCE_RECORD_THREADS_H

#include "conformance/record/code.h"
#include "conformance/record/stalls.h"

struct process {
	int pid;
	struct code code;
	unsigned int threads;
	bool awaited; /* its parent has reported the fork, and it has not */
	bool failed;  /* the user has been told why it is not traced to its end */
};

struct thread {
	int tid;
	struct process *process;
	struct linux_thread *task;
	unsigned int queue; /* in the file */
	int told_child;	    /* a child that reported the fork before this thread did */
	struct stalls stalls;
};

struct threads {
	struct recording *recording;
	GHashTable *by_tid;
	struct thread *current; /* NULL for the idle task */
	unsigned int ever;
};

void threads_init(struct threads *threads, struct recording *recording);
struct thread *threads_find(const struct threads *threads, int tid);
/* Any thread of that process. */
struct thread *threads_find_in(const struct threads *threads, int pid);

/* Takes the CPU to @thread in user mode at @address, through the kernel if it is elsewhere. */
void threads_resume(struct threads *threads, struct thread *thread, uint64_t address);
/* Lets the kernel take its interrupts, and perf read what it was woken for. */
void threads_serve(struct threads *threads);
/* Leaves the CPU to the idle task, with the trace flushed. */
void threads_idle(struct threads *threads);

/* NULL if the process is unknown, and not the first. */
struct thread *threads_exec(struct threads *threads, int pid, const char *name);
struct thread *threads_clone(struct threads *threads, struct thread *parent, int tid,
			     bool same_process);
void threads_rename(struct threads *threads, struct thread *thread, const char *name);
void threads_map(struct threads *threads, struct thread *thread, const struct linux_map *map);
void threads_exit(struct threads *threads, struct thread *thread);

#endif
