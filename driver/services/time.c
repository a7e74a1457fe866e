// SPDX-License-Identifier: GPL-2.0-only
/* Every kernel clock is the TSC in nanoseconds, from a start of its own. */
#include <linux/delay.h>
#include <linux/jiffies.h>
#include <linux/ktime.h>
#include <linux/sched/clock.h>
#include <asm/timer.h>

#include "shim.h"

#define NS_PER_BUS_CYCLE (1000 / DRY_BUS_MHZ)
#define CYC2NS_SHIFT 31
#define POLLING_READS 1000

u64 __sched_clock_offset;
unsigned long volatile jiffies = INITIAL_JIFFIES;

u64 native_sched_clock_from_tsc(u64 tsc)
{
	return tsc * NS_PER_BUS_CYCLE / shim_setup.machine->clock.tsc_ratio;
}

static void wait_for(u64 cycles)
{
	shim_emit((struct linux_event){ LINUX_DELAY });
	sim_pass_time(shim_setup.machine, cycles);
}

u64 shim_now(void)
{
	const struct dry_clock *clock = &shim_setup.machine->clock;
	static unsigned int reads;
	static u64 last_cycle;

	/* Kernel code takes no time of its own, so a loop that polls the clock is given some. */
	reads = clock->cycle == last_cycle ? reads + 1 : 0;
	if (reads > POLLING_READS)
		wait_for(POLLING_READS);
	last_cycle = clock->cycle;
	return native_sched_clock_from_tsc(dry_clock_tsc_at(clock, clock->cycle));
}

u64 shim_cycle_at(u64 nanoseconds)
{
	const struct dry_clock *clock = &shim_setup.machine->clock;

	return dry_clock_cycle_at(clock,
				  DIV_ROUND_UP(nanoseconds * clock->tsc_ratio, NS_PER_BUS_CYCLE));
}

unsigned long long sched_clock(void) __alias(shim_now);
u64 ktime_get_mono_fast_ns(void) __alias(shim_now);

u64 ktime_get_raw_fast_ns(void)
{
	return shim_now() + linux_clock_offset(CLOCK_MONOTONIC_RAW);
}

u64 sched_clock_cpu(int cpu)
{
	return shim_now();
}

ktime_t ktime_get(void)
{
	shim_forbid_in_nmi("ktime_get()");
	return shim_now();
}

ktime_t ktime_get_with_offset(enum tk_offsets offs)
{
	static const int clocks[] = { [TK_OFFS_REAL] = CLOCK_REALTIME,
				      [TK_OFFS_BOOT] = CLOCK_BOOTTIME,
				      [TK_OFFS_TAI] = CLOCK_TAI };

	return ktime_get() + linux_clock_offset(clocks[offs]);
}

int sched_clock_stable(void)
{
	return 1;
}

bool using_native_sched_clock(void)
{
	return true;
}

void cyc2ns_read_begin(struct cyc2ns_data *data)
{
	preempt_disable();
	*data = (struct cyc2ns_data){
		.cyc2ns_mul =
			min_t(u64, native_sched_clock_from_tsc(BIT_ULL(CYC2NS_SHIFT)), U32_MAX),
		.cyc2ns_shift = CYC2NS_SHIFT,
	};
}

void cyc2ns_read_end(void)
{
	preempt_enable();
}

void __ndelay(unsigned long nsecs)
{
	const u64 end = shim_now() + nsecs;

	wait_for(shim_cycle_at(end) - shim_cycle_at(shim_now()));
}

void __udelay(unsigned long usecs)
{
	__ndelay(usecs * NSEC_PER_USEC);
}

/* udelay() has scaled its microseconds by this. */
void __const_udelay(unsigned long xloops)
{
	__ndelay(xloops * NSEC_PER_USEC / 0x10c7);
}
