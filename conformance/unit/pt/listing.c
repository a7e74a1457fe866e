// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/listing.h"

#include <glib.h>
#include <intel-pt.h>
#include <inttypes.h>

#include "conformance/unit/pt/rig.h"

struct reader {
	GString *text;
	uint64_t last_ip;
};

#define SAY(reader, ...) g_string_append_printf((reader)->text, " " __VA_ARGS__)

static void say_ip(struct reader *reader, const char *name, const struct pt_packet_ip *packet)
{
	static const uint64_t kept[] = {
		[pt_ipc_update_16] = DRY_MASK(63, 16),
		[pt_ipc_update_32] = DRY_MASK(63, 32),
		[pt_ipc_update_48] = DRY_MASK(63, 48),
		[pt_ipc_full] = 0,
	};

	if (packet->ipc == pt_ipc_suppressed) {
		SAY(reader, "%s", name);
		return;
	}
	reader->last_ip = (reader->last_ip & kept[packet->ipc]) | packet->ip;
	if (packet->ipc == pt_ipc_sext_48 && (packet->ip & DRY_BIT(47)))
		reader->last_ip |= DRY_MASK(63, 48);
	SAY(reader, "%s(%" PRIx64 ")", name, reader->last_ip);
}

static void say_tnt(struct reader *reader, const struct pt_packet_tnt *packet)
{
	SAY(reader, "TNT(");
	for (unsigned int bit = packet->bit_size; bit--;)
		g_string_append_c(reader->text, packet->payload >> bit & 1 ? 'T' : 'N');
	g_string_append_c(reader->text, ')');
}

/* libipt 2.0.5 drops the IF bit, so that comes from the packet's own @bytes. */
static void say_mode(struct reader *reader, const struct pt_packet_mode *mode, const uint8_t *bytes)
{
	if (mode->leaf == pt_mol_tsx)
		SAY(reader, "TSX(%s%s)", mode->bits.tsx.intx ? "in" : "out",
		    mode->bits.tsx.abrt ? ",abort" : "");
	else
		SAY(reader, "EXEC(%d%s)", mode->bits.exec.csl ? 64 : 16 << mode->bits.exec.csd,
		    bytes[1] & 4 ? ",if" : "");
}

static void say_packet(struct reader *reader, const struct pt_packet *packet, const uint8_t *bytes)
{
	static const char *const names[] = {
		[ppt_psb] = "PSB",     [ppt_psbend] = "PSBEND", [ppt_stop] = "STOP",
		[ppt_ovf] = "OVF",     [ppt_fup] = "FUP",	[ppt_tip] = "TIP",
		[ppt_tip_pge] = "PGE", [ppt_tip_pgd] = "PGD",
	};

	switch (packet->type) {
	case ppt_pad:
		break;
	case ppt_psb:
	case ppt_psbend:
	case ppt_stop:
	case ppt_ovf:
		if (packet->type == ppt_psb)
			reader->last_ip = 0;
		SAY(reader, "%s", names[packet->type]);
		break;
	case ppt_fup:
	case ppt_tip:
	case ppt_tip_pge:
	case ppt_tip_pgd:
		say_ip(reader, names[packet->type], &packet->payload.ip);
		break;
	case ppt_tnt_8:
		say_tnt(reader, &packet->payload.tnt);
		break;
	case ppt_mode:
		say_mode(reader, &packet->payload.mode, bytes);
		break;
	case ppt_pip:
		SAY(reader, "PIP(%" PRIx64 "%s)", packet->payload.pip.cr3,
		    packet->payload.pip.nr ? ",nr" : "");
		break;
	case ppt_vmcs:
		SAY(reader, "VMCS(%" PRIx64 ")", packet->payload.vmcs.base);
		break;
	case ppt_cbr:
		SAY(reader, "CBR(%u)", packet->payload.cbr.ratio);
		break;
	case ppt_tsc:
		SAY(reader, "TSC(%" PRIx64 ")", packet->payload.tsc.tsc);
		break;
	case ppt_tma:
		SAY(reader, "TMA(%u,%u)", packet->payload.tma.ctc, packet->payload.tma.fc);
		break;
	case ppt_mtc:
		SAY(reader, "MTC(%u)", packet->payload.mtc.ctc);
		break;
	case ppt_cyc:
		SAY(reader, "CYC(%" PRIu64 ")", packet->payload.cyc.value);
		break;
	case ppt_ptw:
		SAY(reader, "PTW%d(%" PRIx64 "%s)", pt_ptw_size(packet->payload.ptw.plc),
		    packet->payload.ptw.payload, packet->payload.ptw.ip ? ",ip" : "");
		break;
	case ppt_exstop:
		SAY(reader, "EXSTOP%s", packet->payload.exstop.ip ? "(ip)" : "");
		break;
	case ppt_mwait:
		SAY(reader, "MWAIT(%x)", packet->payload.mwait.hints);
		break;
	case ppt_pwre:
		SAY(reader, "PWRE(C%u.%u)", packet->payload.pwre.state + 1,
		    packet->payload.pwre.sub_state);
		break;
	case ppt_pwrx:
		SAY(reader, "PWRX(C%u,C%u%s)", packet->payload.pwrx.last + 1,
		    packet->payload.pwrx.deepest + 1, packet->payload.pwrx.interrupt ? ",int" : "");
		break;
	default:
		ck_abort_msg("unexpected packet of type %d", packet->type);
	}
}

/* PT-PKT-10, which libipt 2.0.5 does not know. Returns the size, or 0 for any other packet. */
static size_t say_event(struct reader *reader, const uint8_t *bytes)
{
	uint64_t value = 0;

	if (bytes[0] == 0x02 && bytes[1] == 0x13) {
		SAY(reader, "CFE(%u,%u%s)", bytes[2] & 0x1f, bytes[3], bytes[2] >> 7 ? ",ip" : "");
		return 4;
	}
	if (bytes[0] != 0x02 || bytes[1] != 0x53)
		return 0;
	for (unsigned int i = 0; i < 8; i++)
		value |= (uint64_t)bytes[3 + i] << 8 * i;
	SAY(reader, "EVD(%u,%" PRIx64 ")", bytes[2], value);
	return 11;
}

static size_t say_next(struct reader *reader, struct pt_packet_decoder *decoder, size_t offset)
{
	const size_t event_size = say_event(reader, rig.stream + offset);
	struct pt_packet packet;
	int size;

	if (event_size)
		return event_size;
	pt_pkt_sync_set(decoder, offset);
	size = pt_pkt_next(decoder, &packet, sizeof(packet));
	if (size <= 0)
		ck_abort_msg("libipt at byte %zu: %s", offset, pt_errstr(pt_errcode(size)));
	say_packet(reader, &packet, rig.stream + offset);
	return size;
}

const char *listing_from(size_t start)
{
	static GString *text;
	struct pt_packet_decoder *decoder;
	struct pt_config config;
	struct reader reader;

	text = text ? g_string_truncate(text, 0) : g_string_new("");
	if (start == rig.size)
		return "";
	pt_config_init(&config);
	config.begin = rig.stream;
	config.end = rig.stream + rig.size;
	decoder = pt_pkt_alloc_decoder(&config);
	ck_assert_ptr_nonnull(decoder);
	reader = (struct reader){ .text = text };
	for (size_t offset = start; offset < rig.size;)
		offset += say_next(&reader, decoder, offset);
	pt_pkt_free_decoder(decoder);
	return text->str + (text->len > 0);
}

size_t listing_count(const char *text)
{
	size_t count = 0;

	for (const char *at = strstr(listing_from(0), text); at; at = strstr(at + 1, text))
		count++;
	return count;
}
