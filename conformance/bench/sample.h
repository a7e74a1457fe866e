/* SPDX-License-Identifier: GPL-2.0-only */
/* PERF_RECORD_SAMPLE, with the fields that a vector can ask for. */
#ifndef DRYPMU_CONFORMANCE_BENCH_SAMPLE_H
#define DRYPMU_CONFORMANCE_BENCH_SAMPLE_H

#include <stdbool.h>
#include <stdint.h>

#include <linux/perf_event.h>

/* Pointers lead into the record. A field that was not asked for is zero. */
struct sample {
	uint16_t misc;
	uint64_t ip;
	uint32_t pid;
	uint64_t time;
	uint64_t addr;
	uint32_t cpu;
	uint64_t period;
	const uint64_t *callchain;
	uint64_t callchain_length;
	const uint8_t *raw;
	uint32_t raw_size;
	uint64_t weight;
	uint64_t data_src;
	uint64_t phys_addr;
	const uint8_t *aux;
	uint64_t aux_size;
};

/* PERF_SAMPLE_* without that prefix. Ends with NULL. */
extern const char *const sample_field_names[];
uint64_t sample_field_named(const char *name);

/* False unless the fields of @type fill the record exactly. */
bool sample_parse(struct sample *sample, const struct perf_event_header *record, uint64_t type);

#endif
