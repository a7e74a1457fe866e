// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "conformance/unit/test.h"
#include "models/bits.h"
#include "models/register.h"

static const struct dry_field fields[] = {
	{ "Enable", DRY_BIT(0), false },
	{ "Count", DRY_MASK(7, 4), false },
	{ "Page", DRY_MASK(31, 12), true },
	{ 0 },
};

static const struct dry_register registers[] = {
	{ "CONTROL", 0x10, fields },
	{ "CONTROL_2", 0x11, NULL },
	{ 0 },
};

static const struct {
	const struct dry_field *fields;
	uint64_t value;
	const char *text;
} formats[] = {
	{ fields, 0, "{}" },
	{ fields, 0x50a1, "{Enable Count=10 Page=0x5000}" },
	{ fields, 0x112, "{Count=1 reserved=0x102}" },
	{ NULL, 0xabc, "0xabc" },
};

TEST(look_ups_match_whole_names_in_any_case)
{
	ck_assert_ptr_eq(dry_register_at(registers, 0x11), &registers[1]);
	ck_assert_ptr_null(dry_register_at(registers, 0));
	ck_assert_ptr_eq(dry_register_named(registers, "control_2"), &registers[1]);
	ck_assert_ptr_null(dry_register_named(registers, "CONTROL_"));
	ck_assert_ptr_eq(dry_field_named(fields, "COUNT"), &fields[1]);
	ck_assert_ptr_null(dry_field_named(fields, "Counter"));
	ck_assert_ptr_null(dry_field_named(NULL, "Count"));
}

TEST(the_mask_covers_every_field)
{
	ck_assert_uint_eq(dry_fields_mask(fields), 0xfffff0f1);
}

TEST_EACH(values_are_shown_by_field, formats)
{
	char text[DRY_FIELDS_TEXT_SIZE];

	ck_assert_str_eq(dry_fields_format(formats[_i].fields, formats[_i].value, text),
			 formats[_i].text);
}

TEST(a_long_text_is_cut_and_still_closed)
{
	struct dry_field many[65] = { 0 };
	char text[DRY_FIELDS_TEXT_SIZE];

	for (unsigned int bit = 0; bit < 64; bit++)
		many[bit] = (struct dry_field){ "SomeLongName", DRY_BIT(bit), false };
	dry_fields_format(many, UINT64_MAX, text);
	ck_assert_uint_eq(strlen(text), DRY_FIELDS_TEXT_SIZE - 1);
	ck_assert_int_eq(text[DRY_FIELDS_TEXT_SIZE - 2], '}');
}
