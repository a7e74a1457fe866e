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

/* Nobody can be waiting for these two: the shim lacks the waiter's half, and would have said so. */
void wake_up_var(void *var)
{
}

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
