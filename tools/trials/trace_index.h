/* SPDX-License-Identifier: GPL-2.0-only */
/* trace.json: the traces of one trial, and what a decoder needs to know about them. */
#ifndef DRYPMU_TOOLS_TRIALS_TRACE_INDEX_H
#define DRYPMU_TOOLS_TRIALS_TRACE_INDEX_H

#include "conformance/suite/selection.h"

#define TRACE_INDEX_NAME "trace.json"
#define TRACE_INDEX_CODE "code.bin"

struct trace_index;

struct trace_index *trace_index_new(const struct trial *trial, uint64_t seed);
void trace_index_free(struct trace_index *index);

/* Adds the next trace. False unless @description is as TAG_TRACE_BEGIN has it. */
bool trace_index_add(struct trace_index *index, const char *description);
/* A name without a folder, or NULL if there is no such trace. The next two need one. */
const char *trace_index_file(const struct trace_index *index, unsigned int number);
void trace_index_grow(struct trace_index *index, unsigned int number, size_t size);
void trace_index_mark_loss(struct trace_index *index, unsigned int number);

void trace_index_add_address(struct trace_index *index, uint64_t address);
void trace_index_mark_finished(struct trace_index *index);

char *trace_index_print(const struct trace_index *index);
/* The files that a printed index names; none if @text is no index. */
GStrv trace_index_list(const char *text);

#endif
