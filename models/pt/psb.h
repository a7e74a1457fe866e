/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* PacketByteCnt, and the PSB+ that it triggers: the PT-PSB rules. */
#ifndef DRYPMU_MODELS_PT_PSB_H
#define DRYPMU_MODELS_PT_PSB_H

#include <stdbool.h>
#include <stdint.h>

struct dry_pt;

struct dry_pt_psb {
	uint32_t count; /* bytes sent since the last threshold that got its PSB */
	uint32_t period;
	uint32_t due;  /* the count at which the next PSB comes: the period plus a lag */
	uint32_t poll; /* on a big core, a count at which it looks at the threshold */
};

/* Takes the count from STATUS. True if this enable has to begin with a PSB+. */
bool dry_pt_psb_start(struct dry_pt *pt);
/* Leaves the count in STATUS. */
void dry_pt_psb_stop(struct dry_pt *pt);
/* @status, with its PacketByteCnt and PendPSB as they read after @count bytes. */
uint64_t dry_pt_psb_status(const struct dry_pt *pt, uint64_t status, uint32_t count);

/* Only between instructions, with every earlier packet kept. @with_ip adds MODE.Exec and FUP. */
void dry_pt_send_psb(struct dry_pt *pt, uint64_t ip, bool with_ip);
/* Before the WRMSR at @ip clears TraceEn: a big core does not wait for its next poll. */
void dry_pt_send_owed_psb(struct dry_pt *pt, uint64_t ip);

#endif
