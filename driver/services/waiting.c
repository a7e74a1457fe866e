// SPDX-License-Identifier: GPL-2.0-only
/*
 * Where one operation gives way to another. An operation runs to its end, unless it has to wait,
 * or an interrupt or a disturbance falls on one of its interrupt points: each basic block and
 * atomic operation of the code under test, and either side of each register access. A disturbance
 * goes first whenever it can, so that all of it falls between two points of the operation.
 */
#include "shim.h"

/* Mapping the largest buffer takes a twentieth of this. */
#define POINTS_PER_OPERATION 20000000

static u64 points, last_point_allowed;
static unsigned int fruitless_turns;

static struct {
	void (*function)(void *context);
	void *context;
} watcher, turn_watcher;

static struct {
	u64 point; /* 0 once it has begun */
	void (*function)(void *context);
	void *context;
} disturbance;

struct wait {
	bool (*done)(const void *subject);
	const void *subject;
};

/* What the one operation that is waiting waits for, so that it need not be resumed to ask. */
static const struct wait *lone_wait;

/* What the other operation changes while it has the turn. */
struct place {
	unsigned int cpu, depth;
	bool bringing_up, pinned;
};

static struct place leave_place(void)
{
	const struct place place = { shim_cpu_number, shim_hardware()->depth, shim_bringing_up,
				     shim_pinned };

	shim_bringing_up = shim_pinned = false;
	return place;
}

static void take_turn(const char *what)
{
	if (++fruitless_turns > 4 * host_fiber_count)
		shim_die(LINUX_HANG, "deadlock, waiting for %s", what);
	host_fiber_yield();
}

/*
 * Whatever entered the CPU in the meantime has to leave it first. At depth 0 the operation is on no
 * CPU, unless it is a hotplug callback.
 */
static void return_to(const struct place *place, const char *what)
{
	while ((place->depth || place->pinned) &&
	       shim_hardware_of(place->cpu)->depth > place->depth)
		take_turn(what);
	shim_switch_cpu(place->cpu);
	shim_bringing_up = place->bringing_up;
	shim_pinned = place->pinned;
	if (turn_watcher.function)
		turn_watcher.function(turn_watcher.context);
}

static void give_way(const char *what)
{
	const struct place place = leave_place();

	take_turn(what);
	return_to(&place, what);
}

void shim_wait_until(bool (*done)(const void *subject), const void *subject, const char *what)
{
	const struct wait wait = { done, subject };

	while (!done(subject)) {
		lone_wait = host_fiber_count == 2 ? &wait : NULL;
		give_way(what);
	}
	if (lone_wait == &wait)
		lone_wait = NULL;
	fruitless_turns = 0;
}

static void disturb(void)
{
	const struct place place = leave_place();

	disturbance.point = 0;
	if (!host_fiber_start(disturbance.function, disturbance.context))
		shim_die(LINUX_UNSUPPORTED, "too many operations are under way at once");
	return_to(&place, "an interrupt handler to return");
}

void shim_yield(void)
{
	if (host_fiber_count > 1 && host_fiber_is_main() && !shim_machine_stopped &&
	    (!lone_wait || lone_wait->done(lone_wait->subject))) {
		fruitless_turns = 0;
		give_way("an interrupt handler to return");
	}
}

void shim_reach_point(void)
{
	const struct sim_cpu *hardware = shim_hardware();

	if (!shim_setup.machine) /* the constructors of ASan and gcov have points too */
		return;
	if (++points > last_point_allowed)
		shim_die(LINUX_HANG, LINUX_ENDLESS_LOOP);
	if (watcher.function)
		watcher.function(watcher.context);
	if (points == disturbance.point)
		disturb();
	shim_yield();
	if (hardware->nmi_pending || hardware->timer_pending ||
	    (shim_setup.machine->architecture == SIM_ARCH_ARC &&
	     shim_arc_irq_pending(shim_cpu_number)))
		shim_take_interrupts();
}

void shim_begin_operation(void)
{
	last_point_allowed = points + POINTS_PER_OPERATION;
}

void shim_watch_points(void (*function)(void *context), void *context)
{
	watcher.function = function;
	watcher.context = context;
}

void shim_watch_turns(void (*function)(void *context), void *context)
{
	turn_watcher.function = function;
	turn_watcher.context = context;
}

bool shim_is_disturbing(void)
{
	return !host_fiber_is_main();
}

void shim_disturb_at(u64 point, void (*function)(void *context), void *context)
{
	disturbance.point = points + point;
	disturbance.function = function;
	disturbance.context = context;
}

static bool is_alone(const void *unused)
{
	return host_fiber_count == 1;
}

bool shim_finish_disturbance(void)
{
	const bool reached = !disturbance.point;

	disturbance.point = 0;
	shim_wait_until(is_alone, NULL, "an operation on another CPU");
	return reached;
}
