// SPDX-License-Identifier: GPL-2.0-only
/* drypmu-runner: runs register cases when no selected case needs a kernel. */
#include <stddef.h>

#include "conformance/runner/runner.h"

int main(int argc, char **argv)
{
	return runner_main(argc, argv, NULL);
}
