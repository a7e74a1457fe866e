// SPDX-License-Identifier: GPL-2.0-only
/* Wait queues and completions. */
#include <linux/completion.h>
#include <linux/wait.h>
#include <linux/wait_bit.h>
#include <linux/rcuwait.h>

#include "lockdep.h"
#include "shim.h"

void __init_waitqueue_head(struct wait_queue_head *wq_head, const char *name,
			   struct lock_class_key *key)
{
	spin_lock_init(&wq_head->lock);
	lockdep_set_class_and_name(&wq_head->lock, key, name);
	INIT_LIST_HEAD(&wq_head->head);
}

void shim_wake_up(struct wait_queue_head *wq_head, unsigned int mode, void *key)
{
	struct wait_queue_entry *entry, *next;

	shim_forbid_in_nmi("a wakeup");
	shim_lockdep_wake_up(wq_head);
	list_for_each_entry_safe(entry, next, &wq_head->head, entry)
		entry->func(entry, mode, 0, key);
}

/* All variables share one queue, which at worst makes a waiter look at its own again. */
static bool awaits_variable, variable_changed;

void wake_up_var(void *var)
{
	variable_changed = true;
}

wait_queue_head_t *__var_waitqueue(void *p)
{
	return NULL;
}

void init_wait_var_entry(struct wait_bit_queue_entry *wbq_entry, void *var, int flags)
{
}

long prepare_to_wait_event(struct wait_queue_head *wq_head, struct wait_queue_entry *wq_entry,
			   int state)
{
	awaits_variable = !wq_head;
	variable_changed = false;
	return 0;
}

void finish_wait(struct wait_queue_head *wq_head, struct wait_queue_entry *wq_entry)
{
	awaits_variable = false;
}

static bool is_set(const void *flag)
{
	return *(const bool *)flag;
}

void schedule(void)
{
	if (!awaits_variable)
		shim_die(LINUX_UNSUPPORTED,
			 "the shim has no scheduler, so a task can sleep only in wait_var_event()");
	shim_wait_until(is_set, &variable_changed, "wake_up_var()");
}

/* Nobody can be waiting: schedule() would have said so. */
int rcuwait_wake_up(struct rcuwait *w)
{
	return 0;
}

void __init_swait_queue_head(struct swait_queue_head *q, const char *name,
			     struct lock_class_key *key)
{
	INIT_LIST_HEAD(&q->task_list);
}

void complete(struct completion *completion)
{
	completion->done++;
}

static bool is_complete(const void *completion)
{
	return ((const struct completion *)completion)->done;
}

void wait_for_completion(struct completion *completion)
{
	might_sleep();
	shim_wait_until(is_complete, completion, "a completion");
	completion->done--;
}
