/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The events of the core counters, followed through their callbacks, with what the
 * workload did for each while it was started. The other counter monitors build on this one.
 */
#ifndef DRYPMU_CONFORMANCE_MONITORS_COUNTED_H
#define DRYPMU_CONFORMANCE_MONITORS_COUNTED_H

#include "conformance/monitors/count_meaning.h"
#include "conformance/monitors/tally.h"

struct sample;

/* How the core counters of one architecture count and sample. */
struct pmu_counting {
	enum meaning (*meaning_of)(const struct harness *harness, const struct opened *opened);
	/* For MEANS_ENCODED: what one of the instructions of this SIM_INSTRUCTION adds. */
	struct tally (*occurrences)(const struct opened *opened, const struct sim_event *event);
	/* May be NULL. Does the driver arm its counter for another period than it was given? */
	bool (*alters_period)(const struct harness *harness, const struct opened *opened);
	/* May be NULL. Does RDPMC give something else than the rest of its count? */
	bool (*reads_otherwise)(const struct harness *harness, const struct opened *opened);
	/* May be NULL. Judges more of a sample, at the end of the handler that wrote it. */
	void (*check_sample)(struct harness *harness, const struct opened *opened,
			     const struct sample *sample, unsigned int cpu);
	/* May be NULL. Does this CPU count in all modes, whatever an event excludes? */
	bool (*lacks_mode_filter)(const struct sim_cpu *cpu);
	const char *count_rule, *period_rule; /* that a wrong count and a wrong period break */
	unsigned int vector;		      /* of their interrupt */
	unsigned int most_skid;
	unsigned int shortest_arming; /* a driver arms a counter for no fewer events than this */
	uint64_t chain_mask;	      /* the bits of an address that a call chain keeps */
	bool sample_has_own_period;   /* in frequency mode, and not perhaps the next one's */
	bool moves_events; /* to other counters in an add: a stop and a start, with no callback */
};

/* One perf_event: the one that the case opened, or a child of it. */
struct counted {
	struct opened *opened;
	uint64_t id;
	const int *counter; /* the number that the driver has given it, while it is scheduled in */
	enum meaning meaning;
	bool started;
	bool unwatched; /* it samples, and a record that it is throttled may have been missed */
	/* Its bounds differ by the kernel's own stub, during which a driver may hold the counters.
	 */
	struct tally tally;
	/* By which the hardware lets the count be less than @tally, and more. */
	uint64_t uncredited, overcredited;

	/* Kept by sample_period.c. */
	struct progress {
		uint64_t period;	/* 0 if it is not known, and for a counting event */
		struct tally origin;	/* @tally less this is how far the period has come */
		uint64_t most_at_start; /* @tally.most, when the event last started or stopped */
		uint64_t overdue;	/* cycles of the workload since a sample fell due */
		bool lacked_room;	/* in a handler since the last sample */
		uint64_t head;		/* data_head on entry to the interrupt */
	} progress;
};

/* Those scheduled in on a CPU, from the call of add to the return of del. */
#define counted_for_each(counted, cpu)                                                   \
	for (struct counted *const *next_ = counted_on(cpu), *counted = *next_; counted; \
	     counted = *++next_)

/* Ends with NULL. */
struct counted *const *counted_on(unsigned int cpu);
/* NULL until its first add, and if it is no event of these counters. */
struct counted *counted_with_id(uint64_t id);

/* What one of the instructions of this SIM_INSTRUCTION adds, if the event is started. */
struct tally counted_occurrences(const struct harness *harness, const struct counted *counted,
				 const struct sim_event *event);
/* Do the monitors know what it counts? */
bool counted_is_judged(const struct harness *harness, const struct opened *opened);
/* Of @opened and its children, since its count was last reset. */
struct tally counted_tally(const struct opened *opened);
/* Will the monitors see each of its records as it is written? */
bool counted_shows_records(const struct counted *counted);

static inline bool counted_samples(const struct counted *counted)
{
	return counted->opened->attr.sample_period;
}

#endif
