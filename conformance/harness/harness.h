/* SPDX-License-Identifier: GPL-2.0-only */
/* A case while it runs: the machine, the kernel on it, and what the case has asked of them. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_HARNESS_H
#define DRYPMU_CONFORMANCE_HARNESS_HARNESS_H

#include <glib.h>

#include "conformance/harness/ending.h"
#include "conformance/input/json.h"
#include "conformance/protocol/job.h"
#include "driver/linux.h"
#include "sim/execute.h"

struct opened;

/* The files that hold the workload. */
enum code_file {
	FILE_PROGRAM,
	FILE_LIBRARY,
	CODE_FILES,
};

struct task {
	const char *name;
	unsigned int index;
	int pid;
	struct task *process;	   /* its first thread */
	const struct task *parent; /* the process that forked its process, or NULL */
	bool root;
	bool setuid;
	bool exiting, exited;
	bool sleeps; /* it leaves its CPU without being preempted */
	uint32_t namespace;
	enum code_file file;	      /* that it runs */
	uint64_t code_at[CODE_FILES]; /* 0 unless it is mapped */
	bool maps_as_data[CODE_FILES];
};

/* A set of tasks or of CPUs, a bit for each: those that are surely in it, and those that may be. */
struct set_bounds {
	uint32_t least;
	uint32_t most;
};

/* See interval.h. */
struct interval {
	uint64_t start;
	bool in_kernel;
	bool has_calls;	     /* or switches, and not only interrupts */
	bool overlaps;	     /* two system calls were under way at once */
	bool changes_events; /* it opens, closes or resets one */
	bool ticks, switches;
	struct set_bounds tasks[SIM_CPUS]; /* that ran there throughout, and at all */
	bool idles[SIM_CPUS];		   /* at all */
};

/* The trace event that a CPU has scheduled in: one that the case opened, or a child of it. */
struct tracer {
	struct opened *opened;
	uint64_t id;
	bool stopped; /* PERF_HES_STOPPED, as its last callback left it */
};

/* Where the disturbance of a sweep fell. */
struct sweep_point {
	uint64_t number; /* as in a message */
	struct stack stack;
};

struct harness {
	const struct job *job;
	const struct linux_interface *kernel; /* NULL in a register case */
	void (*report)(const struct message *message);
	/* Gets each record before the reader does. */
	void (*see_record)(struct harness *harness, const struct opened *opened, uint64_t position);
	struct sim_machine machine;
	const struct pmu_counting *counting; /* of the core counters of its architecture */
	bool unmonitored;

	unsigned int cpu;     /* where steps run */
	GString *step;	      /* such as "3.2"; empty outside the steps */
	GHashTable *failures; /* their hashes, so that each is reported once */
	GHashTable *texts;    /* of those */
	GHashTable *provoked; /* the rules of the case's "provokes" that were broken */

	struct task tasks[LINUX_MAX_TASKS];
	unsigned int task_count;
	struct task *running[SIM_CPUS];		/* NULL while idle */
	const struct task *preceding[SIM_CPUS]; /* what ran before that */
	bool offline[SIM_CPUS];

	struct {
		int paranoid;
		bool perfmon;		 /* every user has CAP_PERFMON */
		int sample_rate;	 /* perf may lower it on its own */
		int highest_sample_rate; /* since the last tick */
		int rdpmc;
	} settings;
	struct interval interval;
	GPtrArray *events; /* struct opened, closed ones too */
	GPtrArray *live;   /* those of them that were open at any time in this interval */
	struct opened *opening[SIM_CPUS];
	struct tracer tracers[SIM_CPUS][SIM_TRACE_UNITS];

	/* While a step runs the workload: on which CPU, and how deep in the kernel. */
	const struct sim_cpu *workload_cpu;
	unsigned int workload_depth;
	bool disturbed; /* a disturbance may run inside another operation */
	bool sweeping;
	struct sweep_point point;
	unsigned int foreign_nmi_claims; /* how many of perf's handlers claimed the last */
};

static inline struct sim_cpu *harness_cpu(struct harness *harness)
{
	return &harness->machine.cpus[harness->cpu];
}

/* The machine's own clock, in nanoseconds. */
static inline uint64_t harness_now(const struct harness *harness)
{
	const struct dry_clock *clock = &harness->machine.clock;

	return dry_clock_tsc_at(clock, clock->cycle) * (1000 / DRY_BUS_MHZ) / clock->tsc_ratio;
}

/* How many samples an event may take between two ticks. */
static inline unsigned int harness_most_in_a_tick(const struct harness *harness)
{
	return (harness->settings.highest_sample_rate - 1) / LINUX_HZ + 1;
}

/* The case's "machine", or NULL. */
static inline const cJSON *harness_options(const struct harness *harness)
{
	return json_get(harness->job->vector, "machine");
}

/* Is it the workload that runs on @cpu, between whose instructions interrupts are taken? */
static inline bool harness_in_workload(const struct harness *harness, const struct sim_cpu *cpu)
{
	return harness->workload_cpu == cpu && harness->workload_depth == cpu->depth;
}

/* Only the monitors of traces need SIM_RETIRE, and most cases of other PMUs have none. */
static inline void harness_expect_trace(struct harness *harness)
{
	harness->machine.skips_retires = harness->unmonitored;
}

/* Linux has code for this very model, and not only for what CPUID enumerates. */
#define FEATURE_KNOWN_CPU "support_for_this_cpu"

/* @feature is one that a case may list in "needs". */
bool harness_kernel_has(const struct harness *harness, const char *feature);

/* Which check has failed, and by which rule. */
struct failed_check {
	const char *check;
	unsigned int cpu;
	const char *rule;
	const char *reason;
	uintptr_t site; /* in place of the current stack */
	/*
	 * A name by which findings can refer to this failure. If NULL, the format string is used.
	 */
	const char *symptom;
	enum blame blame;
	const struct linux_history *history; /* of the object that it is about, or NULL */
};

/* Reports a failure, unless the case "provokes" its rule. The case goes on afterwards. */
void harness_fail(struct harness *harness, struct failed_check failed, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
/* Equal for two messages if the second would say nothing new. */
uint64_t message_hash(const struct message *message);
void harness_check_provoked(struct harness *harness);
/* From now on messages name this point, which the caller's stack has reached. */
void harness_mark_point(struct harness *harness, uint64_t number);
/* A line of the log, whose check is one of the TAG_* of observation.h. */
void harness_tell(struct harness *harness, const struct failed_check *about, const char *text);
void harness_log(struct harness *harness, unsigned int cpu, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
/* For MESSAGE_ERROR and MESSAGE_SKIP. */
G_NORETURN void harness_give_up(struct harness *harness, enum message_kind kind, const char *format,
				...) G_GNUC_PRINTF(3, 4);

#endif
