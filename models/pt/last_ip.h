/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* IP compression: PT-IP-01, PT-IP-02. */
#ifndef DRYPMU_MODELS_PT_LAST_IP_H
#define DRYPMU_MODELS_PT_LAST_IP_H

#include "models/pt/packet.h"

struct dry_pt_last_ip {
	uint64_t ip;
	bool shared; /* the decoder is sure to hold the same value */
};

/* The shortest form that needs no earlier packet. @ip becomes the last IP. */
static inline enum dry_pt_ip_bytes dry_pt_ip_whole(struct dry_pt_last_ip *last, uint64_t ip)
{
	const uint64_t top = ip >> 47;

	last->ip = ip;
	last->shared = true;
	return top == 0 || top == 0x1ffff ? DRY_PT_IP_SIGNED_48 : DRY_PT_IP_FULL;
}

/* The shortest form of all. @ip becomes the last IP. */
static inline enum dry_pt_ip_bytes dry_pt_ip_compress(struct dry_pt_last_ip *last, uint64_t ip)
{
	const uint64_t changed = last->shared ? last->ip ^ ip : UINT64_MAX;
	const enum dry_pt_ip_bytes whole = dry_pt_ip_whole(last, ip);

	if (!(changed >> 16))
		return DRY_PT_IP_LOW_16;
	if (!(changed >> 32))
		return DRY_PT_IP_LOW_32;
	return whole == DRY_PT_IP_FULL && !(changed >> 48) ? DRY_PT_IP_LOW_48 : whole;
}

#endif
