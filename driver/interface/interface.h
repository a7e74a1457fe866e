/* SPDX-License-Identifier: GPL-2.0-only */
/* The members of linux_interface that live in files of their own. */
#ifndef DRYPMU_DRIVER_INTERFACE_INTERFACE_H
#define DRYPMU_DRIVER_INTERFACE_INTERFACE_H

#include "driver/services/shim.h"

/* boot.c */
bool shim_prepare(void);
void shim_boot(const struct linux_setup *setup);
void shim_shut_down(void);

/* callbacks.c */
void shim_watch_pmu(struct pmu *pmu);
bool shim_call_pmu(int fd, enum linux_callback callback, int flags, enum linux_context context);

/* syscalls.c */
void shim_run_in(enum linux_context context, unsigned int cpu, void (*function)(void *argument),
		 void *argument);

/* processes.c */
extern const struct linux_processes shim_processes;

/* mmap.c */
long shim_mmap(unsigned int cpu, const struct linux_mmap *request, struct linux_mapping **result);
void shim_munmap(unsigned int cpu, struct linux_mapping *mapping);
/* Takes all pages out of a mapping. */
void shim_mapping_clear(struct vm_area_struct *vma);

#endif
