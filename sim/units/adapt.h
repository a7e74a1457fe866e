/* SPDX-License-Identifier: GPL-2.0-only */
/* Functions of a struct sim_unit that only pass a call on to dry_BLOCK_*() and cpu->BLOCK. */
#ifndef DRYPMU_SIM_UNITS_ADAPT_H
#define DRYPMU_SIM_UNITS_ADAPT_H

#include "sim/machine.h"

#define ADAPT_ACCESS(block)                                                                      \
	static enum dry_access unit_read(struct sim_cpu *cpu, uint32_t address, uint64_t *value) \
	{                                                                                        \
		return dry_##block##_read(&cpu->block, address, value);                          \
	}                                                                                        \
	static enum dry_access unit_write(struct sim_cpu *cpu, uint32_t address, uint64_t value) \
	{                                                                                        \
		return dry_##block##_write(&cpu->block, address, value);                         \
	}

#define ADAPT_PEEK(block)                                                      \
	static uint64_t unit_peek(const struct sim_cpu *cpu, uint32_t address) \
	{                                                                      \
		return dry_##block##_peek(&cpu->block, address);               \
	}

#define ADAPT_COUNTING(block)                                                                   \
	static bool unit_is_counting(const struct sim_cpu *cpu)                                 \
	{                                                                                       \
		return dry_##block##_is_counting(&cpu->block);                                  \
	}                                                                                       \
	static void unit_retire(struct sim_cpu *cpu, const struct dry_instruction *instruction) \
	{                                                                                       \
		dry_##block##_retire(&cpu->block, instruction);                                 \
	}

#define ADAPT_LAPS(block)                                                                   \
	static uint64_t unit_headroom(const struct sim_cpu *cpu, const struct dry_lap *lap) \
	{                                                                                   \
		return dry_##block##_headroom(&cpu->block, lap);                            \
	}                                                                                   \
	static void unit_retire_laps(struct sim_cpu *cpu, const struct dry_lap *lap,        \
				     uint64_t times)                                        \
	{                                                                                   \
		dry_##block##_retire_laps(&cpu->block, lap, times);                         \
	}

#define ADAPT_TIME(block)                                               \
	static uint64_t unit_next_event(const struct sim_cpu *cpu)      \
	{                                                               \
		return dry_##block##_next_event(&cpu->block);           \
	}                                                               \
	static void unit_advance(struct sim_cpu *cpu)                   \
	{                                                               \
		dry_##block##_advance(&cpu->block);                     \
	}                                                               \
	static void unit_set_skid(struct sim_cpu *cpu, uint64_t cycles) \
	{                                                               \
		dry_##block##_set_skid(&cpu->block, cycles);            \
	}                                                               \
	static bool unit_interrupt_is_coming(const struct sim_cpu *cpu) \
	{                                                               \
		return dry_##block##_interrupt_is_coming(&cpu->block);  \
	}                                                               \
	static void unit_hasten(struct sim_cpu *cpu)                    \
	{                                                               \
		dry_##block##_hasten_interrupts(&cpu->block);           \
	}

#define ADAPTED_ACCESS .read = unit_read, .write = unit_write
#define ADAPTED_COUNTING .is_counting = unit_is_counting, .retire = unit_retire
#define ADAPTED_LAPS .headroom = unit_headroom, .retire_laps = unit_retire_laps
#define ADAPTED_TIME                                                                       \
	.next_event = unit_next_event, .advance = unit_advance, .set_skid = unit_set_skid, \
	.interrupt_is_coming = unit_interrupt_is_coming, .hasten = unit_hasten

#endif
