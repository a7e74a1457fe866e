/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Monitors judge every case without being asked: docs/monitors.md. Every case begins with fresh
 * memory, so each keeps its state in its own file's variables.
 */
#ifndef DRYPMU_CONFORMANCE_HARNESS_MONITOR_H
#define DRYPMU_CONFORMANCE_HARNESS_MONITOR_H

#include "conformance/harness/reader.h"
#include "conformance/harness/sample.h"
#include "conformance/harness/user_call.h"

/* What the user of an event does and sees. */
enum user_event_kind {
	USER_NEW_RECORDS, /* an empty buffer of records is mapped */
	USER_RECORD,	  /* it is in that buffer, whether or not the reader will get it */
	USER_SAMPLE,
	USER_READS, /* read() begins */
	USER_READ,  /* and returns */
	USER_COUNT, /* of one event in that; at the end at the latest, with the event disabled */
	USER_POLL,
	USER_PERIOD, /* PERF_EVENT_IOC_PERIOD has succeeded, and attr has the new one */
	/* These come only for an event with an AUX buffer. */
	USER_MAPPED,
	USER_ENABLED,
	USER_AUX_RECORD,
	USER_READS_AUX,	   /* from its tail to its head, or all of a snapshot */
	USER_ABANDONS_AUX, /* the records are unmapped first, so no more will be read */
	USER_IDLE,	   /* no system call is under way, and every record has been read */
};

struct user_event {
	enum user_event_kind kind;
	struct opened *opened;
	union {
		const struct aux_record *record;
		const struct sample *sample;
		const struct perf_event_header *header;
		uint64_t count;
		long result; /* of read() or poll() */
	};
	const struct reading *reading; /* all that read() gave, if that has its format */
	size_t room;		       /* that read() had */
	uint64_t lost;		       /* beside a count */
};

/* Any member may be NULL. */
struct monitor {
	/* A bit for each unit whose output, marks and PMIs it hears of; 0 for all. */
	unsigned int units;
	/* It judges nothing, and an unmonitored case needs it too. */
	bool essential;
	/*
	 * These two return false to get no more calls until the machine emits another kind of
	 * event.
	 */
	bool (*retire)(struct harness *harness, const struct sim_event *event);
	/* For every instruction, from the first open of an event that is no trace. */
	bool (*instruction)(struct harness *harness, const struct sim_event *event);
	void (*hardware)(struct harness *harness,
			 const struct sim_event *event); /* all the others */
	void (*kernel)(struct harness *harness, const struct linux_event *event);
	void (*user)(struct harness *harness, const struct user_event *event);
	void (*call)(struct harness *harness, const struct user_call *call);
	void (*interval)(struct harness *harness); /* at the end of each */
	void (*finish)(struct harness *harness);
};

/*
 * From now on the monitors in @list, which ends with NULL, hear of events after all earlier ones.
 */
void monitors_add(const struct harness *harness, const struct monitor *const *list);
void monitors_see_hardware(struct harness *harness, const struct sim_event *event);
void monitors_see_kernel(struct harness *harness, const struct linux_event *event);
void monitors_see_user(struct harness *harness, const struct user_event *event);
void monitors_see_call(struct harness *harness, const struct user_call *call);
void monitors_end_interval(struct harness *harness);
void monitors_finish(struct harness *harness);

/* A monitor's own zeroed @size bytes about @opened, kept in @*table. */
void *monitor_state(GPtrArray **table, const struct opened *opened, size_t size);

#endif
