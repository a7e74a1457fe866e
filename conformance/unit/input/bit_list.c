// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/bit_list.h"

#include <glib.h>

#include "conformance/unit/suites.h"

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

START_TEST(a_list_gives_its_mask)
{
	uint64_t mask = 0x5555;

	ck_assert(bit_list_parse(lists[_i].text, &mask));
	ck_assert_uint_eq(mask, lists[_i].mask);
}
END_TEST

START_TEST(a_malformed_list_is_refused)
{
	uint64_t mask;

	ck_assert_msg(!bit_list_parse(malformed[_i], &mask), "accepted \"%s\"", malformed[_i]);
}
END_TEST

Suite *unit_suite(void)
{
	Suite *suite = suite_create("bit_list");
	TCase *tests = tcase_create("bit_list");

	tcase_add_loop_test(tests, a_list_gives_its_mask, 0, G_N_ELEMENTS(lists));
	tcase_add_loop_test(tests, a_malformed_list_is_refused, 0, G_N_ELEMENTS(malformed));
	suite_add_tcase(suite, tests);
	return suite;
}
