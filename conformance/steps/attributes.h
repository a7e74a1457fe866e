/* SPDX-License-Identifier: GPL-2.0-only */
/* The "attr" of a step, which gives members of perf_event_attr. */
#ifndef DRYPMU_CONFORMANCE_STEPS_ATTRIBUTES_H
#define DRYPMU_CONFORMANCE_STEPS_ATTRIBUTES_H

#include "conformance/harness/event_syntax.h"
#include "conformance/input/shape.h"

extern const struct shape shape_attr;

/* @attributes may be NULL. What it does not give stays as it is. */
void attributes_apply(union event_attr *attr, const cJSON *attributes);
/* The word of aux_start_paused, aux_pause and aux_resume, which older headers do not name. */
uint32_t attributes_aux_action(const union event_attr *attr);

#endif
