/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Packets whose form or place depends on those before them. */
#ifndef DRYPMU_MODELS_PT_SEND_H
#define DRYPMU_MODELS_PT_SEND_H

#include "models/pt/last_ip.h"
#include "models/pt/return_stack.h"

struct dry_pt;

#define DRY_PT_NO_RESULTS 1
#define DRY_PT_MODE_UNKNOWN 0xff

struct dry_pt_sender {
	uint64_t first_result_at; /* in waking cycles */
	uint32_t results;	  /* of branches, waiting for a TNT, below a marker bit */
	uint8_t mode;		  /* the last MODE.Exec */
	struct dry_pt_last_ip last_ip;
	struct dry_pt_return_stack returns;
};

/* The decoder may have missed any packet so far: nothing later is to depend on one. */
void dry_pt_sender_forget(struct dry_pt_sender *sender);

/* Sends the branch results that are waiting, if any. Every other packet does this first. */
void dry_pt_send_results(struct dry_pt *pt);
/* A CYC for the present, if the threshold allows one. */
void dry_pt_send_cyc(struct dry_pt *pt);
void dry_pt_send(struct dry_pt *pt, struct dry_pt_packet packet);
/* For a packet that a CYC may precede (PT-TIME-06). */
void dry_pt_send_timed(struct dry_pt *pt, struct dry_pt_packet packet);

/* A TIP, PGE or PGD. */
void dry_pt_send_ip(struct dry_pt *pt, enum dry_pt_ip_packet kind, uint64_t ip);
void dry_pt_send_whole_ip(struct dry_pt *pt, enum dry_pt_ip_packet kind, uint64_t ip);
void dry_pt_send_bare_pgd(struct dry_pt *pt);
void dry_pt_send_fup(struct dry_pt *pt, uint64_t ip);

/* These describe the core as it is now. MODE.Exec is left out if the decoder already has it. */
void dry_pt_send_exec_mode(struct dry_pt *pt);
/* These are left out unless their enables allow them (PT-EN-09). */
void dry_pt_send_tsx_mode(struct dry_pt *pt, bool aborted);
void dry_pt_send_pip(struct dry_pt *pt);
void dry_pt_send_vmcs(struct dry_pt *pt);

#endif
