/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The pieces of code that this process has told the recorder of. */
#ifndef DRYPMU_TOOLS_RECORD_TRACER_PIECES_H
#define DRYPMU_TOOLS_RECORD_TRACER_PIECES_H

#include <pub_tool_basics.h>

#include <pub_tool_aspacemgr.h>

#include "conformance/record/stream.h"

/* Is it anonymous, or from a file that has no name, as a memfd? @segment may be NULL. */
Bool pieces_is_unfiled(const NSegment *segment);
/* Sends it, and returns its id. The bytes of one that is in no file are always sent. */
UInt pieces_define(const struct stream_piece *piece, Bool with_bytes);
/* Its instructions beyond the count are not there to be read. */
const struct stream_piece *pieces_get(UInt id);

/* The bytes that a run of the first @count instructions takes in the stream. */
SizeT pieces_run_size(const struct stream_piece *piece, UInt count);

#endif
