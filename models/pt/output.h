/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Output to memory, and the pointers that follow it: the PT-OUT rules and PT-REG-10. */
#ifndef DRYPMU_MODELS_PT_OUTPUT_H
#define DRYPMU_MODELS_PT_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct dry_pt;

/* How far the trace had got at some moment. */
struct dry_pt_progress {
	uint64_t base;
	uint64_t mask_ptrs;
	uint32_t byte_count;
};

struct dry_pt_output {
	/* The two MSRs. */
	uint64_t base;
	uint32_t mask_or_index; /* bits 31:0 of MASK_PTRS */
	uint32_t offset;
	/* The region being filled. */
	uint64_t address;
	uint64_t size;
	uint64_t entry; /* its ToPA entry, as it was when output got there (PT-TOPA-04) */
	uint32_t early_pmi_offset; /* 0 if none is to come */
	bool open;
	uint64_t written; /* bytes given to the port, ever */
	struct dry_pt_progress latest;
	struct dry_pt_progress visible; /* to RDMSR while tracing */
};

/* Reports an operational error, ends output, and is false. */
#define DRY_PT_OUTPUT_ERROR(pt, rule, ...)                                          \
	(dry_port_report((pt)->port, DRY_VIOLATION_OPERATIONAL, rule, __VA_ARGS__), \
	 dry_pt_output_end(pt, DRY_STATUS_ERROR), false)

struct dry_pt_progress dry_pt_progress(const struct dry_pt *pt);
/* Makes what RDMSR sees exact, until the next bytes are written. */
void dry_pt_output_publish(struct dry_pt *pt);

/* These are false if output has ended, with Stopped or Error set. */
bool dry_pt_output_open(struct dry_pt *pt);
bool dry_pt_output_write(struct dry_pt *pt, const uint8_t *bytes, size_t size);
void dry_pt_output_end(struct dry_pt *pt, uint64_t reason);

#endif
