/* SPDX-License-Identifier: GPL-2.0-only */
/* A perf event that the case opened, as its user sees it. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_OPENED_H
#define DRYPMU_CONFORMANCE_HARNESS_OPENED_H

#include "conformance/harness/event_syntax.h"
#include "conformance/harness/harness.h"

#define OPENED_MAX_FILTERS 8
/* Room for every PERF_RECORD_* that the kernel writes. */
#define OPENED_RECORD_TYPES 32

/* SIM_UNITS if no descriptor has a device of this name, which may be NULL. */
enum sim_unit_id unit_of_pmu(const char *name);

struct mapping {
	struct linux_mapping *handle; /* NULL unless mapped */
	uint64_t *pages;	      /* physical addresses */
	uint64_t size;
	const struct task *task; /* that made it */
};

struct address_filter {
	uint64_t start;
	uint64_t size;
	enum code_file file;
	bool in_file; /* @start is an offset in the code of @file, and not an address */
	bool stops;
};

enum record_reading {
	RECORDS_PROMPT, /* whenever no system call is under way */
	RECORDS_MANUAL,
	RECORDS_OVERWRITE, /* also manual, from a read-only mapping */
	RECORDS_UNMAPPED,
};

/* Sets of tasks: see enablement.h. An event of a whole CPU has every bit or none. */
struct enablement {
	struct set_bounds has; /* the event itself, or a child of it */
	struct set_bounds on;  /* whatever its leader is */
	struct set_bounds awaits_exec;
	bool was_inherited;
	bool saw_exec;
	bool joined_in_race; /* so its place in its group is not known */
	bool lost_instance;  /* by an exit or an exec */
	bool left_group; /* perhaps, in that way; a child that exits leaves with its whole group */
};

/* What has held of an event throughout the current interval, and at any time in it. */
struct event_interval {
	struct set_bounds has;
	struct set_bounds on;	    /* the tasks for which both it and its leader were enabled */
	uint32_t perhaps_itself_on; /* whatever its leader was */
	struct set_bounds placed;   /* the CPUs on whose PMU it was */
	bool stopped;		    /* by its callback, while it was on a PMU */
};

enum signal_kind {
	SIGNAL_POLL_IN,
	SIGNAL_POLL_HUP,
	SIGNAL_TRAP,
	SIGNAL_KINDS,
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
	struct opened *leader;
	struct opened *output_at_open; /* for PERF_FLAG_FD_OUTPUT */
	unsigned long flags;
	const char *caller;
	const char *mapper;
	int cpu;	/* -1 for all */
	bool in_kernel; /* it is a counter that the kernel makes for itself */
	bool optional;	/* it may be refused, and then the steps on it are passed over */
	bool bad_group; /* its group_fd is not open */
	bool snapshot;
	bool starts_paused;
	bool prompt_reader;
	uint32_t aux_action; /* of attr, where older headers have no name for it */
	enum record_reading record_reading;
	struct address_filter filters[OPENED_MAX_FILTERS];
	unsigned int filter_count;

	enum sim_unit_id unit;	 /* of the PMU that it names; SIM_UNITS for a generic event */
	GTree *sysfs;		 /* its PMU's files */
	unsigned int index;	 /* in harness->events */
	unsigned int live_index; /* and in harness->live */
	int fd;			 /* negative unless open */
	uint64_t id;
	const struct task *owner;		 /* that opened it */
	unsigned int most_frames, most_contexts; /* of a call chain */
	uint64_t ioctls;			 /* that have returned */
	bool unprivileged; /* its owner might not watch the kernel when it opened it */
	bool enabled;	   /* as the case last asked */
	struct enablement state;
	uint64_t touched; /* by the call with this serial number, last */
	struct event_interval interval;
	uint32_t placed,
		stopped;      /* the CPUs on whose PMU it is now, and where it is stopped there */
	bool untracked;	      /* there is no telling whether it is on, as after CPU hotplug */
	bool beside_hardware; /* its group has had an event that is not of software */
	bool async;
	bool closing;
	bool paused;		   /* it, or the child of it that was scheduled in last */
	bool held;		   /* stopped through the driver's own callback */
	unsigned int period_calls; /* under way, so that attr may be out of date */
	bool refreshed;		   /* so it may stop after some number of samples */
	bool lost_leader;	   /* without which it is in error */
	bool samples_wait;	   /* in a buffer of the hardware, until the driver takes them */
	bool has_unknown_term;	   /* see terms.h */
	struct mapping records;
	struct mapping aux;
	struct mapping second;	 /* of the area of another mapping */
	uint64_t first_pages[2]; /* of the records and of the AUX area that it mapped last */
	struct opened *output;	 /* whose buffers it writes to: its own, until "set_output" */
	const struct opened
		*last_output; /* that an exit or an exec takes from it, sooner or later */
	GPtrArray *writers;   /* the events that have ever written to @records */
	bool output_paused, was_paused;

