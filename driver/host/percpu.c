// SPDX-License-Identifier: GPL-2.0-only
/* The kernel's own %gs-relative code reaches per-CPU data, so changing CPU is changing %gs. */
#include "driver/host/host.h"

#include <asm/hwcap2.h>
#include <asm/prctl.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/*
 * Each CPU has a window as wide as any executable. Only its copy of the template is mapped,
 * so that a per-CPU variable which the shim lacks faults, and can be named.
 */
#define WINDOWS 0x300000000000UL
#define WINDOW_SIZE (1UL << 32)

static uintptr_t template_start, template_end;
static unsigned int window_count;
static bool can_write_gs; /* without a system call */

uintptr_t host_percpu_offset(unsigned int cpu)
{
	return WINDOWS + cpu * WINDOW_SIZE;
}

bool host_percpu_map(char *start, char *end, size_t extra, unsigned int cpus)
{
	const size_t size = end - start;

	for (unsigned int cpu = 0; cpu < cpus; cpu++) {
		char *copy = start + host_percpu_offset(cpu);

		/* The extra room lies below, clear of the missing symbols' pages in .bss. */
		if (mmap(copy - extra, extra + size, PROT_READ | PROT_WRITE,
			 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != copy - extra)
			return false;
		memcpy(copy, start, size);
	}
	template_start = (uintptr_t)start;
	template_end = (uintptr_t)end;
	window_count = cpus;
	can_write_gs = getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE;
	return mprotect(start, size, PROT_NONE) == 0;
}

uintptr_t host_percpu_original(uintptr_t address)
{
	return address - WINDOWS < window_count * WINDOW_SIZE ? address % WINDOW_SIZE : address;
}

bool host_percpu_is_template(uintptr_t address)
{
	return address >= template_start && address < template_end;
}

void host_percpu_select(unsigned int cpu)
{
	if (can_write_gs)
		__asm__ volatile("wrgsbase %0" : : "r"(host_percpu_offset(cpu)) : "memory");
	else
		syscall(SYS_arch_prctl, ARCH_SET_GS, host_percpu_offset(cpu));
}
