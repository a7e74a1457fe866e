// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/msr.h"

#include <glib.h>

#include "tools/regen/bits.h"

uint64_t msr_defined_bits(const struct msr *msr)
{
	uint64_t bits = 0;

	for (const struct field *field = msr->fields; field && field->name; field++)
		bits |= field->mask;
	return bits;
}

static cJSON *json_value(const struct msr *msr, uint64_t value)
{
	cJSON *fields;

	if (!value || (value & ~msr_defined_bits(msr)))
		return json_hex(value);
	fields = cJSON_CreateObject();
	for (const struct field *field = msr->fields; field->name; field++)
		if (value & field->mask)
			cJSON_AddItemToObject(fields, field->name,
					      json_decimal(bits_get(value, field->mask)));
	return fields;
}

/* Such as "18,23,28-30". */
static cJSON *json_bit_list(uint64_t bits)
{
	g_autoptr(GString) text = g_string_new(NULL);

	while (bits) {
		const int low = __builtin_ctzll(bits);
		int high = low;

		while (high < 63 && (bits & BIT(high + 1)))
			high++;
		g_string_append_printf(text, "%s%d", text->len ? "," : "", low);
		if (high > low)
			g_string_append_printf(text, "-%d", high);
		bits &= ~BITS(high, low);
	}
	return cJSON_CreateString(text->str);
}

static cJSON *add_step(struct draft *draft, const char *instruction, const struct msr *msr)
{
	return draft_step(draft, instruction, cJSON_CreateString(msr->name));
}

static void expect(cJSON *step, enum outcome outcome)
{
	if (outcome == FAULTS)
		cJSON_AddStringToObject(step, "expect", "#GP");
}

void step_write(struct draft *draft, const struct msr *msr, uint64_t value, enum outcome outcome)
{
	cJSON *step = add_step(draft, "wrmsr", msr);

	cJSON_AddItemToObject(step, "value", json_value(msr, value));
	expect(step, outcome);
}

void step_write_each(struct draft *draft, const struct msr *msr, const uint64_t *values,
		     size_t count, enum outcome outcome)
{
	cJSON *step, *list;

	if (count == 1)
		step_write(draft, msr, values[0], outcome);
	if (count <= 1)
		return;
	step = add_step(draft, "wrmsr", msr);
	list = cJSON_AddArrayToObject(step, "values");
	for (size_t i = 0; i < count; i++)
		cJSON_AddItemToArray(list, json_value(msr, values[i]));
	expect(step, outcome);
}

void step_write_bits(struct draft *draft, const struct msr *msr, uint64_t value, uint64_t bits,
		     enum outcome outcome)
{
	cJSON *step;

	if (!bits)
		return;
	step = add_step(draft, "wrmsr", msr);
	if (value)
		cJSON_AddItemToObject(step, "value", json_value(msr, value));
	cJSON_AddItemToObject(step, "bits", json_bit_list(bits));
	expect(step, outcome);
}

/* A number, because naming fields would leave the others unchecked. */
void step_read(struct draft *draft, const struct msr *msr, uint64_t expected)
{
	cJSON_AddItemToObject(add_step(draft, "rdmsr", msr), "expect", json_hex(expected));
}

void step_access(struct draft *draft, const struct msr *msr, enum outcome outcome)
{
	expect(add_step(draft, "rdmsr", msr), outcome);
	step_write(draft, msr, 0, outcome);
}
