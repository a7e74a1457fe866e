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
long shim_munmap_end(unsigned int cpu, struct linux_mapping *mapping, unsigned long first);
long shim_mremap(unsigned int cpu, struct linux_mapping *mapping, unsigned long first);
long shim_pinned_pages(int pid);

/* task_calls.c */
long shim_fork(unsigned int cpu, bool thread);
void shim_exec(unsigned int cpu, uint64_t base, const char *name, bool setuid);
void shim_map(unsigned int cpu, const struct linux_map *map);
void shim_exit(unsigned int cpu);
void shim_rename(unsigned int cpu, const char *name);
void shim_unshare(unsigned int cpu);
void shim_fault(unsigned int cpu, const struct linux_fault *fault);
long shim_prctl(unsigned int cpu, bool enable);
void shim_set_memlock_limit(int pid, uint64_t bytes);

/* requests.c */
void shim_request(unsigned int cpu, enum linux_request request);

/* kernel_users.c */
long shim_open_in_kernel(unsigned int cpu, void *attr, int pid, int event_cpu);
void shim_change_text(unsigned int cpu, const struct linux_text_change *change);

#endif
