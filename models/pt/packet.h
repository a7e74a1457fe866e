/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* How packets are spelt: PT-PKT-01 to PT-PKT-10. Nothing here depends on what was sent before. */
#ifndef DRYPMU_MODELS_PT_PACKET_H
#define DRYPMU_MODELS_PT_PACKET_H

#include <stdbool.h>
#include <stdint.h>

/* A header of up to three bytes, then a payload of up to eight; each is little-endian. */
struct dry_pt_packet {
	uint64_t payload;
	uint32_t header;
	uint8_t header_size;
	uint8_t payload_size;
};

enum dry_pt_ip_packet {
	DRY_PT_PGD = 0x01,
	DRY_PT_TIP = 0x0d,
	DRY_PT_PGE = 0x11,
	DRY_PT_FUP = 0x1d,
};

/* PT-IP-01. */
enum dry_pt_ip_bytes {
	DRY_PT_IP_SUPPRESSED = 0,
	DRY_PT_IP_LOW_16 = 1,
	DRY_PT_IP_LOW_32 = 2,
	DRY_PT_IP_SIGNED_48 = 3,
	DRY_PT_IP_LOW_48 = 4,
	DRY_PT_IP_FULL = 6,
};

/* PT-EVT-01. */
enum dry_pt_cfe_type {
	DRY_PT_CFE_INTR = 1,
	DRY_PT_CFE_IRET = 2,
	DRY_PT_CFE_SMI = 3,
	DRY_PT_CFE_RSM = 4,
	DRY_PT_CFE_VMENTRY = 7,
	DRY_PT_CFE_VMEXIT = 8,
};

enum dry_pt_evd_type {
	DRY_PT_EVD_CR2 = 0,
	DRY_PT_EVD_EXIT_QUALIFICATION = 1,
	DRY_PT_EVD_EXIT_REASON = 2,
};

#define DRY_PT_TNT_BITS 6

#define DRY_PT_MODE_LONG 0x01
#define DRY_PT_MODE_DEFAULT_32 0x02
#define DRY_PT_MODE_IF 0x04
#define DRY_PT_MODE_TSX 0x20
#define DRY_PT_MODE_IN_TX 0x01
#define DRY_PT_MODE_TX_ABORT 0x02

#define DRY_PT_WOKEN_BY_INTERRUPT 0x01

#define DRY_PT_PACKET(header, header_size, payload, payload_size) \
	((struct dry_pt_packet){ payload, header, header_size, payload_size })
#define DRY_PT_EXTENDED(opcode, payload, size) DRY_PT_PACKET(0x02 | (opcode) << 8, 2, payload, size)

#define DRY_PT_PAD DRY_PT_PACKET(0x00, 1, 0, 0)
#define DRY_PT_HALF_PSB DRY_PT_EXTENDED(0x82, UINT64_C(0x820282028202), 6)
#define DRY_PT_PSBEND DRY_PT_EXTENDED(0x23, 0, 0)
#define DRY_PT_OVF DRY_PT_EXTENDED(0xf3, 0, 0)
#define DRY_PT_TRACE_STOP DRY_PT_EXTENDED(0x83, 0, 0)
/* @results has the newest in bit 0, and a 1 above the oldest. */
#define DRY_PT_TNT(results) DRY_PT_PACKET((results) << 1, 1, 0, 0)
#define DRY_PT_MODE(bits) DRY_PT_PACKET(0x99, 1, bits, 1)
#define DRY_PT_PIP(cr3, non_root) DRY_PT_EXTENDED(0x43, (cr3) >> 12 << 8 | (non_root), 6)
#define DRY_PT_VMCS(pointer) DRY_PT_EXTENDED(0xc8, (pointer) >> 12, 5)
#define DRY_PT_TSC(tsc) DRY_PT_PACKET(0x19, 1, tsc, 7)
#define DRY_PT_TMA(ctc, fast) DRY_PT_EXTENDED(0x73, (0xffff & (ctc)) | (0x1ff & (fast)) << 24, 5)
#define DRY_PT_MTC(ctc) DRY_PT_PACKET(0x59, 1, ctc, 1)
#define DRY_PT_CBR(ratio) DRY_PT_EXTENDED(0x03, 0xff & (ratio), 2)
#define DRY_PT_PTW(value, wide, has_fup) \
	DRY_PT_EXTENDED(0x12 | (wide) << 5 | (has_fup) << 7, value, (wide) ? 8 : 4)
#define DRY_PT_EXSTOP(has_fup) DRY_PT_EXTENDED(0x62 | (has_fup) << 7, 0, 0)
/* Power packets name C-states as MWAIT's hints do: the state less one, then the sub-state. */
#define DRY_PT_MWAIT(hints) DRY_PT_EXTENDED(0xc2, hints, 8)
#define DRY_PT_PWRE(hints) DRY_PT_EXTENDED(0x22, (hints) << 8, 2)
#define DRY_PT_PWRX(state, reason) DRY_PT_EXTENDED(0xa2, (state) << 4 | (state) | (reason) << 8, 5)
#define DRY_PT_CFE(type, vector, has_fup) \
	DRY_PT_EXTENDED(0x13, (type) | (has_fup) << 7 | (vector) << 8, 2)
#define DRY_PT_EVD(type, value) DRY_PT_PACKET(0x5302 | (type) << 16, 3, value, 8)

/* PEBS-PT-01. Items have 8 bytes. */
#define DRY_PT_BBP(type) DRY_PT_EXTENDED(0x63, type, 1)
#define DRY_PT_BIP(id, value) DRY_PT_PACKET((id) << 3 | 0x04, 1, value, 8)
#define DRY_PT_BEP(has_fup) DRY_PT_EXTENDED(0x33 | (has_fup) << 7, 0, 0)

static inline unsigned int dry_pt_size(struct dry_pt_packet packet)
{
	return packet.header_size + packet.payload_size;
}

static inline struct dry_pt_packet dry_pt_ip_packet(enum dry_pt_ip_packet kind,
						    enum dry_pt_ip_bytes form, uint64_t ip)
{
	static const uint8_t sizes[] = { 0, 2, 4, 6, 6, 0, 8 };

	return DRY_PT_PACKET(kind | form << 5, 1, ip, sizes[form]);
}

/* For a @count below 2^61. */
static inline struct dry_pt_packet dry_pt_cyc_packet(uint64_t count)
{
	uint64_t rest = count >> 5;
	struct dry_pt_packet packet = DRY_PT_PACKET((count & 0x1f) << 3 | (rest ? 7 : 3), 1, 0, 0);

	for (; rest && packet.payload_size < 8; rest >>= 7)
		packet.payload |= ((rest & 0x7f) << 1 | (rest > 0x7f)) << 8 * packet.payload_size++;
	return packet;
}

/* The room that dry_pt_encode() needs, whatever the size of the packet. */
#define DRY_PT_ENCODE_ROOM 11

/* Returns the packet's size. Bytes after it are overwritten, which lets the stores be wide. */
static inline unsigned int dry_pt_encode(uint8_t *at, struct dry_pt_packet packet)
{
	at[0] = packet.header;
	at[1] = packet.header >> 8;
	at[2] = packet.header >> 16;
	at += packet.header_size;
	at[0] = packet.payload;
	at[1] = packet.payload >> 8;
	at[2] = packet.payload >> 16;
	at[3] = packet.payload >> 24;
	at[4] = packet.payload >> 32;
	at[5] = packet.payload >> 40;
	at[6] = packet.payload >> 48;
	at[7] = packet.payload >> 56;
	return dry_pt_size(packet);
}

#endif
