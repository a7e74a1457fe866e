/* SPDX-License-Identifier: GPL-2.0-only */
/* A recording while it is made: the machine, the kernel on it, the events and the file. */
#ifndef DRYPMU_CONFORMANCE_RECORD_RECORDING_H
#define DRYPMU_CONFORMANCE_RECORD_RECORDING_H

#include "conformance/harness/event_syntax.h"
#include "conformance/harness/pmu.h"
#include "conformance/record/request.h"
#include "driver/linux.h"

/* All the program's threads take turns on the first; perf makes its system calls on the second. */
#define RECORDING_CPU 0
#define RECORDING_PERF_CPU 1
#define RECORDING_ADVICE "see docs/findings.md, or try `drypmu run`"

struct recorded_event {
	const char *text;
	struct event_spec spec; /* with perf's default terms in front */
	guint default_terms;
	const struct pmu *pmu; /* NULL for a generic event, and for the core counters */
	struct perf_event_attr attr;
	const struct recorded_event *leader; /* NULL if it leads */
	int fd;
	uint64_t id;
	uint64_t last_period;	/* of its latest sample */
	uint64_t longest_stall; /* in instructions */
};

struct recording {
	struct record_request request;
	const struct linux_interface *kernel;
	struct sim_machine machine;
	GTree *sysfs;
	int first_task; /* as the kernel knows it before it is the program */
	int first_pid;

	struct recorded_event events[RECORD_MAX_EVENTS + 1]; /* one more tracks the processes */
	unsigned int event_count;
	struct recorded_event *trace; /* if any */
	bool samples;		      /* another needs to hear of every instruction */
	bool first_thread_only;
	/* perf decodes the trace at a thread's exit, with the mappings of that time. */
	bool timeless;

	const struct code *code; /* of the process that is on the CPU, if any */
	struct ring *ring;
	bool woken;	     /* the ring has to be read */
	bool pmi_was_masked; /* and threads_serve() has yet to repeat it */
	struct perf_file *file;
	uint64_t jit_copies;
};

/* What perf's tool does for the events of one PMU. */
struct pmu_recording {
	const char *cpu; /* the default profile */

	/* Of a PMU that samples. */
	bool raw_samples;		 /* always */
	const char *const *steady_terms; /* with which samples still come at a steady rate */

	/* Of one that traces. */
	uint32_t auxtrace_type;
	/* Adds to the words that PERF_RECORD_AUXTRACE_INFO has for every type. */
	void (*add_info)(const struct recording *recording, GArray *words);
	/* perf tells threads apart only if the trace is read at each switch. */
	bool by_thread;
	bool aux_samples;
	/* These may be NULL. */
	const char *time_term; /* which turns timestamps on */
	void (*add_default_terms)(const struct recording *recording, struct recorded_event *event);
	void (*edit_record)(uint64_t *record); /* of a fixed size, before it is saved */
};

static inline struct sim_cpu *recording_cpu(struct recording *recording)
{
	return &recording->machine.cpus[RECORDING_CPU];
}

static inline bool recording_is_by_thread(const struct recording *recording)
{
	return recording->trace && recording->trace->pmu->recording->by_thread;
}

/* Without timestamps, perf takes all of a CPU's trace for the first thread's. */
static inline bool recording_merges_threads(const struct recording *recording)
{
	return recording->timeless && !recording_is_by_thread(recording);
}

/* The file PMU/FOLDER/NAME in sysfs, or NULL. @folder is empty, or ends in a slash. */
const char *recording_pmu_file(const struct recording *recording, const char *pmu,
			       const char *folder, const char *name);
/* Path and text of each in that folder, by turns, without the folder. */
GPtrArray *recording_pmu_folder(const struct recording *recording, const char *pmu,
				const char *folder);
/* The names of all PMUs. */
GPtrArray *recording_pmus(const struct recording *recording);

/* @check is a RECORD_* of request.h. Nothing is said twice. */
void recording_say(const char *check, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Says it, and ends the process. */
G_NORETURN void recording_end(const char *check, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
