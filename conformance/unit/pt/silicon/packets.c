// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/silicon/packets.h"

static enum kind kind_of(const struct pt_packet *raw)
{
	static const enum kind kinds[] = {
		[ppt_psb] = PSB,     [ppt_fup] = FUP,	 [ppt_pip] = PIP, [ppt_vmcs] = VMCS,
		[ppt_tsc] = TSC,     [ppt_tma] = TMA,	 [ppt_cbr] = CBR, [ppt_psbend] = PSBEND,
		[ppt_tnt_8] = TNT,   [ppt_tnt_64] = TNT, [ppt_tip] = TIP, [ppt_tip_pge] = PGE,
		[ppt_tip_pgd] = PGD, [ppt_mtc] = MTC,	 [ppt_cyc] = CYC, [ppt_ovf] = OVF,
	};

	if (raw->type == ppt_mode)
		return raw->payload.mode.leaf == pt_mol_tsx ? TSX : EXEC;
	return raw->type < G_N_ELEMENTS(kinds) && kinds[raw->type] ? kinds[raw->type] : OTHER;
}

/* PT-IP-01, PT-IP-02. */
static void expand_ip(struct packet *packet, uint64_t *last)
{
	const struct pt_packet_ip *sent = &packet->raw.payload.ip;
	const unsigned int bits = 8 * (packet->raw.size - 1);
	uint64_t upper = *last;

	if (sent->ipc == pt_ipc_suppressed)
		return;
	if (sent->ipc == pt_ipc_sext_48)
		upper = sent->ip >> 47 & 1 ? UINT64_MAX : 0;
	packet->ip = bits < 64 ? upper >> bits << bits | sent->ip : sent->ip;
	if (!((packet->ip ^ *last) >> 16))
		packet->shortest = pt_ipc_update_16;
	else if (!((packet->ip ^ *last) >> 32))
		packet->shortest = pt_ipc_update_32;
	else if (packet->ip >> 47 == 0 || packet->ip >> 47 == 0x1ffff)
		packet->shortest = pt_ipc_sext_48;
	else
		packet->shortest = pt_ipc_full;
	*last = packet->ip;
}

/* Lists @packet, and leaves in it what the next one inherits. */
static void take(GArray *packets, struct packet *packet, uint64_t *last_ip)
{
	packet->kind = kind_of(&packet->raw);
	if (packet->kind & IP_PACKETS)
		expand_ip(packet, last_ip);
	g_array_append_val(packets, *packet);

	if (packet->kind == PSB) {
		packet->psbs++;
		*last_ip = 0;
	}
	if (packet_is_bare_pgd(packet))
		packet->enabled_at = round_up(packet->end, 16);
	packet->overflowed |= packet->kind == OVF;
}

GArray *packets_read(const uint8_t *bytes, size_t size)
{
	g_autoptr(GArray) packets = g_array_new(FALSE, FALSE, sizeof(struct packet));
	struct packet packet = { .kind = EDGE };
	struct pt_packet_decoder *decoder;
	struct pt_config config;
	uint64_t last_ip = 0;

	pt_config_init(&config);
	config.begin = (uint8_t *)bytes;
	config.end = config.begin + size;
	decoder = pt_pkt_alloc_decoder(&config);
	if (!decoder)
		return NULL;
	g_array_append_val(packets, packet);
	pt_pkt_sync_set(decoder, 0);
	while (pt_pkt_next(decoder, &packet.raw, sizeof(packet.raw)) > 0) {
		packet.offset = packet.end;
		packet.end += packet.raw.size;
		if (packet.raw.type == ppt_pad)
			packet.pads++;
		else
			take(packets, &packet, &last_ip);
	}
	pt_pkt_free_decoder(decoder);
	packet.kind = EDGE;
	packet.offset = packet.end;
	g_array_append_val(packets, packet);

	if (packet.end != size || g_array_index(packets, struct packet, 1).kind != PSB ||
	    g_array_index(packets, struct packet, 1).offset)
		return NULL;
	return g_steal_pointer(&packets);
}

const struct packet *packet_after(const struct packet *packet, unsigned int skipped)
{
	if (packet->kind == EDGE && packet->end)
		return packet;
	do
		packet++;
	while (packet->kind & skipped & ~EDGE);
	return packet;
}

const struct packet *packet_before(const struct packet *packet, unsigned int skipped)
{
	if (packet->kind == EDGE && !packet->end)
		return packet;
	do
		packet--;
	while (packet->kind & skipped & ~EDGE);
	return packet;
}

unsigned int packets_between(const struct packet *first, const struct packet *last)
{
	unsigned int kinds = 0;

	while (++first < last)
		kinds |= first->kind;
	return kinds;
}
