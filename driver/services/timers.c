// SPDX-License-Identifier: GPL-2.0-only
/* hrtimers on each CPU's timer interrupt, and the tick, which is one of them. */
#include <linux/hrtimer.h>
#include <linux/perf_event.h>

#include "shim.h"

static struct hrtimer_cpu_base cpu_bases[SIM_CPUS];
static struct hrtimer ticks[SIM_CPUS];

/* All clocks are one here. */
struct hrtimer_clock_base *shim_timer_base(void)
{
	return &cpu_bases[shim_cpu_number].clock_base[HRTIMER_BASE_MONOTONIC];
}

static void program(struct hrtimer_clock_base *base)
{
	const struct hrtimer *first = shim_first_timer(base);

	sim_set_timer(shim_hardware_of(base->cpu_base->cpu),
		      first ? shim_cycle_at(hrtimer_get_expires(first)) : DRY_NEVER);
}

static bool dequeue(struct hrtimer *timer)
{
	if (!hrtimer_is_queued(timer))
		return false;
	shim_timer_set_queued(timer, false);
	program(timer->base);
	return true;
}

static void enqueue(struct hrtimer *timer)
{
	timer->base = shim_timer_base();
	shim_timer_set_queued(timer, true);
	program(timer->base);
}

void hrtimer_start_range_ns(struct hrtimer *timer, ktime_t tim, u64 range_ns,
			    const enum hrtimer_mode mode)
{
	dequeue(timer);
	hrtimer_set_expires(timer, mode & HRTIMER_MODE_REL ? ktime_get() + tim : tim);
	enqueue(timer);
}

int hrtimer_try_to_cancel(struct hrtimer *timer)
{
	return hrtimer_callback_running(timer) ? -1 : dequeue(timer);
}

bool hrtimer_active(const struct hrtimer *timer)
{
	return hrtimer_is_queued((struct hrtimer *)timer) || timer->base->running == timer;
}

static bool is_not_running(const void *timer)
{
	return !hrtimer_callback_running((struct hrtimer *)timer);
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
	hrtimer_add_expires_ns(timer, periods * interval);
	return periods;
}

void shim_timer_interrupt(void *unused)
{
	struct hrtimer_clock_base *base = shim_timer_base();
	const ktime_t now = ktime_get();
	struct hrtimer *timer;

	while ((timer = shim_first_timer(base)) && hrtimer_get_expires(timer) <= now) {
		dequeue(timer);
		base->running = timer;
		if (timer->function(timer) == HRTIMER_RESTART && !hrtimer_is_queued(timer))
			enqueue(timer);
		base->running = NULL;
	}
	program(base);
}

static enum hrtimer_restart tick(struct hrtimer *timer)
{
	jiffies = INITIAL_JIFFIES + shim_now() / TICK_NSEC;
	perf_event_task_tick();
	hrtimer_forward_now(timer, TICK_NSEC);
	return HRTIMER_RESTART;
}

/* For the current CPU. */
void shim_timers_init(void)
{
	struct hrtimer_clock_base *base = shim_timer_base();
	struct hrtimer *timer = &ticks[shim_cpu_number];

	base->cpu_base = &cpu_bases[shim_cpu_number];
	base->cpu_base->cpu = shim_cpu_number;
	base->cpu_base->hres_active = true;
	shim_timer_setup(timer, tick);
	hrtimer_start(timer, TICK_NSEC, HRTIMER_MODE_ABS);
}
