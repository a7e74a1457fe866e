/* SPDX-License-Identifier: GPL-2.0-only */
/* A random "open" step while it is made, and the parts that PMUs make theirs of. */
#ifndef DRYPMU_CONFORMANCE_GENERATE_DRAFT_H
#define DRYPMU_CONFORMANCE_GENERATE_DRAFT_H

#include "conformance/generate/dice.h"
#include "conformance/generate/values.h"
#include "conformance/harness/pmu.h"

/* One choice in this many ignores what the CPU or the driver allows. */
#define RECKLESS 40

struct draft {
	uint64_t *dice;
	const struct dry_identity *cpu;
	bool leader_traces;
	bool unprivileged; /* its opener may not watch the kernel */
	const char *name;  /* for "as" */
	GString *event;
	cJSON *step, *attr;
};

/* What `drypmu explore` needs to make cases for a PMU. All but the first may be NULL or false. */
struct pmu_hints {
	/* Sets the name and the event. The CPU should accept most, since a refusal tests little. */
	void (*draft_event)(struct draft *draft);
	void (*add_options)(uint64_t *dice, const struct dry_identity *cpu, cJSON *machine);
	cJSON *(*own_step)(uint64_t *dice);
	bool takes_precise_events;
	bool terms_are_options; /* so that an event is still the same one without them */
};

static inline uint64_t draft_has(const struct draft *draft, enum dry_capability_id id)
{
	return dry_capability_get(draft->cpu, id);
}

/* These two add theirs in one draft of @one_in. */
void draft_flag(struct draft *draft, const char *key, unsigned int one_in);
bool draft_term(struct draft *draft, const char *term, enum dry_capability_id needs,
		unsigned int one_in);
void draft_add_term(struct draft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A modifier, which may be empty. */
const char *draft_rings(struct draft *draft);
const char *draft_generic_event(struct draft *draft);
uint32_t draft_period(uint64_t *dice);
uint32_t draft_data_pages(uint64_t *dice);

void draft_aux_buffer(struct draft *draft);
/* A sample has each of the NULL-ended @fields in one draft of three. */
void draft_sampling(struct draft *draft, const char *const *fields);
/* Adds to the sample type, unless it is there. */
void draft_field(struct draft *draft, const char *field);
/* All of a core counter's event. */
void draft_counter(struct draft *draft, const char *event, const char *rings, bool can_sample);
/* software.c: all of a software event. */
void draft_software(struct draft *draft);

/* attributes.c: what perf's core does for an event of any PMU. */
void draft_side_band(struct draft *draft);
void draft_read_format(struct draft *draft);
void draft_inheritance(struct draft *draft);
/* One that is chosen without regard to the others, so perf may well refuse it. */
void draft_stray_attribute(struct draft *draft);
/* Only for a counter that samples. */
void draft_branch_stack(struct draft *draft);
/* Only for a software event or a counter that samples. */
void draft_sample_fields(struct draft *draft);

#endif
