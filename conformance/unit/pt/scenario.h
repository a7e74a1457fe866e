/* SPDX-License-Identifier: GPL-2.0-only */
/* A short run from enable to disable, with every packet that it must send. */
#ifndef DRYPMU_CONFORMANCE_UNIT_PT_SCENARIO_H
#define DRYPMU_CONFORMANCE_UNIT_PT_SCENARIO_H

#include "conformance/unit/pt/listing.h"
#include "conformance/unit/pt/rig.h"

/* What an enable without a PSB sends, when it sets PacketEn. */
#define BEGIN "CBR(20) EXEC(64) PGE(1000) "

enum ring {
	SAME_RING,
	KERNEL,
	USER,
};

/*
 * The clock runs for @after cycles, then the core does @kind from where it stands. A @to of 0 is
 * the next instruction, two bytes on. The kind implies the changes to VMX, TSX and RFLAGS.IF.
 */
struct move {
	uint64_t to;
	uint64_t after;
	uint64_t value; /* also the VMCS of a VMPTRLD and the ratio of a change of frequency */
	uint64_t cr3;	/* 0 for no change */
	enum dry_flow_kind kind;
	enum ring ring;
	uint8_t size;
	bool to_32_bit;
};

/* Range 0 is 1000-1fff and range 1 is 3000-3fff; CR3_MATCH holds RIG_CR3. */
struct scenario {
	const char *about;
	uint64_t ctl;
	const char *packets;
	const char *on_big_core; /* if they differ there */
	struct move moves[10];
	uint64_t start_cycle;
	uint64_t status; /* bits that must be set before the disable */
	bool with_psb;
};

void scenario_move(const struct move *move);
/* On an Atom, then on a big core. */
void scenario_check(const struct scenario *scenario);

#endif
