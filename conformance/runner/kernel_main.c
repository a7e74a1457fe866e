// SPDX-License-Identifier: GPL-2.0-only
/* main() of the runner that is linked with a kernel. Any other program has its own. */
#include "conformance/runner/runner.h"
#include "driver/linux.h"

int main(int argc, char **argv)
{
	return runner_main(argc, argv, &linux_interface);
}
