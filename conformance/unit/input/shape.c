// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/input/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

static const char *const colours[] = { "red", "green", NULL };
static const struct shape colour = { .kind = SHAPE_STRING, .choices = colours };
static const struct shape digit = { .kind = SHAPE_NUMBER, .least = 1, .most = 9 };
static const struct shape positive = { .kind = SHAPE_NUMBER, .least = 1 };
static const struct shape null = { .kind = SHAPE_NULL };
static const struct shape palette = { .kind = SHAPE_MAP, .choices = colours, .element = &digit };

static const struct member write_members[] = {
	{ "write", &shape_string, true },
	{ "value", &shape_number, true },
	{ "expect", &shape_string, false },
	{ 0 },
};
static const struct member expect_members[] = {
	{ "expect", &shape_bool, true },
	{ 0 },
};
static const struct shape *const options[] = {
	&(const struct shape){ .kind = SHAPE_OBJECT, .members = expect_members },
	&(const struct shape){ .kind = SHAPE_OBJECT, .members = write_members },
	&colour,
	&digit,
	&null,
	NULL,
};
static const struct shape either = { .kind = SHAPE_EITHER, .options = options };

static const struct member members[] = {
	{ "colour", &colour, false },	      { "digit", &digit, false },
	{ "positive", &positive, false },     { "flag", &shape_bool, false },
	{ "strings", &shape_strings, false }, { "palette", &palette, false },
	{ "either", &either, false },	      { 0 },
};
static const struct shape object = { .kind = SHAPE_OBJECT, .members = members };

static const struct refusal refusals[] = {
	{ "{'colur': 1}", "f:1:2: unknown key 'colur'; did you mean 'colour'?" },
	{ "{'FLAG': true}", "*unknown key 'FLAG'; did you mean 'flag'?" },
	{ "{'colour': 'grene'}", "*unknown word 'grene'; did you mean 'green'?" },
	{ "{'colour': ''}", "*'colour' must not be empty" },
	{ "{'colour': 1}", "*'colour' must be a string" },
	{ "{'digit': 0}", "*'digit' must be from 1 to 9" },
	{ "{'digit': '0xa'}", "*'digit' must be from 1 to 9" },
	{ "{'digit': '5'}", "*'digit' must be a number" },
	{ "{'positive': 0}", "*'positive' must be at least 1" },
	{ "{'positive': '0x'}", "*hex digits" },
	{ "{'positive': '0x1g'}", "*hex digits" },
	{ "{'positive': '0x-1'}", "*hex digits" },
	{ "{'positive': '0x0x1'}", "*hex digits" },
	{ "{'positive': '0x10000000000000000'}", "*hex digits" },
	{ "{'flag': 1}", "*'flag' must be true or false" },
	{ "{'strings': 'a'}", "*'strings' must be a list" },
	{ "{'strings': []}", "*'strings' must not be empty" },
	{ "{'strings': ['a', null]}", "f:1:19: this value must be a string" },
	{ "{'palette': {}}", "*'palette' must not be empty" },
	{ "{'palette': {'rad': 1}}", "*unknown key 'rad'; did you mean 'red'?" },
	{ "{'palette': {'red': 10}}", "*'red' must be from 1 to 9" },
	{ "{'either': []}", "*'either' must be an object or a string or a number or null" },
	{ "{'either': '0x10'}", "*'either' must be from 1 to 9" },
	{ "{'either': 'rod'}", "*did you mean 'red'?" },
	{ "{'either': {'write': 'a'}}", "f:1:2: 'value' is missing" },
	{ "{'either': {'wirte': 'a'}}", "*did you mean 'write'?" },
	{ "{'either': {'wirte': 'a', 'value': 1, 'expect': 'b'}}", "*did you mean 'write'?" },
	{ "{'either': {'expect': 1}}", "*'expect' must be true or false" },
};

static const char *const accepted[] = {
	"{}",
	"{'colour': 'red', 'digit': 9, 'positive': '0xffffffffffffffff', 'flag': false}",
	"{'strings': ['a'], 'palette': {'green': '0x1'}}",
	"{'either': null}",
	"{'either': 'red'}",
	"{'either': '0x9'}",
	"{'either': {'expect': true}}",
	"{'either': {'expect': 'b', 'write': 'a', 'value': 0}}",
};

TEST_EACH(a_misfit_is_refused, refusals)
{
	fixture_write("f", refusals[_i].input);
	assert_refused(document_load("f", &object, &error), refusals[_i].message);
}

TEST_EACH(a_fit_is_accepted, accepted)
{
	struct document *document;

	fixture_write("f", accepted[_i]);
	document = document_load("f", &object, NULL);
	ck_assert_ptr_nonnull(document);
	document_free(document);
}
