/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The machine: four CPUs, their PMU blocks, memory and one clock. CPUs take turns. While one
 * retires instructions the others retire none, though their blocks and timers run on.
 */
#ifndef DRYPMU_SIM_MACHINE_H
#define DRYPMU_SIM_MACHINE_H

#include "models/apic/lvt.h"
#include "models/arc/pct.h"
#include "models/bts/bts.h"
#include "models/counters/counters.h"
#include "models/ibs/ibs.h"
#include "models/pt/pt.h"
#include "sim/memory.h"
#include "sim/thread.h"
#include "sim/unit.h"
#include "models/lbr/lbr.h"
#include "models/pebs/pebs.h"

#define SIM_CPUS 4
/* System call, interrupt, call from another CPU, NMI, guest; and some to spare. */
#define SIM_NESTING 8

enum sim_vector {
	SIM_VECTOR_NMI = 2,
	SIM_VECTOR_PAGE_FAULT = 14,
	SIM_VECTOR_DEVICE = 0x21,
	SIM_VECTOR_ARC_PCT = 0x22,
	SIM_VECTOR_TIMER = 0xec,
	SIM_VECTOR_IRQ_WORK = 0xf6,
	SIM_VECTOR_CALL_FUNCTION = 0xfb,
	SIM_VECTOR_RESCHEDULE = 0xfd,
};

const char *sim_vector_name(unsigned int vector);

/* One entry into the kernel, by a system call or an interrupt, or into a guest. */
struct sim_frame {
	struct sim_thread thread;
	unsigned int vector; /* 0 unless by an interrupt */
};

struct sim_cpu {
	struct sim_machine *machine;
	const struct dry_identity *identity;
	unsigned int number;

	struct dry_core core;
	struct sim_socket sockets[SIM_UNITS];
	unsigned int units;		 /* a bit for each that this core has */
	unsigned int following;		 /* for each that hears of changes of flow */
	unsigned int tracing;		 /* for each of those that needs near branches now */
	unsigned int counting;		 /* and for each that has to hear of every instruction */
	uint64_t next_events[SIM_UNITS]; /* none later than the unit's own */
	uint64_t next_event;		 /* nor this than any of those, or the timer */
	struct dry_pt pt;
	struct dry_bts bts;
	struct dry_ibs ibs;
	struct dry_arc arc;
	struct dry_lvt lvt;
	struct dry_counters counters;
	struct dry_lbr lbr;
	struct dry_pebs pebs;
	struct dry_violation fault; /* why the last #GP happened */

	struct sim_thread *task; /* what runs at depth 0: a task in ring 3, or else @idle */
	struct sim_thread idle;
	struct sim_frame frames[SIM_NESTING];
	unsigned int depth;
	bool asleep;

	uint64_t timer; /* the cycle at which to set @timer_pending, or DRY_NEVER */
	bool timer_pending;
	bool nmi_pending; /* one is latched, however many arrive */
	bool foreign_nmi; /* a source other than a PMU is waiting for its handler */
	bool in_nmi;
};

/* What firmware does wrong on the way from IBS to the core. All zero is nothing. */
struct sim_ibs_firmware {
	unsigned int taken_lvts; /* a bit for each extended LVT entry that it keeps for SMIs */
	unsigned int first_cpu;	 /* and from which CPU on */
	uint32_t control;	 /* what it puts in IBS_CTL, if not the usual */
	bool forgets_offset;	 /* IBS_CTL is invalid after a reset */
	bool hides_northbridge;
	bool locks_northbridge;
};

struct sim_setup {
	const struct dry_identity *core_types[2]; /* of CPUs 0 and 1, and of 2 and 3 */
	uint64_t seed;
	bool high_memory;
	bool ibs_lvt_unset; /* firmware leaves IBS_CTL invalid */
	struct sim_ibs_firmware ibs_firmware;
	bool varied_data;
	bool smt; /* CPUs 0 and 1 are threads of one core, as are 2 and 3 */
	void (*observe)(void *observer, const struct sim_event *event);
	void *observer;
};

/* One lap or so for each sample is run in detail, so a longer one would not be worth repeating. */
#define SIM_LONGEST_LAP 48

