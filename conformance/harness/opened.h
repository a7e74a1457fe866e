/* SPDX-License-Identifier: GPL-2.0-only */
/* A perf event that the case opened, as its user sees it. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_OPENED_H
#define DRYPMU_CONFORMANCE_HARNESS_OPENED_H

#include "conformance/harness/event_syntax.h"
#include "conformance/harness/harness.h"

#define OPENED_MAX_FILTERS 8
/* Room for every PERF_RECORD_* that the kernel writes. */
#define OPENED_RECORD_TYPES 64

/* SIM_UNITS if no descriptor has a device of this name, which may be NULL. */
enum sim_unit_id unit_of_pmu(const char *name);

struct mapping {
	struct linux_mapping *handle; /* NULL unless mapped */
	uint64_t *pages;	      /* physical addresses */
	uint64_t size;
};

struct address_filter {
	uint64_t start;
	uint64_t size;
	bool in_file; /* @start is an offset in the tasks' program, and not an address */
	bool stops;
};

enum record_reading {
	RECORDS_PROMPT, /* whenever no system call is under way */
	RECORDS_MANUAL,
	RECORDS_OVERWRITE, /* also manual, from a read-only mapping that is written backward */
	RECORDS_UNMAPPED,
};

struct opened {
	/* What the case asks for. */
	const char *name;
	const char *event;
	union {
		struct perf_event_attr attr;
		union event_attr whole_attr;
	};
	const struct task *task; /* NULL for all */
	int cpu;		 /* -1 for all */
	struct opened *leader;
	const char *caller;
	bool optional; /* it may be refused, and then the steps on it are passed over */
	bool snapshot;
	bool starts_paused;
	uint32_t aux_action; /* of attr, where older headers have no name for it */
	bool prompt_reader;
	enum record_reading record_reading;
	struct address_filter filters[OPENED_MAX_FILTERS];
	unsigned int filter_count;

	enum sim_unit_id unit; /* of the PMU that it names; SIM_UNITS for a generic event */
	GTree *sysfs;	       /* its PMU's files */
	unsigned int index;    /* in harness->events */
	int fd;		       /* negative unless open */
	uint64_t id;
	uint64_t ioctls;   /* that have returned */
	uint32_t followed; /* a bit for the index of @task, and of each that inherited the event */
	bool enabled;
	uint32_t awaiting_exec; /* of @followed: those whose own exec will enable it */
	uint32_t enabled_by_exec;
	bool paused;		   /* it, or the child of it that was scheduled in last */
	bool held;		   /* stopped through the driver's own callback */
	unsigned int period_calls; /* under way, so that attr may be out of date */
	bool refreshed;		   /* so it may stop after some number of samples */
	bool has_unknown_term;	   /* see terms.h */
	bool is_shared;		   /* another event has been sent to its buffers */
	struct mapping records;
	struct mapping aux;
	struct opened *output; /* whose buffers it writes to: its own, until "set_output" */

	/* What the reader has seen. */
	uint64_t record_counts[OPENED_RECORD_TYPES];
	uint64_t data_tail;
	uint64_t lost; /* as LOST records tell */
	uint64_t truncations;
	uint64_t partials;
	uint64_t wakeups;
	uint64_t wakeups_served;
	uint64_t aux_bytes;
	uint64_t count; /* these three as of the last read() */
	uint64_t time_enabled;
	uint64_t time_running;
};

/*
 * Parses @event and reads its PMU's files. NULL if the driver lacks a part, which is a failure
 * unless the event is @optional.
 */
struct opened *opened_new(struct harness *harness, const char *name, const char *event,
			  bool optional);
/* These return 0 or a negative errno. */
long opened_open(struct harness *harness, struct opened *opened);
long opened_map(struct harness *harness, struct opened *opened, unsigned int data_pages,
		unsigned int aux_pages);
long opened_map_aux(struct harness *harness, struct opened *opened, unsigned int first_page,
		    unsigned int pages);
/* Maps some area and unmaps it again. Unless it starts at page 0, it is asked for as AUX. */
long opened_map_briefly(struct harness *harness, struct opened *opened, unsigned int first_page,
			unsigned int pages);
long opened_ioctl(struct harness *harness, struct opened *opened, unsigned int request,
		  unsigned long argument);
void opened_set_enabled(struct harness *harness, struct opened *opened, bool enabled);
void opened_read(struct harness *harness, struct opened *opened);
/* PERF_EVENT_IOC_SET_OUTPUT has succeeded. */
void opened_follow_output(struct opened *opened, struct opened *owner);
void opened_unmap_aux(struct harness *harness, struct opened *opened);
void opened_close(struct harness *harness, struct opened *opened);

/* The text of a file of its PMU, or NULL. @folder is empty or ends with a slash. */
const char *opened_pmu_file(const struct opened *opened, const char *folder, const char *name);
/* The value that the event gives a term; 0 if its PMU lacks it, or the monitors do not know it. */
uint64_t opened_term(const struct opened *opened, const char *term);

/* The newest of that name. */
struct opened *opened_named(const struct harness *harness, const char *name);
/* The open one that has this id, as a struct linux_call gives it; or NULL. */
struct opened *opened_with_id(const struct harness *harness, uint64_t id);

/* Each event that writes to the buffers of @owner. */
#define opened_for_each_writer(writer, harness, owner)                                 \
	for (struct opened *writer = opened_next_writer(harness, owner, NULL); writer; \
	     (writer) = opened_next_writer(harness, owner, writer))

struct opened *opened_next_writer(const struct harness *harness, const struct opened *owner,
				  const struct opened *previous);

/* The event whose buffers this unit of that CPU writes to, or NULL. */
static inline struct opened *opened_output_of(const struct harness *harness, unsigned int cpu,
					      enum sim_unit_id unit)
{
	const struct opened *opened = harness->tracers[cpu][unit].opened;

	return opened ? opened->output : NULL;
}

/* Has the user asked for it to be on while @task runs? */
static inline bool opened_is_on_for(const struct opened *opened, const struct task *task)
{
	const uint32_t on = opened->enabled ? opened->followed : opened->enabled_by_exec;

	return on & 1U << task->index && (!opened->leader || opened->leader->fd < 0 ||
					  opened_is_on_for(opened->leader, task));
}

/* perf's default is half the buffer. */
static inline uint64_t opened_aux_watermark(const struct opened *opened)
{
	return opened->attr.aux_watermark ?: opened->aux.size / 2;
}

static inline bool opened_is_trace(const struct opened *opened)
{
	return opened->unit < SIM_TRACE_UNITS;
}

#endif
