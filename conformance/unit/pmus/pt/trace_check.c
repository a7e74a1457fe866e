// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/pmus/pt/trace_check.h"

#include <intel-pt.h>

#include "conformance/unit/sim/recording.h"
#include "conformance/unit/test.h"

#define SEEDS 32
#define INSTRUCTIONS 4000

static struct recording *recording;
static struct trace_check *check;

static void record(uint64_t seed)
{
	recording = recording_new(seed, INSTRUCTIONS);
	ck_assert_uint_eq(recording->psbs, 1);
	check = trace_check_new(&recording->machine.program);
}

static void tear_down(void)
{
	trace_check_free(check);
	recording_free(recording);
}

TEST_FIXTURE(NULL, tear_down);

static void feed(void)
{
	trace_check_mark(check, DRY_MARK_SYNC, 0);
	for (guint i = 0; i < recording->ran->len; i++) {
		const struct recorded_instruction ran =
			g_array_index(recording->ran, struct recorded_instruction, i);
		const uint8_t length = ran.length;

		trace_check_ran(check, &(struct sim_instructions){ ran.address, &length, 1 });
	}
	trace_check_bytes(check, recording->trace->data, recording->trace->len);
}

static const char *judge(bool complete)
{
	feed();
	trace_check_end(check, complete);
	return trace_check_problem(check);
}

/* The offset of the first short TNT packet in the second half of the trace. */
static uint64_t offset_of_tnt(void)
{
	struct pt_packet_decoder *decoder;
	struct pt_packet packet;
	struct pt_config config;
	uint64_t offset;

	pt_config_init(&config);
	config.begin = recording->trace->data;
	config.end = config.begin + recording->trace->len;
	decoder = pt_pkt_alloc_decoder(&config);
	pt_pkt_sync_set(decoder, 0);
	do {
		pt_pkt_get_offset(decoder, &offset);
		ck_assert_int_gt(pt_pkt_next(decoder, &packet, sizeof(packet)), 0);
	} while (packet.type != ppt_tnt_8 || offset < recording->trace->len / 2);
	pt_pkt_free_decoder(decoder);
	return offset;
}

/* libipt reads the program's bytes, so this also shows that they agree with its block table. */
TEST_RANGE(a_real_trace_decodes_to_all_that_ran, 0, SEEDS)
{
	record(_i);
	ck_assert_pstr_eq(judge(true), NULL);
	ck_assert_uint_ge(recording->ran->len, INSTRUCTIONS);
	ck_assert_uint_eq(trace_check_decoded(check), recording->ran->len);
}

TEST_RANGE(a_flipped_tnt_bit_fails, 0, SEEDS)
{
	record(_i);
	recording->trace->data[offset_of_tnt()] ^= 2;
	ck_assert_ptr_nonnull(judge(true));
}

TEST_RANGE(an_instruction_that_did_not_run_fails, 0, SEEDS)
{
	record(_i);
	g_array_remove_index(recording->ran, 1000);
	ck_assert_ptr_nonnull(judge(true));
	ck_assert(g_str_has_prefix(trace_check_problem(check), "1000 instructions after the PSB"));
}

TEST_RANGE(an_instruction_that_is_not_in_the_trace_fails, 0, 2)
{
	const struct recorded_instruction extra = { 0x1234, 1 };

	record(1);
	g_array_insert_val(recording->ran, _i ? recording->ran->len : 1000, extra);
	ck_assert_ptr_nonnull(judge(true));
	ck_assert(g_str_has_suffix(trace_check_problem(check), "what ran next is 0x1234"));
}

TEST_RANGE(a_truncated_trace_fails, 0, SEEDS)
{
	record(_i);
	g_byte_array_set_size(recording->trace, offset_of_tnt());
	ck_assert_ptr_nonnull(judge(true));
}

TEST_RANGE(a_trace_that_is_known_to_be_cut_passes, 0, SEEDS)
{
	record(_i);
	g_byte_array_set_size(recording->trace, recording->trace->len / 2);
	ck_assert_pstr_eq(judge(false), NULL);
	ck_assert_uint_gt(trace_check_decoded(check), INSTRUCTIONS / 4);
}

TEST_RANGE(a_cut_does_not_excuse_what_came_before, 0, SEEDS)
{
	record(_i);
	recording->trace->data[offset_of_tnt()] ^= 2;
	ck_assert_ptr_nonnull(judge(false));
}
