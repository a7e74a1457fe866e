// SPDX-License-Identifier: GPL-2.0-only
/* The optional features of perf that a vector can ask for. */
#include "driver/services/shim.h"
#include "releases.h"

const char *const shim_features[] = {
#ifdef RELEASE_HAS_AUX_PAUSE
	"aux_pause",
#endif
	NULL,
};
