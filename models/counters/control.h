/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* What the control registers ask of each counter. */
#ifndef DRYPMU_MODELS_COUNTERS_CONTROL_H
#define DRYPMU_MODELS_COUNTERS_CONTROL_H

#include "models/counters/counters.h"

/* To be called after a change to the registers of the counters in @set. */
void dry_counters_decode(struct dry_counters *counters, uint64_t set);
/* Is it the odd half of a merged pair? */
bool dry_counters_is_merged(const struct dry_counters *counters, unsigned int number);
/* Reports it if the counter's event, or the count that it starts from, is not for that counter. */
void dry_counters_check(const struct dry_counters *counters, unsigned int number);
/* The members of the same names change. */
void dry_counters_set_precise(struct dry_counters *counters, uint64_t precise, uint64_t facilities);
/* CNT-ACR-01: the counters in @causes have overflowed. */
void dry_counters_auto_reload(struct dry_counters *counters, uint64_t causes);

#endif
