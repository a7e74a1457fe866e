// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/event_syntax.h"

#include "conformance/unit/test.h"

static const struct {
	const char *text;
	bool user, kernel;
} modifiers[] = {
	{ "p//", true, true },
	{ "p//u", true, false },
	{ "p//k", false, true },
	{ "p//ku", true, true },
};

static const struct {
	const char *text;
	const char *complaint;
} refusals[] = {
	{ "", "an event is" },		 { "p/a", "an event is" },
	{ "//u", "an event is" },	 { "p/a/u/", "an event is" },
	{ "p//h", "the modifiers" },	 { "p/a,/", "terms are" },
	{ "p/=1/", "terms are" },	 { "p/a b/", "terms are" },
	{ "p/a=/", "a term's value" },	 { "p/a=-1/", "a term's value" },
	{ "p/a=0x/", "a term's value" }, { "p/a=18446744073709551616/", "a term's value" },
};

static const char *const bad_formats[] = { "", "config:", "config:64", "config9:0", "config:3-1" };

TEST(terms_have_names_and_values)
{
	static const struct event_term expected[] = {
		{ "tsc", 1 },
		{ "mtc_period", 10 },
		{ "config", UINT64_MAX },
	};
	struct event_spec spec;

	ck_assert_ptr_null(
		event_spec_parse(&spec, "intel_pt/tsc,mtc_period=010,config=0xffffffffffffffff/"));
	ck_assert_str_eq(spec.pmu, "intel_pt");
	ck_assert_uint_eq(spec.terms->len, G_N_ELEMENTS(expected));
	for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
		const struct event_term term = g_array_index(spec.terms, struct event_term, i);

		ck_assert_str_eq(term.name, expected[i].name);
		ck_assert_uint_eq(term.value, expected[i].value);
	}
	event_spec_clear(&spec);
}

TEST_EACH(modifiers_choose_rings, modifiers)
{
	struct event_spec spec;

	ck_assert_ptr_null(event_spec_parse(&spec, modifiers[_i].text));
	ck_assert_uint_eq(spec.terms->len, 0);
	ck_assert_int_eq(spec.user, modifiers[_i].user);
	ck_assert_int_eq(spec.kernel, modifiers[_i].kernel);
	event_spec_clear(&spec);
}

TEST_EACH(a_malformed_event_is_refused, refusals)
{
	struct event_spec spec;
	const char *complaint = event_spec_parse(&spec, refusals[_i].text);

	ck_assert_ptr_nonnull(complaint);
	ck_assert_msg(g_str_has_prefix(complaint, refusals[_i].complaint), "got: %s", complaint);
	event_spec_clear(&spec);
}

TEST(a_value_spreads_over_the_bits_of_its_format)
{
	struct perf_event_attr attr = { .config1 = 1 };
	uint64_t value;

	ck_assert(event_format_set("config1:4-5,63", &attr, 6));
	ck_assert_uint_eq(attr.config1, 0x8000000000000021);
	ck_assert_uint_eq(attr.config | attr.config2, 0);
	ck_assert(event_format_get("config1:4-5,63", &attr, &value));
	ck_assert_uint_eq(value, 6);
	ck_assert(!event_format_set("config1:4-5,63", &attr, 8));
}

TEST(a_raw_term_is_a_whole_member)
{
	struct perf_event_attr attr = { 0 };

	ck_assert(event_term_is_raw("config2"));
	ck_assert(!event_term_is_raw("tsc"));
	ck_assert(event_format_set("config2", &attr, UINT64_MAX));
	ck_assert_uint_eq(attr.config2, UINT64_MAX);
}

TEST_EACH(a_malformed_format_is_refused, bad_formats)
{
	struct perf_event_attr attr = { 0 };
	uint64_t value;

	ck_assert(!event_format_set(bad_formats[_i], &attr, 0));
	ck_assert(!event_format_get(bad_formats[_i], &attr, &value));
}
