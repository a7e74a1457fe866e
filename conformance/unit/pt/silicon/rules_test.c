// SPDX-License-Identifier: GPL-2.0-only
/* For each rule of the checker, a trace of the model with one corruption that breaks it. */
#include <string.h>

#include "conformance/unit/pt/rig.h"
#include "conformance/unit/pt/silicon/rules.h"

#define CTL (ALL_BRANCHES | DRY_CTL_TSC_EN | DRY_CTL_MTC_EN | DRY_CTL_CYC_EN)

static const struct tracing tracing = {
	.psb_period = 2048,
	.tsc_numerator = 100,
	.tsc_denominator = 2,
	.every_cyc = true,
	.unfiltered = true,
};

static void record(void)
{
	rig_start_core(1, true);
	for (unsigned int turn = 0; turn < 2; turn++) {
		rig_enable(CTL);
		for (unsigned int i = 0; i < 700; i++) {
			rig_wait(7);
			rig_flow(DRY_FLOW_TAKEN, mock.core.ip);
			rig_wait(7);
			rig_jumps(1);
		}
		rig_wait(7);
		rig_disable();
		rig_wait(1000);
	}
}

static void insert_pad(size_t offset, size_t count)
{
	memmove(rig.stream + offset + count, rig.stream + offset, rig.size - offset);
	memset(rig.stream + offset, 0, count);
	rig.size += count;
}

static void erase(const struct packet *packet)
{
	memset(rig.stream + packet->offset, 0, packet->raw.size);
}

static void erase_all(const struct packet *packet)
{
	for (; packet->kind != EDGE; packet = packet_after(packet, ~packet->kind))
		erase(packet);
}

static void erase_what_leads(const struct packet *packet)
{
	erase(packet - 1);
}

static void delay_by_a_byte(const struct packet *packet)
{
	insert_pad(packet->offset, 1);
}

static void delay_by_half_a_poll(const struct packet *packet)
{
	insert_pad(packet->offset, 480);
}

static void delay_by_two_polls(const struct packet *packet)
{
	insert_pad(packet->offset, 1920);
}

static void double_with_pad(const struct packet *packet)
{
	insert_pad(packet->offset, rig.size);
}

static void swap_with_next(const struct packet *packet)
{
	uint8_t first[16];

	ck_assert_uint_eq(packet->end, packet[1].offset);
	memcpy(first, rig.stream + packet->offset, packet->raw.size);
	memmove(rig.stream + packet->offset, rig.stream + packet->end, packet[1].raw.size);
	memcpy(rig.stream + packet->offset + packet[1].raw.size, first, packet->raw.size);
}

static void change_payload(const struct packet *packet)
{
	rig.stream[packet->offset + (packet->kind == TMA ? 2 : 1)] += 5;
}

static void add_a_cycle_count(const struct packet *packet)
{
	rig.stream[packet[-1].offset] ^= 16 << 3;
}

static void follow_with_tnt(const struct packet *packet)
{
	rig.stream[packet->end] = 0xfe;
}

/* Its low 16 bits stay. */
static void compress(const struct packet *packet)
{
	rig.stream[packet->offset] = (rig.stream[packet->offset] & 0x1f) | pt_ipc_update_16 << 5;
	memset(rig.stream + packet->offset + 3, 0, packet->raw.size - 3);
}

static void give_16_bits(const struct packet *packet)
{
	rig.stream[packet->offset] |= pt_ipc_update_16 << 5;
}

static void give_32_bits(const struct packet *packet)
{
	insert_pad(packet->end, 8);
	rig.stream[packet->offset] = (rig.stream[packet->offset] & 0x1f) | pt_ipc_update_32 << 5;
}

static void replace_with_tnt(const struct packet *packet)
{
	memset(rig.stream + packet->offset, 0xfe, packet->raw.size);
}

static void make_long_tnt(const struct packet *packet)
{
	insert_pad(packet->offset, 8);
	memcpy(rig.stream + packet->offset, (const uint8_t[]){ 0x02, 0xa3, 0xff }, 3);
}

static void precede_with_cyc(const struct packet *packet)
{
	ck_assert_uint_lt(packet[-1].end, packet->offset);
	rig.stream[packet->offset - 1] = 1 << 3 | 3;
}

