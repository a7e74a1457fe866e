// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/overlay.h"

#include <unistd.h>

#include "conformance/unit/test.h"
#include "tools/util/files.h"

static char *top;

static void set_up(void)
{
	g_autofree char *original = NULL;

	top = g_dir_make_tmp("drypmu-overlay-XXXXXX", NULL);
	original = g_build_filename(top, "original", NULL);
	ck_assert_int_eq(chdir(top), 0);
	ck_assert(files_make_directory("original/a/b", NULL));
	ck_assert(g_file_set_contents("original/a/common.h", "old", -1, NULL));
	ck_assert(g_file_set_contents("original/a/b/one.c", "old", -1, NULL));
	ck_assert(overlay_make("overlay", original, NULL));
}

static void tear_down(void)
{
	ck_assert(files_remove(top, NULL));
	g_free(top);
}

TEST_FIXTURE(set_up, tear_down);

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
