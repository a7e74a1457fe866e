/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Everything a hardware block does to the world outside it goes through a port. */
#ifndef DRYPMU_MODELS_PORT_H
#define DRYPMU_MODELS_PORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct dry_instruction;

/* "No event is coming", for functions that return a cycle. */
#define DRY_NEVER UINT64_MAX

enum dry_access {
	DRY_ACCESS_OK,
	DRY_ACCESS_FAULT,    /* #GP; the port has been told why, and nothing changed */
	DRY_ACCESS_NOT_MINE, /* another block's register, or nobody's */
};

enum dry_violation_kind {
	DRY_VIOLATION_FAULT,	   /* the access raises #GP */
	DRY_VIOLATION_OPERATIONAL, /* hardware sets its error bit and gives up */
	DRY_VIOLATION_UNDEFINED,   /* accepted, but the rules promise nothing about the result */
	DRY_VIOLATION_UNMODELLED,  /* legal, and beyond the model: not the software's fault */
};

struct dry_violation {
	enum dry_violation_kind kind;
	const char *rule; /* such as "PT-GP-11"; NULL for DRY_VIOLATION_UNMODELLED */
	char reason[128]; /* such as "CPUID.14H.1:EAX allows MTCFreq 0, 3, 6, 9" */
};

/*
 * What a block's output alone cannot tie to the instruction stream. PT's come with a position:
 * the number of bytes that the port has been given, or will be given, before the mark.
 */
enum dry_trace_mark {
	DRY_MARK_SYNC,	   /* a PSB starts here; it describes the core as it is now */
	DRY_MARK_OVERFLOW, /* the internal buffer is full: packets are dropped from now on */
	DRY_MARK_RESUME,   /* the OVF packet starts here; nothing from now on is dropped */
	DRY_MARK_CUT,	   /* output ends here (STOP, error, reset); buffered bytes are gone */
	DRY_MARK_BLOCKS,   /* the packets of a PEBS record start here */
	DRY_MARK_BLOCKS_END,
	DRY_MARK_RECORD_DROPPED, /* BTS or PEBS has no room for one */
	/* IBS: how a tag ends. The position is the address of the engine's control MSR. */
	DRY_MARK_TAGGED, /* not an end: the latest instruction has the op or fetch that is picked */
	DRY_MARK_SAMPLED,   /* Val is set */
	DRY_MARK_DISCARDED, /* flushed or filtered: a period passes with no sample */
	/* For these two, the position is a set of counters, as in IA32_PERF_GLOBAL_STATUS. */
	DRY_MARK_COUNTER_OVERFLOW,
	DRY_MARK_PEBS_RECORD,	/* before the counters are reloaded */
	DRY_MARK_BRANCH_RECORD, /* the position is the number of entries that the branch takes */
};

/* The registers of a PEBS record. */
struct dry_registers {
	uint64_t flags;
	uint64_t general[16]; /* in the order of their encodings: AX, CX, DX, BX, SP, BP, SI, DI */
	uint64_t xmm[16][2];
};

struct dry_port {
	void *context;
	/* Physical memory, or for the debug store linear. False if nothing answers at that address.
	 */
	bool (*read)(void *context, uint64_t address, void *data, size_t size);
	bool (*write)(void *context, uint64_t address, const void *data, size_t size);
	/* PT has raised a PMI, which IA32_PERF_GLOBAL_STATUS shows before the skid. May be NULL. */
	void (*cause)(void *context);
	/* The block's interrupt reaches the core, its skid already spent. */
	void (*interrupt)(void *context);
	void (*violation)(void *context, const struct dry_violation *violation);
	/* May be NULL. */
	void (*mark)(void *context, enum dry_trace_mark mark, uint64_t position);
	/* Fills in zeroed @registers as they are after @instruction. May be NULL. */
	void (*registers)(void *context, const struct dry_instruction *instruction,
			  struct dry_registers *registers);
};

void dry_port_report(const struct dry_port *port, enum dry_violation_kind kind, const char *rule,
		     const char *format, ...) __attribute__((format(printf, 4, 5)));

#endif
