// SPDX-License-Identifier: GPL-2.0-only
/* CPU hotplug states, for CPUs that come up and go down all together, or one at a time. */
#include <linux/cpu.h>
#include <linux/cpuhotplug.h>
#include <linux/perf_event.h>
#include <linux/reboot.h>

#include "lockdep.h"
#include "shim.h"

#define MAX_STATES 16

bool shim_bringing_up, shim_pinned, shim_machine_stopped;

/* cpu_hotplug_lock. */
static unsigned int lock_readers, lock_writers;

static bool is_zero(const void *count)
{
	return !*(const unsigned int *)count;
}

static void lock_for_writing(void)
{
	shim_lockdep_lock_cpus(true);
	shim_wait_until(is_zero, &lock_readers, "the hotplug lock");
	lock_writers++;
}

static void unlock_for_writing(void)
{
	lock_writers--;
	shim_lockdep_unlock_cpus();
}

/* Linux does this as it sets up a new CPU's local APIC. */
static int set_up_apic(unsigned int cpu)
{
	perf_events_lapic_init();
	return 0;
}

static struct hotplug_state {
	enum cpuhp_state state;
	int (*startup)(unsigned int cpu);
	int (*teardown)(unsigned int cpu);
} states[MAX_STATES] = {
	{ CPUHP_AP_OFFLINE, set_up_apic },
	{ CPUHP_AP_PERF_ONLINE, perf_event_init_cpu, perf_event_exit_cpu },
};
static unsigned int state_count = 2;

/* The boot CPU is the only one up until shim_start_cpus(). */
static unsigned int cpus_up = 1;

/*
 * Early states run on the caller's CPU, the middle ones on the new CPU with interrupts off. The
 * caller holds the hotplug lock, and lockdep is told that another CPU's thread does too.
 */
static int invoke(const struct hotplug_state *step, int (*callback)(unsigned int cpu),
		  unsigned int cpu)
{
	const bool on_target = step->state > CPUHP_BRINGUP_CPU, was_pinned = shim_pinned;
	const bool elsewhere = on_target && cpu != shim_cpu_number;
	unsigned int previous;
	int result;

	if (elsewhere)
		shim_wait_until(is_zero, &shim_hardware_of(cpu)->depth,
				"an interrupt handler to return");
	previous = shim_switch_cpu(on_target ? cpu : shim_cpu_number);
	shim_pinned |= on_target;
	if (elsewhere)
		shim_lockdep_lock_cpus(true);
	/* Until the other CPUs start, there is no hotplug thread to turn them off. */
	if (on_target && step->state < CPUHP_AP_ONLINE && (cpu || cpus_up > 1))
		local_irq_disable();
	result = callback ? callback(cpu) : 0;
	local_irq_enable();
	if (elsewhere)
		shim_lockdep_unlock_cpus();
	shim_pinned = was_pinned;
	shim_switch_cpu(previous);
	return result;
}

int __cpuhp_setup_state_cpuslocked(enum cpuhp_state state, const char *name, bool invoke_now,
				   int (*startup)(unsigned int cpu),
				   int (*teardown)(unsigned int cpu), bool multi_instance)
{
	unsigned int slot = state_count;
	int result = 0;

	lockdep_assert_cpus_held();
	if (multi_instance || state_count == MAX_STATES)
		shim_die(LINUX_UNSUPPORTED, "the shim cannot set up the hotplug state %s", name);
	for (state_count++; slot && states[slot - 1].state > state; slot--)
		states[slot] = states[slot - 1];
	states[slot] = (struct hotplug_state){ state, startup, teardown };
	for (unsigned int cpu = 0; invoke_now && cpu < cpus_up && !result; cpu++)
		result = invoke(&states[slot], startup, cpu);
	/* The caller of a dynamic state gets its number. */
	return !result && (state == CPUHP_AP_ONLINE_DYN || state == CPUHP_BP_PREPARE_DYN) ? state
											  : result;
}

int __cpuhp_setup_state(enum cpuhp_state state, const char *name, bool invoke_now,
			int (*startup)(unsigned int cpu), int (*teardown)(unsigned int cpu),
			bool multi_instance)
{
	int result;

	cpus_read_lock();
	result = __cpuhp_setup_state_cpuslocked(state, name, invoke_now, startup, teardown,
						multi_instance);
	cpus_read_unlock();
	return result;
}

static void set_online(unsigned int cpu, bool online)
{
	assign_bit(cpu, cpumask_bits(&__cpu_online_mask), online);
	atomic_set(&__num_online_cpus, cpumask_weight(cpu_online_mask));
}

static void bring_up(unsigned int cpu)
{
	lock_for_writing();
	for (const struct hotplug_state *step = states; step < states + state_count; step++) {
		set_online(cpu, step->state > CPUHP_AP_ONLINE);
		if (invoke(step, step->startup, cpu))
			shim_die(LINUX_BUG, "CPU %u fails to come up", cpu);
	}
	unlock_for_writing();
}

/* The CPU leaves the online mask and runs its DYING callbacks under stop_machine(). */
static void take_down(unsigned int cpu)
{
	unsigned int previous;

	lock_for_writing();
	for (unsigned int i = state_count; i > 0; i--) {
		const struct hotplug_state *step = &states[i - 1];

		if (step->state <= CPUHP_AP_ONLINE && cpu_online(cpu)) {
			synchronize_rcu();
			set_online(cpu, false);
		}
		shim_machine_stopped = !cpu_online(cpu) && step->state > CPUHP_BRINGUP_CPU;
		if (invoke(step, step->teardown, cpu))
			shim_die(LINUX_BUG, "CPU %u fails to go down", cpu);
	}
	shim_machine_stopped = false;
	unlock_for_writing();
	previous = shim_switch_cpu(cpu);
	shim_emit((struct linux_event){ LINUX_CPU_OFF });
	shim_switch_cpu(previous);
}

void shim_hotplug_init(void)
{
	if (shim_perf_prepare_state != CPUHP_OFFLINE)
		cpuhp_setup_state_nocalls(shim_perf_prepare_state, "perf:prepare",
					  perf_event_init_cpu, perf_event_exit_cpu);
}

void shim_start_cpus(void)
{
	for (; cpus_up < SIM_CPUS; cpus_up++)
		bring_up(cpus_up);
}

void shim_stop_cpus(void)
{
	while (cpus_up > 1)
		take_down(--cpus_up);
}

/* The CPU restarts by INIT, which leaves its MSRs as they are. */
void shim_plug_cpu(unsigned int cpu, bool online)
{
	shim_bringing_up = true;
	if (online)
		bring_up(cpu);
	else
		take_down(cpu);
	shim_bringing_up = false;
}

void cpus_read_lock(void)
{
	might_sleep();
	shim_lockdep_lock_cpus(false);
	shim_wait_until(is_zero, &lock_writers, "the hotplug lock");
	lock_readers++;
	shim_count_locks(1);
}

void cpus_read_unlock(void)
{
	lock_readers--;
	shim_count_locks(-1);
	shim_lockdep_unlock_cpus();
}

/* For overlay/linux/jump_label.h. */
void shim_patch_text(void)
{
	cpus_read_lock();
	cpus_read_unlock();
}

/* As in any kernel without lockdep. */
#ifndef CONFIG_LOCKDEP
void lockdep_assert_cpus_held(void)
{
}
#endif

/* The machine is never rebooted. */
int register_reboot_notifier(struct notifier_block *notifier)
{
	return 0;
}
