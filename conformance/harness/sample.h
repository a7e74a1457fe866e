/* SPDX-License-Identifier: GPL-2.0-only */
/* PERF_RECORD_SAMPLE, and the struct sample_id that ends other records. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_SAMPLE_H
#define DRYPMU_CONFORMANCE_HARNESS_SAMPLE_H

#include <asm/perf_regs.h>
#include <linux/perf_event.h>

#include "conformance/harness/reading.h"

/* Older headers lack it. */
#define SAMPLE_BRANCH_COUNTERS (UINT64_C(1) << 19)

struct sample_registers {
	uint64_t abi; /* 0 if the kernel gives none */
	uint64_t mask;
	const uint64_t *values;
	uint64_t ip; /* this and the next are 0 unless @mask has them */
	uint64_t cs;
};

/* Pointers lead into the record. A field that was not asked for is zero. */
struct sample {
	uint64_t type; /* the fields that it has */
	uint16_t misc;
	uint64_t identifier;
	uint64_t ip;
	uint32_t pid, tid;
	uint64_t time;
	uint64_t addr;
	uint64_t id, stream_id;
	uint32_t cpu, reserved;
	uint64_t period;
	struct reading reading;
	const uint64_t *callchain;
	uint64_t callchain_length;
	const uint8_t *raw;
	uint32_t raw_size;
	uint64_t branches;
	const struct perf_branch_entry *branch_stack;
	const uint64_t *branch_counts; /* with SAMPLE_BRANCH_COUNTERS */
	struct sample_registers user, interrupt;
	const uint8_t *stack;
	uint64_t stack_size, stack_filled;
	uint64_t weight;
	uint64_t data_src;
	uint64_t transaction;
	uint64_t phys_addr;
	uint64_t data_page_size, code_page_size;
	const uint8_t *aux;
	uint64_t aux_size;
};

/* False unless the fields that @attr asks for fill the record exactly. */
bool sample_parse(struct sample *sample, const struct perf_event_header *record,
		  const struct perf_event_attr *attr);
/* Takes the sample_id, if @attr asks for one, off the end of @body. */
void sample_parse_id(struct sample *sample, struct cursor *body,
		     const struct perf_event_attr *attr);
/* No record of such an event is larger, even with a LOST record ahead of it. */
uint64_t sample_largest_record(const struct perf_event_attr *attr);

#endif
