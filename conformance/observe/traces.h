/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What a case tells of its traces if the job asks, in messages of the kind MESSAGE_LOG. They go
 * this way because a sandboxed runner can write no file. Bytes are in base64, and "cpu" is the
 * number of a trace, counted from 0 in the order in which they begin.
 */
#ifndef DRYPMU_CONFORMANCE_OBSERVE_TRACES_H
#define DRYPMU_CONFORMANCE_OBSERVE_TRACES_H

#define TAG_TRACE_PREFIX "trace-"

/* The text is JSON: "name", "unit", "kind", for PT "mtc_freq", and in a driver case "event". */
#define TAG_TRACE_BEGIN "trace-begin"
#define TAG_TRACE_BYTES "trace-bytes"
#define TAG_TRACE_LOSS "trace-loss" /* after the bytes so far */

/* These are about all traces of the case. */
#define TAG_TRACE_CODE "trace-code"	  /* the next bytes of the program */
#define TAG_TRACE_ADDRESS "trace-address" /* the program has run at the address in "cycle" */
#define TAG_TRACE_END "trace-end"	  /* the case has run to its end */

#endif
