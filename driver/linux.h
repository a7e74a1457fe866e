/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The kernel under test, as plain C. System calls are made by whichever task runs on @cpu, and
 * return a negative errno. All tasks share one table of file descriptors.
 */
#ifndef DRYPMU_DRIVER_LINUX_H
#define DRYPMU_DRIVER_LINUX_H

#include "driver/edges.h"
#include "driver/event.h"
#include "driver/processes.h"
#include "sim/machine.h"
#include "driver/contents.h"

#define LINUX_MAX_TASKS 32
#define LINUX_MAX_FILES 4096

struct linux_setup {
	struct sim_machine *machine;
	bool fragmented;
	bool page_table_isolation;
	bool reuses_memory;	     /* so that it can run for long, but hides use after free */
	bool counters_reserved;	     /* for a user other than perf */
	uint64_t failing_allocation; /* as fail_allocation(), but while the drivers start */
	struct edges *edges;	     /* receives those that are taken; may be NULL */
	/* The memory of a foreign program, in place of the workload's. False for a fault. */
	bool (*read_user)(void *observer, uint64_t address, void *bytes, uint64_t size);
	void (*observe)(void *observer, const struct linux_event *event);
	void *observer;
};

struct linux_mmap {
	int fd;
	unsigned long first_page;
	unsigned long page_count;
	bool writable;
	uint64_t *pages; /* receives the physical address of each */
	bool private;
	bool stores; /* to its last page; the call fails with EFAULT if that gives SIGBUS */
};

struct linux_mapping;

struct linux_fault {
	uint64_t address;
	uint64_t page_size;
	bool major;
	bool in_kernel; /* as a system call copies from there */
};

/* The kernel adds or removes the code that @name stands for; with no name, it rewrites code. */
struct linux_text_change {
	uint64_t address;
	const char *name;
	bool removes;
	const uint8_t *old_bytes, *new_bytes;
	unsigned int old_size, new_size;
	/* Of a BPF program, else 0. Its one subprogram follows it, with the same name and size. */
	uint32_t program_id;
	uint64_t program_tag;
};

/* What another part of the kernel asks of x86's core driver. */
enum linux_request {
	LINUX_PRINT_REGISTERS, /* as SysRq-P does */
	LINUX_CAPABILITIES,    /* as KVM does when it is loaded, */
	LINUX_GUEST_MSRS,      /* and before it enters a guest */
	LINUX_BRANCH_SNAPSHOT, /* as a BPF program does */
	LINUX_LOW_POWER,       /* as the idle driver does around a deep sleep */
};

typedef void linux_sysfs_visitor(void *context, const char *path, const char *text);

struct linux_interface {
	/* Optional features of this kernel, as probe-features finds them. Ends with NULL. */
	const char *const *features;
	/* Maps the host's memory, if that is wanted ahead of boot(). */
	bool (*prepare)(void);
	void (*boot)(const struct linux_setup *setup);

	/* A task with no parent to inherit events from. Returns its pid. */
	int (*spawn)(bool root);
	/*
	 * Gives @cpu to a task that runs nowhere; 0 is the idle task. The task that was there is
	 * preempted, unless it @sleeps.
	 */
	void (*schedule)(unsigned int cpu, int pid, bool sleeps);
	/* Lets each CPU take the interrupts that are pending for it. */
	void (*take_interrupts)(void);

	const struct linux_processes *processes;

	long (*fork)(unsigned int cpu, bool thread);
	/* The task has no other threads. After a @setuid program, only root may watch it. */
	void (*exec)(unsigned int cpu, uint64_t base, const char *name, bool setuid);
	void (*exit)(unsigned int cpu);
	void (*rename)(unsigned int cpu, const char *name);
	/* Gives the task a new mount namespace. */
	void (*unshare)(unsigned int cpu);
	/* Code from a file replaces that file's last such mapping, and the task goes on in it. */
	void (*map)(unsigned int cpu, const struct linux_map *map);
	void (*fault)(unsigned int cpu, const struct linux_fault *fault);
	/* PR_TASK_PERF_EVENTS_ENABLE or _DISABLE. */
	long (*prctl)(unsigned int cpu, bool enable);
	void (*change_text)(unsigned int cpu, const struct linux_text_change *change);

	/* These five make no system call. */
	void (*grant_perfmon)(bool granted); /* to the user who is not root */
	void (*set_memlock_limit)(int pid, uint64_t bytes);
	/* What perf has charged for mappings: to a user, and beyond the user's share to a process.
	 */
	long (*user_pages)(bool root);
	long (*pinned_pages)(int pid);
	bool (*allows_rdpmc)(unsigned int cpu);

