// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/silicon/rules.h"

/* These may come anywhere, so no order counts them. */
#define TIMING (MTC | CYC)
#define ALL_BUT(kinds) (~(unsigned int)(kinds))

#define WORD 8
#define LONG_PACKET 7
#define POLL_INTERVAL 960
/* Recorded PSBs are from 32 bytes before a poll to 24 after. One event can send more than that. */
#define POLL_EARLY 32
#define POLL_LATE 96
#define FULL_PSB_END 84
#define CYC_JITTER 4

static const struct packet *end_of_psb(const struct packet *psb)
{
	return packet_after(psb, ALL_BUT(PSBEND | OVF));
}

static bool is_whole(const struct packet *packet)
{
	const enum pt_ip_compression form = packet->raw.payload.ip.ipc;

	return form == pt_ipc_sext_48 || form == pt_ipc_full;
}

/* At the edge, the PSB that would come next must not be overdue. An overflow shifts the cadence. */
static bool lag_is_bounded(const struct packet *psb, const struct tracing *tracing)
{
	const size_t threshold = psb->psbs * tracing->psb_period;

	return psb->overflowed || ((psb->kind == EDGE || psb->offset >= threshold) &&
				   psb->offset <= threshold + POLL_INTERVAL + POLL_LATE);
}

static bool comes_at_a_poll(const struct packet *psb, const struct tracing *tracing)
{
	const struct packet *next = packet_after(end_of_psb(psb), TIMING);
	const size_t phase = (psb->offset - psb->enabled_at + POLL_EARLY) % POLL_INTERVAL;

	if (!tracing->unfiltered || psb->overflowed)
		return true;
	return phase <= POLL_EARLY + POLL_LATE ||
	       (next->kind == FUP && packet_is_bare_pgd(packet_after(next, TIMING)));
}

static bool psb_is_in_order(const struct packet *psb, const struct tracing *tracing G_GNUC_UNUSED)
{
	const struct packet *end = end_of_psb(psb);
	const unsigned int kinds = packets_between(psb, end);

	for (const struct packet *packet = psb; packet < end; packet = packet_after(packet, TIMING))
		if (packet_after(packet, TIMING)->kind <= packet->kind)
			return false;
	if (kinds == (TSX | EXEC | FUP | PIP | TSC | TMA | CBR) && end->kind == PSBEND)
		return end->offset - psb->offset == FULL_PSB_END;
	return end->kind == OVF || (end->kind == PSBEND && (kinds & CBR));
}

static bool psb_suits_the_context(const struct packet *psb,
				  const struct tracing *tracing G_GNUC_UNUSED)
{
	const struct packet *end = end_of_psb(psb);
	const struct packet *next = packet_after(end, ALL_BUT(PSB | EXEC | PGE));
	const unsigned int kinds = packets_between(psb, end);

	if ((kinds & (FUP | PIP | VMCS)) && !(kinds & TSX))
		return false;
	return kinds & FUP ? kinds & EXEC : !(kinds & EXEC) && next->kind != PGE;
}

/* The FUP has the address of the WRMSR, or the PGE's own if no WRMSR enabled tracing. */
static bool enabling_psb_has_a_fup(const struct packet *psb, const struct tracing *tracing)
{
	const struct packet *end = end_of_psb(psb);
	const struct packet *fup = packet_after(psb, ALL_BUT(FUP | PSBEND));
	const struct packet *pge = packet_after(end, TIMING);

	if (!tracing->unfiltered || psb->offset != psb->enabled_at)
		return true;
	return fup->kind == FUP && pge->kind == PGE &&
	       (pge->ip == fup->ip + 2 || pge->ip == fup->ip);
}

static bool enable_restates_the_mode(const struct packet *pgd, const struct tracing *tracing)
{
	static const enum kind order[] = { TSC, TMA, CBR, EXEC, PGE };
	const struct packet *next = packet_after(pgd, TIMING);

	if (!tracing->unfiltered || next->kind & (PSB | EDGE))
		return true;
	for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
		if (next->kind == order[i])
			next = packet_after(next, TIMING);
		else if (!(order[i] & (TSC | TMA)))
			return false;
	return true;
}

static bool disable_is_flushed(const struct packet *pgd, const struct tracing *tracing)
{
	if (pgd->kind == EDGE)
		return pgd->offset % 16 == 0;
	return !tracing->unfiltered ||
	       (packet_is_bare_pgd(pgd) && packet_before(pgd, TIMING)->kind == FUP &&
		pgd[1].offset >= round_up(pgd->end, 16));
}

static bool short_packet_is_in_one_word(const struct packet *packet,
					const struct tracing *tracing G_GNUC_UNUSED)
{
	if (packet->kind == PSB)
		return packet->offset % WORD == 0;
	return packet->raw.size >= LONG_PACKET || packet->offset % WORD + packet->raw.size <= WORD;
}

static bool long_packet_straddles(const struct packet *packet,
				  const struct tracing *tracing G_GNUC_UNUSED)
{
	return packet->raw.size < LONG_PACKET ||
	       (packet->offset % WORD == (packet->kind & IP_PACKETS ? 7 : 6) &&
		packet[1].offset >= round_up(packet->end, WORD));
}

