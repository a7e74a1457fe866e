// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/pt/packets.h"

#include <inttypes.h>
#include <intel-pt.h>

#include "conformance/harness/monitor.h"
#include "conformance/pmus/pt/scope.h"

#define SCAN_BATCH 4096
#define EXTENDED_OPCODE 0x02

#define PACKETS(X)                 \
	X(PAD, "PAD")              \
	X(PSB, "PSB")              \
	X(PSBEND, "PSBEND")        \
	X(TNT, "TNT")              \
	X(TIP, "TIP")              \
	X(PGE, "PGE")              \
	X(PGD, "PGD")              \
	X(FUP, "FUP")              \
	X(MODE_EXEC, "MODE.Exec")  \
	X(MODE_TSX, "MODE.TSX")    \
	X(PIP, "PIP")              \
	X(VMCS, "VMCS")            \
	X(TSC, "TSC")              \
	X(TMA, "TMA")              \
	X(MTC, "MTC")              \
	X(CYC, "CYC")              \
	X(CBR, "CBR")              \
	X(OVF, "OVF")              \
	X(TRACE_STOP, "TraceStop") \
	X(PTW, "PTW")              \
	X(MWAIT, "MWAIT")          \
	X(PWRE, "PWRE")            \
	X(EXSTOP, "EXSTOP")        \
	X(PWRX, "PWRX")            \
	X(MNT, "MNT")              \
	X(CFE, "CFE")              \
	X(EVD, "EVD")              \
	X(BBP, "BBP")              \
	X(BIP, "BIP")              \
	X(BEP, "BEP")
#define AS_ENUM(id, name) PACKET_##id,
#define AS_NAME(id, name) name,

enum packet {
	PACKETS(AS_ENUM)
};
const char *const pt_packet_names[] = { PACKETS(AS_NAME) NULL };

static const enum packet from_libipt[] = {
	[ppt_pad] = PACKET_PAD,	    [ppt_psb] = PACKET_PSB,	    [ppt_psbend] = PACKET_PSBEND,
	[ppt_tnt_8] = PACKET_TNT,   [ppt_tnt_64] = PACKET_TNT,	    [ppt_tip] = PACKET_TIP,
	[ppt_tip_pge] = PACKET_PGE, [ppt_tip_pgd] = PACKET_PGD,	    [ppt_fup] = PACKET_FUP,
	[ppt_pip] = PACKET_PIP,	    [ppt_vmcs] = PACKET_VMCS,	    [ppt_mode] = PACKET_MODE_EXEC,
	[ppt_tsc] = PACKET_TSC,	    [ppt_tma] = PACKET_TMA,	    [ppt_mtc] = PACKET_MTC,
	[ppt_cyc] = PACKET_CYC,	    [ppt_cbr] = PACKET_CBR,	    [ppt_ovf] = PACKET_OVF,
	[ppt_ptw] = PACKET_PTW,	    [ppt_stop] = PACKET_TRACE_STOP, [ppt_mwait] = PACKET_MWAIT,
	[ppt_pwre] = PACKET_PWRE,   [ppt_exstop] = PACKET_EXSTOP,   [ppt_pwrx] = PACKET_PWRX,
	[ppt_mnt] = PACKET_MNT,
};

static struct pt_packets packets;
static struct stream {
	GByteArray *unread;
	uint64_t position; /* of the first unread byte */
	uint64_t last_psb;
	bool has_psb;
	bool in_block;
} streams[SIM_CPUS];

/* The size of one that libipt 2.0.5 lacks, or else 0: PT-PKT-10, PEBS-PT-01. */
static int read_newer_packet(const struct stream *stream, const uint8_t *data, guint left,
			     enum packet *kind)
{
	static const struct {
		uint8_t opcode, size;
		enum packet kind;
	} newer[] = {
		{ 0x13, 4, PACKET_CFE }, { 0x53, 11, PACKET_EVD }, { 0x63, 3, PACKET_BBP },
		{ 0x33, 2, PACKET_BEP }, { 0xb3, 2, PACKET_BEP },
	};

	/* Outside a block, that is a TNT. */
	if (left && stream->in_block && (data[0] & 7) == 4) {
		*kind = PACKET_BIP;
		return 1 + sizeof(uint64_t);
	}
	for (size_t i = 0; left >= 2 && data[0] == EXTENDED_OPCODE && i < G_N_ELEMENTS(newer);
	     i++) {
		if (data[1] == newer[i].opcode) {
			*kind = newer[i].kind;
			return newer[i].size;
		}
	}
	return 0;
}

