// SPDX-License-Identifier: GPL-2.0-only
#include "sim/program.h"

#include <string.h>

#include "models/bits.h"
#include "models/random.h"

const char *const sim_function_names[] = { "main", "alpha", "beta", "gamma", "leaf", NULL };

struct instruction {
	enum dry_flow_kind kind;
	uint8_t cycles;
	uint8_t length;
	uint8_t bytes[10];
};

static const struct instruction fillers[] = {
	{ DRY_FLOW_NONE, 1, 1, { 0x90 } },				  /* nop */
	{ DRY_FLOW_NONE, 1, 2, { 0x85, 0xc0 } },			  /* test %eax, %eax */
	{ DRY_FLOW_NONE, 1, 3, { 0x48, 0x01, 0xd8 } },			  /* add %rbx, %rax */
	{ DRY_FLOW_NONE, 3, 4, { 0x48, 0x0f, 0xaf, 0xc1 } },		  /* imul %rcx, %rax */
	{ DRY_FLOW_NONE, 1, 10, { 0x48, 0xb9, 1, 2, 3, 4, 5, 6, 7, 8 } }, /* movabs $..., %rcx */
};

#define TEST (&fillers[1])

/* mov 8(%rsp), %rax and mov %rax, (%rdi). The stack traffic of calls is left out. */
static const struct instruction load = { DRY_FLOW_NONE, 4, 5, { 0x48, 0x8b, 0x44, 0x24, 0x08 } };
static const struct instruction store = { DRY_FLOW_NONE, 2, 3, { 0x48, 0x89, 0x07 } };

/* Direct branches end in a 32-bit displacement, which link_branches() fills in. */
static const struct instruction conditional = { DRY_FLOW_TAKEN, 1, 6, { 0x0f, 0x85 } };
static const struct instruction jump = { DRY_FLOW_JUMP, 1, 5, { 0xe9 } };
static const struct instruction call = { DRY_FLOW_CALL, 2, 5, { 0xe8 } };
static const struct instruction indirect_jump = { DRY_FLOW_INDIRECT_JUMP, 2, 2, { 0xff, 0xe0 } };
static const struct instruction indirect_call = { DRY_FLOW_INDIRECT_CALL, 3, 2, { 0xff, 0xd0 } };
static const struct instruction near_return = { DRY_FLOW_RETURN, 2, 1, { 0xc3 } };

static const struct instruction routines[SIM_CALLS] = {
	[SIM_ENTRY] = { DRY_FLOW_NONE, 20, 1, { 0x90 } },
	[SIM_SYSCALL] = { DRY_FLOW_FAR, 40, 2, { 0x0f, 0x05 } },
	[SIM_SYSRET] = { DRY_FLOW_FAR, 40, 3, { 0x48, 0x0f, 0x07 } },
	[SIM_IRET] = { DRY_FLOW_IRET, 80, 2, { 0x48, 0xcf } },
	[SIM_RDMSR] = { DRY_FLOW_NONE, 40, 2, { 0x0f, 0x32 } },
	[SIM_WRMSR] = { DRY_FLOW_NONE, 80, 2, { 0x0f, 0x30 } },
	[SIM_MOV_CR3] = { DRY_FLOW_MOV_CR3, 120, 3, { 0x0f, 0x22, 0xd8 } },
	[SIM_CLI] = { DRY_FLOW_INTERRUPT_FLAG, 4, 1, { 0xfa } },
	[SIM_STI] = { DRY_FLOW_INTERRUPT_FLAG, 4, 1, { 0xfb } },
	[SIM_PTWRITE] = { DRY_FLOW_PTWRITE, 2, 5, { 0xf3, 0x48, 0x0f, 0xae, 0xe0 } },
	[SIM_HLT] = { DRY_FLOW_HLT, 20, 1, { 0xf4 } },
	[SIM_MWAIT] = { DRY_FLOW_MWAIT, 20, 3, { 0x0f, 0x01, 0xc9 } },
	[SIM_XBEGIN] = { DRY_FLOW_XBEGIN, 20, 6, { 0xc7, 0xf8 } },
	[SIM_XEND] = { DRY_FLOW_XEND, 20, 3, { 0x0f, 0x01, 0xd5 } },
	[SIM_VMXON] = { DRY_FLOW_VMXON, 200, 4, { 0xf3, 0x0f, 0xc7, 0x30 } },
	[SIM_VMXOFF] = { DRY_FLOW_VMXOFF, 200, 3, { 0x0f, 0x01, 0xc4 } },
	[SIM_VMPTRLD] = { DRY_FLOW_VMPTRLD, 200, 3, { 0x0f, 0xc7, 0x30 } },
	[SIM_VMLAUNCH] = { DRY_FLOW_VM_ENTRY, 250, 3, { 0x0f, 0x01, 0xc2 } },
};

