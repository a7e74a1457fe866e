// SPDX-License-Identifier: GPL-2.0-only
#include <stdbool.h>
#include <stdlib.h>

#include "conformance/unit/suites.h"

int main(void)
{
	SRunner *runner = srunner_create(unit_suite());
	bool passed;

	srunner_run_all(runner, CK_ENV);
	/* A CK_RUN_CASE that selects nothing must not look like success. */
	passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
	srunner_free(runner);
	return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
