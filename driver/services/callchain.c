// SPDX-License-Identifier: GPL-2.0-only
/*
 * Call chains. The interrupted code is the workload, so its frames are made from the workload's
 * own calls. Each architecture's hooks are compiled under another name (runner.mk).
 */
#include <linux/perf_event.h>
#include <linux/uaccess.h>
#include <asm/tlbflush.h>
#include <asm/unwind.h>

#include "shim.h"

typedef void callchain_hook(struct perf_callchain_entry_ctx *entry, struct pt_regs *regs);
callchain_hook x86_callchain_kernel, x86_callchain_user, arcv2_callchain_kernel,
	arcv2_callchain_user, arc700_callchain_kernel, arc700_callchain_user;
unsigned int arc_unwind_core(struct task_struct *task, struct pt_regs *regs,
			     int (*consume)(unsigned int address, void *context), void *context);

static const struct {
	callchain_hook *kernel;
	callchain_hook *user;
} hooks[] = {
	[SHIM_X86] = { x86_callchain_kernel, x86_callchain_user },
	[SHIM_ARCV2] = { arcv2_callchain_kernel, arcv2_callchain_user },
	[SHIM_ARC700] = { arc700_callchain_kernel, arc700_callchain_user },
};

void perf_callchain_kernel(struct perf_callchain_entry_ctx *entry, struct pt_regs *regs)
{
	hooks[shim_architecture()].kernel(entry, regs);
}

void perf_callchain_user(struct perf_callchain_entry_ctx *entry, struct pt_regs *regs)
{
	shim_require_user_memory();
	hooks[shim_architecture()].user(entry, regs);
}

static const struct shim_frame *frame_at(unsigned long address)
{
	return address == SHIM_NO_FRAME ? NULL : (const struct shim_frame *)address;
}

bool unwind_next_frame(struct unwind_state *state)
{
	const struct shim_frame *frame = frame_at((unsigned long)state->bp);

	state->stack_info.type = frame ? STACK_TYPE_TASK : STACK_TYPE_UNKNOWN;
	state->ip = frame ? frame->return_address : 0;
	state->bp = frame ? (unsigned long *)frame->next : NULL;
	return frame;
}

void __unwind_start(struct unwind_state *state, struct task_struct *task, struct pt_regs *regs,
		    unsigned long *first_frame)
{
	/* Registers that software made up have no frames of ours. */
	*state = (struct unwind_state){ .bp = (unsigned long *)(regs && regs->bp ? regs->bp
										 : SHIM_NO_FRAME) };
	unwind_next_frame(state);
}

unsigned long unwind_get_return_address(struct unwind_state *state)
{
	return state->ip;
}

/* ARC's addresses have 32 bits. */
unsigned int arc_unwind_core(struct task_struct *task, struct pt_regs *regs,
			     int (*consume)(unsigned int address, void *context), void *context)
{
	const struct shim_frame *frame = frame_at(regs->bp);
	unsigned int address = regs->ip;

	for (; consume(address, context) != -1 && frame; frame = frame_at(frame->next))
		address = frame->return_address;
	return address;
}

bool nmi_uaccess_okay(void)
{
	return true;
}
