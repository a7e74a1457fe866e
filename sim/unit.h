/* SPDX-License-Identifier: GPL-2.0-only */
/* How a hardware block plugs into a CPU: a file in sim/units/, and a row in sim_units. */
#ifndef DRYPMU_SIM_UNIT_H
#define DRYPMU_SIM_UNIT_H

#include "models/instruction.h"
#include "models/register.h"
#include "sim/event.h"

/* Members from @peek on may be NULL. */
struct sim_unit {
	const struct dry_register *registers;
	enum sim_architecture architecture; /* it is part of every such core, if only to fault */
	unsigned int affects; /* a bit for each unit whose state a write to this one may change */
	void (*init)(struct sim_cpu *cpu, struct dry_port *port, uint64_t seed);
	void (*reset)(struct sim_cpu *cpu, bool warm);
	enum dry_access (*read)(struct sim_cpu *cpu, uint32_t address, uint64_t *value);
	enum dry_access (*write)(struct sim_cpu *cpu, uint32_t address, uint64_t value);
	uint64_t (*peek)(const struct sim_cpu *cpu, uint32_t address);

	void (*flow)(struct sim_cpu *cpu, const struct dry_flow *flow);
	/*
	 * Near branches are nearly all flows, so they go to branch() instead, and only while
	 * is_tracing(). It returns false if the unit's next event has come no nearer.
	 */
	bool (*is_tracing)(const struct sim_cpu *cpu);
	bool (*branch)(struct sim_cpu *cpu, const struct dry_flow *flow);
	/* It may become true only with a write, a reset or an advance. */
	bool (*is_counting)(const struct sim_cpu *cpu);
	void (*retire)(struct sim_cpu *cpu, const struct dry_instruction *instruction);
	/* Without the first, a loop is run instruction by instruction while the unit counts. */
	uint64_t (*headroom)(const struct sim_cpu *cpu, const struct dry_lap *lap);
	void (*retire_laps)(struct sim_cpu *cpu, const struct dry_lap *lap, uint64_t times);

	uint64_t (*next_event)(const struct sim_cpu *cpu);
	void (*advance)(struct sim_cpu *cpu);
	/* The block's interrupt goes to the core. False if it is masked on the way. */
	bool (*interrupt)(struct sim_cpu *cpu);
	void (*set_skid)(struct sim_cpu *cpu, uint64_t cycles);
	bool (*interrupt_is_coming)(const struct sim_cpu *cpu);
	void (*hasten)(struct sim_cpu *cpu); /* ends its skid */
};

extern const struct sim_unit sim_unit_pt, sim_unit_bts, sim_unit_ibs, sim_unit_arc, sim_unit_lbr,
	sim_unit_counters, sim_unit_pebs, sim_unit_apic;
extern const struct sim_unit *const sim_units[SIM_UNITS];

/* What a unit's port has as its context. */
struct sim_socket {
	struct dry_port port;
	struct sim_cpu *cpu;
	enum sim_unit_id unit;
};

/* Gives @socket a port whose addresses are physical. */
void sim_socket_init(struct sim_socket *socket, struct sim_cpu *cpu, enum sim_unit_id unit);

/* For a port whose addresses are linear. NULL if that is not mapped for the running code. */
uint8_t *sim_socket_translate(const struct sim_socket *socket, uint64_t linear, size_t size);
bool sim_socket_read_linear(void *socket, uint64_t linear, void *data, size_t size);
/* For interrupt(): through the LVT's performance entry. */
bool sim_signal_pmi(struct sim_cpu *cpu);

#endif
