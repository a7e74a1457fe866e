/* SPDX-License-Identifier: GPL-2.0-only */
/* What the kernel did, as plain C. The shim only tells; monitors and the log listen. */
#ifndef DRYPMU_DRIVER_EVENT_H
#define DRYPMU_DRIVER_EVENT_H

#include <stdbool.h>
#include <stdint.h>

enum linux_event_kind {
	LINUX_CALL, /* of a struct pmu's callback */
	LINUX_RETURN,
	LINUX_ENTRY,   /* an operation begins */
	LINUX_CREATED, /* the event @id, which perf_event_open() has yet to install */
	LINUX_SWITCH,  /* to the task @pid, or to the idle task if that is 0 */
	LINUX_WAKEUP,  /* of whoever polls @fd */
	LINUX_SIGNAL,
	LINUX_TICK,	  /* perf is about to hear of it */
	LINUX_PAGE_FREED, /* the one at the physical address @page */
	LINUX_ALLOCATION_FAILED,
	LINUX_MESSAGE,	  /* printk; a @complaint has the level of a warning, or worse */
	LINUX_CPU_OFF,	  /* it has gone offline, or is about to lose power */
	LINUX_NMI_SERVED, /* apic_perf_irqs has risen by @counted */
	LINUX_DELAY,	  /* it begins to wait for time to pass */
	LINUX_UNCLAIMED_NMI,
	LINUX_UNCHECKED_GP, /* the access that just faulted was not a _safe one */
	LINUX_WARNING,
	LINUX_ATOMIC_SLEEP,
	LINUX_WRONG_CPU,
	LINUX_LEAK,
	LINUX_UNDEFINED_C, /* says UBSan */
	LINUX_LOCKDEP,
	LINUX_BAD_PROBE,
	/* The kernel cannot go on after these, so the observer must end the process. */
	LINUX_BUG,
	LINUX_CRASH,
	LINUX_BAD_ACCESS, /* says ASan */
	LINUX_HANG,
	LINUX_STORM,
	LINUX_UNSUPPORTED, /* the shim's shortcoming, not the kernel's */
};

/* The text of the one kind of LINUX_HANG that takes long to find. */
#define LINUX_ENDLESS_LOOP "endless loop"

enum linux_callback {
	LINUX_ADD,
	LINUX_DEL,
	LINUX_START,
	LINUX_STOP,
	LINUX_READ,
	LINUX_SNAPSHOT_AUX,
};

/* PERF_EF_*. */
enum linux_callback_flag {
	LINUX_EF_START = 0x01,
	LINUX_EF_RELOAD = 0x02,
	LINUX_EF_UPDATE = 0x04,
	LINUX_EF_PAUSE = 0x08,
	LINUX_EF_RESUME = 0x10,
};

enum linux_context {
	LINUX_IN_INTERRUPT,
	LINUX_IN_TASK, /* with interrupts off */
	LINUX_IN_NMI,
};

struct linux_call {
	const char *pmu;
	enum linux_callback callback;
	int flags;
	long result;
	bool stopped; /* PERF_HES_STOPPED, at the time of the event */
	uint64_t id;
	const int *counter; /* its hw.idx, which may change until it is deleted */
	uint64_t opened_id; /* the parent's, for an inherited event; what PERF_EVENT_IOC_ID gives */
};

struct linux_signal {
	int number;
	int code; /* si_code */
	int fd;	  /* for SIGIO */
	int pid;  /* this and the rest are for SIGTRAP */
	uint64_t address;
	uint32_t type;
	uint64_t data;
};

#define LINUX_HISTORY_FRAMES 10

/* Where an object came from and went: return addresses, innermost first, and then zeros. */
struct linux_history {
	uintptr_t allocation[LINUX_HISTORY_FRAMES];
	uintptr_t free[LINUX_HISTORY_FRAMES];
};

struct linux_event {
	enum linux_event_kind kind;
	unsigned int cpu;
	const char *text;
	uintptr_t site; /* a return address, where the current stack does not show the cause */
	union {
		struct linux_call call;
		struct linux_signal signal;
		int pid;
		int fd;
		bool complaint;
		struct {
			unsigned int counted;
			unsigned int claims; /* by perf's handlers */
			bool foreign;	     /* the handler of another source has claimed it too */
		};
		uint64_t page;
		uint64_t id;
		const struct linux_history
			*history; /* for LINUX_BAD_ACCESS and LINUX_LEAK; or NULL */
	};
};

#endif
