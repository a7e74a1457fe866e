// SPDX-License-Identifier: GPL-2.0-only
/* Patches as people have them, and whose fault a failure is. */
#include <stdio.h>

#include "conformance/unit/kernel/fixture.h"
#include "tools/kernel/patched.h"

#define FIX DIFF(PT_C, "old pt", "new pt")
#define LIST_BASE                                                                 \
	"find cache/drypmu/base-* -type f ! -name lock ! -name compiler-version " \
	"! -name manifest -printf '%%p %%n %%T@ %%C@\\n' | sort"

/* Each starts with FIX in the file "fix". */
static const char *const ways_to_save[] = {
	"true",
	"sed -i 's/$/\\r/' fix",
	"sed -i '1s/^/\\xef\\xbb\\xbf/' fix",
	"truncate -s -1 fix",
	("cd tree; cp " PT_C " " PT_C ".orig; echo 'new pt' >" PT_C "; "
	 "diff -u " PT_C ".orig " PT_C " >../fix || mv " PT_C ".orig " PT_C),
	("cp -r tree repo; cd repo; git init -q; git config user.name A; "
	 "git config user.email a@example.org; git add .; git commit -qm base; "
	 "echo 'new pt' >" PT_C "; git commit -qam fix; git format-patch -1 --stdout >../fix"),
	"git init -q .; printf '[apply]\\nwhitespace = nonsense\\n' | tee .gitconfig >>.git/config",
};

static const struct {
	const char *text;
	int status;
	const char *words;
} bad_patches[] = {
	{ "", 2, "the patch bad is empty" },
	{ "\xef\xbb\xbf\r\n", 2, "the patch bad is empty" },
	{ "Dear maintainer,\n", 2, "bad is not a patch" },
	{ "--- a/" PT_C "\n+++ b/" PT_C "\n@@ -1,5 +1,5 @@\n-old pt\n", 2, "is damaged" },
	{ DIFF(PT_C, "other pt", "new pt"), 2, "bad does not apply to Linux 6.12.3-rc1" },
	{ DIFF("pt.c", "old pt", "new pt"), 2, "from the top of the tree" },
	{ DIFF(PT_C, "old pt", "#error oops"), 1, PT_C ":1: error: #error oops" },
};

static unsigned int count_patched_folders(void)
{
	g_autoptr(GDir) cache = g_dir_open("cache/drypmu", 0, NULL);
	unsigned int count = 0;
	const char *name;

	while ((name = g_dir_read_name(cache)))
		count += g_str_has_prefix(name, "patched-");
	return count;
}

START_TEST(builds_apart_from_its_base)
{
	struct kernel_build *base = build_first();
	struct kernel_build *patched;

	put("fix", FIX);
	shell(LIST_BASE " >before");
	patched = build_ok("tree", "fix");
	assert_steps("pt.c link ");
	shell(LIST_BASE " | cmp - before");

	ck_assert_str_ne(patched->work_dir, base->work_dir);
	ck_assert(contains(patched->runner, "new pt"));
	ck_assert(contains(patched->base_runner, "old pt"));
	build_ok("tree", "fix");
	assert_steps("");
}
END_TEST

START_TEST(applies_however_it_was_saved)
{
	put("fix", FIX);
	shell("%s", ways_to_save[_i]);
	ck_assert(contains(build_ok("tree", "fix")->runner, "new pt\nold core\n"));
}
END_TEST

START_TEST(applies_in_order)
{
	put("first", FIX);
	put("second", DIFF(PT_C, "new pt", "newer pt"));
	ck_assert(contains(build_ok("tree", "first second")->runner, "newer pt"));
	build_fails("tree", "second first", 2, "second does not apply");
}
END_TEST

START_TEST(follows_the_base_and_the_patch)
{
	put("fix", FIX);
	build_ok("tree", "fix");
	put("tree/" CORE_C, "new core\n");
	ck_assert(contains(build_ok("tree", "fix")->runner, "new pt\nnew core\n"));
	put("fix", DIFF(PT_C, "old pt", "v2 pt"));
	ck_assert(contains(build_ok("tree", "fix")->runner, "v2 pt\nnew core\n"));
}
END_TEST

