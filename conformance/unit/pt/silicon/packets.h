/* SPDX-License-Identifier: GPL-2.0-only */
/* A trace as a list of packets and their places, read by libipt and without the model's help. */
#ifndef DRYPMU_CONFORMANCE_UNIT_PT_SILICON_PACKETS_H
#define DRYPMU_CONFORMANCE_UNIT_PT_SILICON_PACKETS_H

#include <glib.h>
#include <intel-pt.h>
#include <stdbool.h>

/* A bit each, so that sets can be written. The first ten are in the order of a PSB+. */
enum kind {
	PSB = 1 << 0,
	TSX = 1 << 1,
	EXEC = 1 << 2,
	FUP = 1 << 3,
	PIP = 1 << 4,
	VMCS = 1 << 5,
	TSC = 1 << 6,
	TMA = 1 << 7,
	CBR = 1 << 8,
	PSBEND = 1 << 9,
	TNT = 1 << 10,
	TIP = 1 << 11,
	PGE = 1 << 12,
	PGD = 1 << 13,
	MTC = 1 << 14,
	CYC = 1 << 15,
	OVF = 1 << 16,
	OTHER = 1 << 17, /* of a kind that no recording has */
	EDGE = 1 << 18,	 /* no packet: one stands at each end of the list */
};

#define IP_PACKETS (FUP | TIP | PGE | PGD)

struct packet {
	struct pt_packet raw;
	enum kind kind;
	size_t offset;
	size_t end;
	/* For a packet with an IP. */
	uint64_t ip;
	enum pt_ip_compression shortest;
	/* What the trace has shown before this packet. */
	size_t psbs;
	size_t pads;
	size_t enabled_at; /* the 16-byte boundary after the last PGD without an IP */
	bool overflowed;
};

/* Of struct packet, without PAD. NULL unless @bytes are whole packets, from a PSB on. */
GArray *packets_read(const uint8_t *bytes, size_t size);

/* The nearest packet on that side that is none of @skipped, or the edge. */
const struct packet *packet_after(const struct packet *packet, unsigned int skipped);
const struct packet *packet_before(const struct packet *packet, unsigned int skipped);
/* The kinds strictly between the two. */
unsigned int packets_between(const struct packet *first, const struct packet *last);

static inline bool packet_is_bare_pgd(const struct packet *packet)
{
	return packet->kind == PGD && packet->raw.payload.ip.ipc == pt_ipc_suppressed;
}

static inline size_t round_up(size_t offset, size_t unit)
{
	return (offset + unit - 1) / unit * unit;
}

#endif
