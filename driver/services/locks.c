// SPDX-License-Identifier: GPL-2.0-only
/*
 * Spinlocks, mutexes and semaphores, and the check that sleeping is allowed. Without lockdep, the
 * kernel's headers turn what is said to it here into nothing.
 */
#include <linux/mm_types.h>
#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/spinlock.h>

#include "locks.h"
#include "shim.h"

/* As in the kernel, whose assertions read the count. */
#define RWSEM_WRITER 1
#define RWSEM_READER 0x100

/* A task that is in the kernel keeps its CPU, so these are that task's. */
static int sleeping_locks[SIM_CPUS];

void shim_count_locks(int change)
{
	sleeping_locks[shim_cpu_number] += change;
}

bool shim_holds_locks(void)
{
	return sleeping_locks[shim_cpu_number] > 0;
}

void __might_resched(const char *file, int line, unsigned int offsets)
{
	if (preempt_count() != offsets || irqs_disabled())
		shim_report(LINUX_ATOMIC_SLEEP, "this call may sleep %s",
			    in_nmi()	      ? "in an NMI"
			    : in_hardirq()    ? "in an interrupt"
			    : irqs_disabled() ? "with interrupts off"
					      : "with preemption off");
}

void __might_sleep(const char *file, int line)
{
	__might_resched(file, line, 0);
}

void __might_fault(const char *file, int line)
{
	if (current->pagefault_disabled)
		return;
	__might_sleep(file, line);
	if (current->mm)
		might_lock_read(&current->mm->mmap_lock);
}

void __cant_sleep(const char *file, int line, int preempt_offset)
{
	if (!irqs_disabled() && !preempt_count())
		shim_report(LINUX_WARNING, "this code assumes that it cannot be preempted");
}

void __cant_migrate(const char *file, int line)
{
	if (shim_may_migrate())
		shim_report(LINUX_WARNING, "this code assumes that it stays on its CPU");
}

static bool spinlock_is_free(const void *lock)
{
	return !raw_spin_is_locked((raw_spinlock_t *)lock);
}

void shim_spin_lock(raw_spinlock_t *lock, unsigned int subclass, unsigned long site)
{
	preempt_disable();
	spin_acquire(&lock->dep_map, subclass, 0, site);
	shim_wait_until(spinlock_is_free, lock, "a spinlock");
	do_raw_spin_trylock(lock);
}

void _raw_spin_lock(raw_spinlock_t *lock)
{
	shim_spin_lock(lock, 0, _RET_IP_);
}

int _raw_spin_trylock(raw_spinlock_t *lock)
{
	return __raw_spin_trylock(lock);
}

void _raw_spin_lock_irq(raw_spinlock_t *lock)
{
	local_irq_disable();
	shim_spin_lock(lock, 0, _RET_IP_);
}

unsigned long _raw_spin_lock_irqsave(raw_spinlock_t *lock)
{
	unsigned long flags;

	local_irq_save(flags);
	shim_spin_lock(lock, 0, _RET_IP_);
	return flags;
}

void _raw_spin_unlock_irqrestore(raw_spinlock_t *lock, unsigned long flags)
{
	__raw_spin_unlock_irqrestore(lock, flags);
}

static bool is_zero(const void *count)
{
	return !atomic_long_read(count);
}

bool mutex_is_locked(struct mutex *lock)
{
	return !is_zero(&lock->owner);
}

void shim_mutex_lock(struct mutex *lock, unsigned int subclass, struct lockdep_map *outer,
		     unsigned long site)
{
	might_sleep();
	mutex_acquire_nest(&lock->dep_map, subclass, 0, outer, site);
	shim_wait_until(is_zero, &lock->owner, "a mutex");
	atomic_long_set(&lock->owner, (long)current);
	shim_count_locks(1);
}

bool shim_mutex_trylock(struct mutex *lock, unsigned long site)
{
	if (atomic_long_cmpxchg(&lock->owner, 0, (long)current))
		return false;
	mutex_acquire(&lock->dep_map, 0, 1, site);
	shim_count_locks(1);
	return true;
}

/* With lockdep these have other names: see ../lockdep/locks.c. */
#ifndef CONFIG_DEBUG_LOCK_ALLOC
void mutex_lock(struct mutex *lock)
{
	shim_mutex_lock(lock, 0, NULL, _RET_IP_);
}

/* No signal here interrupts a wait. */
int mutex_lock_interruptible(struct mutex *lock)
{
	mutex_lock(lock);
	return 0;
}

int mutex_lock_killable(struct mutex *lock) __alias(mutex_lock_interruptible);
#endif

#ifndef mutex_trylock
int mutex_trylock(struct mutex *lock)
{
	return shim_mutex_trylock(lock, _RET_IP_);
}
#endif

void mutex_unlock(struct mutex *lock)
{
	mutex_release(&lock->dep_map, _RET_IP_);
	shim_count_locks(-1);
	if (atomic_long_xchg(&lock->owner, 0) != (long)current)
		shim_report(LINUX_WARNING, "unlocks a mutex that this task does not hold");
}

int atomic_dec_and_mutex_lock(atomic_t *cnt, struct mutex *lock)
{
	shim_reach_point(); /* as at an atomic operation of the code under test */
	if (atomic_add_unless(cnt, -1, 1))
		return 0;
	mutex_lock(lock);
	if (atomic_dec_and_test(cnt))
		return 1;
	mutex_unlock(lock);
	return 0;
}

static bool has_no_writer(const void *count)
{
	return !(atomic_long_read(count) & RWSEM_WRITER);
}

void __init_rwsem(struct rw_semaphore *sem, const char *name, struct lock_class_key *key)
{
	atomic_long_set(&sem->count, 0);
#ifdef CONFIG_DEBUG_LOCK_ALLOC
	lockdep_init_map_wait(&sem->dep_map, name, key, 0, LD_WAIT_SLEEP);
#endif
}

void down_read(struct rw_semaphore *sem)
{
	might_sleep();
	rwsem_acquire_read(&sem->dep_map, 0, 0, _RET_IP_);
	shim_wait_until(has_no_writer, &sem->count, "a semaphore");
	atomic_long_add(RWSEM_READER, &sem->count);
	shim_count_locks(1);
}

int down_read_interruptible(struct rw_semaphore *sem)
{
	down_read(sem);
	return 0;
}

int down_read_killable(struct rw_semaphore *sem) __alias(down_read_interruptible);

void up_read(struct rw_semaphore *sem)
{
	rwsem_release(&sem->dep_map, _RET_IP_);
	shim_count_locks(-1);
	atomic_long_sub(RWSEM_READER, &sem->count);
}

void shim_down_write(struct rw_semaphore *sem, unsigned int subclass, unsigned long site)
{
	might_sleep();
	rwsem_acquire(&sem->dep_map, subclass, 0, site);
	shim_wait_until(is_zero, &sem->count, "a semaphore");
	atomic_long_set(&sem->count, RWSEM_WRITER);
	shim_count_locks(1);
}

void down_write(struct rw_semaphore *sem)
{
	shim_down_write(sem, 0, _RET_IP_);
}

void up_write(struct rw_semaphore *sem)
{
	rwsem_release(&sem->dep_map, _RET_IP_);
	shim_count_locks(-1);
	atomic_long_set(&sem->count, 0);
}