START_TEST(configures_again_when_needed)
{
	build_first();
	put("option", DIFF("drivers/net/Kconfig.debug", "old option", "new option"));
	build_ok("tree", "option");
	assert_steps("configure ");

	put("move", "diff --git a/include/linux/perf_event.h b/include/linux/perf.h\n"
		    "similarity index 100%\n"
		    "rename from include/linux/perf_event.h\n"
		    "rename to include/linux/perf.h\n");
	ck_assert(!in_view(build_ok("tree", "move"), "include/linux/perf_event.h"));
	assert_steps("configure pt.c core.c shim.c link ");
}
END_TEST

START_TEST(skips_what_is_outside_the_subset)
{
	put("mixed", DIFF("tools/perf/[a].c", "x", "y") FIX DIFF("scripts/.gitignore", "x", "y"));
	put("docs", DIFF("Documentation/perf.rst", "x", "y"));
	for (int run = 0; run < 2; run++) {
		ck_assert_ptr_nonnull(freopen("messages", "w", stderr));
		ck_assert(contains(build_ok("tree", "mixed docs")->runner, "new pt"));
		ck_assert(contains("messages", "docs changes nothing"));
		ck_assert(!contains("messages", "mixed"));
	}
}
END_TEST

START_TEST(bad_patch_is_refused_every_time)
{
	put("bad", bad_patches[_i].text);
	for (int run = 0; run < 2; run++)
		build_fails("tree", "bad", bad_patches[_i].status, bad_patches[_i].words);
}
END_TEST

START_TEST(unreadable_patch_is_refused_before_any_build)
{
	build_fails("tree", "nowhere", 2, "cannot read the patch nowhere: No such file");
	build_fails("tree", "data", 2, "it is not a file");
	assert_steps("");
}
END_TEST

START_TEST(is_not_blamed_for_a_broken_base)
{
	put("fix", FIX);
	put("tree/" CORE_C, "#error base\n");
	build_fails("tree", "fix", 125, "#error base");
}
END_TEST

START_TEST(is_not_blamed_for_the_shim_or_the_disk)
{
	put("fix", FIX);
	shell("printf 'build/shim/shim.c.o: src/" PT_C "\\n' >>data/driver/runner.mk");
	build_first();
	put("hook", "! test -s build/" PT_C ".o");
	build_fails("tree", "fix", 125, "need not be the patches' fault");

	put("fix", DIFF(CORE_C, "old core", "new core"));
	put("hook", "echo No space left on device; false");
	build_fails("tree", "fix", 125, "No space left on device");
}
END_TEST

START_TEST(only_recent_folders_and_those_in_use_stay)
{
	struct kernel_build *in_use;

	put("fix", FIX);
	in_use = build_ok("tree", "fix");
	for (int i = 0; i < PATCHED_FOLDERS_KEPT + 2; i++) {
		g_autofree char *text = g_strdup_printf(DIFF(PT_C, "old pt", "version %d"), i);

		put("fix", text);
		kernel_build_free(build_ok("tree", "fix"));
	}
	ck_assert_uint_eq(count_patched_folders(), PATCHED_FOLDERS_KEPT + 1);
	ck_assert(contains(in_use->runner, "new pt"));
}
END_TEST

Suite *unit_suite(void)
{
	TCase *tests;
	Suite *suite = fixture_suite("patch", &tests);

	tcase_add_test(tests, builds_apart_from_its_base);
	tcase_add_loop_test(tests, applies_however_it_was_saved, 0, G_N_ELEMENTS(ways_to_save));
	tcase_add_test(tests, applies_in_order);
	tcase_add_test(tests, follows_the_base_and_the_patch);
	tcase_add_test(tests, configures_again_when_needed);
	tcase_add_test(tests, skips_what_is_outside_the_subset);
	tcase_add_loop_test(tests, bad_patch_is_refused_every_time, 0, G_N_ELEMENTS(bad_patches));
	tcase_add_test(tests, unreadable_patch_is_refused_before_any_build);
	tcase_add_test(tests, is_not_blamed_for_a_broken_base);
	tcase_add_test(tests, is_not_blamed_for_the_shim_or_the_disk);
	tcase_add_test(tests, only_recent_folders_and_those_in_use_stay);
	return suite;
}
