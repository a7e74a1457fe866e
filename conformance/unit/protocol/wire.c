// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/protocol/wire.h"

#include "conformance/input/json.h"
#include "conformance/unit/test.h"
#include "models/capability.h"

TEST(a_job_arrives_whole)
{
	cJSON *vector = cJSON_Parse("{\"about\": \"a\\nb\", \"steps\": [9007199254740991]}");
	struct job sent = { .vector = vector, .seed = UINT64_MAX, .log = true }, received;
	g_autoptr(GString) line = g_string_new(NULL);
	uint64_t number = 0;
	cJSON *tree;

	dry_capability_set(&sent.core_types[0], DRY_CAP_PT_MTC_PERIODS, 0xffff);
	dry_capability_set(&sent.core_types[1], DRY_CAP_PT_TGL052, 1);
	dry_capability_set(&sent.core_types[1], DRY_CAP_ARC_IRQ, 20);
	dry_capability_set(&sent.core_types[1], DRY_CAP_ARC_V2, 1);
	*dry_identity_edit_msr(&sent.core_types[1], 0xc0000080) = UINT64_MAX;
	protocol_write_job(line, &sent);
	ck_assert_ptr_eq(strchr(line->str, '\n'), line->str + line->len - 1);

	tree = protocol_read_job(line->str, &received);
	ck_assert_ptr_nonnull(tree);
	ck_assert(received.seed == UINT64_MAX && received.log);
	ck_assert(json_to_u64(cJSON_GetArrayItem(json_get(received.vector, "steps"), 0), &number));
	ck_assert_uint_eq(number, 9007199254740991);
	for (size_t i = 0; i < G_N_ELEMENTS(sent.core_types); i++)
		for (enum dry_capability_id id = 0; id < DRY_CAP_COUNT; id++)
			ck_assert_uint_eq(dry_capability_get(&received.core_types[i], id),
					  dry_capability_get(&sent.core_types[i], id));
	ck_assert(dry_identity_msr(&received.core_types[1], 0xc0000080, &number));
	ck_assert_uint_eq(number, UINT64_MAX);
	cJSON_Delete(tree);
	cJSON_Delete(vector);
}

TEST(a_message_arrives_as_one_line_of_utf8)
{
	const struct message sent = {
		MESSAGE_FAILURE,
		.check = "c",
		.text = "\"a\"\\\nb\xff",
		.step = "3.2",
		.cycle = UINT64_MAX,
		.cpu = 3,
		.symptom = "too low",
		.blame = BLAME_STACK,
		.circumstances = ~(circumstance_set)1,
		.point = 7,
		.stacks[STACK_FREE] = { { 0, 0x401000 }, 2 },
	};
	char line[PROTOCOL_MESSAGE_SIZE];
	struct message received;
	cJSON *tree;

	protocol_write_message(line, &sent);
	tree = protocol_read_message(line, &received);
	ck_assert_ptr_nonnull(tree);
	ck_assert(received.kind == MESSAGE_FAILURE && !received.rule && !received.reason);
	ck_assert_str_eq(received.text, "\"a\"\\ b\xef\xbf\xbd");
	ck_assert_str_eq(received.step, "3.2");
	ck_assert(received.cycle == UINT64_MAX && received.cpu == 3);
	ck_assert_str_eq(received.symptom, "too low");
	ck_assert(received.blame == BLAME_STACK && received.circumstances == ~(circumstance_set)1);
	ck_assert(received.point == 7 && received.stacks[STACK_HERE].count == 0);
	ck_assert_uint_eq(received.stacks[STACK_FREE].count, 2);
	ck_assert_uint_eq(received.stacks[STACK_FREE].frames[1], 0x401000);
	cJSON_Delete(tree);
}

TEST_RANGE(the_longest_message_fits, 0, 2)
{
	g_autofree char *quotes = g_strnfill(2 * PROTOCOL_MESSAGE_SIZE, '"');
	struct message message = {
		_i ? MESSAGE_LOG : MESSAGE_FAILURE,
		quotes,
		quotes,
		quotes,
		quotes,
		quotes,
		~(circumstance_set)0,
		UINT64_MAX,
		UINT_MAX,
		BLAME_STACK,
		quotes,
		.point = UINT64_MAX,
	};
	char line[2 * PROTOCOL_MESSAGE_SIZE];
	cJSON *tree;

	memset(message.stacks, 0xff, sizeof(message.stacks));
	for (size_t i = 0; i < MESSAGE_STACKS; i++)
		message.stacks[i].count = STACK_MAX_FRAMES;
	ck_assert_uint_lt(protocol_write_message(line, &message), PROTOCOL_MESSAGE_SIZE);
	tree = protocol_read_message(line, &message);
	ck_assert(tree && g_str_has_suffix(message.text, "\"..."));
	cJSON_Delete(tree);
}

TEST(other_lines_are_refused)
{
	struct message message;
	struct job job;

	ck_assert_ptr_null(protocol_read_message("Segmentation fault", &message));
	ck_assert_ptr_null(protocol_read_message("{\"kind\": 99}", &message));
	ck_assert_ptr_null(protocol_read_job("", &job));
	ck_assert_ptr_null(protocol_read_job("{\"case\": {\"steps\": []}}", &job));
}

TEST(a_message_cannot_steer_a_terminal)
{
	struct message message;
	cJSON *tree =
		protocol_read_message("{\"kind\":0,\"text\":\"a\\u001b[2J\\u009bb\\n\"}", &message);

	ck_assert_str_eq(message.text, "a [2J  b ");
	cJSON_Delete(tree);
}
