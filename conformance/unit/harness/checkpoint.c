// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/checkpoint.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <glib.h>

#include "conformance/unit/test.h"

#define PAGE ((size_t)4096)
#define AREA_SIZE (4096 * PAGE)

static volatile int initialised = 7;
static _Thread_local volatile int local = 8;
static char *area;

static const struct checkpoint *take(void)
{
	const struct checkpoint *checkpoint;

	area = mmap(NULL, AREA_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	ck_assert_ptr_ne(area, MAP_FAILED);
	area[5 * PAGE] = 9;
	checkpoint = checkpoint_take();
	ck_assert_ptr_nonnull(checkpoint);
	return checkpoint;
}

TEST(every_kind_of_memory_is_put_back)
{
	const struct checkpoint *checkpoint = take();
	const char *first = NULL;

	for (size_t round = 0; round < 3; round++) {
		char *block;

		ck_assert(checkpoint_restore(checkpoint));
		block = g_malloc(100 * PAGE);
		first = first ? first : block;
		initialised = local = 1;
		block[50 * PAGE] = area[5 * PAGE] = area[6 * PAGE] = 1;
		area[AREA_SIZE - 1 - round * PAGE] = 1;
		/* This moves the pages to swap, if the host has any. */
		if (round)
			madvise(area, AREA_SIZE, MADV_PAGEOUT);
		ck_assert(checkpoint_restore(checkpoint));
		ck_assert_ptr_eq(block, first);
		ck_assert_int_eq(initialised, 7);
		ck_assert_int_eq(local, 8);
		ck_assert_int_eq(area[5 * PAGE], 9);
		ck_assert_int_eq(block[50 * PAGE], 0);
		ck_assert_int_eq(area[6 * PAGE], 0);
		ck_assert_int_eq(area[AREA_SIZE - 1 - round * PAGE], 0);
	}
}

TEST(a_page_is_cleared_again_when_nothing_has_faulted)
{
	const struct checkpoint *checkpoint = take();

	for (size_t round = 0; round < 10; round++) {
		area[6 * PAGE] = 1;
		ck_assert(checkpoint_restore(checkpoint));
		ck_assert_int_eq(area[6 * PAGE], 0);
	}
	area[7 * PAGE] = 1;
	ck_assert(checkpoint_restore(checkpoint));
	ck_assert_int_eq(area[7 * PAGE], 0);
}

TEST_RANGE(what_cannot_be_put_back_is_refused, 0, 4)
{
	const struct checkpoint *checkpoint = take();

	ck_assert(checkpoint_restore(checkpoint));
	if (_i == 0)
		ck_assert_ptr_ne(mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
				 MAP_FAILED);
	else if (_i == 1)
		ck_assert_int_eq(mprotect(area, PAGE, PROT_READ), 0);
	else if (_i == 2)
		ck_assert_int_ge(open("/dev/null", O_RDONLY), 0);
	else
		memset(area, 1, AREA_SIZE);
	ck_assert(!checkpoint_restore(checkpoint));
}

TEST(a_vast_mapping_rules_out_a_checkpoint)
{
	ck_assert_ptr_ne(mmap(NULL, 1UL << 30, PROT_READ | PROT_WRITE,
			      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0),
			 MAP_FAILED);
	ck_assert_ptr_null(checkpoint_take());
}