/* @change is made to the packet of @kind that has @skipped of them before it. */
static const struct corruption {
	const char *rule;
	enum kind kind;
	unsigned int skipped;
	void (*change)(const struct packet *packet);
} corruptions[] = {
	{ "PT-SIL-01", PSB, 1, delay_by_two_polls },
	{ "PT-SIL-01", PSB, 1, erase_all },
	{ "PT-SIL-02", PSB, 1, delay_by_half_a_poll },
	{ "PT-SIL-04", TSX, 0, swap_with_next },
	{ "PT-SIL-04", CBR, 0, erase },
	{ "PT-SIL-04", TSC, 1, delay_by_half_a_poll },
	{ "PT-SIL-05", TSX, 1, erase },
	{ "PT-SIL-05", FUP, 1, erase },
	{ "PT-SIL-06", FUP, 0, erase },
	{ "PT-SIL-06", PGE, 0, change_payload },
	{ "PT-SIL-07", PGE, 1, erase_what_leads },
	{ "PT-SIL-08", PGD, 0, follow_with_tnt },
	{ "PT-SIL-08", PGD, 1, delay_by_a_byte },
	{ "PT-SIL-09", TIP, 9, delay_by_a_byte },
	{ "PT-SIL-10", PIP, 0, delay_by_a_byte },
	{ "PT-SIL-10", PIP, 0, follow_with_tnt },
	{ "PT-SIL-11", TIP, 0, double_with_pad },
	{ "PT-SIL-12", TIP, 9, replace_with_tnt },
	{ "PT-SIL-12", TNT, 9, make_long_tnt },
	{ "PT-SIL-13", FUP, 1, compress },
	{ "PT-SIL-13", PGE, 1, compress },
	{ "PT-SIL-14", TIP, 9, give_32_bits },
	{ "PT-SIL-15", TMA, 1, change_payload },
	{ "PT-SIL-16", MTC, 9, change_payload },
	{ "PT-SIL-18", MTC, 9, erase_what_leads },
	{ "PT-SIL-18", MTC, 9, add_a_cycle_count },
	{ "PT-SIL-18", CYC, 0, erase },
	{ "PT-SIL-18", TMA, 0, precede_with_cyc },
	{ "PT-SIL-20", PGD, 0, give_16_bits },
	{ "PT-SIL-21", MTC, 9, delay_by_half_a_poll },
	{ "PT-SIL-21", FUP, 0, delay_by_half_a_poll },
};

static char *check_stream(void)
{
	g_autoptr(GArray) packets = packets_read(rig.stream, rig.size);

	ck_assert_ptr_nonnull(packets);
	return silicon_check(packets, &tracing);
}

TEST_EACH(the_rule_objects, corruptions)
{
	const struct corruption *corruption = &corruptions[_i];
	g_autofree char *before = NULL, *after = NULL;
	g_autoptr(GArray) packets = NULL;
	const struct packet *packet;

	record();
	before = check_stream();
	ck_assert_str_eq(before, "");

	packets = packets_read(rig.stream, rig.size);
	packet = &g_array_index(packets, struct packet, 0);
	for (unsigned int i = 0; i <= corruption->skipped; i++)
		packet = packet_after(packet, ~corruption->kind);
	ck_assert_int_eq(packet->kind, corruption->kind);
	corruption->change(packet);
	after = check_stream();
	ck_assert_msg(strstr(after, corruption->rule), "no %s in: %s", corruption->rule, after);
}

TEST(every_rule_has_a_trace_that_breaks_it)
{
	for (size_t rule = 0; silicon_rule(rule); rule++) {
		bool found = false;

		for (size_t i = 0; i < DRY_COUNT(corruptions); i++)
			found |= strcmp(corruptions[i].rule, silicon_rule(rule)) == 0;
		ck_assert_msg(found, "nothing breaks %s", silicon_rule(rule));
	}
}

TEST(only_whole_traces_are_read)
{
	record();
	ck_assert_ptr_null(packets_read(rig.stream, 0));
	ck_assert_ptr_null(packets_read(rig.stream, 25));
	ck_assert_ptr_null(packets_read(rig.stream + 16, rig.size - 16));
}
