/* SPDX-License-Identifier: GPL-2.0-only */
/* What the hardware did. The machine only tells; monitors and the log listen. */
#ifndef DRYPMU_SIM_EVENT_H
#define DRYPMU_SIM_EVENT_H

#include "models/instruction.h"
#include "models/port.h"

struct sim_cpu;

enum sim_architecture {
	SIM_ARCH_X86,
	SIM_ARCH_ARC,
};

enum sim_unit_id {
	SIM_PT,
	SIM_BTS,
	SIM_IBS,
	SIM_ARC,
	SIM_LBR, /* these three hear of an instruction in this order */
	SIM_COUNTERS,
	SIM_PEBS,
	SIM_APIC,
	SIM_UNITS, /* also: no unit in particular */
};

/* The units that trace come first. */
#define SIM_TRACE_UNITS (SIM_BTS + 1)

enum sim_event_kind {
	SIM_READ, /* of an MSR or an ARC auxiliary register, once it is done */
	SIM_WRITE,
	SIM_RETIRE,	 /* the core still has the state in which the instructions ran */
	SIM_INSTRUCTION, /* after SIM_RETIRE, while a block counts or the observer wants detail */
	SIM_INTERRUPT,	 /* the core takes one */
	SIM_PMI,	 /* a block's interrupt reaches the core's interrupt controller */
	SIM_OUTPUT,	 /* trace bytes go to memory */
	SIM_MARK,
	SIM_VIOLATION, /* other than a #GP, which comes with its access */
};

struct sim_access {
	uint32_t msr;
	uint64_t value;
	uint64_t old_value; /* before a write, where the unit can be peeked at */
	const struct dry_violation *fault;
};

/* Instructions that follow one another in memory. */
struct sim_instructions {
	uint64_t address;
	const uint8_t *lengths;
	unsigned int count;
};

/* The blocks hear of it next. */
struct sim_detail {
	const struct dry_instruction *instruction;
	uint64_t times;
};

struct sim_output {
	uint64_t address;
	const uint8_t *data;
	size_t size;
};

struct sim_mark {
	enum dry_trace_mark kind;
	uint64_t position;
};

struct sim_event {
	enum sim_event_kind kind;
	const struct sim_cpu *cpu;
	enum sim_unit_id unit;
	union {
		struct sim_access access;
		struct sim_instructions retired;
		struct sim_detail detail;
		unsigned int vector;
		bool masked;
		struct sim_output output;
		struct sim_mark mark;
		const struct dry_violation *violation;
	};
};

#endif