	/* What the reader has seen. */
	uint64_t record_counts[OPENED_RECORD_TYPES];
	struct perf_event_header **last_records; /* by type; may be NULL */
	uint64_t data_tail;
	uint64_t watched_head; /* the monitors have seen the records up to there */
	uint64_t lost;	       /* as LOST records tell */
	uint64_t truncations;
	uint64_t partials;
	uint64_t wakeups;
	uint64_t wakeups_served;
	uint64_t aux_bytes;
	uint64_t signals[SIGNAL_KINDS];
	uint64_t count; /* this and the rest as of the last read() */
	uint64_t time_enabled;
	uint64_t time_running;
	uint64_t read_lost;
	uint64_t members;
};

/* Each of harness->live, to which the body may add. */
#define for_each_live(event, harness)                                       \
	for (struct opened *event = opened_next_live(harness, NULL); event; \
	     (event) = opened_next_live(harness, event))

static inline struct opened *opened_next_live(const struct harness *harness,
					      const struct opened *previous)
{
	const guint next = previous ? previous->live_index + 1 : 0;

	return next < harness->live->len ? harness->live->pdata[next] : NULL;
}

/*
 * Parses @event and reads its PMU's files. NULL if the driver lacks a part, which is a failure
 * unless the event is @optional.
 */
struct opened *opened_new(struct harness *harness, const char *name, const char *event,
			  bool optional);
/* These return 0 or a negative errno. */
long opened_open(struct harness *harness, struct opened *opened);
long opened_ioctl(struct harness *harness, struct opened *opened, unsigned int request,
		  unsigned long argument);

/* Returns the POLL* bits. From then on its wakeups are counted. */
long opened_poll(struct harness *harness, struct opened *opened);
/* With @group, the request is for every event of its group. */
void opened_set_enabled(struct harness *harness, struct opened *opened, bool enabled, bool group);
void opened_close(struct harness *harness, struct opened *opened);

/* The text of a file of its PMU, or NULL. @folder is empty or ends with a slash. */
const char *opened_pmu_file(const struct opened *opened, const char *folder, const char *name);
/* The value that the event gives a term; 0 if its PMU lacks it, or the monitors do not know it. */
uint64_t opened_term(const struct opened *opened, const char *term);

/* The newest of that name. */
struct opened *opened_named(const struct harness *harness, const char *name);
/* The live one that has this id, as a struct linux_call gives it; or NULL. */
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

/* Itself, if it leads a group or is on its own. */
static inline struct opened *opened_leader(const struct opened *opened)
{
	return opened->leader && opened->leader->fd >= 0 ? opened->leader : (struct opened *)opened;
}

static inline bool opened_is_software(const struct opened *opened)
{
	return opened->attr.type == PERF_TYPE_SOFTWARE;
}

/* Have the monitors a way to follow it without its records? */
bool opened_may_hide_records(const struct opened *opened);

static inline bool opened_is_clock(const struct opened *opened)
{
	return opened_is_software(opened) && opened->attr.config <= PERF_COUNT_SW_TASK_CLOCK;
}

/* Does a call chain of a sample in this mode start with the sampled code? */
static inline bool opened_chains_mode(const struct opened *opened, bool user)
{
	return opened->most_frames && opened->most_contexts &&
	       !(user ? opened->attr.exclude_callchain_user
		      : opened->attr.exclude_callchain_kernel);
}

static inline bool opened_watches_cpu(const struct opened *opened, unsigned int cpu)
{
	return opened->cpu < 0 || (unsigned int)opened->cpu == cpu;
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
