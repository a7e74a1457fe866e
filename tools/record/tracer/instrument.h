/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cuts valgrind's blocks into pieces, and makes each write a run to the stream as it is left. */
#ifndef DRYPMU_TOOLS_RECORD_TRACER_INSTRUMENT_H
#define DRYPMU_TOOLS_RECORD_TRACER_INSTRUMENT_H

#include <pub_tool_basics.h>
#include <pub_tool_tooliface.h>

/* Sampling needs data addresses and the bytes of the code, which a trace does not. */
extern Bool instrument_details;

IRSB *instrument(VgCallbackClosure *closure, IRSB *block, const VexGuestLayout *layout,
		 const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
		 IRType host_word);

/* The program has stopped before the instruction at @next, perhaps in the middle of a piece. */
void instrument_settle(Addr next);

#endif
