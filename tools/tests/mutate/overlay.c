// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/overlay.h"

#include "tools/tests/kernel/fixture.h"

static void set_up(void)
{
	g_autofree char *original = NULL;

	fixture_set_up();
	original = g_canonicalize_filename("original", NULL);
	put("original/a/common.h", "old");
	put("original/a/b/one.c", "old");
	ck_assert(overlay_make("overlay", original, NULL));
}

TEST_FIXTURE(set_up, fixture_tear_down);

static void assert_holds(const char *path, const char *text)
{
	g_autofree char *found = NULL;

	ck_assert(g_file_get_contents(path, &found, NULL, NULL));
	ck_assert_str_eq(found, text);
}

TEST(a_write_leaves_the_original_alone)
{
	ck_assert(overlay_write("overlay", "a/b/one.c", "new", NULL));
	assert_holds("overlay/a/b/one.c", "new");
	assert_holds("overlay/a/common.h", "old");
	assert_holds("original/a/b/one.c", "old");
}

TEST(a_header_shows_from_below)
{
	ck_assert(overlay_write("overlay", "a/common.h", "new", NULL));
	assert_holds("overlay/a/b/../common.h", "new");
	assert_holds("original/a/common.h", "old");
}
