// SPDX-License-Identifier: GPL-2.0-only
/* What PROVE_RCU asks. RCU watches every CPU here, as no kernel code runs in the idle loop. */
#include <linux/context_tracking.h>
#include <linux/rcupdate.h>
#include <linux/sched.h>

#define READ_SIDE(text, inner)                                              \
	{                                                                   \
		.name = (text), .key = &(struct lock_class_key){},          \
		.wait_type_outer = LD_WAIT_FREE, .wait_type_inner = (inner) \
	}

struct lockdep_map rcu_lock_map = READ_SIDE("rcu_read_lock", LD_WAIT_CONFIG);
struct lockdep_map rcu_bh_lock_map = READ_SIDE("rcu_read_lock_bh", LD_WAIT_CONFIG);
struct lockdep_map rcu_sched_lock_map = READ_SIDE("rcu_read_lock_sched", LD_WAIT_SPIN);
struct lockdep_map rcu_callback_map = READ_SIDE("rcu_callback", LD_WAIT_INV);

DEFINE_PER_CPU(struct context_tracking, context_tracking);
int rcu_scheduler_active = 2; /* past boot */

int debug_lockdep_rcu_enabled(void)
{
	return debug_locks && !current->lockdep_recursion;
}

bool rcu_is_watching(void)
{
	return true;
}

bool rcu_lockdep_current_cpu_online(void)
{
	return true;
}

/* Where lockdep cannot tell, as in an NMI, the answer is yes. */
int rcu_read_lock_held(void)
{
	return !debug_lockdep_rcu_enabled() || lock_is_held(&rcu_lock_map);
}

int rcu_read_lock_bh_held(void)
{
	return !debug_lockdep_rcu_enabled() || in_softirq() || irqs_disabled();
}

int rcu_read_lock_sched_held(void)
{
	return !debug_lockdep_rcu_enabled() || !preemptible();
}

int rcu_read_lock_any_held(void) __alias(rcu_read_lock_sched_held);
