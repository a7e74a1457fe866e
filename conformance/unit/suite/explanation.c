// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/explanation.h"

#include "conformance/unit/suite/sample.h"

TEST_FIXTURE(sample_set_up, sample_tear_down);

#define RERUN "  rerun: drypmu run pt/a/b --cpu mtc --log\n"

static const struct {
	struct message message;
	const char *explanation;
} forms[] = {
	{ { MESSAGE_FAILURE, "gp", "WRMSR raised #GP", "PT-A", "CPUID forbids it", "1",
	    .cycle = 1840, .cpu = 2, AT(428) },
	  "FAIL pt/a/b [mtc] cycle 1840, cpu 2\n"
	  "  pt.c:428 pt_config_start: WRMSR raised #GP\n"
	  "  PT-A (manual): CPUID forbids it\n" RERUN },
	{ { MESSAGE_FAILURE, "expect", "2 PSBs, not 1", .step = "1" },
	  "FAIL pt/a/b [mtc] cycle 0, cpu 0\n"
	  "  vectors/pt/a.json:2 step 1: 2 PSBs, not 1\n"
	  "  PT-A (manual): A holds.\n" RERUN },
	{ { MESSAGE_FAILURE, "expect", "odd", .rule = "PT-D" },
	  "FAIL pt/a/b [mtc] cycle 0, cpu 0\n"
	  "  vectors/pt/a.json:1: odd\n"
	  "  PT-D (driver only): D holds.\n"
	  "  the evidence for PT-D is weak: only Linux's driver suggests it\n" RERUN },
	{ { MESSAGE_FAILURE, "crash", "it died", .cpu = MESSAGE_NO_CPU },
	  "FAIL pt/a/b [mtc]\n"
	  "  vectors/pt/a.json:1: it died\n" RERUN },
	{ { MESSAGE_ERROR, "shim", "no kfoo()", AT(428) },
	  "ERROR pt/a/b [mtc] cycle 0, cpu 0\n"
	  "  pt.c:428 pt_config_start: no kfoo()\n" RERUN },
	{ { MESSAGE_FAILURE, "asan", "use after free", .blame = BLAME_STACK, .point = 7,
	    .stacks = { LINES(428, 510), LINES(420), LINES(100, 520), LINES(200) } },
	  "FAIL pt/a/b [mtc] cycle 0, cpu 0\n"
	  "  pt.c:428 pt_config_start: use after free\n"
	  "    from pt.c:510 pt_event_start\n"
	  "  allocated at pt.c:100 pt_config_start\n"
	  "    from pt.c:520 pt_event_start\n"
	  "  freed at pt.c:200 pt_config_start\n"
	  "  disturbed at point 7, pt.c:420 pt_config_start\n"
	  "  rerun: drypmu run pt/a/b --cpu mtc --point 7 --log\n" },
	{ { MESSAGE_SKIP, .text = "no aux_pause" }, "SKIP pt/a/b [mtc]: no aux_pause\n" },
	{ { MESSAGE_LOG, .text = "RDMSR" }, NULL },
};

static char *compose(const struct outcome *outcome)
{
	return explanation_compose(outcome, &(struct explanation_context){
						    .rules = fixture_catalog()->rules,
					    });
}

TEST_EACH(each_message_has_its_form, forms)
{
	g_autofree char *explanation = compose(sample_outcome(NULL, MESSAGES(&forms[_i].message)));

	ck_assert_pstr_eq(explanation, forms[_i].explanation);
}

TEST(what_is_new_comes_before_what_is_known)
{
	g_autofree char *explanation =
		compose(sample_outcome("6.17.2", MESSAGES(&old_bug, &new_bug, &fixed_bug)));

	ck_assert_str_eq(explanation, "FAIL pt/a/b [mtc] cycle 0, cpu 0\n"
				      "  vectors/pt/a.json:1: BUG_ON(y)\n"
				      "  also a failure at cycle 0, cpu 0\n"
				      "  vectors/pt/a.json:1: WARN_ON(x)\n"
				      "  this matches the known finding fixed-bug, "
				      "but it was fixed in 6.17 and this is 6.17.2\n"
				      "  upstream fix: abc123\n"
				      "  also a failure at cycle 0, cpu 0\n"
				      "  vectors/pt/a.json:1: 2 pages are left\n"
				      "  known finding old-bug: It leaks.\n" RERUN);
}

TEST(the_rerun_line_is_ready_for_a_shell)
{
	const struct explanation_context context = {
		.rules = fixture_catalog()->rules,
		.base_patches = 1,
		.kernel = "my linux",
		.patches = (const char *const[]){ "a.patch", "it's $HOME", NULL },
	};
	g_autoptr(Outcome) outcome = sample_run(NULL, UINT64_MAX, MESSAGES(&new_bug));
	g_autofree char *explanation = explanation_compose(outcome, &context);

	ck_assert_str_eq(
		strstr(explanation, "rerun"),
		"rerun: drypmu run pt/a/b --cpu mtc --seed 18446744073709551615 "
		"--kernel 'my linux' --base-patch a.patch --patch 'it'\\''s $HOME' --log\n");
}
