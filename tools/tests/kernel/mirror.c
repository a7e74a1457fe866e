// SPDX-License-Identifier: GPL-2.0-only
/* The private view of a tree follows the tree, and leaves it alone. */
#include "tools/tests/kernel/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define LIST_TREE "find tree -printf '%%p %%m %%s %%T@ %%C@\\n' | sort"

static const char *const leftovers[] = {
	".config",
	"include/config/auto.conf",
	"include/generated/autoconf.h",
	"arch/x86/include/generated/asm/syscalls_64.h",
	"arch/x86/events/intel/pt.o",
	"arch/x86/events/intel/.pt.o.cmd",
	"arch/x86/events/built-in.a",
	"arch/x86/kernel/asm-offsets.s",
	"scripts/kconfig/lexer.lex.c",
	"scripts/kconfig/parser.tab.h",
	"scripts/mod/elfconfig.h",
	".git/Kconfig",
};

static const struct {
	const char *command;
	const char *steps;
} edits[] = {
	{ "true", "" },
	{ "touch tree/" PT_C, "" },
	{ "echo new >tree/drivers/net/dummy.c", "" },
	{ "echo new >tree/" PT_C, "pt.c link " },
	{ "sed -i s/old/new/ tree/" PT_C, "pt.c link " },
	{ "echo swap >tree/kernel/events/.core.c.swp", "" },
	{ "mkdir tree/drivers/new; echo new >tree/drivers/new/Kconfig", "configure link " },
	{ "echo new >tree/Kconfig.new", "configure link " },
	{ "cd tree/include/linux; rm perf_event.h; mkdir perf_event.h",
	  "configure pt.c core.c shim.c link " },
	{ "echo new >tree/kernel/events/more.c", "more.c link " },
	{ "echo new >tree/drivers/net/Kconfig.debug", "configure " },
	{ "echo new >tree/include/linux/perf_event.h", "configure " },
	{ "echo new >tree/kernel/events/internal.h", "configure pt.c core.c shim.c link " },
	{ "rm tree/include/linux/perf_event.h", "configure pt.c core.c shim.c link " },
	{ "echo new >data/driver/shim.c", "shim.c link " },
	{ "echo new >data/libsim.a", "link " },
};

TEST(holds_only_the_subset)
{
	struct kernel_build *build = build_first();

	ck_assert_str_eq(build->release, "6.12.3-rc1");
	ck_assert_ptr_null(build->base_runner);
	ck_assert(contains(build->runner, "old pt\nold core\nold shim\nold library\n"));
	ck_assert(in_view(build, "drivers/net/Kconfig.debug"));
	ck_assert(!in_view(build, "drivers/net/dummy.c"));
}

TEST(leaves_out_what_a_build_in_place_made)
{
	struct kernel_build *build;

	for (size_t i = 0; i < G_N_ELEMENTS(leftovers); i++) {
		g_autofree char *path = g_build_filename("tree", leftovers[i], NULL);

		put(path, "");
	}
	put("tree/scripts/basic/fixdep", "\177ELF");
	put("tree/scripts/setlocalversion", "#!/bin/sh\n");
	put("tree/arch/x86/lib/getuser.S", "");
	shell("chmod +x tree/scripts/setlocalversion; ln -s . tree/source; "
	      "ln -s perf_event.h tree/include/linux/link.h");

	build = build_first();
	for (size_t i = 0; i < G_N_ELEMENTS(leftovers); i++)
		ck_assert_msg(!in_view(build, leftovers[i]), "%s is in the view", leftovers[i]);
	ck_assert(!in_view(build, "include/config") && !in_view(build, "source"));
	ck_assert(!in_view(build, "scripts/basic/fixdep"));
	ck_assert(in_view(build, "arch/x86/lib/getuser.S"));
	ck_assert(in_view(build, "include/linux/link.h"));
	shell("test -x '%s/src/scripts/setlocalversion'", build->work_dir);
}

TEST(never_writes_to_the_tree)
{
	put("fix", DIFF(PT_C, "old pt", "new pt"));
	shell("chmod -R a-w tree; " LIST_TREE " >before");
	ck_assert(contains(build_ok("tree", "fix")->runner, "new pt"));
	shell(LIST_TREE " | cmp - before");
}

TEST_EACH(rebuilds_what_an_edit_affects, edits)
{
	build_first();
	shell("%s", edits[_i].command);
	build_ok("tree", NULL);
	assert_steps(edits[_i].steps);
}

/* Only files that are two seconds old are judged by the manifest alone. */
TEST(sees_changes_behind_a_settled_manifest)
{
	struct kernel_build *build;

	put("tree/kernel/events/gone.c", "doomed\n");
	shell("touch -d 2001-01-01 tree/" PT_C "; sleep 2");
	ck_assert(contains(build_ok("tree", NULL)->runner, "doomed"));

	shell("echo 'new pt' >tree/" PT_C "; touch -d 2001-01-01 tree/" PT_C "; sleep 2");
	ck_assert(contains(build_ok("tree", NULL)->runner, "new pt"));

	shell("mv tree/kernel/events/gone.c tree/lib.c; sleep 2");
	build = build_ok("tree", NULL);
	ck_assert(!in_view(build, "kernel/events/gone.c") && !contains(build->runner, "doomed"));

	shell("echo spoilt >'%s/drypmu/lib/libsim.a'", build->work_dir);
	put("tree/kernel/events/more.c", "added\n");
	build = build_ok("tree", NULL);
	ck_assert(contains(build->runner, "added") && !contains(build->runner, "spoilt"));
}

TEST(skips_a_cache_inside_the_tree)
{
	g_setenv("XDG_CACHE_HOME", "tree/ci", true);
	build_first();
	ck_assert(!in_view(build_ok("tree", NULL), "ci"));
	assert_steps("");
}

TEST(takes_spaces_and_accents)
{
	struct kernel_build *build;

	g_setenv("XDG_CACHE_HOME", "caché: here", true);
	put("fix", DIFF(PT_C, "old pt", "new pt"));
	shell("mv tree 'mon été'");
	build = build_ok("mon été", "fix");
	ck_assert(contains(build->runner, "new pt"));
	ck_assert(contains(build->runner, "abs_srctree=/proc/self/fd/4/src"));
}
