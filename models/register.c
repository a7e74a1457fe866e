// SPDX-License-Identifier: GPL-2.0-only OR MIT
#include "models/register.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#include "models/bits.h"

static bool same_name(const char *a, const char *b)
{
	while (*a && tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
		a++;
		b++;
	}
	return !*a && !*b;
}

const struct dry_register *dry_register_at(const struct dry_register *table, uint32_t address)
{
	for (; table->name; table++)
		if (table->address == address)
			return table;
	return NULL;
}

const struct dry_register *dry_register_named(const struct dry_register *table, const char *name)
{
	for (; table->name; table++)
		if (same_name(table->name, name))
			return table;
	return NULL;
}

const struct dry_field *dry_field_named(const struct dry_field *fields, const char *name)
{
	for (; fields && fields->name; fields++)
		if (same_name(fields->name, name))
			return fields;
	return NULL;
}

uint64_t dry_fields_mask(const struct dry_field *fields)
{
	uint64_t mask = 0;

	for (; fields->name; fields++)
		mask |= fields->mask;
	return mask;
}

static size_t append_field(char *text, size_t used, const struct dry_field *field, uint64_t value)
{
	const size_t room = DRY_FIELDS_TEXT_SIZE - 1 - used; /* less the closing brace */
	const char *gap = used > 1 ? " " : "";
	size_t length;

	if (field->is_address)
		length = snprintf(text + used, room, "%s%s=%#" PRIx64, gap, field->name,
				  value & field->mask);
	else if (field->mask & (field->mask - 1))
		length = snprintf(text + used, room, "%s%s=%" PRIu64, gap, field->name,
				  dry_get_bits(value, field->mask));
	else
		length = snprintf(text + used, room, "%s%s", gap, field->name);
	return used + (length < room ? length : room - 1);
}

char *dry_fields_format(const struct dry_field *fields, uint64_t value,
			char text[DRY_FIELDS_TEXT_SIZE])
{
	struct dry_field reserved = { .name = "reserved", .is_address = true };
	size_t used = 1;

	if (!fields) {
		snprintf(text, DRY_FIELDS_TEXT_SIZE, "%#" PRIx64, value);
		return text;
	}
	text[0] = '{';
	reserved.mask = ~dry_fields_mask(fields);
	for (; fields->name; fields++)
		if (value & fields->mask)
			used = append_field(text, used, fields, value);
	if (value & reserved.mask)
		used = append_field(text, used, &reserved, value);
	text[used] = '}';
	text[used + 1] = '\0';
	return text;
}
