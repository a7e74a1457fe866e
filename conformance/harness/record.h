/* SPDX-License-Identifier: GPL-2.0-only */
/* A record of any type, taken apart by the layouts of linux/perf_event.h. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_RECORD_H
#define DRYPMU_CONFORMANCE_HARNESS_RECORD_H

#include "conformance/harness/sample.h"

/* clang-format off */
#define RECORD_FIELDS(X) \
	X(misc) X(size) X(pid) X(tid) X(ppid) X(ptid) X(time) X(id) X(stream_id) X(cpu) X(lost) \
	X(addr) X(len) X(pgoff) X(maj) X(min) X(ino) X(ino_generation) X(build_id_size) \
	X(build_id) X(prot) X(flags) X(aux_offset) X(aux_size) X(next_prev_pid) X(next_prev_tid) \
	X(nr_namespaces) X(mnt_dev) X(mnt_ino) X(ksym_type) X(old_len) X(new_len) X(hw_id) X(ip) \
	X(period) X(value) X(members) X(callchain_length) X(raw_size) X(user_abi) X(stack_size) \
	X(dyn_size) X(weight) X(data_src) X(transaction) X(intr_abi) X(phys_addr) \
	X(data_page_size) X(code_page_size) X(bpf_type) X(prog_id) X(tag) X(branches)
/* clang-format on */

enum record_field {
#define AS_FIELD(name) FIELD_##name,
	RECORD_FIELDS(AS_FIELD)
#undef AS_FIELD
	FIELD_COUNT
};

/* Ends with NULL. */
extern const char *const record_field_names[];

struct record {
	uint32_t type;
	uint64_t present; /* a bit for each field */
	uint64_t values[FIELD_COUNT];
	const uint8_t *tail; /* a name or code, with its padding */
	size_t tail_size;
	struct sample sample; /* of any other record, only its sample_id and its read_format */
};

static inline void record_set(struct record *record, enum record_field field, uint64_t value)
{
	record->present |= UINT64_C(1) << field;
	record->values[field] = value;
}

static inline bool record_has(const struct record *record, enum record_field field)
{
	return record->present >> field & 1;
}

/*
 * False unless it has the layout that an event with @attr gives its type. @record then points into
 * @header. A type that is not known has any layout.
 */
bool record_parse(struct record *record, const struct perf_event_header *header,
		  const struct perf_event_attr *attr);
/* Adds the fields of its sample or sample_id, but for those that the record has of its own. */
void record_add_sample_fields(struct record *record);
/* Such as "MMAP"; NULL for a type that is not known. */
const char *record_name(uint32_t type);

#endif
