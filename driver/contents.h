/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What the shim puts where perf looks and the workload has nothing: registers, stacks, clocks and
 * files. Each value is its own, so that a monitor can tell a mix-up.
 */
#ifndef DRYPMU_DRIVER_CONTENTS_H
#define DRYPMU_DRIVER_CONTENTS_H

#include <stdbool.h>
#include <stdint.h>

#include "sim/registers.h"

#define LINUX_HZ 250

/* The name of a task, until it changes that. */
#define LINUX_TASK_NAME "workload"

/* Every task's executable, and a second file with the same code. */
#define LINUX_PROGRAM_PATH "/workload"
#define LINUX_LIBRARY_PATH "/usr/lib/libworkload.so"
/* Where the code starts in these. Headers come first, as in a real file. */
#define LINUX_PROGRAM_OFFSET 0x1000

#define LINUX_DISK_MAJOR 8
#define LINUX_DISK_MINOR 1
#define LINUX_PROGRAM_INODE 2
#define LINUX_LIBRARY_INODE 3
#define LINUX_INODE_GENERATION 7
/* Each byte of a build id is the inode's number. */
#define LINUX_BUILD_ID_SIZE 16

/* The first mount namespace has this inode, and each new one the next. */
#define LINUX_NAMESPACE_INODE 0xf0000000U
#define LINUX_NAMESPACE_MINOR 4

/* Page faults are in the three terabytes from here, one for each size of page. */
#define LINUX_DATA_BASE UINT64_C(0x600000000000)
#define LINUX_DATA_AREA (UINT64_C(1) << 40)
#define LINUX_HEAP_BASE UINT64_C(0x7e0000000000)
#define LINUX_KERNEL_PAGE_SIZE (UINT64_C(2) << 20)

/* A task's stack pointer, and the end of what is mapped above it. */
#define LINUX_USER_SP SIM_USER_SP
#define LINUX_STACK_END UINT64_C(0x7ffd00001000)
#define LINUX_KERNEL_SP SIM_KERNEL_SP

static inline uint8_t linux_stack_byte(uint64_t address)
{
	return address % 251;
}

/* A general register other than SP and BP, by its PERF_REG_X86_* @number. */
static inline uint64_t linux_register(bool user, unsigned int number)
{
	return (user ? UINT64_C(0x1100) : UINT64_C(0xffff888000001100)) + number;
}

/* How many nanoseconds the clock with this id is ahead of perf's own. */
static inline uint64_t linux_clock_offset(int clock)
{
	const int monotonic = 1;

	return clock == monotonic ? 0 : (uint64_t)(clock + 1) << 40;
}

#endif
