// SPDX-License-Identifier: GPL-2.0-only
/* No driver can make the hardware write a wrong record, so these tests play the hardware. */
#include "conformance/pmus/bts/check.h"

#include <glib.h>

#include "conformance/unit/test.h"

#define USER (1U << 3)
#define BASE 0x10000
#define BRANCH (BASE + 3)
#define AFTER (BASE + 9)
#define TARGET (BASE + 10)

static const struct sim_program program = {
	.blocks = {
		{ DRY_FLOW_TAKEN, .offset = 0, .target = 2, .count = 2, .lengths = { 3, 6 } },
		{ DRY_FLOW_NONE, .offset = 9, .count = 1, .lengths = { 1 } },
		{ DRY_FLOW_NONE, .offset = 10, .count = 1, .lengths = { 1 } },
		{ .offset = 11 },
	},
};

static struct bts_check check;
static struct dry_core core = { .cpl = 3 };

static char *run(unsigned int number, unsigned int rings)
{
	const struct sim_block *block = &program.blocks[number];

	core.ip = BASE + block->offset;
	return bts_check_ran(&check, &core, rings, &program,
			     &(struct sim_instructions){ core.ip, block->lengths, block->count });
}

static char *record(uint64_t ip, uint64_t from, uint64_t to)
{
	core.ip = ip;
	return bts_check_record(&check, &core, USER, &(struct dry_bts_record){ from, to, 0 });
}

static void assert_problem(char *problem, const char *pattern)
{
	ck_assert_ptr_nonnull(problem);
	ck_assert_msg(g_pattern_match_simple(pattern, problem), "%s", problem);
	g_free(problem);
}

TEST(a_taken_branch_has_one_record)
{
	ck_assert_ptr_null(run(0, USER));
	ck_assert_ptr_null(record(TARGET, BRANCH, TARGET));
	assert_problem(record(TARGET, BRANCH, TARGET), "* no branch that calls for one");
	ck_assert_ptr_null(run(0, USER));
	assert_problem(run(2, USER), "the branch from 0x10003 to 0x1000a leaves no record");
}

TEST(one_that_is_not_taken_has_none)
{
	ck_assert_ptr_null(run(0, USER));
	ck_assert_ptr_null(run(1, USER));
	ck_assert_ptr_null(run(0, USER));
	assert_problem(record(AFTER, BRANCH, AFTER), "* no branch that calls for one");
}

TEST(both_addresses_count)
{
	ck_assert_ptr_null(run(0, USER));
	assert_problem(record(TARGET, BASE, TARGET), "* is recorded as from 0x10000 to 0x1000a");
	ck_assert_ptr_null(run(0, USER));
	assert_problem(record(TARGET, BRANCH, AFTER), "* is recorded as from 0x10003 to 0x10009");
}

TEST(the_ring_of_arrival_decides)
{
	ck_assert_ptr_null(bts_check_interrupt(&check, &core, USER));
	core.cpl = 0;
	ck_assert_ptr_null(run(1, USER));
	ck_assert_ptr_null(run(0, USER));
	assert_problem(record(TARGET, BRANCH, TARGET), "* no branch that calls for one");
}

TEST(interrupts_and_aborts_have_one)
{
	ck_assert_ptr_null(bts_check_interrupt(&check, &core, USER));
	assert_problem(run(1, USER), "* leaves no record");
	core.in_transaction = true;
	ck_assert_ptr_null(run(1, USER));
	core.in_transaction = false;
	assert_problem(run(1, USER), "the branch from 0x1000a to 0x10009 leaves no record");
}
