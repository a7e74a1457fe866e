/* SPDX-License-Identifier: GPL-2.0-only */
/* What the many forms of a locking call come down to. @site is their caller's address. */
#ifndef DRYPMU_DRIVER_SERVICES_LOCKS_H
#define DRYPMU_DRIVER_SERVICES_LOCKS_H

#include <linux/mutex.h>
#include <linux/spinlock.h>
#include <linux/rwsem.h>

void shim_down_write(struct rw_semaphore *sem, unsigned int subclass, unsigned long site);
void shim_spin_lock(raw_spinlock_t *lock, unsigned int subclass, unsigned long site);
void shim_mutex_lock(struct mutex *lock, unsigned int subclass, struct lockdep_map *outer,
		     unsigned long site);
bool shim_mutex_trylock(struct mutex *lock, unsigned long site);

#endif
