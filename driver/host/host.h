/* SPDX-License-Identifier: GPL-2.0-only */
/* What the shim needs from the host. These files see the C library, and no kernel header. */
#ifndef DRYPMU_DRIVER_HOST_HOST_H
#define DRYPMU_DRIVER_HOST_HOST_H

#include "driver/event.h"

#include <stddef.h>

/* percpu.c */

/* Maps a copy of the per-CPU template for each CPU, and makes the template itself fault. */
bool host_percpu_map(char *start, char *end, size_t extra, unsigned int cpus);
/* Added to an address in the template, gives that CPU's copy. */
uintptr_t host_percpu_offset(unsigned int cpu);
/* The address in the executable that @address is a per-CPU copy of, or else @address. */
uintptr_t host_percpu_original(uintptr_t address);
bool host_percpu_is_template(uintptr_t address);
void host_percpu_select(unsigned int cpu);

/* memory.c */

/* Outside the machine's RAM. @size is a multiple of @align. NULL if there is no room. */
void *host_allocate(size_t size, size_t align);
void host_free(void *memory);

/* event_lists.S */

extern const char host_event_lists[];

/* missing.c */

bool host_missing_protect(void);
/* The name of the kernel symbol that the shim lacks at @address, or NULL. */
const char *host_missing_at(uintptr_t address);

/* crash.c */

/* @report gets LINUX_CRASH or LINUX_UNSUPPORTED, and must not return. */
bool host_catch_crashes(void (*report)(enum linux_event_kind kind, const char *text));

/* sanitizers.c */

struct host_sanitizer_hooks {
	/* Gets LINUX_UNDEFINED_C, or LINUX_BAD_ACCESS, after which it must not return. */
	void (*report)(enum linux_event_kind kind, const char *text, const void *address);
	/* Why @address is forbidden, or NULL if that was the compiler's doing. */
	const char *(*describe)(const void *address);
};

/* A runner without sanitizers reports only the bounds check of modes/plain.mk. */
void host_catch_sanitizers(const struct host_sanitizer_hooks *hooks);
/* With ASan, the code under test may no longer touch these bytes, which end at a multiple of 8. */
void host_forbid(const void *start, size_t size);
void host_allow(const void *start, size_t size);

/* fiber.c */

/* Runs @function on a stack of its own until it ends or yields. False if there is no room. */
bool host_fiber_start(void (*function)(void *context), void *context);
/* Gives every other fiber a turn; the main stack counts as one. */
void host_fiber_yield(void);
extern unsigned int host_fiber_count; /* no function, as each interrupt point asks */
bool host_fiber_is_main(void);

#endif
