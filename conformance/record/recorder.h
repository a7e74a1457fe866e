/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef DRYPMU_CONFORMANCE_RECORD_RECORDER_H
#define DRYPMU_CONFORMANCE_RECORD_RECORDER_H

struct linux_interface;

/* A runner's part in `drypmu record`; see request.h. */
_Noreturn void recorder_run(const struct linux_interface *kernel);

#endif
