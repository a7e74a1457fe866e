// SPDX-License-Identifier: GPL-2.0-only
/* The forms that the locking calls have only in a kernel with lockdep. */
#include "driver/services/locks.h"

void __raw_spin_lock_init(raw_spinlock_t *lock, const char *name, struct lock_class_key *key,
			  short inner)
{
	lock->raw_lock = (arch_spinlock_t)__ARCH_SPIN_LOCK_UNLOCKED;
	lockdep_init_map_wait(&lock->dep_map, name, key, 0, inner);
}

int do_raw_spin_trylock(raw_spinlock_t *lock)
{
	return arch_spin_trylock(&lock->raw_lock);
}

void do_raw_spin_unlock(raw_spinlock_t *lock)
{
	arch_spin_unlock(&lock->raw_lock);
}

void _raw_spin_lock_nested(raw_spinlock_t *lock, int subclass)
{
	shim_spin_lock(lock, subclass, _RET_IP_);
}

unsigned long _raw_spin_lock_irqsave_nested(raw_spinlock_t *lock, int subclass)
{
	unsigned long flags;

	local_irq_save(flags);
	shim_spin_lock(lock, subclass, _RET_IP_);
	return flags;
}

void mutex_lock_nested(struct mutex *lock, unsigned int subclass)
{
	shim_mutex_lock(lock, subclass, NULL, _RET_IP_);
}

void _mutex_lock_nest_lock(struct mutex *lock, struct lockdep_map *nest_lock)
{
	shim_mutex_lock(lock, 0, nest_lock, _RET_IP_);
}

/* No task here gets a signal. */
int mutex_lock_interruptible_nested(struct mutex *lock, unsigned int subclass)
{
	shim_mutex_lock(lock, subclass, NULL, _RET_IP_);
	return 0;
}

void down_write_nested(struct rw_semaphore *sem, int subclass)
{
	shim_down_write(sem, subclass, _RET_IP_);
}
