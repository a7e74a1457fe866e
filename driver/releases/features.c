// SPDX-License-Identifier: GPL-2.0-only
/* The optional features of perf that a vector can ask for. */
#include <linux/version.h>

#include "driver/services/shim.h"
#include "releases.h"

const char *const shim_features[] = {
/* The core gains it a patch ahead of PT, so before its release any sign of it in pt.c decides. */
#if defined(RELEASE_HAS_AUX_PAUSE) || LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
	"aux_pause",
#endif
/*
 * These lie within ibs.c, and their definitions reach the headers a patch ahead of the code. Only
 * the release can vouch for them, whatever a series does to the driver.
 */
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 2, 0)
	"ibs_per_task",
#endif
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 15, 0)
	"ibs_min_period",
	"ibs_swfilt",
	"ibs_ldlat",
#endif
	NULL,
};
