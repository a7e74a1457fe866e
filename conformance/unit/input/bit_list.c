// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/bit_list.h"

#include <glib.h>

#include "conformance/unit/test.h"

static const struct {
	const char *text;
	uint64_t mask;
} lists[] = {
	{ "0", 1 },	 { "63", UINT64_C(1) << 63 }, { "0-63", UINT64_MAX }, { "3,8-11", 0xf08 },
	{ "4-4", 0x10 }, { "2-3,1-2", 0xe },
};

static const char *const malformed[] = {
	"", ",", "1,", ",1", "64", "0-64", "3-2", "-1", "1-", "1-2-3", "0x1", " 1", "1 ", "one",
};

TEST_EACH(a_list_gives_its_mask, lists)
{
	uint64_t mask = 0x5555;

	ck_assert(bit_list_parse(lists[_i].text, &mask));
	ck_assert_uint_eq(mask, lists[_i].mask);
}

TEST_EACH(a_malformed_list_is_refused, malformed)
{
	uint64_t mask;

	ck_assert_msg(!bit_list_parse(malformed[_i], &mask), "accepted \"%s\"", malformed[_i]);
}
