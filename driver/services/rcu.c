// SPDX-License-Identifier: GPL-2.0-only
/* RCU with the shortest legal grace periods, so that a use after one is seen. */
#include <linux/rcupdate.h>
#include <linux/slab.h>
#include <linux/srcu.h>

#include "lockdep.h"
#include "shim.h"

struct deferred_free {
	struct rcu_head head;
	void *object;
};

static struct rcu_head *callbacks, **callbacks_end = &callbacks;
static unsigned int srcu_readers;
static bool disturbance_stalls;

/* A read-side section holds the preempt count, or runs with interrupts off. */
static bool is_quiescent(const void *hardware)
{
	const unsigned int cpu = ((const struct sim_cpu *)hardware)->number;

	return !shim_preempt_count_on(cpu) && shim_irqs_enabled_on(cpu);
}

void synchronize_rcu(void)
{
	unsigned int cpu;

	RCU_LOCKDEP_WARN(lock_is_held(&rcu_lock_map) || lock_is_held(&rcu_sched_lock_map),
			 "a grace period is awaited by a reader");
	might_sleep();
	for_each_online_cpu(cpu)
		if (cpu != shim_cpu_number)
			shim_wait_until(is_quiescent, shim_hardware_of(cpu), "an RCU grace period");
}

void synchronize_rcu_expedited(void) __alias(synchronize_rcu);

unsigned long get_state_synchronize_rcu(void)
{
	return 0;
}

void cond_synchronize_rcu(unsigned long oldstate)
{
	synchronize_rcu();
}

void shim_stall_at_rcu(bool stalls)
{
	disturbance_stalls = stalls;
}

void call_rcu(struct rcu_head *head, rcu_callback_t func)
{
	shim_forbid_in_nmi("call_rcu()");
	head->func = func;
	head->next = NULL;
	*callbacks_end = head;
	callbacks_end = &head->next;
	/* A caller that could sleep holds nothing that a reader needs. */
	if (disturbance_stalls && shim_is_disturbing() && is_quiescent(shim_hardware()))
		synchronize_rcu();
}

static void free_deferred(struct rcu_head *head)
{
	struct deferred_free *deferred = container_of(head, struct deferred_free, head);

	kfree(deferred->object);
	kfree(deferred);
}

void shim_rcu_free(void *object)
{
	struct deferred_free *deferred = kmalloc(sizeof(*deferred), GFP_ATOMIC | __GFP_NOFAIL);

	deferred->object = object;
	call_rcu(&deferred->head, free_deferred);
}

static bool no_cpu_reads(void)
{
	unsigned int cpu;

	for_each_online_cpu(cpu)
		if (!is_quiescent(shim_hardware_of(cpu)))
			return false;
	return true;
}

void shim_rcu_run_callbacks(void)
{
	while (callbacks && no_cpu_reads()) {
		struct rcu_head *head = callbacks;

		callbacks = head->next;
		if (!callbacks)
			callbacks_end = &callbacks;
		__preempt_count_add(SOFTIRQ_OFFSET);
		shim_lockdep_enter_softirq();
		rcu_lock_acquire(&rcu_callback_map);
		head->func(head);
		rcu_lock_release(&rcu_callback_map);
		shim_lockdep_leave_softirq();
		__preempt_count_sub(SOFTIRQ_OFFSET);
	}
}

/* All SRCU domains are one here, which makes a grace period longer, never shorter. */
int __srcu_read_lock(struct srcu_struct *ssp)
{
	srcu_readers++;
	shim_count_locks(1);
	return 0;
}

void __srcu_read_unlock(struct srcu_struct *ssp, int idx)
{
	srcu_readers--;
	shim_count_locks(-1);
}

static bool has_no_srcu_reader(const void *unused)
{
	return !srcu_readers;
}

void synchronize_srcu(struct srcu_struct *ssp)
{
#if defined(CONFIG_DEBUG_LOCK_ALLOC) && defined(lock_map_sync)
	lock_map_sync(&ssp->dep_map);
#endif
	might_sleep();
	shim_wait_until(has_no_srcu_reader, NULL, "an SRCU grace period");
}
