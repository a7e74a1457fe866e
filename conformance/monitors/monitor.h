/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Monitors judge every case without being asked: docs/monitors.md. A process runs one case, so
 * each keeps its state in its own file's variables.
 */
#ifndef DRYPMU_CONFORMANCE_MONITORS_MONITOR_H
#define DRYPMU_CONFORMANCE_MONITORS_MONITOR_H

#include "conformance/bench/reader.h"

/* What the user of an event with an AUX buffer does and sees. */
enum user_event_kind {
	USER_MAPPED,
	USER_ENABLED,
	USER_AUX_RECORD,
	USER_READS_AUX, /* from its tail to its head, or all of a snapshot */
	USER_RESTS,	/* no operation is under way, and every record has been read */
};

struct user_event {
	enum user_event_kind kind;
	struct opened *opened;
	const struct aux_record *record;
};

/* Any member may be NULL. */
struct monitor {
	void (*retire)(struct bench *bench, const struct sim_event *event);
	void (*hardware)(struct bench *bench, const struct sim_event *event); /* all the others */
	void (*kernel)(struct bench *bench, const struct linux_event *event);
	void (*user)(struct bench *bench, const struct user_event *event);
	void (*finish)(struct bench *bench);
};

extern const struct monitor monitor_faults, monitor_aux, monitor_wakeups, monitor_pt_state,
	monitor_pt_coverage, monitor_pt_flow, monitor_census;

void monitors_see_hardware(struct bench *bench, const struct sim_event *event);
void monitors_see_kernel(struct bench *bench, const struct linux_event *event);
void monitors_see_user(struct bench *bench, const struct user_event *event);
void monitors_finish(struct bench *bench);

/* A monitor's own zeroed @size bytes about @opened, kept in @*table. */
void *monitor_state(GPtrArray **table, const struct opened *opened, size_t size);

#endif
