// SPDX-License-Identifier: GPL-2.0-only
/* Preemption, mutexes and deferred work. */
#include <linux/mutex.h>
#include <linux/rcupdate.h>
#include <linux/sched/task.h>
#include <linux/spinlock.h>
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

#ifndef RELEASE_HAS_MUTEX_INIT_GENERIC
void __mutex_init(struct mutex *lock, const char *name, struct lock_class_key *key)
#elif !defined(CONFIG_DEBUG_LOCK_ALLOC)
void mutex_init_generic(struct mutex *lock)
#elif defined(RELEASE_HAS_MUTEX_INIT_LOCKEP)
void mutex_init_lockep(struct mutex *lock, const char *name, struct lock_class_key *key)
#else
void mutex_init_lockdep(struct mutex *lock, const char *name, struct lock_class_key *key)
#endif
{
	atomic_long_set(&lock->owner, 0);
#ifdef CONFIG_DEBUG_LOCK_ALLOC
	lockdep_init_map_wait(&lock->dep_map, name, key, 0, LD_WAIT_SLEEP);
#endif
}

#ifdef RELEASE_HAS_PUT_TASK_BY_RCU
void __put_task_struct_rcu_cb(struct rcu_head *rhp)
{
	__put_task_struct(container_of(rhp, struct task_struct, rcu));
}
#endif

#ifdef RELEASE_HAS_KVFREE_RCU_OFFSET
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
