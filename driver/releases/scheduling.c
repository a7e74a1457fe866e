// SPDX-License-Identifier: GPL-2.0-only
/* Preemption, wakeups, the setting up of locks, and deferred work. */
#include <linux/mutex.h>
#include <linux/rcupdate.h>
#include <linux/spinlock.h>
#include <linux/srcu.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "driver/services/shim.h"
#include "releases.h"

/* There is one queue, whichever is asked for. */
struct workqueue_struct *system_wq, *system_percpu_wq, *system_unbound_wq, *system_dfl_wq;

/* Releases without PREEMPT_NONE for x86 configure a kernel that can be preempted. */
#ifndef CONFIG_PREEMPTION
int __cond_resched(void)
{
	return 0;
}
#endif

void shim_task_block(struct task_struct *task, bool lingers)
{
#ifdef RELEASE_DEQUEUE_DELAYED
	task->se.sched_delayed = lingers;
	task->on_rq = lingers;
#else
	task->on_rq = 0;
#endif
}

void shim_task_wake(struct task_struct *task)
{
	shim_task_block(task, false);
	task->on_rq = 1;
}

#ifdef CONFIG_UNINLINE_SPIN_UNLOCK
void _raw_spin_unlock(raw_spinlock_t *lock)
{
	__raw_spin_unlock(lock);
}
#endif

#ifndef CONFIG_INLINE_SPIN_UNLOCK_IRQ
void _raw_spin_unlock_irq(raw_spinlock_t *lock)
{
	__raw_spin_unlock_irq(lock);
}
#endif

#ifdef RELEASE_WAKE_UP_VOID
void __wake_up(struct wait_queue_head *wq_head, unsigned int mode, int nr, void *key)
{
	shim_wake_up(wq_head, mode, key);
}
#else
int __wake_up(struct wait_queue_head *wq_head, unsigned int mode, int nr, void *key)
{
	shim_wake_up(wq_head, mode, key);
	return 0;
}
#endif

static void init_mutex(struct mutex *lock, const char *name, struct lock_class_key *key)
{
	atomic_long_set(&lock->owner, 0);
#ifdef CONFIG_DEBUG_LOCK_ALLOC
	lockdep_init_map_wait(&lock->dep_map, name, key, 0, LD_WAIT_SLEEP);
#endif
}

#ifdef RELEASE_MUTEX_INIT_GENERIC
void mutex_init_generic(struct mutex *lock)
{
	init_mutex(lock, NULL, NULL);
}

void mutex_init_lockdep(struct mutex *lock, const char *name, struct lock_class_key *key)
	__alias(init_mutex);
/* So 7.0 spells it. */
void mutex_init_lockep(struct mutex *lock, const char *name, struct lock_class_key *key)
	__alias(init_mutex);
#else
void __mutex_init(struct mutex *lock, const char *name, struct lock_class_key *key)
	__alias(init_mutex);
#endif

#if defined(CONFIG_DEBUG_LOCK_ALLOC) && defined(RELEASE_SRCU_INIT_GENERIC)
int init_srcu_struct_lockdep(struct srcu_struct *ssp, const char *name, struct lock_class_key *key)
#elif defined(CONFIG_DEBUG_LOCK_ALLOC)
int __init_srcu_struct(struct srcu_struct *ssp, const char *name, struct lock_class_key *key)
#elif defined(RELEASE_SRCU_INIT_GENERIC)
int init_srcu_struct_generic(struct srcu_struct *ssp)
#else
int init_srcu_struct(struct srcu_struct *ssp)
#endif
{
#ifdef CONFIG_DEBUG_LOCK_ALLOC
	lockdep_init_map(&ssp->dep_map, name, key, 0);
#endif
	return 0;
}

#ifdef RELEASE_KVFREE_RCU_OFFSET
/* @func is the offset of @head in the object, or the object itself if there is no head. */
void kvfree_call_rcu(struct rcu_head *head, rcu_callback_t func)
{
	shim_rcu_free(head ? (char *)head - (unsigned long)func : (void *)func);
}
#else
void kvfree_call_rcu(struct rcu_head *head, void *ptr)
{
	shim_rcu_free(ptr);
}
#endif
