// SPDX-License-Identifier: GPL-2.0-only
/* Delayed work. perf delays by a second, which is longer than a case, so it runs at the end. */
#include <linux/workqueue.h>

#include "shim.h"

static LIST_HEAD(delayed);

bool queue_delayed_work_on(int cpu, struct workqueue_struct *wq, struct delayed_work *work,
			   unsigned long delay)
{
	if (test_and_set_bit(WORK_STRUCT_PENDING_BIT, work_data_bits(&work->work)))
		return false;
	list_add_tail(&work->work.entry, &delayed);
	return true;
}

void shim_run_delayed_work(void)
{
	while (!list_empty(&delayed)) {
		struct work_struct *work = list_first_entry(&delayed, struct work_struct, entry);

		list_del_init(&work->entry);
		clear_bit(WORK_STRUCT_PENDING_BIT, work_data_bits(work));
		work->func(work);
	}
}
