/* SPDX-License-Identifier: GPL-2.0-only */
/* A kind of step is one function and one row in one of these tables. */
#ifndef DRYPMU_CONFORMANCE_STEPS_KIND_H
#define DRYPMU_CONFORMANCE_STEPS_KIND_H

#include "conformance/harness/harness.h"
#include "conformance/harness/pmu.h"
#include "conformance/steps/step.h"

enum step_scope {
	STEP_ANYWHERE,
	STEP_DRIVER,	/* makes its case a driver case */
	STEP_AT_POINTS, /* likewise, and runs other steps again for each of their interrupt points
			 */
};

/* Tables end with a NULL @run. */
struct step_kind {
	void (*run)(struct harness *harness, const cJSON *step);
	enum step_scope scope;
	const struct member *members; /* the first is the step's verb */
	bool (*check)(const cJSON *step, struct json_problem *problem);
};

/* What a PMU adds to the language of cases. Lists end with zeros, and any member may be NULL. */
struct pmu_vocabulary {
	const struct step_kind *steps;
	/* Of "machine". Each starts with the PMU's id, and ends with _at_boot if it needs Linux. */
	const struct member *options;
	const struct member *expectations; /* of an "expect" step */
	const char *const *features;	   /* that a case may need of a kernel */
	const char *pmi_name;		   /* in a "pmi" step, if not the PMU's id */

	/* These apply @options: before the machine is built, and before it starts. */
	void (*configure)(struct sim_setup *setup, const cJSON *options);
	void (*prepare)(struct harness *harness, const cJSON *options);
	/* A part of @options that has no effect, and where it has none; or NULL. */
	const cJSON *(*find_unused)(const cJSON *options, const char **where);
	/* Runs at each "expect" step about the machine. */
	void (*judge)(struct harness *harness, const cJSON *expect);
};

extern const struct step_kind register_steps[], running_steps[], execute_steps[], opening_steps[],
	platform_steps[], event_steps[], buffer_steps[], filter_steps[], scheduling_steps[],
	task_call_steps[], setting_steps[], sysfs_steps[], control_steps[], expect_steps[],
	interrupt_steps[], sweep_steps[];

/* The name of an event that its "open" step does not name. */
#define DEFAULT_EVENT "trace"
/* The members that hold lists of steps. Ends with NULL. */
extern const char *const step_list_keys[];

/* Ends with NULL. */
extern const char *const step_sysctl_names[];

extern const struct shape shape_step;
/* For a step that takes no argument. */
extern const struct shape shape_true;
/* The names of enum linux_context. */
extern const struct shape shape_context;
/* Names that must exist by the time their step runs: see names.c. */
extern const struct shape shape_task_name, shape_event_name;
/* A number, or its bounds. */
extern const struct shape shape_count;
#define COUNTS_OF(names) SHAPE(SHAPE_MAP, .choices = (names), .element = &shape_count)

/* Fails unless @count is within @bounds, if any. The failure names their key and then any @unit. */
void step_judge_count(struct harness *harness, const cJSON *bounds, const char *unit,
		      uint64_t count);

/* For a step that does not have the members of any kind, NULL. */
const struct step_kind *step_kind_of(const cJSON *step);

static inline const char *step_verb(const cJSON *step)
{
	return step_kind_of(step)->members->key;
}
/* The index of @name, which its shape has checked to be one of @choices. */
unsigned int step_choice(const char *const *choices, const char *name);

/* Each kind of step, ending with NULL. */
const struct step_kind *const *step_kinds(void);

/* Append @more, which may be NULL, to a zeroed array that the PMUs extend as the program starts. */
#define APPEND_MEMBERS(list, more) step_append(list, sizeof(list), more, sizeof(struct member))
#define APPEND_STRINGS(list, more) step_append(list, sizeof(list), more, sizeof(const char *))
void step_append(void *list, size_t room, const void *more, size_t each);

/* The members of an "expect" that are about one event; and how many of them @expect has. */
extern const struct member steps_event_expectations[];
int steps_expect_of_event(const cJSON *expect);
void steps_judge_event(struct harness *harness, const cJSON *expect);

/* A failed expectation of the case's own. */
#define step_fail_as(harness, name, ...)                                                   \
	harness_fail(harness,                                                              \
		     (struct failed_check){ "expect", (harness)->cpu, .symptom = (name) }, \
		     __VA_ARGS__)
#define step_fail(harness, ...) step_fail_as(harness, NULL, __VA_ARGS__)

#endif
