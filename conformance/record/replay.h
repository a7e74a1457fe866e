/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads the stream, and makes the machine do what the program did. */
#ifndef DRYPMU_CONFORMANCE_RECORD_REPLAY_H
#define DRYPMU_CONFORMANCE_RECORD_REPLAY_H

#include "conformance/record/recording.h"

/* Until STREAM_STOP, or the end of @fd. Returns the number of instructions. */
uint64_t replay(struct recording *recording, int fd);

#endif
