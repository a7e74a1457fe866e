/* SPDX-License-Identifier: GPL-2.0-only */
/* There is no procfs, so the kernel would drop the tables that perf registers. */
#include_next <linux/sysctl.h>

#ifndef DRYPMU_DRIVER_OVERLAY_LINUX_SYSCTL_H
#define DRYPMU_DRIVER_OVERLAY_LINUX_SYSCTL_H

void shim_register_sysctls(const struct ctl_table *table, size_t count);

#undef register_sysctl_init
#define register_sysctl_init(path, table) shim_register_sysctls(table, ARRAY_SIZE(table))

#endif