/* The lap that a thread is repeating: see sim/loop.h. */
struct sim_loop {
	const struct sim_thread *thread;
	struct sim_thread start, end; /* of a lap */
	uint64_t until;		      /* the cycle from which no other begins */
	unsigned int count, cycles, branches;
	struct dry_instruction instructions[SIM_LONGEST_LAP];
};

struct sim_machine {
	struct sim_setup setup;
	struct dry_clock clock;
	struct sim_memory memory;
	struct sim_program program;
	struct sim_cpu cpus[SIM_CPUS];
	struct sim_loop loop;
	uint64_t random;
	enum sim_architecture architecture;
	bool wants_detail;   /* the observer may set it: SIM_INSTRUCTION for every one */
	bool skips_retires;  /* likewise: no SIM_RETIRE */
	uint64_t next_event; /* never later than that of any block or timer */
	bool attention;	     /* an interrupt became pending since sim_run() was called */
	/* For the observer: since its last instruction, there was at most a near branch. */
	bool steady;
};

/* Every CPU starts in ring 0, awake, in its idle thread. False if there is no room for RAM. */
bool sim_machine_init(struct sim_machine *machine, const struct sim_setup *setup);
void sim_cpu_reset(struct sim_cpu *cpu, bool warm);

/* What the CPU is running now. */
static inline struct sim_thread *sim_cpu_thread(const struct sim_cpu *cpu)
{
	return cpu->depth ? (struct sim_thread *)&cpu->frames[cpu->depth - 1].thread : cpu->task;
}

static inline void sim_emit(const struct sim_event *event)
{
	struct sim_machine *machine = event->cpu->machine;

	machine->setup.observe(machine->setup.observer, event);
	machine->steady = event->kind == SIM_RETIRE || event->kind == SIM_INSTRUCTION;
}

#define sim_for_each_unit(id, mask)                       \
	for (enum sim_unit_id id = 0; (mask) >> id; id++) \
		if ((mask) >> id & 1)

/* To be called after anything that may bring a unit's next event forward, or make it count. */
void sim_unit_changed(struct sim_cpu *cpu, enum sim_unit_id id);
void sim_rare_flow(struct sim_cpu *cpu, const struct dry_flow *flow);

/* Tells the units of a change that the core has already gone through. */
static inline void sim_flow(struct sim_cpu *cpu, const struct dry_flow *flow)
{
	if (!dry_is_near_branch(flow->kind)) {
		sim_rare_flow(cpu, flow);
		return;
	}
	for (unsigned int left = cpu->tracing; left; left &= left - 1) {
		const enum sim_unit_id id = __builtin_ctz(left);

		if (sim_units[id]->branch(cpu, flow))
			sim_unit_changed(cpu, id);
	}
}

/* Tells those that count of an instruction, before any flow that it causes. */
void sim_count(struct sim_cpu *cpu, const struct dry_instruction *instruction);
/* Every block's interrupt arrives exactly @cycles after its cause. */
void sim_set_skid(struct sim_machine *machine, uint64_t cycles);

/* A bit for each unit whose interrupt is in its skid. */
unsigned int sim_pmis_on_their_way(const struct sim_cpu *cpu);
/* Those of @units arrive now. */
void sim_hasten_pmis(struct sim_cpu *cpu, unsigned int units);
void sim_raise_foreign_nmi(struct sim_cpu *cpu);

void sim_set_timer(struct sim_cpu *cpu, uint64_t cycle);

/* Takes the clock to the next event, and runs those that are due there. */
void sim_run_due_events(struct sim_machine *machine);

/* Lets @cycles pass, and with them whatever blocks and timers do on their own. */
static inline void sim_pass_time(struct sim_machine *machine, uint64_t cycles)
{
	const uint64_t end = machine->clock.cycle + cycles;

	while (machine->next_event <= end)
		sim_run_due_events(machine);
	machine->clock.cycle = end;
}

/* The same, but stops early for an interrupt. */
void sim_wait(struct sim_machine *machine, uint64_t cycles);

void sim_set_core_ratio(struct sim_machine *machine, uint32_t ratio);

#endif
