/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A generated program: real x86-64 code, so that an outside decoder can follow a trace of it.
 * It is position independent, and serves as every task's executable and as the kernel's stub.
 *
 * main() is an indirect jump, the dispatcher, and the routines that jump back to it: one that
 * calls each function, and one for each instruction that a case may want to run on purpose.
 */
#ifndef DRYPMU_SIM_PROGRAM_H
#define DRYPMU_SIM_PROGRAM_H

#include "models/instruction.h"

/* Programs are loaded at multiples of this. */
#define SIM_PROGRAM_ALIGNMENT 0x10000
#define SIM_PROGRAM_SIZE 4096
#define SIM_KERNEL_BASE UINT64_C(0xffffffff81000000)
#define SIM_USER_BASE UINT64_C(0x55d000400000)

#define SIM_BLOCK_INSTRUCTIONS 5
#define SIM_FUNCTION_BLOCKS 10

/* A function calls only those after it. */
enum sim_function {
	SIM_MAIN,
	SIM_ALPHA,
	SIM_BETA,
	SIM_GAMMA,
	SIM_LEAF,
	SIM_FUNCTIONS,
};

enum sim_routine {
	SIM_ENTRY, /* where system calls and interrupts land */
	SIM_SYSCALL,
	SIM_SYSRET,
	SIM_IRET,
	SIM_RDMSR,
	SIM_WRMSR,
	SIM_MOV_CR3,
	SIM_CLI,
	SIM_STI,
	SIM_PTWRITE,
	SIM_HLT,
	SIM_MWAIT,
	SIM_XBEGIN,
	SIM_XEND,
	SIM_VMXON,
	SIM_VMXOFF,
	SIM_VMPTRLD,
	SIM_VMLAUNCH,
	SIM_CALLS, /* the first of the routines that call SIM_ALPHA and so on */
	SIM_ROUTINES = SIM_CALLS + SIM_FUNCTIONS - SIM_ALPHA,
};

#define SIM_DISPATCHER 0
#define SIM_ROUTINE_BLOCK(routine) (1 + 2 * (routine))
#define SIM_FUNCTION_BLOCK(function) \
	(SIM_ROUTINE_BLOCK(SIM_ROUTINES) + SIM_FUNCTION_BLOCKS * ((function)-SIM_ALPHA))
#define SIM_BLOCKS SIM_FUNCTION_BLOCK(SIM_FUNCTIONS)

/* Blocks lie in memory in the order of their numbers. */
struct sim_block {
	enum dry_flow_kind exit; /* of the last instruction */
	uint16_t offset;
	uint16_t all_cycles;
	uint8_t target; /* a block; for an indirect branch, the first that it may go to */
	uint8_t targets;
	uint8_t count;
	uint8_t fused_length; /* of a test that its conditional branch follows; else 0 */
	uint8_t starts[SIM_BLOCK_INSTRUCTIONS]; /* from @offset */
	uint8_t lengths[SIM_BLOCK_INSTRUCTIONS];
	uint8_t cycles[SIM_BLOCK_INSTRUCTIONS];
	uint8_t accesses[SIM_BLOCK_INSTRUCTIONS]; /* enum dry_data_access */
};

struct sim_program {
	uint8_t code[SIM_PROGRAM_SIZE];
	struct sim_block blocks[SIM_BLOCKS + 1]; /* the last only marks the end of the code */
};

/* Ends with NULL. */
extern const char *const sim_function_names[SIM_FUNCTIONS + 1];

void sim_program_generate(struct sim_program *program, uint64_t seed);

struct sim_extent {
	uint64_t offset;
	uint64_t size;
};

struct sim_extent sim_program_function(const struct sim_program *program, const char *name);

#endif
