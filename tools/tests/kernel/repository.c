// SPDX-License-Identifier: GPL-2.0-only
/* Series and bases that come from git's objects. */
#include <string.h>
#include <unistd.h>

#include "tools/kernel/series.h"
#include "tools/tests/kernel/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define LIST_TREE "find tree -printf '%%p %%T@ %%s\\n' | sort"

static const struct {
	const char *kernel;
	const char *range;
	const char *words;
} refusals[] = {
	{ "tree", "topic..base", "the range topic..base has no commits" },
	{ "tree", "base..nowhere", "has no commit nowhere" },
	{ "tree", "--all..topic", "has no commit --all" },
	{ "tree", "base..merged", "(\"join\") is a merge" },
	{ "tree", "orphan..topic", "no common ancestor" },
	{ "data", "base..topic", "data is not a kernel's git tree" },
	{ NULL, "base..topic", "the current directory is not a kernel's git tree" },
	{ "tree", "../missing.patch", "cannot read the patch ../missing.patch" },
};

/* "topic" and "upstream" have each gone on from "base". The work tree is like none of them. */
static void make_history(void)
{
	shell("ln -s ../../" PT_C
	      " tree/kernel/events/link.c; ln -s /etc/passwd tree/include/out.h");
	make_repository();
	commit("first", "echo 'new pt' >" PT_C);
	commit("nothing", "true");
	commit("second", "echo 'new core' >" CORE_C);
	shell("cd tree; git tag topic; git checkout -q base");
	commit("upstream", "echo 'other core' >" CORE_C);
	shell("cd tree; git tag upstream; echo dirty >" PT_C "; git config diff.noprefix true; "
	      "echo '*.c export-ignore eol=crlf' >.git/info/attributes");
}

static struct series *read_range(const char *range, GError **error)
{
	return series_read((const char *const[]){ range, NULL }, &fixture_options, error);
}

TEST_RANGE(range_is_built_from_its_merge_base, 0, 2)
{
	const struct series_patch *first;
	struct kernel_build *build;
	struct series *series;

	make_history();
	shell(LIST_TREE " >before");
	fixture_options.kernel = g_strdup("tree");
	series = read_range(_i ? "upstream..topic" : "base..topic", NULL);
	ck_assert_uint_eq(series->patches->len, 2);
	first = series->patches->pdata[0];
	ck_assert_str_eq(first->subject, "first");
	ck_assert_str_eq(first->author, "Zoë Hacker <zoe@example.org>");
	ck_assert_str_eq(first->diff->str,
			 "diff --git a/" PT_C " b/" PT_C "\n" DIFF(PT_C, "old pt", "new pt"));
	ck_assert(strstr(series->notes->pdata[0], "(\"nothing\"), which has no diff"));
	shell("test %s = $(git -C tree rev-parse base)", fixture_options.commit);

	fixture_options.series = series;
	fixture_options.series_count = 1;
	build = build_ok(fixture_options.kernel, NULL);
	ck_assert(contains(build->base_runner, "old pt\nold core\nold pt\n"));
	ck_assert(contains(build->runner, "new pt\nold core\n"));
	ck_assert(!in_view(build, "include/out.h") && !in_view(build, "drivers/net/dummy.c"));
	shell(LIST_TREE " | cmp - before");
}

TEST(another_commit_rebuilds_what_differs)
{
	make_history();
	fixture_options.commit = "base";
	build_ok("tree", NULL);
	assert_steps("configure pt.c core.c link.c shim.c link ");
	fixture_options.commit = "upstream";
	ck_assert(contains(build_ok("tree", NULL)->runner, "old pt\nother core\n"));
	assert_steps("core.c link ");

	fixture_options.commit = NULL;
	ck_assert(contains(build_ok("tree", NULL)->runner, "dirty"));
}

TEST(tree_is_the_current_one_or_else_the_variable)
{
	g_autofree char *tree = g_canonicalize_filename("tree", NULL);

	make_history();
	shell("git -C tree worktree add -q --detach ../other topic; git init -q .");
	g_setenv("DRYPMU_KERNEL", tree, true);
	ck_assert_uint_eq(read_range("base..", NULL)->patches->len, 1);
	ck_assert(g_str_has_suffix(fixture_options.kernel, "/tree"));

	kernel_options_clear(&fixture_options);
	ck_assert(!chdir("other/kernel"));
	ck_assert_uint_eq(read_range("base..", NULL)->patches->len, 2);
	ck_assert(g_str_has_suffix(fixture_options.kernel, "/other"));
}

TEST_EACH(bad_range_is_explained, refusals)
{
	g_autoptr(GError) error = NULL;

	make_history();
	shell("cd tree; git tag merged $(git commit-tree -m join -p topic -p upstream topic:); "
	      "git tag orphan $(git commit-tree -m alone topic:)");
	fixture_options.kernel = g_strdup(refusals[_i].kernel);
	ck_assert_ptr_null(read_range(refusals[_i].range, &error));
	ck_assert_msg(g_error_matches(error, KERNEL_ERROR, KERNEL_ERROR_BAD_INPUT) &&
			      strstr(error->message, refusals[_i].words),
		      "%d: %s", error->code, error->message);
}
