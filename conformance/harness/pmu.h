/* SPDX-License-Identifier: GPL-2.0-only */
/* What generic code knows of a PMU. Each has its descriptor in pmus/NAME/pmu.c. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_PMU_H
#define DRYPMU_CONFORMANCE_HARNESS_PMU_H

#include "conformance/input/shape.h"
#include "models/capability.h"
#include "sim/machine.h"
#include "conformance/input/circumstance.h"

/* For the paths of a descriptor. */
#define PMU_CORE_PATHS "kernel/events/*", "include/*linux/perf_event.h"
#define PMU_X86_PATHS "arch/x86/events/*", "arch/x86/include/asm/perf_event.h", PMU_CORE_PATHS

struct harness;
struct monitor;
struct opened;

/* One folder of /sys/bus/event_source/devices. */
struct pmu_device {
	const char *name;
	const char *const *terms; /* those that the monitors know; ends with NULL */
	uint64_t unnamed_bits;	  /* of config, that the monitors know although no term has them */
};

/* A PMU that writes to an AUX buffer. */
struct pmu_tracing {
	const char *enable_name;    /* of the bit that turns it on */
	unsigned int record_size;   /* 1 for a stream of packets */
	const char *alignment_rule; /* that longer records start at multiples of their size */
	uint32_t address_register;  /* whose value varies with the kernel's allocations */
	bool (*is_on)(const struct sim_cpu *cpu);
	/* Are the instructions of this SIM_RETIRE to be traced? */
	bool (*covers)(const struct sim_event *retire);
	/* Is it on, with a reason to interrupt? */
	bool (*interrupt_is_due)(const struct sim_cpu *cpu);

	/* The rest may be NULL. */
	const char *emergency_stop; /* the kernel function that stops it in a crash */
	const char *on_at_boot;	    /* the option with which firmware leaves it on */
	/* Does covers() depend on the address now? */
	bool (*filters_by_address)(const struct sim_cpu *cpu);
	/* May a driver leave it off now, although its event runs? */
	bool (*may_stay_off)(const struct sim_cpu *cpu);
	/* May the hardware change this register by itself now? */
	bool (*moves)(const struct sim_cpu *cpu, uint32_t address);
	/* Adds what a decoder needs to a saved trace. @opened is NULL in a register case. */
	void (*describe)(cJSON *trace, const struct opened *opened, const struct sim_cpu *cpu);
};

struct pmu {
	const char *id; /* the first part of its cases' ids, and their folder in vectors/ */
	enum dry_capability_id capability; /* that a CPU has if it has this PMU */
	enum sim_unit_id unit;		   /* its block of the machine */
	const char *interrupt_name;	   /* for the log, if it has one of its own */
	const struct pmu_device *devices;  /* ends with a NULL name */
	/* Its own, in the order in which they hear of an event. Ends with NULL. */
	const struct monitor *const *monitors;

	const char *driver;		/* its file in the kernel tree; NULL for perf's core */
	const char *const *also_covers; /* other files that its cases are meant for; may be NULL */
	/*
	 * Patterns for the kernel files that affect it, ending with NULL. A file belongs to the
	 * PMUs that have the longest pattern which matches it.
	 */
	const char *const *paths;

	/* A PMU traces, counts, or has sampling engines or no device and so does neither. */
	const struct pmu_tracing *tracing;
	const struct pmu_counting *counting; /* monitors/counted.h */

	const struct pmu_vocabulary *vocabulary; /* steps/kind.h */
	const struct pmu_recording *recording;	 /* record/recording.h; NULL if it cannot record */
	const struct pmu_hints *hints;		 /* generate/draft.h */

	/* The rest may be NULL or false. */
	/* Do its cases depend on a capability that is not its own, or on the CPU's family? */
	bool (*depends_on)(enum dry_capability_id capability);
	bool depends_on_family;
	/* The set of its own circumstances that hold for an event of any PMU. */
	circumstance_set (*circumstances)(struct harness *harness, const struct opened *opened);
	void (*log_mark)(struct harness *harness, const struct sim_event *mark);
	/* Makes its mappings before the runner takes a checkpoint, which allows no later ones. */
	bool (*reserve)(void);
};

/* The table in pmus/table.c, and the id of each row. Both end with NULL. */
extern const struct pmu *const pmus[];
extern const char *const pmu_ids[];

#define for_each_pmu(pmu) \
	for (const struct pmu *const *pmu##_row = pmus, *pmu; ((pmu) = *pmu##_row); pmu##_row++)

/* These return NULL if there is none. */
const struct pmu *pmu_with_id(const char *id);
/* @name is a case's id, a capability or an option: the PMU's id is its first word. */
const struct pmu *pmu_in_name(const char *name);
const struct pmu *pmu_of_unit(enum sim_unit_id unit);
const struct pmu *pmu_of_driver(const char *path);
/* @event is a device's name, or starts with one and a slash. Either argument may be NULL. */
const struct pmu *pmu_of_event(const char *event, const struct pmu_device **device);

/* The driver of the PMU whose id is @word, or else @word itself. */
const char *pmu_driver_or(const char *word);

#endif
