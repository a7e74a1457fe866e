// SPDX-License-Identifier: GPL-2.0-only
/* Choosing a kernel, and unpacking one. */
#include "tools/kernel/source.h"
#include "tools/tests/kernel/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

static const char *const good_tarballs[] = {
	"tar -cJf linux.tar tree",
	"tar -czf linux.tar tree",
	"tar -cf linux.tar ./tree",
	"tar -cf linux.tar -C tree .",
	"cd tree; tar -cf ../linux.tar *",
	"chmod -R a-w tree; tar -cf linux.tar --mtime=2099-01-01 tree",
};

static const struct {
	const char *command;
	const char *words;
} bad_kernels[] = {
	{ "true", "cannot read the kernel bad: No such file" },
	{ "mkdir bad", "bad is not a kernel tree" },
	{ "mv tree bad; rm bad/" CORE_C, "bad is not a kernel tree" },
	{ "mv tree bad; echo all: >bad/Makefile", "bad is not a kernel tree" },
	{ "seq 1000 >bad", "not a tarball" },
	{ ": >bad", "not a tarball" },
	{ "tar -cJf bad tree; truncate -s -8 bad", "cut short" },
	{ "tar -czf bad tree; truncate -s 200 bad", "cut short" },
	{ "tar -cf bad data", "holds no kernel tree" },
};

TEST_EACH(unpacks_the_subset, good_tarballs)
{
	struct kernel_build *build;

	put("tree/include/config/auto.conf", "");
	shell("%s", good_tarballs[_i]);
	build = build_ok("linux.tar", NULL);
	ck_assert_str_eq(build->release, "6.12.3-rc1");
	ck_assert(contains(build->runner, "old pt"));
	ck_assert(in_view(build, "drivers/net/Kconfig.debug"));
	ck_assert(!in_view(build, "drivers/net/dummy.c") && !in_view(build, "include/config"));
}

TEST(follows_a_replaced_tarball)
{
	shell("tar -cf linux.tar tree");
	build_ok("linux.tar", NULL);
	build_ok("linux.tar", NULL);
	assert_steps("configure pt.c core.c shim.c link ");

	shell("echo 'new pt' >tree/" PT_C "; tar -cf linux.tar tree");
	ck_assert(contains(build_ok("linux.tar", NULL)->runner, "new pt"));
	assert_steps("pt.c link ");
}

TEST_EACH(refuses_what_is_no_kernel, bad_kernels)
{
	shell("%s", bad_kernels[_i].command);
	build_fails("bad", NULL, 2, bad_kernels[_i].words);
}

TEST(option_comes_before_the_environment)
{
	g_setenv("DRYPMU_KERNEL", "nowhere", true);
	build_fails(NULL, NULL, 2, "nowhere (from DRYPMU_KERNEL)");
	build_first();
	g_setenv("DRYPMU_KERNEL", "tree", true);
	ck_assert(g_str_has_suffix(build_ok(NULL, NULL)->source, "/tree"));
}

TEST(newest_goes_by_version)
{
	g_autofree char *newest = NULL;

	ck_assert_ptr_null(source_newest_tarball("data"));
	shell("cd data; touch linux-source-6.1.tar.xz linux-source-6.12.tar.xz "
	      "linux-source-6.9.tar.xz linux-source-7.0 linux-patch-7.1.tar.xz");
	newest = source_newest_tarball("data");
	ck_assert_str_eq(newest, "data/linux-source-6.12.tar.xz");
}

TEST(options_are_parsed)
{
	g_auto(GStrv) argv = g_strsplit("drypmu --patch a --kernel k --patch=b", " ", -1);
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	struct kernel_options options = { 0 };

	kernel_options_add(&options, context);
	ck_assert(g_option_context_parse_strv(context, &argv, NULL));
	ck_assert_str_eq(options.kernel, "k");
	ck_assert(g_strv_equal((const char *const *)options.patches,
			       (const char *const[]){ "a", "b", NULL }));
	kernel_options_clear(&options);
}
