// SPDX-License-Identifier: GPL-2.0-only
#include "tools/kernel/eviction.h"

#include "tools/tests/kernel/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

TEST(only_recent_bases_and_those_in_use_stay)
{
	struct kernel_build *in_use = build_first();
	g_autoptr(GArray) folders = NULL;

	for (int i = 0; i < BASE_FOLDERS_KEPT + 2; i++) {
		g_autofree char *tree = g_strdup_printf("tree%d", i);

		shell("cp -R tree %s", tree);
		kernel_build_free(build_ok(tree, NULL));
	}
	folders = eviction_list("cache/drypmu");
	ck_assert_uint_eq(folders->len, BASE_FOLDERS_KEPT + 1);
	ck_assert(contains(in_use->runner, "old pt"));
	shell("! ls -d cache/drypmu/base-tree1-* 2>/dev/null && test -d cache/drypmu/base-tree2-*");
}

static unsigned int count_patched_folders(void)
{
	g_autoptr(GDir) cache = g_dir_open("cache/drypmu", 0, NULL);
	unsigned int count = 0;
	const char *name;

	while ((name = g_dir_read_name(cache)))
		count += g_str_has_prefix(name, "patched-");
	return count;
}

TEST(only_recent_folders_and_those_in_use_stay)
{
	struct kernel_build *in_use;

	put("fix", DIFF(PT_C, "old pt", "new pt"));
	in_use = build_ok("tree", "fix");
	for (int i = 0; i < PATCHED_FOLDERS_KEPT + 2; i++) {
		g_autofree char *text = g_strdup_printf(DIFF(PT_C, "old pt", "version %d"), i);

		put("fix", text);
		kernel_build_free(build_ok("tree", "fix"));
	}
	ck_assert_uint_eq(count_patched_folders(), PATCHED_FOLDERS_KEPT + 1);
	ck_assert(contains(in_use->runner, "new pt"));
}
