// SPDX-License-Identifier: GPL-2.0-only
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

#include "conformance/unit/test.h"

#define TIMEOUT_SECONDS 60

/* Its address is NULL in a program without a TEST_FIXTURE(). */
extern const struct test_fixture test_fixture __attribute__((weak));

static Suite *suite;

void test_add(const TTest *test, int first, int end, int exit_status)
{
	TCase *tcase = tcase_create(test->name);

	tcase_set_timeout(tcase, TIMEOUT_SECONDS);
	if (&test_fixture)
		tcase_add_checked_fixture(tcase, test_fixture.set_up, test_fixture.tear_down);
	tcase_add_loop_exit_test(tcase, test, exit_status, first, end);
	if (!suite)
		suite = suite_create(program_invocation_short_name);
	suite_add_tcase(suite, tcase);
}

int main(void)
{
	SRunner *runner = srunner_create(suite);
	bool passed;

	srunner_run_all(runner, CK_ENV);
	/* A CK_RUN_CASE that selects nothing must not look like success. */
	passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
	srunner_free(runner);
	return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
