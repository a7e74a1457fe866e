/* SPDX-License-Identifier: GPL-2.0-only */
/* The edges of the code under test that a case took, and their form in messages. */
#ifndef DRYPMU_CONFORMANCE_OBSERVE_EDGES_H
#define DRYPMU_CONFORMANCE_OBSERVE_EDGES_H

#include "conformance/protocol/job.h"
#include "driver/edges.h"

struct harness;

/* If the job asks for them: the set for the kernel to fill, which is told as the case ends. */
struct edges *edges_begin(struct harness *harness);

/* Adds those that @message tells, if any. */
void edges_take_message(struct edges *edges, const struct message *message);
/* Returns how many of @more were new to @edges. */
unsigned int edges_merge(struct edges *edges, const struct edges *more);

#endif
