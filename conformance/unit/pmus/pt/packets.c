// SPDX-License-Identifier: GPL-2.0-only
/* No driver can make the hardware write a bad packet, so these tests play the hardware. */
#include "conformance/pmus/pt/packets.h"

#include <unistd.h>

#include "conformance/harness/monitor.h"
#include "conformance/unit/test.h"

extern const struct monitor monitor_pt_packets;

#define FAILED 42

/* The monitor must not return after a bad packet, so the exit status shows that it reported it. */
static void take_failure(const struct message *message)
{
	ck_assert_str_eq(message->check, "decode");
	ck_assert_str_eq(message->text, "there is no valid packet at trace byte 2");
	_exit(FAILED);
}

static const struct job job;
static struct harness harness = { .job = &job, .report = take_failure };

static void set_up(void)
{
	harness.step = g_string_new(NULL);
	harness.events = g_ptr_array_new();
	harness.failures = g_hash_table_new(NULL, NULL);
	harness.texts = g_hash_table_new(g_str_hash, g_str_equal);
}

TEST_FIXTURE(set_up, NULL);

static uint64_t count_after(const char *bytes, const char *packet)
{
	const struct sim_event event = {
		SIM_OUTPUT,
		&harness.machine.cpus[0],
		.output = { 0, (const uint8_t *)bytes, strlen(bytes) },
	};
	size_t kind = 0;

	monitor_pt_packets.hardware(&harness, &event);
	while (!g_str_equal(pt_packet_names[kind], packet))
		kind++;
	return pt_packets_of(&harness)->counts[kind];
}

TEST(a_packet_counts_once_it_is_whole)
{
	ck_assert_uint_eq(count_after("\x02\x23\x02", "PSBEND"), 1);
	ck_assert_uint_eq(count_after("\x23", "PSBEND"), 2);
}

TEST_EXIT(a_bad_packet_fails, FAILED)
{
	count_after("\x02\x23\x02\xff\x02\x23", "PSBEND");
	ck_abort_msg("the bad packet went unnoticed");
}
