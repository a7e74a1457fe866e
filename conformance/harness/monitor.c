// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/monitor.h"

static const struct monitor *monitors[64];
static size_t monitor_count;

/* Bits for the monitors that have each hook. */
static struct audience {
	uint64_t retire, instruction, hardware, kernel, user, call, interval, finish;
	uint64_t of_unit[SIM_UNITS]; /* of those with hardware() */
} audience;

#define TELL(listeners, member, ...)                              \
	for (uint64_t left = (listeners); left; left &= left - 1) \
	monitors[__builtin_ctzll(left)]->member(__VA_ARGS__)

void monitors_add(const struct harness *harness, const struct monitor *const *list)
{
	for (; *list; list++) {
		const struct monitor *monitor = *list;
		const size_t i = monitor_count;

		if (harness->unmonitored && !monitor->essential)
			continue;
		monitor_count++;
		g_assert(i < G_N_ELEMENTS(monitors));
		monitors[i] = monitor;
		audience.retire |= monitor->retire ? DRY_BIT(i) : 0;
		audience.instruction |= monitor->instruction ? DRY_BIT(i) : 0;
		audience.hardware |= monitor->hardware ? DRY_BIT(i) : 0;
		audience.kernel |= monitor->kernel ? DRY_BIT(i) : 0;
		audience.user |= monitor->user ? DRY_BIT(i) : 0;
		audience.call |= monitor->call ? DRY_BIT(i) : 0;
		audience.interval |= monitor->interval ? DRY_BIT(i) : 0;
		audience.finish |= monitor->finish ? DRY_BIT(i) : 0;
		for (enum sim_unit_id unit = 0; unit < SIM_UNITS; unit++)
			if (monitor->hardware && (!monitor->units || monitor->units & 1U << unit))
				audience.of_unit[unit] |= DRY_BIT(i);
	}
}

/* This runs for every few instructions, and most monitors have seen enough after the first. */
static void tell_of_instructions(struct harness *harness, const struct sim_event *event)
{
	static uint64_t want_retires, want_instructions;

	if (!harness->machine.steady) {
		want_retires = audience.retire;
		want_instructions = audience.instruction;
	}
	if (event->kind == SIM_RETIRE) {
		for (uint64_t left = want_retires; left; left &= left - 1)
			if (!monitors[__builtin_ctzll(left)]->retire(harness, event))
				want_retires &= ~(left & -left);
	} else {
		for (uint64_t left = want_instructions; left; left &= left - 1)
			if (!monitors[__builtin_ctzll(left)]->instruction(harness, event))
				want_instructions &= ~(left & -left);
	}
}

void monitors_see_hardware(struct harness *harness, const struct sim_event *event)
{
	if (event->kind == SIM_RETIRE || event->kind == SIM_INSTRUCTION)
		tell_of_instructions(harness, event);
	else if (event->kind == SIM_OUTPUT || event->kind == SIM_MARK || event->kind == SIM_PMI)
		TELL(audience.of_unit[event->unit], hardware, harness, event);
	else
		TELL(audience.hardware, hardware, harness, event);
}

void monitors_see_kernel(struct harness *harness, const struct linux_event *event)
{
	TELL(audience.kernel, kernel, harness, event);
}

void monitors_see_user(struct harness *harness, const struct user_event *event)
{
	TELL(audience.user, user, harness, event);
}

void monitors_see_call(struct harness *harness, const struct user_call *call)
{
	TELL(audience.call, call, harness, call);
}

void monitors_end_interval(struct harness *harness)
{
	TELL(audience.interval, interval, harness);
}

void monitors_finish(struct harness *harness)
{
	TELL(audience.finish, finish, harness);
}

void *monitor_state(GPtrArray **table, const struct opened *opened, size_t size)
{
	if (!*table)
		*table = g_ptr_array_new();
	if ((*table)->len <= opened->index)
		g_ptr_array_set_size(*table, (int)opened->index + 1);
	if (!(*table)->pdata[opened->index])
		(*table)->pdata[opened->index] = g_malloc0(size);
	return (*table)->pdata[opened->index];
}