/* Recordings have from 2% to 34%, by workload. */
static bool pad_share_is_plausible(const struct packet *edge,
				   const struct tracing *tracing G_GNUC_UNUSED)
{
	return 100 * edge->pads >= edge->offset && 100 * edge->pads <= 40 * edge->offset;
}

/* No recording has the second set after a TNT, but each needs the branches before it sent. */
static bool tnt_is_short_and_prompt(const struct packet *tnt,
				    const struct tracing *tracing G_GNUC_UNUSED)
{
	const unsigned int recorded = TIP | MTC | PIP | FUP | PGD | TSX | PSB;
	const unsigned int unrecorded = EXEC | VMCS | TSC | CBR | OVF | OTHER;

	return tnt->raw.type == ppt_tnt_8 &&
	       (tnt->raw.payload.tnt.bit_size == 6 ||
		packet_after(tnt, CYC)->kind & (recorded | unrecorded));
}

static bool fup_and_enable_are_whole(const struct packet *packet, const struct tracing *tracing)
{
	if (packet->kind == FUP || (packet->kind == PGE && tracing->unfiltered))
		return is_whole(packet);
	return packet->raw.payload.ip.ipc != pt_ipc_update_48;
}

/* Up to 1.6% of the TIPs of a recording are whole without need. */
static bool tips_are_shortest(const struct packet *edge,
			      const struct tracing *tracing G_GNUC_UNUSED)
{
	size_t tips = 0, longer = 0;

	for (const struct packet *tip = packet_before(edge, ALL_BUT(TIP)); tip->kind == TIP;
	     tip = packet_before(tip, ALL_BUT(TIP))) {
		tips++;
		if (tip->raw.payload.ip.ipc == tip->shortest)
			continue;
		if (!is_whole(tip))
			return false;
		longer++;
	}
	return 100 * longer <= 3 * tips;
}

bool silicon_tma_fits(const struct packet *tma, const struct tracing *tracing)
{
	const uint64_t numerator = tracing->tsc_numerator, denominator = tracing->tsc_denominator;
	const struct packet *tsc = packet_before(tma, TIMING);
	const uint64_t fast = tma->raw.payload.tma.fc;
	uint64_t edge;

	if (tsc->kind != TSC || fast * denominator >= numerator)
		return false;
	/* With a fractional ratio, the TSC sees the crystal's edge less than one tick late. */
	edge = (tsc->raw.payload.tsc.tsc - fast) % (numerator << 16) * denominator;
	return edge % numerator < denominator &&
	       (uint16_t)(edge / numerator) == tma->raw.payload.tma.ctc;
}

static uint8_t mtc_step(const struct packet *earlier, const struct packet *later)
{
	return later->raw.payload.mtc.ctc - earlier->raw.payload.mtc.ctc;
}

/* The MTC before @mtc, unless the clocks may have paused or packets were lost since. */
static const struct packet *steady_mtc_before(const struct packet *mtc)
{
	const struct packet *earlier = packet_before(mtc, ALL_BUT(MTC | TSC | CBR | OVF));

	/* The first MTC after a pause can overtake the TSC that announces it. */
	return earlier->kind == MTC && packet_after(mtc, CYC)->kind != TSC ? earlier : NULL;
}

/* Up to 0.6% of the steps of a recording skip one MTC. */
static bool mtc_steps_by_one(const struct packet *edge, const struct tracing *tracing G_GNUC_UNUSED)
{
	size_t steps = 0, skips = 0;

	for (const struct packet *mtc = packet_before(edge, ALL_BUT(MTC)); mtc->kind == MTC;
	     mtc = packet_before(mtc, ALL_BUT(MTC))) {
		const struct packet *earlier = steady_mtc_before(mtc);

		if (!earlier)
			continue;
		if (mtc_step(earlier, mtc) != 1 && mtc_step(earlier, mtc) != 2)
			return false;
		steps++;
		skips += mtc_step(earlier, mtc) == 2;
	}
	return 100 * skips <= steps;
}

static int64_t cycles_between(const struct packet *first, const struct packet *last)
{
	int64_t cycles = 0;

	while (++first < last)
		cycles += first->kind == CYC ? first->raw.payload.cyc.value : 0;
	return cycles;
}

static bool mtc_is_timed(const struct packet *mtc)
{
	const struct packet *second = steady_mtc_before(mtc);
	const struct packet *first = second ? steady_mtc_before(second) : NULL;

	if (mtc[-1].kind != CYC)
		return false;
	return !first || mtc_step(first, mtc) != 2 ||
	       ABS(cycles_between(first, second) - cycles_between(second, mtc)) <= CYC_JITTER;
}

/* A clock has one CYC at most (PT-TIME-06), so an earlier packet may have taken that of @packet. */
static bool clock_has_a_cyc(const struct packet *packet)
{
	const struct packet *earlier = packet_before(packet, ALL_BUT(CYC | TNT | IP_PACKETS));

	/* An event, unlike a branch, can come in the clock of the instruction before it. */
	return earlier->kind == CYC ||
	       (earlier->kind == FUP && packet_before(earlier, ALL_BUT(CYC | PGD))->kind == CYC);
}

