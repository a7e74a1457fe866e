/* SPDX-License-Identifier: GPL-2.0-only */
/* Keeps track of the circumstances that every failure is reported with. */
#ifndef DRYPMU_CONFORMANCE_HARNESS_CIRCUMSTANCES_H
#define DRYPMU_CONFORMANCE_HARNESS_CIRCUMSTANCES_H

#include "conformance/harness/harness.h"
#include "conformance/input/circumstance.h"

/* The set that holds that circumstance if @condition does, or else the empty set. */
#define IF(name, condition) ((condition) ? CIRCUMSTANCE(name) : 0)

void circumstances_begin_step(const struct harness *harness, const char *verb);
void circumstances_end_step(const struct harness *harness, const char *verb);
void circumstances_see_nmi(unsigned int cpu);
/* These hold from now on. */
void circumstances_add(circumstance_set set);
void circumstances_see_kernel(struct harness *harness, const struct linux_event *event);

/* The set of those that hold now: see input/circumstance.h. */
circumstance_set circumstances_of(struct harness *harness);

#endif
