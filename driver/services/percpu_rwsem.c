// SPDX-License-Identifier: GPL-2.0-only
/* The slow paths of per-CPU semaphores. Readers take theirs only while there is a writer. */
#include <linux/percpu-rwsem.h>

#include "shim.h"

static bool has_no_writer(const void *subject)
{
	const struct percpu_rw_semaphore *sem = subject;

	return !atomic_read(&sem->block);
}

static bool has_no_reader(const void *subject)
{
	const struct percpu_rw_semaphore *sem = subject;
	unsigned int readers = 0, cpu;

	for_each_possible_cpu(cpu)
		readers += *per_cpu_ptr(sem->read_count, cpu);
	return !readers;
}

void percpu_down_write(struct percpu_rw_semaphore *sem)
{
	might_sleep();
	rwsem_acquire(&sem->dep_map, 0, 0, _RET_IP_);
	shim_wait_until(has_no_writer, sem, "the writer of a per-CPU semaphore");
	atomic_set(&sem->block, 1);
	sem->rss.gp_state = 1;
	shim_wait_until(has_no_reader, sem, "the readers of a per-CPU semaphore");
	shim_count_locks(1);
}

void percpu_up_write(struct percpu_rw_semaphore *sem)
{
	rwsem_release(&sem->dep_map, _RET_IP_);
	shim_count_locks(-1);
	sem->rss.gp_state = 0;
	atomic_set(&sem->block, 0);
}

/* Releases differ in what else they pass, and in whether they have the second. */
bool shim_percpu_down_read(struct percpu_rw_semaphore *sem, bool try) asm("__percpu_down_read");
void shim_percpu_up_read(struct percpu_rw_semaphore *sem) asm("__percpu_up_read");

bool shim_percpu_down_read(struct percpu_rw_semaphore *sem, bool try)
{
	if (try)
		return false;
	preempt_enable();
	shim_wait_until(has_no_writer, sem, "the writer of a per-CPU semaphore");
	preempt_disable();
	this_cpu_inc(*sem->read_count);
	return true;
}

void shim_percpu_up_read(struct percpu_rw_semaphore *sem)
{
	this_cpu_dec(*sem->read_count);
}
