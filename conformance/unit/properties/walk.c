// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/properties/walk.h"

#include "conformance/unit/properties/legal.h"

#define MOST_DEPTH 3
#define VMCS 0x5000

static struct {
	const struct pace *pace;
	unsigned int units;
} way;

static void run_at_once(uint64_t instructions)
{
	struct sim_budget budget = SIM_UNLIMITED;

	budget.instructions = instructions;
	while (!sim_run(test.cpu, &budget))
		continue;
}

static void spin_at_once(uint64_t instructions)
{
	while (!sim_spin(test.cpu, &instructions))
		continue;
}

static void idle_at_once(uint64_t cycles)
{
	sim_pass_time(&test.machine, cycles);
}

const struct pace pace_at_once = { run_at_once, spin_at_once, idle_at_once };

/* Short lengths are common, so that two moves often follow each other closely. */
static uint32_t some_length(void)
{
	return between(1, one_in(3) ? 8 : 500);
}

static void run(void)
{
	way.pace->run(some_length());
}

static void idle(void)
{
	way.pace->idle(some_length());
}

static void reach_kernel(void)
{
	if (!test.cpu->depth)
		sim_syscall(test.cpu);
}

static void leave(void)
{
	if (test.cpu->depth)
		sim_leave(test.cpu);
}

static void interrupt(void)
{
	if (test.cpu->depth == MOST_DEPTH)
		leave();
	sim_interrupt(test.cpu, one_in(4) ? SIM_VECTOR_PAGE_FAULT : SIM_VECTOR_DEVICE);
}

static void program(void)
{
	reach_kernel();
	sim_for_each_unit(id, way.units)
		legal_program(id);
}

/* The counters are usually programmed first, so that they reach their limits during the spin. */
static void spin(void)
{
	if (test.machine.architecture == SIM_ARCH_X86) {
		run();
		return;
	}
	if (!one_in(4))
		program();
	way.pace->spin(between(1, 2000));
}

static void switch_space(void)
{
	reach_kernel();
	sim_execute(test.cpu, SIM_MOV_CR3, LEGAL_CR3(between(1, LEGAL_SPACES)));
}

static void flip_interrupt_flag(void)
{
	reach_kernel();
	sim_execute(test.cpu, test.cpu->core.interrupts_enabled ? SIM_CLI : SIM_STI, 0);
}

static void halt(void)
{
	const enum sim_routine routine = one_in(2) ? SIM_HLT : SIM_MWAIT;

	reach_kernel();
	sim_execute(test.cpu, routine, some_of(0x31));
	idle();
	sim_interrupt(test.cpu, SIM_VECTOR_TIMER);
	leave();
}

static void ptwrite(void)
{
	if (capability(DRY_CAP_PT_PTWRITE))
		sim_execute(test.cpu, SIM_PTWRITE, some_of(UINT64_MAX));
}

static void transact(void)
{
	sim_execute(test.cpu, SIM_XBEGIN, 0);
	run();
	if (one_in(2))
		sim_abort_transaction(test.cpu);
	else
		sim_execute(test.cpu, SIM_XEND, 0);
}

static void run_guest(void)
{
	reach_kernel();
	sim_execute(test.cpu, SIM_VMXON, 0);
	sim_execute(test.cpu, SIM_VMPTRLD, VMCS);
	sim_enter_guest(test.cpu);
	run();
	sim_leave(test.cpu);
	sim_execute(test.cpu, SIM_VMXOFF, 0);
}

static void smi(void)
{
	sim_smi(test.cpu, some_length());
}

static void change_frequency(void)
{
	sim_set_core_ratio(&test.machine, between(8, 50));
}

static void stall_trace(void)
{
	dry_pt_stall_output(&test.cpu->pt, between(1, 10000));
	sim_unit_changed(test.cpu, SIM_PT);
}

static const struct move {
	void (*make)(void);
	unsigned int weight;
} kinds_of_move[] = {
	{ run, 16 },	     { leave, 10 },	  { idle, 5 },
	{ program, 4 },	     { spin, 4 },	  { interrupt, 3 },
	{ reach_kernel, 2 }, { switch_space, 2 }, { flip_interrupt_flag, 1 },
	{ halt, 1 },	     { ptwrite, 1 },	  { transact, 1 },
	{ run_guest, 1 },    { smi, 1 },	  { change_frequency, 1 },
	{ stall_trace, 1 },
};

static const struct move *choose_move(void)
{
	const struct move *move = kinds_of_move;
	unsigned int total = 0;

	for (size_t i = 0; i < G_N_ELEMENTS(kinds_of_move); i++)
		total += kinds_of_move[i].weight;
	for (unsigned int left = between(0, total - 1); left >= move->weight; move++)
		left -= move->weight;
	return move;
}

void walk(const struct pace *pace, unsigned int units, unsigned int moves)
{
	way.pace = pace;
	way.units = units;
	program();
	while (moves--)
		choose_move()->make();
	reach_kernel();
}
