// SPDX-License-Identifier: GPL-2.0-only
/* The instructions that overlay/prelude.h diverts, carried out on the machine. */
#include <linux/uaccess.h>

#include "shim.h"
#include "sim/msr.h"

#define CALL_LENGTH 5

extern const struct exception_table_entry shim_exceptions[], shim_exceptions_end[];

/* As hooks.S saves them: the first sixteen in the order of their numbers. */
struct registers {
	unsigned long ax, cx, dx, bx, sp, bp, si, di, r8_to_r15[8];
	unsigned long flags, ip;
};

void shim_rdmsr(struct registers *registers);
void shim_wrmsr(struct registers *registers);
void shim_cpuid(struct registers *registers);
void shim_rdtsc(struct registers *registers);
void shim_rdpmc(struct registers *registers);
void shim_sti(struct registers *registers);

static void set_edx_eax(struct registers *registers, u64 value)
{
	registers->ax = lower_32_bits(value);
	registers->dx = upper_32_bits(value);
}

static unsigned long relative(const int *offset)
{
	return (unsigned long)offset + *offset;
}

/* Recovers as the kernel's exception table says. */
static void raise_gp(struct registers *registers)
{
	const struct exception_table_entry *entry = shim_exceptions;
	int type;

	while (entry < shim_exceptions_end && relative(&entry->insn) != registers->ip - CALL_LENGTH)
		entry++;
	type = entry < shim_exceptions_end ? entry->data & EX_DATA_TYPE_MASK : EX_TYPE_NONE;
	if (type == EX_TYPE_RDMSR_SAFE || type == EX_TYPE_WRMSR_SAFE)
		((long *)registers)[(entry->data & EX_DATA_REG_MASK) >> EX_DATA_REG_SHIFT] = -EIO;
	else
		shim_emit((struct linux_event){ LINUX_UNCHECKED_GP });
	if (type == EX_TYPE_NONE)
		shim_die(LINUX_CRASH, "#GP with no entry in the exception table");
	registers->ip = relative(&entry->fixup);
}

void shim_rdmsr(struct registers *registers)
{
	u64 value;
	bool done;

	shim_reach_point();
	done = sim_rdmsr(shim_hardware(), registers->cx, &value);
	set_edx_eax(registers, value);
	if (!done)
		raise_gp(registers);
	shim_reach_point();
}

static void check_stays_on_cpu(void)
{
	if (shim_may_migrate())
		shim_report(LINUX_WRONG_CPU, "WRMSR from a task that may move to another CPU");
}

void shim_wrmsr(struct registers *registers)
{
	const u64 value = (u64)registers->dx << 32 | lower_32_bits(registers->ax);

	shim_reach_point();
	check_stays_on_cpu();
	if (!sim_wrmsr(shim_hardware(), registers->cx, value))
		raise_gp(registers);
	shim_reach_point();
}

static void after_access(bool done)
{
	if (!done)
		shim_emit((struct linux_event){ LINUX_UNCHECKED_GP });
	shim_reach_point();
}

u64 shim_read_register(u32 address)
{
	u64 value;

	shim_reach_point();
	after_access(sim_rdmsr(shim_hardware(), address, &value));
	return value;
}

void shim_write_register(u32 address, u64 value)
{
	shim_reach_point();
	if (shim_architecture() == SHIM_X86)
		check_stays_on_cpu();
	after_access(sim_wrmsr(shim_hardware(), address, value));
}

void shim_cpuid(struct registers *registers)
{
	u32 value[4];

	dry_cpuid(shim_hardware()->identity, registers->ax, registers->cx, value);
	registers->ax = value[DRY_EAX];
	registers->bx = value[DRY_EBX];
	registers->cx = value[DRY_ECX];
	registers->dx = value[DRY_EDX];
}

void shim_rdtsc(struct registers *registers)
{
	const struct dry_clock *clock = &shim_setup.machine->clock;

	set_edx_eax(registers, dry_clock_tsc_at(clock, clock->cycle));
}

void shim_rdpmc(struct registers *registers)
{
	u64 value = 0;

	shim_reach_point();
	if (!sim_rdpmc(shim_hardware(), registers->cx, &value))
		shim_die(LINUX_CRASH, "RDPMC of counter %#x raises #GP", (u32)registers->cx);
	set_edx_eax(registers, value);
}

void shim_sti(struct registers *registers)
{
	shim_eflags = X86_EFLAGS_IF;
	shim_take_interrupts();
}