struct generator {
	struct sim_program *program;
	struct sim_block *block;
	uint16_t offset;
	uint64_t random;
	const struct instruction *previous;
};

static void emit(struct generator *generator, const struct instruction *instruction)
{
	struct sim_block *block = generator->block;

	memcpy(generator->program->code + generator->offset, instruction->bytes,
	       instruction->length);
	block->starts[block->count] = generator->offset - block->offset;
	generator->offset += instruction->length;
	if (instruction == &conditional && generator->previous == TEST)
		block->fused_length = TEST->length;
	generator->previous = instruction;
	block->exit = instruction->kind;
	block->lengths[block->count] = instruction->length;
	if (instruction == &load || instruction == &store)
		block->accesses[block->count] = instruction == &load ? DRY_LOAD : DRY_STORE;
	block->all_cycles += instruction->cycles;
	block->cycles[block->count++] = instruction->cycles;
}

static void end_block(struct generator *generator, const struct instruction *exit,
		      unsigned int target, unsigned int targets)
{
	emit(generator, exit);
	generator->block->target = target;
	generator->block->targets = targets;
	generator->block++;
	generator->block->offset = generator->offset;
}

static void generate_main(struct generator *generator)
{
	end_block(generator, &indirect_jump, 0, 0);
	for (unsigned int routine = 0; routine < SIM_ROUTINES; routine++) {
		if (routine < SIM_CALLS)
			end_block(generator, &routines[routine], 0, 0);
		else
			end_block(generator, &call,
				  SIM_FUNCTION_BLOCK(SIM_ALPHA + routine - SIM_CALLS), 1);
		end_block(generator, &jump, SIM_DISPATCHER, 1);
	}
}

/* Every function has every kind of branch, whatever the seed; the seed picks the rest. */
static void generate_function(struct generator *generator, enum sim_function function)
{
	static const struct instruction *const exits[SIM_FUNCTION_BLOCKS] = {
		&conditional,	&call,	      &conditional, &indirect_jump, &conditional,
		&indirect_call, &conditional, &jump,	    &conditional,   &near_return,
	};
	const unsigned int first = SIM_FUNCTION_BLOCK(function);
	const unsigned int last = first + SIM_FUNCTION_BLOCKS - 1;
	uint64_t *random = &generator->random;

	for (unsigned int block = first; block <= last; block++) {
		const struct instruction *exit = exits[block - first];
		const bool calls = exit == &call || exit == &indirect_call;

		if (exit == &conditional)
			emit(generator, (block - first) % 4 ? &store : &load);
		for (int n = dry_random_between(random, 0, SIM_BLOCK_INSTRUCTIONS - 2); n > 0; n--)
			emit(generator,
			     &fillers[dry_random_between(random, 0, DRY_COUNT(fillers) - 1)]);

		if (exit == &call && function != SIM_LEAF)
			end_block(generator, exit, SIM_FUNCTION_BLOCK(function + 1), 1);
		else if (exit == &indirect_call && function != SIM_LEAF)
			end_block(generator, exit, SIM_FUNCTION_BLOCK(SIM_LEAF), 1);
		else if (calls || (exit == &conditional && block == last - 1))
			end_block(generator, &conditional, block, 1); /* a loop */
		else if (exit == &conditional)
			end_block(generator, exit, block + 2, 1);
		else
			end_block(generator, exit, block + 1, exit == &indirect_jump ? 3 : 1);
	}
}

static void link_branches(struct sim_program *program)
{
	for (const struct sim_block *block = program->blocks; block->count; block++) {
		const int32_t displacement =
			program->blocks[block->target].offset - block[1].offset;

		if (block->exit == DRY_FLOW_TAKEN || block->exit == DRY_FLOW_JUMP ||
		    block->exit == DRY_FLOW_CALL)
			memcpy(program->code + block[1].offset - sizeof(displacement),
			       &displacement, sizeof(displacement));
	}
}

void sim_program_generate(struct sim_program *program, uint64_t seed)
{
	struct generator generator = { program, program->blocks, 0, seed, NULL };

	memset(program, 0, sizeof(*program));
	memset(program->code, 0xcc, sizeof(program->code));
	generate_main(&generator);
	for (enum sim_function function = SIM_ALPHA; function < SIM_FUNCTIONS; function++)
		generate_function(&generator, function);
	link_branches(program);
}

struct sim_extent sim_program_function(const struct sim_program *program, const char *name)
{
	unsigned int first = SIM_DISPATCHER;
	unsigned int function = SIM_MAIN;

	while (function < SIM_LEAF && strcmp(sim_function_names[function], name) != 0)
		first = SIM_FUNCTION_BLOCK(++function);
	return (struct sim_extent){
		program->blocks[first].offset,
		program->blocks[SIM_FUNCTION_BLOCK(function + 1)].offset -
			program->blocks[first].offset,
	};
}
