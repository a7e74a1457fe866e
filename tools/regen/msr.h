/* SPDX-License-Identifier: GPL-2.0-only */
/* Registers, their fields, and the steps that access them. */
#ifndef DRYPMU_TOOLS_REGEN_MSR_H
#define DRYPMU_TOOLS_REGEN_MSR_H

#include <stdbool.h>
#include <stddef.h>

#include "tools/regen/draft.h"

/* Capability 0 is the unit itself, so as a @feature it means always, and as a @map none. */
struct field {
	const char *name;
	uint64_t mask;
	unsigned int feature; /* the capability without which the field must be 0 */
	unsigned int map;     /* the capability that has a bit for each legal encoding */
	uint64_t enable; /* the bit of the same register without which the field has no effect */
};

struct msr {
	const char *name;
	const struct field *fields; /* ends with a zeroed element; NULL for a plain number */
	bool auxiliary;		    /* of an ARC core: reached by LR and SR */
};

enum outcome {
	FAULTS,
	SUCCEEDS
};

static inline enum outcome only_if(bool allowed)
{
	return allowed ? SUCCEEDS : FAULTS;
}

/* @pattern with @number for its "#", as in "IA32_PMC#". The text lasts as long as the program. */
const char *msr_name(const char *pattern, unsigned int number);
#define MSR(text) (&(const struct msr){ .name = (text) })
#define MSR_N(pattern, number) MSR(msr_name(pattern, number))

/* The bits of all fields. */
uint64_t msr_defined_bits(const struct msr *msr);

void step_write(struct draft *draft, const struct msr *msr, uint64_t value, enum outcome outcome);

/* These two add no step if there is nothing to write. */
void step_write_each(struct draft *draft, const struct msr *msr, const uint64_t *values,
		     size_t count, enum outcome outcome);
void step_write_bits(struct draft *draft, const struct msr *msr, uint64_t value, uint64_t bits,
		     enum outcome outcome);

void step_read(struct draft *draft, const struct msr *msr, uint64_t expected);

/* Compares only the fields that @fields touches. */
void step_read_fields(struct draft *draft, const struct msr *msr, uint64_t expected,
		      uint64_t fields);

/* A read of any value. */
void step_try_read(struct draft *draft, const struct msr *msr, enum outcome outcome);

void step_write_then_read(struct draft *draft, const struct msr *msr, uint64_t written,
			  uint64_t read);

/* A read, and a write of 0, that either both fault or both succeed. */
void step_access(struct draft *draft, const struct msr *msr, enum outcome outcome);

/*
 * Each bit of @legal can be set, and all of them read back together. Each other bit faults, alone
 * and beside those, unless it is @unknown. The register is 0 afterwards.
 */
void step_legal_bits(struct draft *draft, const struct msr *msr, uint64_t legal, uint64_t unknown);

/* @kind is "warm" or "cold". */
void step_reset(struct draft *draft, const char *kind);

/* Steps start on CPU 1, and CPU 0 is of the same core type. */
void step_cpu(struct draft *draft, unsigned int cpu);

#endif
