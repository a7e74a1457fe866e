/* SPDX-License-Identifier: GPL-2.0-only */
/* The tables that describe the generated vectors of one hardware unit. */
#ifndef DRYPMU_TOOLS_REGEN_UNIT_H
#define DRYPMU_TOOLS_REGEN_UNIT_H

#include "tools/regen/bits.h"
#include "tools/regen/draft.h"
#include "tools/regen/profile.h"

/* Comes from @mask of a CPUID register or of an MSR, from the board, or is an erratum. */
struct capability {
	const char *name;  /* in a case's "cpus" and "alter" */
	const char *label; /* in a case's id */
	uint64_t mask;
	const char *msr;
	const char *erratum;
	const char *leaf;
	enum cpuid_register reg;
	bool board; /* the profile's "board" gives it by name */
	bool hex;
};

#define CPUID(key, name, bits) .leaf = key, .reg = name, .mask = bits
#define ERRATUM(id) .erratum = id, .mask = BIT(0)

/* Non-zero on every x86 part, and 0 on a core without CPUID and MSRs. */
#define VENDOR_CAPABILITY "vendor", "vendor", CPUID("0x0", EBX, BITS(31, 0)), .hex = true

/* A part that the manual allows and nobody built: a profile with some capabilities altered. */
struct variant {
	const char *suffix;
	const char *base;
	struct alteration {
		unsigned int capability;
		uint64_t value;
	} alter[5];
	size_t count;
};

#define ALTER(...)                \
	.alter = { __VA_ARGS__ }, \
	.count = sizeof((struct alteration[]){ __VA_ARGS__ }) / sizeof(struct alteration)

/* One case, of which there is a copy for each set of the capabilities that @write asks for. */
struct family {
	const char *name;
	const char *about;
	const char *rules; /* separated by spaces */
	uint64_t needs;	   /* a bit for each capability that must be non-zero for it to apply */
	/* Adds the steps for one part, or none if the case does not apply to it. */
	void (*write)(struct draft *draft, unsigned int subject);
	unsigned int subject;
	/* The variants that get a copy, by suffix; if NULL, those that alter what it asks for. */
	const char *const *variants;
	uint64_t excludes; /* as @needs, for those that must be 0 */
};

#define ONLY(...) .variants = ((const char *const[]){ __VA_ARGS__, NULL })
#define NO_VARIANTS ONLY(NULL)

/* The members in order, up to @subject; any later ones by name. */
#define FAMILY(id, sentence, cited, required, function, ...)                    \
	{                                                                       \
		id, sentence, cited, required, function, .subject = __VA_ARGS__ \
	}

/* Becomes vectors/UNIT/generated/AREA.json, with ids that start with UNIT/AREA/. */
struct area {
	const char *name;
	const struct family *families;
	bool each_core_type; /* a hybrid's second core type gets copies of its own */
};

/* Each list ends with a zeroed element. */
struct unit {
	const char *name;
	const struct capability *capabilities;
	const struct variant *variants;
	const struct area *areas;
};

extern const struct unit pt_unit, bts_unit, ibs_unit, arc_unit, core_unit, pebs_unit, lbr_unit;

#endif
