// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/monitors/monitor.h"

static const struct monitor *const monitors[] = {
#define MONITOR(name) &monitor_##name,
#include "conformance/monitors/list.h"
};

#define TELL(member, ...)                                                                  \
	do {                                                                               \
		for (size_t i = 0; !bench->unmonitored && i < G_N_ELEMENTS(monitors); i++) \
			if (monitors[i]->member)                                           \
				monitors[i]->member(__VA_ARGS__);                          \
	} while (0)

G_STATIC_ASSERT(G_N_ELEMENTS(monitors) <= 64);

/* A bit for each monitor. */
struct audience {
	uint64_t of_retires;
	uint64_t of_instructions;
};

static struct audience whole_audience(void)
{
	static struct audience whole;

	if (whole.of_retires)
		return whole;
	for (size_t i = 0; i < G_N_ELEMENTS(monitors); i++) {
		whole.of_retires |= monitors[i]->retire ? DRY_BIT(i) : 0;
		whole.of_instructions |= monitors[i]->instruction ? DRY_BIT(i) : 0;
	}
	return whole;
}

/* This runs for every few instructions, and most monitors have seen enough after the first. */
static void tell_of_instructions(struct bench *bench, const struct sim_event *event)
{
	static struct audience awake;
	const bool retire = event->kind == SIM_RETIRE;
	uint64_t *listeners = retire ? &awake.of_retires : &awake.of_instructions;

	if (!bench->machine.steady)
		awake = whole_audience();
	for (uint64_t left = *listeners; left; left &= left - 1) {
		const struct monitor *monitor = monitors[__builtin_ctzll(left)];

		if (!(retire ? monitor->retire : monitor->instruction)(bench, event))
			*listeners &= ~(left & -left);
	}
}

static bool hears(const struct monitor *monitor, const struct sim_event *event)
{
	return !monitor->units || monitor->units & 1U << event->unit ||
	       (event->kind != SIM_OUTPUT && event->kind != SIM_MARK && event->kind != SIM_PMI);
}

void monitors_see_hardware(struct bench *bench, const struct sim_event *event)
{
	if (bench->unmonitored)
		return;
	if (event->kind == SIM_RETIRE || event->kind == SIM_INSTRUCTION)
		tell_of_instructions(bench, event);
	else
		for (size_t i = 0; i < G_N_ELEMENTS(monitors); i++)
			if (monitors[i]->hardware && hears(monitors[i], event))
				monitors[i]->hardware(bench, event);
}

void monitors_see_kernel(struct bench *bench, const struct linux_event *event)
{
	TELL(kernel, bench, event);
}

void monitors_see_user(struct bench *bench, const struct user_event *event)
{
	TELL(user, bench, event);
}

void monitors_finish(struct bench *bench)
{
	TELL(finish, bench);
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
