/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_CONFORMANCE_RUNNER_RUNNER_H
#define DRYPMU_CONFORMANCE_RUNNER_RUNNER_H

struct linux_interface;

/* The whole of a runner's main(). Without a @kernel, it can run only register cases. */
int runner_main(int argc, char **argv, const struct linux_interface *kernel);

#endif