static bool cyc_is_in_place(const struct packet *packet, const struct tracing *tracing)
{
	if (packet->kind & (FUP | TMA | CBR))
		return packet[-1].kind != CYC;
	if (!tracing->every_cyc)
		return true;
	if (packet->kind == MTC)
		return mtc_is_timed(packet);
	if (packet->kind == PGE && packet[-1].kind == CYC && packet[-2].kind == EXEC)
		return false;
	/* Only the first TSC is sure to have a clock of its own. */
	if (packet->kind == TSC && packet_before(packet, ALL_BUT(TSC))->kind == TSC)
		return true;
	return clock_has_a_cyc(packet);
}

static bool event_leaves_the_filter_whole(const struct packet *pgd,
					  const struct tracing *tracing G_GNUC_UNUSED)
{
	const struct packet *fup = packet_before(pgd, TIMING);

	/* After these, a FUP is theirs and no event's. */
	if (fup->kind != FUP || packet_before(fup, TIMING)->kind & (TSX | OVF | OTHER))
		return true;
	return packet_is_bare_pgd(pgd) || is_whole(pgd);
}

static bool lead_touches_its_packet(const struct packet *lead,
				    const struct tracing *tracing G_GNUC_UNUSED)
{
	const struct packet *next = lead + 1;
	const bool is_long = next->raw.size >= LONG_PACKET;

	if (next->offset == lead->end)
		return true;
	if (lead->kind == CYC)
		return !is_long && lead->raw.size + next->raw.size > WORD;
	/* Outside the filter, a MODE.TSX stands alone. */
	return !is_long || !(next->kind & (lead->kind == TSX ? FUP : IP_PACKETS));
}

/* A rule for EDGE judges the whole trace, from its end. */
static const struct rule {
	const char *id;
	unsigned int kinds;
	bool (*holds)(const struct packet *packet, const struct tracing *tracing);
	const char *complaint;
} rules[] = {
	{ "PT-SIL-01", PSB | EDGE, lag_is_bounded, "a PSB is early, late or missing" },
	{ "PT-SIL-02", PSB, comes_at_a_poll, "a PSB is at neither a poll nor a disable" },
	{ "PT-SIL-04", PSB, psb_is_in_order, "a PSB+ is out of order" },
	{ "PT-SIL-05", PSB, psb_suits_the_context, "a PSB+ lacks a mode, or has one too many" },
	{ "PT-SIL-06", PSB, enabling_psb_has_a_fup, "an enabling PSB+ lacks its FUP or PGE" },
	{ "PT-SIL-07", PGD, enable_restates_the_mode, "the next enable is out of order" },
	{ "PT-SIL-08", PGD | EDGE, disable_is_flushed, "a disable lacks its FUP or PAD" },
	{ "PT-SIL-09", ALL_BUT(EDGE), short_packet_is_in_one_word, "a packet crosses a boundary" },
	{ "PT-SIL-10", ALL_BUT(PSB | EDGE), long_packet_straddles, "a long packet is misplaced" },
	{ "PT-SIL-11", EDGE, pad_share_is_plausible, "there is too much or too little PAD" },
	{ "PT-SIL-12", TNT, tnt_is_short_and_prompt, "a TNT is long, or partial without need" },
	{ "PT-SIL-13", IP_PACKETS, fup_and_enable_are_whole, "an IP is compressed wrongly" },
	{ "PT-SIL-14", EDGE, tips_are_shortest, "TIPs are longer than they need be" },
	{ "PT-SIL-15", TMA, silicon_tma_fits, "a TMA does not fit its TSC" },
	{ "PT-SIL-16", EDGE, mtc_steps_by_one, "MTCs are missing" },
	{ "PT-SIL-18", FUP | TMA | CBR | MTC | TSC | PGE | PGD, cyc_is_in_place,
	  "a CYC is missing, misplaced or miscounts" },
	{ "PT-SIL-20", PGD, event_leaves_the_filter_whole, "the PGD of an event is compressed" },
	{ "PT-SIL-21", CYC | TSX | EXEC, lead_touches_its_packet, "PAD follows a CYC or MODE" },
};

const char *silicon_rule(size_t index)
{
	return index < G_N_ELEMENTS(rules) ? rules[index].id : NULL;
}

char *silicon_check(const GArray *packets, const struct tracing *tracing)
{
	GString *report = g_string_new(NULL);

	for (const struct rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++) {
		for (guint i = 1; i < packets->len; i++) {
			const struct packet *packet = &g_array_index(packets, struct packet, i);

			if (!(packet->kind & rule->kinds) || rule->holds(packet, tracing))
				continue;
			g_string_append_printf(report, "%s: %s, at byte %zu\n", rule->id,
					       rule->complaint, packet->offset);
			break;
		}
	}
	return g_string_free(report, FALSE);
}
