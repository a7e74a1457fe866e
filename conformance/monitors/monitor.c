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

typedef void hook(struct bench *bench, const struct sim_event *event);

/* The retire or the instruction hooks, without the gaps: they run for every few instructions. */
static hook *const *hot_hooks(bool retire)
{
	static hook *hooks[2][G_N_ELEMENTS(monitors) + 1];
	static bool gathered;

	for (size_t i = 0, retires = 0, instructions = 0; !gathered && i < G_N_ELEMENTS(monitors);
	     i++) {
		if (monitors[i]->retire)
			hooks[true][retires++] = monitors[i]->retire;
		if (monitors[i]->instruction)
			hooks[false][instructions++] = monitors[i]->instruction;
	}
	gathered = true;
	return hooks[retire];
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
		for (hook *const *next = hot_hooks(event->kind == SIM_RETIRE); *next; next++)
			(*next)(bench, event);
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
