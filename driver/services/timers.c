// SPDX-License-Identifier: GPL-2.0-only
/* hrtimers on each CPU's timer interrupt, and the tick, which is one of them. */
#include <linux/hrtimer.h>
#include <linux/perf_event.h>

#include "shim.h"

#define MAX_QUEUED 256

/* The kernel's own queue and its nodes change with the release, so they are left alone. */
static struct queue {
	struct hrtimer *timers[MAX_QUEUED]; /* the first to expire comes first */
	unsigned int count;
	const struct hrtimer *running;
} queues[SIM_CPUS];
static struct hrtimer ticks[SIM_CPUS];

static void program(const struct queue *queue)
{
	sim_set_timer(shim_hardware_of(queue - queues),
		      queue->count ? shim_cycle_at(hrtimer_get_expires(queue->timers[0]))
				   : DRY_NEVER);
}

static bool dequeue(struct hrtimer *timer)
{
	/* Linux starts from the base too, whether or not the timer is queued. */
	if (!READ_ONCE(timer->base))
		shim_die(LINUX_BUG, "uses an hrtimer that was never set up");
	for (struct queue *queue = queues; queue < queues + SIM_CPUS; queue++) {
		for (unsigned int i = 0; i < queue->count; i++) {
			if (queue->timers[i] != timer)
				continue;
			for (queue->count--; i < queue->count; i++)
				queue->timers[i] = queue->timers[i + 1];
			shim_timer_show_state(timer, false);
			program(queue);
			return true;
		}
	}
	return false;
}

static void enqueue(struct hrtimer *timer)
{
	struct queue *queue = &queues[shim_cpu_number];
	unsigned int slot = queue->count++;

	if (slot == MAX_QUEUED)
		shim_die(LINUX_UNSUPPORTED, "a CPU can have at most %u hrtimers queued", slot);
	for (; slot && hrtimer_get_expires(queue->timers[slot - 1]) > hrtimer_get_expires(timer);
	     slot--)
		queue->timers[slot] = queue->timers[slot - 1];
	queue->timers[slot] = timer;
	shim_timer_show_state(timer, true);
	program(queue);
}

void hrtimer_start_range_ns(struct hrtimer *timer, ktime_t tim, u64 range_ns,
			    const enum hrtimer_mode mode)
{
	dequeue(timer);
	hrtimer_set_expires(timer, mode & HRTIMER_MODE_REL ? ktime_get() + tim : tim);
	enqueue(timer);
}

static bool is_not_running(const void *timer)
{
	for (const struct queue *queue = queues; queue < queues + SIM_CPUS; queue++)
		if (queue->running == timer)
			return false;
	return true;
}

int hrtimer_try_to_cancel(struct hrtimer *timer)
{
	return is_not_running(timer) ? dequeue(timer) : -1;
}

bool hrtimer_active(const struct hrtimer *timer)
{
	return hrtimer_is_queued((struct hrtimer *)timer) || !is_not_running(timer);
}

int hrtimer_cancel(struct hrtimer *timer)
{
	shim_wait_until(is_not_running, timer, "an hrtimer's callback to return");
	return dequeue(timer);
}

ktime_t __hrtimer_get_remaining(const struct hrtimer *timer, bool adjust)
{
	return hrtimer_get_expires(timer) - ktime_get();
}

u64 hrtimer_forward(struct hrtimer *timer, ktime_t now, ktime_t interval)
{
	const ktime_t late = now - hrtimer_get_expires(timer);
	u64 periods;

	if (late < 0)
		return 0;
	interval = max_t(ktime_t, interval, 1);
	periods = late / interval + 1;
	hrtimer_set_expires(timer, hrtimer_get_expires(timer) + periods * interval);
	return periods;
}

static void set_running(struct queue *queue, struct hrtimer *timer)
{
	queue->running = timer;
	shim_timer_show_running(timer);
}

void shim_timer_interrupt(void *unused)
{
	struct queue *queue = &queues[shim_cpu_number];
	const ktime_t now = ktime_get();

	while (queue->count && hrtimer_get_expires(queue->timers[0]) <= now) {
		struct hrtimer *timer = queue->timers[0];

		dequeue(timer);
		set_running(queue, timer);
		if (timer->function(timer) == HRTIMER_RESTART && !hrtimer_is_queued(timer))
			enqueue(timer);
		set_running(queue, NULL);
	}
	program(queue);
}

static enum hrtimer_restart tick(struct hrtimer *timer)
{
	jiffies = INITIAL_JIFFIES + shim_now() / TICK_NSEC;
	BUILD_BUG_ON(HZ != LINUX_HZ);
	shim_emit((struct linux_event){ LINUX_TICK });
	perf_event_task_tick();
	hrtimer_forward_now(timer, TICK_NSEC);
	return HRTIMER_RESTART;
}

/* For the current CPU. */
void shim_timers_init(void)
{
	struct hrtimer *timer = &ticks[shim_cpu_number];

	shim_timer_setup(timer, tick);
	hrtimer_start(timer, TICK_NSEC, HRTIMER_MODE_ABS);
}