/* Returns the packet's size, or a libipt error. */
static int read_packet(struct pt_packet_decoder *decoder, const struct stream *stream, guint offset,
		       enum packet *kind)
{
	const guint left = stream->unread->len - offset;
	int size = read_newer_packet(stream, stream->unread->data + offset, left, kind);
	struct pt_packet packet;

	if ((guint)size > left)
		return -pte_eos;
	if (size) {
		pt_pkt_sync_set(decoder, offset + size);
		return size;
	}
	size = pt_pkt_next(decoder, &packet, sizeof(packet));
	if (size < 0)
		return size;
	if (packet.type >= G_N_ELEMENTS(from_libipt))
		return -pte_bad_opc;
	*kind = packet.type == ppt_mode && packet.payload.mode.leaf == pt_mol_tsx
			? PACKET_MODE_TSX
			: from_libipt[packet.type];
	return size;
}

static void count_packet(struct stream *stream, enum packet kind)
{
	packets.counts[kind]++;
	if (kind == PACKET_BBP || kind == PACKET_BEP || kind == PACKET_OVF)
		stream->in_block = kind == PACKET_BBP;
	if (kind != PACKET_PAD && packets.recent_count < sizeof(packets.recent))
		packets.recent[packets.recent_count++] = kind;
	if (kind != PACKET_PSB)
		return;
	if (stream->has_psb) {
		const uint64_t gap = stream->position - stream->last_psb;

		packets.shortest_psb_gap =
			packets.psb_gaps++ ? MIN(packets.shortest_psb_gap, gap) : gap;
		packets.longest_psb_gap = MAX(packets.longest_psb_gap, gap);
	}
	stream->has_psb = true;
	stream->last_psb = stream->position;
}

static void scan(struct harness *harness, unsigned int cpu)
{
	struct stream *stream = &streams[cpu];
	struct pt_packet_decoder *decoder;
	struct pt_config config;
	enum packet kind = PACKET_PAD;
	guint offset = 0;
	int size;

	if (!stream->unread || !stream->unread->len)
		return;
	pt_config_init(&config);
	config.begin = stream->unread->data;
	config.end = config.begin + stream->unread->len;
	decoder = pt_pkt_alloc_decoder(&config);
	pt_pkt_sync_set(decoder, 0);
	for (; (size = read_packet(decoder, stream, offset, &kind)) > 0; offset += size) {
		count_packet(stream, kind);
		stream->position += size;
	}
	pt_pkt_free_decoder(decoder);
	g_byte_array_remove_range(stream->unread, 0, offset);
	if (size == -pte_eos)
		return;
	harness_fail(harness, (struct failed_check){ "decode", cpu, .rule = "PERF-AUX-08" },
		     "there is no valid packet at trace byte %" PRIu64, stream->position);
	case_end();
}

struct pt_packets *pt_packets_of(struct harness *harness)
{
	for (unsigned int cpu = 0; cpu < SIM_CPUS; cpu++)
		scan(harness, cpu);
	return &packets;
}

static bool see_retire(G_GNUC_UNUSED struct harness *harness, const struct sim_event *event)
{
	if (!pt_scope_covers(event))
		return pt_scope_has_ranges(event->cpu);
	packets.traced_instructions += event->retired.count;
	return true;
}

static void see_hardware(struct harness *harness, const struct sim_event *event)
{
	struct stream *stream = &streams[event->cpu->number];

	if (event->kind == SIM_OUTPUT) {
		if (!stream->unread)
			stream->unread = g_byte_array_new();
		g_byte_array_append(stream->unread, event->output.data, event->output.size);
		if (stream->unread->len >= SCAN_BATCH)
			scan(harness, event->cpu->number);
	} else if (event->kind == SIM_MARK && event->mark.kind == DRY_MARK_CUT && stream->unread) {
		/* The rest of the last packet never comes (PT-TOPA-05). */
		scan(harness, event->cpu->number);
		g_byte_array_set_size(stream->unread, 0);
		*stream = (struct stream){ .unread = stream->unread,
					   .position = event->mark.position };
	}
}

static void finish(struct harness *harness)
{
	pt_packets_of(harness);
}

const struct monitor monitor_pt_packets = {
	.units = 1 << SIM_PT,
	.retire = see_retire,
	.hardware = see_hardware,
	.finish = finish,
};