	/* @attr is a struct perf_event_attr. */
	long (*perf_event_open)(unsigned int cpu, void *attr, int pid, int event_cpu, int group_fd,
				unsigned long flags);
	/*
	 * perf_event_create_kernel_counter(). On its descriptor, ioctl(), read() and close() stand
	 * for the calls that a user in the kernel makes. Each overflow gives a LINUX_WAKEUP.
	 */
	long (*open_in_kernel)(unsigned int cpu, void *attr, int pid, int event_cpu);
	long (*ioctl)(unsigned int cpu, int fd, unsigned int request, unsigned long argument);
	long (*read)(unsigned int cpu, int fd, void *buffer, unsigned long size);
	/* Returns the POLL* bits, and leaves the caller waiting for LINUX_WAKEUP. */
	long (*poll)(unsigned int cpu, int fd);
	/* Sets or clears O_ASYNC, for LINUX_SIGNAL. */
	long (*set_async)(unsigned int cpu, int fd, bool on);
	/* A mapping also ends with its address space. */
	long (*mmap)(unsigned int cpu, const struct linux_mmap *request,
		     struct linux_mapping **mapping);
	void (*munmap)(unsigned int cpu, struct linux_mapping *mapping);
	/* On the pages of @mapping from the @first on. What is left of it keeps the handle. */
	long (*munmap_end)(unsigned int cpu, struct linux_mapping *mapping, unsigned long first);
	long (*mremap)(unsigned int cpu, struct linux_mapping *mapping, unsigned long first);
	long (*close)(unsigned int cpu, int fd);
	/* Reads each file under /sys/bus/event_source/devices whose path starts with @prefix. */
	void (*read_sysfs)(const char *prefix, linux_sysfs_visitor *visit, void *context);

	long (*write_sysfs)(unsigned int cpu, const char *path, const char *text);
	/* The file of this @name in /proc/sys/kernel. To read it makes no system call. */
	long (*write_sysctl)(unsigned int cpu, const char *name, int value);
	int (*read_sysctl)(const char *name);

	/* VMXON or VMXOFF, with the notice that KVM gives the drivers. */
	void (*set_vmx)(unsigned int cpu, bool on);
	/* From an interrupt. */
	void (*request)(unsigned int cpu, enum linux_request request);
	/* Suspend to RAM and resume, by the task on CPU 0. The other CPUs must be idle. */
	void (*suspend)(void);
	/* The task on CPU 0 takes another CPU, which must be idle, offline or online. */
	void (*set_online)(unsigned int cpu, bool online);
	/* Calls the PMU directly, where @fd's event is active; false if it is not. */
	bool (*call_pmu)(int fd, enum linux_callback callback, int flags,
			 enum linux_context context);
	/* cpu_emergency_stop_pt(), as on the way to a crash dump. */
	void (*emergency_stop)(unsigned int cpu, enum linux_context context);
	/* The same from an NMI, in the middle of whatever @cpu does. The kernel cannot go on. */
	void (*crash)(unsigned int cpu);

	/* Calls @see at each interrupt point, on the stack of the code there; NULL ends that. */
	void (*watch_points)(void (*see)(void *context), void *context);
	/*
	 * Calls @disturb at the @point'th interrupt point from now; 0 is the one that is being
	 * seen. It may use this interface; where it has to wait, the interrupted operation goes on.
	 */
	void (*disturb_at)(uint64_t point, void (*disturb)(void *context), void *context);
	/* Is the caller that disturbance, and not the operation? */
	bool (*is_disturbing)(void);
	/* Calls @see whenever the operation or the disturbance goes on; NULL ends that. */
	void (*watch_turns)(void (*see)(void *context), void *context);
	/* Lets the other of the two go on until @done. @what is for the report of a deadlock. */
	void (*wait_until)(bool (*done)(const void *subject), const void *subject,
			   const char *what);
	/* The operation lets a disturbance go on whose wait is over, as at an interrupt point. */
	void (*yield)(void);
	/* Whether a disturbance waits for a grace period after call_rcu(), where it can sleep. */
	void (*stall_at_rcu)(bool stalls);
	/* Waits for the disturbance to end. False if its point was never reached. */
	bool (*finish_disturbance)(void);

	/* Makes the @nth allocation from now fail, counting from 1, of those that may fail. */
	void (*fail_allocation)(uint64_t nth);
	/* Lets all allocations succeed again. False if none has failed. */
	bool (*finish_failing)(void);

	/* Once every task has exited: runs deferred work, then reports what is left as leaks. */
	void (*shut_down)(void);
};

extern const struct linux_interface linux_interface;

#endif
