// SPDX-License-Identifier: GPL-2.0-only
/* Spinlocks, mutexes and semaphores, and the check that sleeping is allowed. */
#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/spinlock.h>

#include "shim.h"

/* As in the kernel, whose assertions read the count. */
#define RWSEM_WRITER 1
#define RWSEM_READER 0x100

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
	if (!current->pagefault_disabled)
		__might_sleep(file, line);
}

void __cant_sleep(const char *file, int line, int preempt_offset)
{
	if (!irqs_disabled() && preempt_count() <= preempt_offset)
		shim_report(LINUX_WARNING, "this code assumes that it cannot be preempted");
}

static bool spinlock_is_free(const void *lock)
{
	return !raw_spin_is_locked((raw_spinlock_t *)lock);
}

void _raw_spin_lock(raw_spinlock_t *lock)
{
	preempt_disable();
	shim_wait_until(spinlock_is_free, lock, "a spinlock");
	do_raw_spin_trylock(lock);
}

int _raw_spin_trylock(raw_spinlock_t *lock)
{
	return __raw_spin_trylock(lock);
}

void _raw_spin_lock_irq(raw_spinlock_t *lock)
{
	local_irq_disable();
	_raw_spin_lock(lock);
}

unsigned long _raw_spin_lock_irqsave(raw_spinlock_t *lock)
{
	unsigned long flags;

	local_irq_save(flags);
	_raw_spin_lock(lock);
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

void mutex_lock(struct mutex *lock)
{
	might_sleep();
	shim_wait_until(is_zero, &lock->owner, "a mutex");
	atomic_long_set(&lock->owner, (long)current);
}

/* No task here gets a signal. */
int mutex_lock_interruptible(struct mutex *lock)
{
	mutex_lock(lock);
	return 0;
}

int mutex_lock_killable(struct mutex *lock) __alias(mutex_lock_interruptible);

int mutex_trylock(struct mutex *lock)
{
	return !atomic_long_cmpxchg(&lock->owner, 0, (long)current);
}

void mutex_unlock(struct mutex *lock)
{
	if (atomic_long_xchg(&lock->owner, 0) != (long)current)
		shim_report(LINUX_WARNING, "unlocks a mutex that this task does not hold");
}

int atomic_dec_and_mutex_lock(atomic_t *cnt, struct mutex *lock)
{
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

void down_read(struct rw_semaphore *sem)
{
	might_sleep();
	shim_wait_until(has_no_writer, &sem->count, "a semaphore");
	atomic_long_add(RWSEM_READER, &sem->count);
}

int down_read_interruptible(struct rw_semaphore *sem)
{
	down_read(sem);
	return 0;
}

int down_read_killable(struct rw_semaphore *sem) __alias(down_read_interruptible);

void up_read(struct rw_semaphore *sem)
{
	atomic_long_sub(RWSEM_READER, &sem->count);
}

void down_write(struct rw_semaphore *sem)
{
	might_sleep();
	shim_wait_until(is_zero, &sem->count, "a semaphore");
	atomic_long_set(&sem->count, RWSEM_WRITER);
}

void up_write(struct rw_semaphore *sem)
{
	atomic_long_set(&sem->count, 0);
}
