/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * When IBS's interrupts arrive. Linux has races with an NMI inside start and stop, and whether one
 * lands there by chance changes with every register access that a patch adds. So an interrupt
 * waits for a callback of the IBS PMUs to return, unless a case asks for it at that very point.
 * No rule gives the skid a least length, so a callback that itself waits for the interrupt gets it.
 */
#ifndef DRYPMU_CONFORMANCE_PMUS_IBS_SKID_H
#define DRYPMU_CONFORMANCE_PMUS_IBS_SKID_H

#include "conformance/harness/harness.h"

/* The interrupts that are on their way to @cpu reach it now. */
void ibs_skid_end(struct sim_cpu *cpu);

#endif
