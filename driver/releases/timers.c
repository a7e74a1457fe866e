// SPDX-License-Identifier: GPL-2.0-only
/* The clock, how an hrtimer is set up, and the queue that holds it. */
#include <linux/hrtimer.h>
#include <linux/sched/clock.h>

#include "driver/services/shim.h"
#include "releases.h"

#ifdef RELEASE_HAS_LINKED_TIMER_QUEUE
#define QUEUE(operation) timerqueue_linked_##operation
#define first_in_queue timerqueue_linked_first
#else
#define QUEUE(operation) timerqueue_##operation
#define first_in_queue timerqueue_getnext
#endif

#ifdef RELEASE_HAS_LOCAL_CLOCK
u64 local_clock(void)
{
	return shim_now();
}
#endif

void shim_timer_setup(struct hrtimer *timer, enum hrtimer_restart (*function)(struct hrtimer *))
{
	*timer = (struct hrtimer){ .base = shim_timer_base(), .function = function };
	QUEUE(init)(&timer->node);
#ifdef RELEASE_HAS_HRTIMER_GET_TIME
	timer->base->get_time = ktime_get;
#endif
}

#ifdef RELEASE_HAS_HRTIMER_INIT
void hrtimer_init(struct hrtimer *timer, clockid_t which_clock, enum hrtimer_mode mode)
{
	shim_timer_setup(timer, NULL);
}
#endif

#ifdef RELEASE_HAS_HRTIMER_SETUP
void hrtimer_setup(struct hrtimer *timer, enum hrtimer_restart (*function)(struct hrtimer *),
		   clockid_t clock_id, enum hrtimer_mode mode)
{
	shim_timer_setup(timer, function);
}
#endif

#ifndef RELEASE_HAS_HRTIMER_GET_TIME
ktime_t hrtimer_cb_get_time(const struct hrtimer *timer)
{
	return ktime_get();
}
#endif

void shim_timer_set_queued(struct hrtimer *timer, bool queued)
{
	if (queued)
		QUEUE(add)(&timer->base->active, &timer->node);
	else
		QUEUE(del)(&timer->base->active, &timer->node);
#ifdef RELEASE_HAS_HRTIMER_IS_QUEUED
	timer->is_queued = queued;
#else
	timer->state = queued ? HRTIMER_STATE_ENQUEUED : HRTIMER_STATE_INACTIVE;
#endif
}

struct hrtimer *shim_first_timer(struct hrtimer_clock_base *base)
{
	return rb_entry_safe(first_in_queue(&base->active), struct hrtimer, node);
}
