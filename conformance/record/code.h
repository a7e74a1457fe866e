/* SPDX-License-Identifier: GPL-2.0-only */
/* The pieces of code that the tracer has described for one process. */
#ifndef DRYPMU_CONFORMANCE_RECORD_CODE_H
#define DRYPMU_CONFORMANCE_RECORD_CODE_H

#include <glib.h>

#include "conformance/record/stream.h"

/* All that a whole run needs, in as few bytes as it can be. */
struct piece {
	uint64_t address;
	uint32_t first; /* of its instructions */
	uint16_t size;
	uint8_t count;
	uint8_t exit;
	uint8_t last_length;
};

struct code {
	GArray *pieces; /* by id */
	GArray *instructions;
	GHashTable *pages;  /* by address, the bytes that the tracer has sent */
	GHashTable *copies; /* by page, what jit.c has made; counted as g_rc_box does */
};

void code_init(struct code *code);
void code_copy(struct code *code, const struct code *original);
void code_clear(struct code *code);
/* False if the @size bytes are no struct stream_piece. */
bool code_define(struct code *code, const void *message, size_t size);

void code_write(struct code *code, uint64_t address, const uint8_t *bytes, size_t size);
/* A byte that the tracer has not sent reads as 0, which decodes as no branch. */
void code_read(const struct code *code, uint64_t address, uint8_t *bytes, size_t size);

static inline const struct stream_instruction *code_instructions(const struct code *code,
								 const struct piece *piece)
{
	return &g_array_index(code->instructions, struct stream_instruction, piece->first);
}

#endif
