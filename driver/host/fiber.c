// SPDX-License-Identifier: GPL-2.0-only
/* Coroutines, so that one CPU's operation can wait for another's. */
#include "driver/host/host.h"

#include <ucontext.h>

#define FIBERS 4
#define STACK_SIZE (512 * 1024)

static struct fiber {
	ucontext_t registers;
	void (*function)(void *context);
	void *context;
	bool live;
} fibers[FIBERS] = { { .live = true } };

static char stacks[FIBERS][STACK_SIZE];
static unsigned int running;
unsigned int host_fiber_count = 1;

static void switch_to(unsigned int next)
{
	const unsigned int previous = running;

	running = next;
	if (next != previous)
		swapcontext(&fibers[previous].registers, &fibers[next].registers);
}

void host_fiber_yield(void)
{
	unsigned int next = running;

	do
		next = (next + 1) % FIBERS;
	while (!fibers[next].live);
	switch_to(next);
}

static void run_fiber(void)
{
	struct fiber *fiber = &fibers[running];

	fiber->function(fiber->context);
	fiber->live = false;
	host_fiber_count--;
	host_fiber_yield();
}

bool host_fiber_start(void (*function)(void *context), void *context)
{
	unsigned int slot = 0;
	struct fiber *fiber;

	while (slot < FIBERS && fibers[slot].live)
		slot++;
	if (slot == FIBERS)
		return false;
	fiber = &fibers[slot];
	*fiber = (struct fiber){ .function = function, .context = context, .live = true };
	getcontext(&fiber->registers);
	fiber->registers.uc_stack = (stack_t){ .ss_sp = stacks[slot], .ss_size = STACK_SIZE };
	makecontext(&fiber->registers, run_fiber, 0);
	/* Or ASan would wipe what it knows about this stack at every switch. */
	fiber->registers.uc_stack = (stack_t){ 0 };
	host_fiber_count++;
	switch_to(slot);
	return true;
}

bool host_fiber_is_main(void)
{
	return running == 0;
}
