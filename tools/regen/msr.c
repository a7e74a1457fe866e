// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/msr.h"

#include <glib.h>
#include <string.h>

#include "tools/regen/bits.h"

const char *msr_name(const char *pattern, unsigned int number)
{
	const int before = (int)strcspn(pattern, "#");
	g_autofree char *name =
		g_strdup_printf("%.*s%u%s", before, pattern, number, pattern + before + 1);

	return g_intern_string(name);
}

uint64_t msr_defined_bits(const struct msr *msr)
{
	uint64_t bits = 0;

	for (const struct field *field = msr->fields; field && field->name; field++)
		bits |= field->mask;
	return bits;
}

static cJSON *json_fields(const struct msr *msr, uint64_t value, uint64_t named)
{
	cJSON *fields = cJSON_CreateObject();

	for (const struct field *field = msr->fields; field->name; field++)
		if (named & field->mask)
			cJSON_AddItemToObject(fields, field->name,
					      json_decimal(bits_get(value, field->mask)));
	return fields;
}

static cJSON *json_value(const struct msr *msr, uint64_t value)
{
	if (!value || (value & ~msr_defined_bits(msr)))
		return json_hex(value);
	return json_fields(msr, value, value);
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

static cJSON *add_read(struct draft *draft, const struct msr *msr)
{
	return draft_step(draft, msr->auxiliary ? "lr" : "rdmsr", cJSON_CreateString(msr->name));
}

static cJSON *add_write(struct draft *draft, const struct msr *msr)
{
	return draft_step(draft, msr->auxiliary ? "sr" : "wrmsr", cJSON_CreateString(msr->name));
}

static void expect(cJSON *step, const struct msr *msr, enum outcome outcome)
{
	if (outcome == FAULTS)
		cJSON_AddStringToObject(step, "expect", msr->auxiliary ? "exception" : "#GP");
}

void step_write(struct draft *draft, const struct msr *msr, uint64_t value, enum outcome outcome)
{
	cJSON *step = add_write(draft, msr);

	cJSON_AddItemToObject(step, "value", json_value(msr, value));
	expect(step, msr, outcome);
}

void step_write_each(struct draft *draft, const struct msr *msr, const uint64_t *values,
		     size_t count, enum outcome outcome)
{
	cJSON *step, *list;

	if (count == 1)
		step_write(draft, msr, values[0], outcome);
	if (count <= 1)
		return;
	step = add_write(draft, msr);
	list = cJSON_AddArrayToObject(step, "values");
	for (size_t i = 0; i < count; i++)
		cJSON_AddItemToArray(list, json_value(msr, values[i]));
	expect(step, msr, outcome);
}

void step_write_bits(struct draft *draft, const struct msr *msr, uint64_t value, uint64_t bits,
		     enum outcome outcome)
{
	cJSON *step;

	if (!bits)
		return;
	step = add_write(draft, msr);
	if (value)
		cJSON_AddItemToObject(step, "value", json_value(msr, value));
	cJSON_AddItemToObject(step, "bits", json_bit_list(bits));
	expect(step, msr, outcome);
}

/* It expects a number, because naming fields would leave the other bits unchecked. */
void step_read(struct draft *draft, const struct msr *msr, uint64_t expected)
{
	cJSON_AddItemToObject(add_read(draft, msr), "expect", json_hex(expected));
}

void step_read_fields(struct draft *draft, const struct msr *msr, uint64_t expected,
		      uint64_t fields)
{
	cJSON_AddItemToObject(add_read(draft, msr), "expect", json_fields(msr, expected, fields));
}

void step_try_read(struct draft *draft, const struct msr *msr, enum outcome outcome)
{
	expect(add_read(draft, msr), msr, outcome);
}

void step_write_then_read(struct draft *draft, const struct msr *msr, uint64_t written,
			  uint64_t read)
{
	step_write(draft, msr, written, SUCCEEDS);
	step_read(draft, msr, read);
}

void step_access(struct draft *draft, const struct msr *msr, enum outcome outcome)
{
	step_try_read(draft, msr, outcome);
	step_write(draft, msr, 0, outcome);
}

void step_legal_bits(struct draft *draft, const struct msr *msr, uint64_t legal, uint64_t unknown)
{
	const uint64_t reserved = ~(legal | unknown);

	step_write_bits(draft, msr, 0, legal, SUCCEEDS);
	step_write(draft, msr, legal, SUCCEEDS);
	step_write_bits(draft, msr, 0, reserved, FAULTS);
	step_write_bits(draft, msr, legal, reserved, FAULTS);
	step_read(draft, msr, legal);
	step_write(draft, msr, 0, SUCCEEDS);
}

void step_reset(struct draft *draft, const char *kind)
{
	draft_step(draft, "reset", cJSON_CreateString(kind));
}

void step_cpu(struct draft *draft, unsigned int cpu)
{
	draft_step(draft, "cpu", json_decimal(cpu));
}
