// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/pt/rig.h"

static const struct {
	uint64_t last;
	uint64_t ip;
	enum dry_pt_ip_bytes form;
} forms[] = {
	{ 0x7f0012340000, 0x7f001234ffff, DRY_PT_IP_LOW_16 },
	{ 0x7f001234ffff, 0x7f0012350000, DRY_PT_IP_LOW_32 },
	{ 0x7f00ffffffff, 0x7f0100000000, DRY_PT_IP_SIGNED_48 },
	{ 0x400000, 0xffff800000000000, DRY_PT_IP_SIGNED_48 },
	{ 0xff00000000000000, 0xff00000100000000, DRY_PT_IP_LOW_48 },
	{ 0xffff800000000000, 0x800000000000, DRY_PT_IP_FULL },
};

/* PT-IP-01, PT-IP-02. */
TEST_EACH(the_shortest_form_is_chosen, forms)
{
	struct dry_pt_last_ip last = { .ip = forms[_i].last, .shared = true };

	ck_assert_int_eq(dry_pt_ip_compress(&last, forms[_i].ip), forms[_i].form);
	ck_assert_uint_eq(last.ip, forms[_i].ip);
}

TEST(an_unshared_last_ip_is_not_used)
{
	struct dry_pt_last_ip last = { .ip = 0x1000, .shared = false };

	ck_assert_int_eq(dry_pt_ip_compress(&last, 0x1000), DRY_PT_IP_SIGNED_48);
	ck_assert_int_eq(dry_pt_ip_compress(&last, 0x1000), DRY_PT_IP_LOW_16);
}
