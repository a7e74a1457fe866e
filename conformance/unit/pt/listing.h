/* SPDX-License-Identifier: GPL-2.0-only */
/* The rig's trace as libipt's packet decoder reads it, in words. */
#ifndef DRYPMU_CONFORMANCE_UNIT_PT_LISTING_H
#define DRYPMU_CONFORMANCE_UNIT_PT_LISTING_H

#include <stddef.h>

/*
 * Such as "CBR(20) EXEC(64) PGE(1000) TNT(TN) FUP(1002) PGD", from the byte at @start on, without
 * PAD. Addresses, payloads and TSC values are in hex. Valid until the next call.
 */
const char *listing_from(size_t start);
/* How often @text occurs in the listing of the whole trace. */
size_t listing_count(const char *text);

#endif
