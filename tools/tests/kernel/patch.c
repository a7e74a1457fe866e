// SPDX-License-Identifier: GPL-2.0-only
/* Patches as people have them, and whose fault a failure is. */
#include <stdio.h>

#include "tools/tests/kernel/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define FIX DIFF(PT_C, "old pt", "new pt")
#define LIST_BASE                                                                 \
	"find cache/drypmu/base-* -type f ! -name lock ! -name compiler-version " \
	"! -name 'manifest*' -printf '%%p %%n %%T@ %%C@\\n' | sort"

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
	{ DIFF(PT_C, "old  pt", "new pt"), 2, "in white space alone" },
	{ DIFF("include/../../lock", "", "x"), 2, "outside the tree" },
	{ DIFF(PT_C, "old pt", "#error oops"), 1, PT_C ":1: error: #error oops" },
};

TEST(builds_apart_from_its_base)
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

TEST_EACH(applies_however_it_was_saved, ways_to_save)
{
	put("fix", FIX);
	shell("%s", ways_to_save[_i]);
	ck_assert(contains(build_ok("tree", "fix")->runner, "new pt\nold core\n"));
}

TEST(applies_in_order)
{
	put("first", FIX);
	put("second", DIFF(PT_C, "new pt", "newer pt"));
	ck_assert(contains(build_ok("tree", "first second")->runner, "newer pt"));
	build_fails("tree", "second first", 2, "second does not apply");
}

TEST(follows_the_base_and_the_patch)
{
	put("fix", FIX);
	build_ok("tree", "fix");
	put("tree/" CORE_C, "new core\n");
	ck_assert(contains(build_ok("tree", "fix")->runner, "new pt\nnew core\n"));
	put("fix", DIFF(PT_C, "old pt", "v2 pt"));
	ck_assert(contains(build_ok("tree", "fix")->runner, "v2 pt\nnew core\n"));
}

TEST(configures_again_when_needed)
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

TEST(skips_what_is_outside_the_subset)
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

TEST(takes_a_mailbox)
{
	make_repository();
	commit("first", "echo 'new pt' >" PT_C);
	commit("second", "echo 'newer pt' >" PT_C);
	shell("cd tree; git format-patch --cover-letter --stdout base | gzip >../mbox.gz; "
	      "git reset -q --hard base");
	ck_assert_ptr_nonnull(freopen("messages", "w", stderr));
	ck_assert(contains(build_ok("tree", "mbox.gz")->runner, "newer pt"));
	ck_assert(contains("messages", "mbox.gz: left out the cover letter"));
}

TEST(starts_from_the_build_of_the_patches_before)
{
	build_first();
	put("first", FIX);
	put("docs", DIFF("Documentation/perf.rst", "x", "y"));
	put("second", DIFF(CORE_C, "old core", "new core"));
	build_ok("tree", "first");
	assert_steps("pt.c link ");
	build_ok("tree", "first docs");
	assert_steps("");
	ck_assert(contains(build_ok("tree", "first docs second")->runner, "new pt\nnew core\n"));
	assert_steps("core.c link ");

	put("tree/kernel/events/extra.c", "extra\n");
	ck_assert(contains(build_ok("tree", "first second")->runner, "extra\n"));
}

static const char *const kinds_of_base[] = { "tree", "linux.tar", "tree" };

TEST_EACH(series_may_touch_any_path, kinds_of_base)
{
	struct kernel_build *build;

	put("tree/tools/perf/far.c", "far\n1\n2\n3\n4\n5\n");
	put("tree/kernel/events/leaving.c", "leaving\n");
	put("tree/kernel/events/doomed.c", "doomed\n");
	shell("ln -s perf_event.h tree/include/linux/alias.h; tar -cf linux.tar tree");
	make_repository();
	commit("edit outside", "echo edited >>tools/perf/far.c; printf '\\0\\1' >tools/perf/logo");
	commit("move outside", "git mv tools/perf/far.c tools/perf/near.c");
	commit("move in", "git mv tools/perf/near.c kernel/events/near.c");
	commit("move out", "git mv kernel/events/leaving.c drivers/net/leaving.c");
	commit("remove", "git rm -q kernel/events/doomed.c include/linux/alias.h");
	commit("add", "printf 'binary\\n\\0' >include/blob; echo odd >'include/a \"é\".h'; "
		      "chmod +x " PT_C);
	shell("cd tree; git format-patch -q -o ../series base; git reset -q --hard base");

	fixture_options.commit = _i == 2 ? "base" : NULL;
	build = build_ok(kinds_of_base[_i], "series");
	ck_assert(contains(build->runner, "far\n1\n2\n3\n4\n5\nedited\n"));
	ck_assert(!contains(build->runner, "leaving") && !contains(build->runner, "doomed"));
	ck_assert(in_view(build, "include/a \"é\".h") && !in_view(build, "include/linux/alias.h"));
	shell("cd '%s/src'; test -x " PT_C "; printf 'binary\\n\\0' | cmp - include/blob",
	      build->work_dir);
}

TEST(reaches_no_file_outside_the_kernel)
{
	struct kernel_build *build;

	put("secret", "secret\n");
	make_repository();
	commit("links",
	       "ln -s \"$HOME/secret\" include/out.h; ln -s linux/perf_event.h include/in.h");
	shell("cd tree; git show >../links; git reset -q --hard base");
	build = build_ok("tree", "links");
	shell("cd '%s/src'; test -z \"$(find . -type l)\"; test ! -e include/out.h; "
	      "grep -q 'old header' include/in.h",
	      build->work_dir);

	put("copy", "diff --git a/.git/config b/include/config.h\n"
		    "similarity index 100%\n"
		    "copy from .git/config\n"
		    "copy to include/config.h\n");
	build_fails("tree", "copy", 2, "copy does not apply");
}

TEST(is_not_held_to_drypmus_own_warnings)
{
	struct kernel_build *build;

	g_setenv("DRYPMU_WERROR", "1", true);
	put("fix", FIX);
	build = build_ok("tree", "fix");
	ck_assert(contains(build->base_runner, "WERROR=1\n"));
	ck_assert(contains(build->runner, "WERROR=\n"));
}

TEST_EACH(bad_patch_is_refused_every_time, bad_patches)
{
	put("bad", bad_patches[_i].text);
	for (int run = 0; run < 2; run++)
		build_fails("tree", "bad", bad_patches[_i].status, bad_patches[_i].words);
}

TEST(unreadable_patch_is_refused_before_any_build)
{
	build_fails("tree", "nowhere", 2, "cannot read the patch nowhere: No such file");
	build_fails("tree", "data", 2, "there is no patch in data");
	assert_steps("");
}

TEST(is_not_blamed_for_a_broken_base)
{
	put("fix", FIX);
	put("tree/" CORE_C, "#error base\n");
	build_fails("tree", "fix", 125, "#error base");
}

TEST(is_not_blamed_for_the_shim_or_the_disk)
{
	put("fix", FIX);
	shell("printf 'build/shim/shim.c.o: src/" PT_C "\\n' >>data/driver/runner.mk");
	build_first();
	put("hook", "! test -s build/" PT_C ".o");
	build_fails("tree", "fix", 125, "need not be the patches' fault");

	put("fix", DIFF(PT_C, "old pt", "other pt"));
	put("hook", "! test -s build/" PT_C ".o");
	build_fails("tree", "fix", 125, "/data/docs/adding-a-service.md");

	put("fix", DIFF(CORE_C, "old core", "new core"));
	put("hook", "echo No space left on device; false");
	build_fails("tree", "fix", 125, "No space left on device");
}
