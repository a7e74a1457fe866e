// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/input/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define WITH(members) VECTOR(CASE("pt/a/b", members ", " REGISTER_STEPS))

static const struct refusal refusals[] = {
	{ "{'cases': []}", "f:1:1: 'format' is missing" },
	{ VECTOR(""), "*'cases' must not be empty" },
	{ VECTOR("{'id': 'pt/a/b', " REGISTER_STEPS "}"), "*'about' is missing (in pt/a/b)" },
	{ VECTOR(CASE("pt/a/b", "'rules': ['PT-A']")), "*'steps' is missing (in pt/a/b)" },
	{ VECTOR(CASE("pt/a", REGISTER_STEPS)), "*an id reads unit/area/name*" },
	{ VECTOR(CASE("pt//b", REGISTER_STEPS)), "*an id reads unit/area/name*" },
	{ VECTOR(CASE("pt/a/b/c", REGISTER_STEPS)), "*an id reads unit/area/name*" },
	{ VECTOR(CASE("pt/a/B", REGISTER_STEPS)), "*an id reads unit/area/name*" },
	{ VECTOR(CASE("cor/a/b", REGISTER_STEPS)), "*unknown unit 'cor'; did you mean 'core'?*" },
	{ VECTOR(CASE("pt/a/b", REGISTER_STEPS) ",\n" CASE("pt/a/b", REGISTER_STEPS)),
	  "f:2:2: the case at f:1 has this id already (in pt/a/b)" },
	{ WITH("'rule': ['PT-A']"), "*unknown key 'rule'; did you mean 'rules'?*" },
	{ WITH("'rules': ['PT-A', 'PT-DD']"), "*unknown rule 'PT-DD'; did you mean 'PT-D'?*" },
	{ WITH("'machine': {'provokes': ['PT-DD']}"), "*unknown rule 'PT-DD'; did you mean*" },
	{ WITH("'machine': {'pti': true}"), "f:1:*: 'pti' acts while Linux boots, but no step*" },
	{ WITH("'machine': {'pt_on_at_boot': 0}"), "*'pt_on_at_boot' acts while Linux boots*" },
	{ WITH("'machine': {'arc_pending_at_boot': true}"), "*acts while Linux boots*" },
	{ WITH("'cpus': {'has': ['pt.mct']}"), "*unknown capability 'pt.mct'; did you mean*" },
	{ WITH("'cpus': {'lacks': ['mtc']}"), "*unknown capability 'mtc'*" },
	{ WITH("'cpus': {'where': {'pt.lips': 1}}"), "*did you mean 'pt.lip'?*" },
	{ WITH("'cpus': {'where': {'pt.lip': 2}}"), "*'pt.lip' holds at most 1*" },
	{ WITH("'cpus': {'names': ['oldr']}"), "*unknown CPU 'oldr'; did you mean 'older'?*" },
	{ WITH("'alter': {'pt.topa_mult': 0}"), "*did you mean 'pt.topa_multi'?*" },
	{ WITH("'alter': {'pt.address_ranges': 8}"), "*'pt.address_ranges' holds at most 7*" },
	{ WITH("'alter': {'pebs': 0}"),
	  "f:1:*: 'pebs' follows from other capabilities; alter those*" },
};

TEST_TABLE(a_bad_vector_is_refused, refusals, assert_vector_refused);

TEST(ids_are_unique_across_files)
{
	struct vector_set *set = vector_set_new();

	fixture_write("vectors/pt/one.json", VECTOR(CASE("pt/a/b", REGISTER_STEPS)));
	fixture_write("vectors/pt/two.json", VECTOR(CASE("pt/a/b", REGISTER_STEPS)));
	assert_refused(vector_set_load_suite(set, fixture_catalog(), &error),
		       "*/two.json:1:*: the case at vectors/pt/one.json:1 has this id*");
	vector_set_free(set);
}

TEST(a_former_rule_id_becomes_the_present_one)
{
	struct vector_set *set = vector_set_new();
	const struct vector_case *vector;

	fixture_write("vectors/rules/core.json",
		      "{'format': 1, 'rules': [{'id': 'CNT-ID-04', 'grade': 'M', 'source': 'SDM',"
		      " 'summary': 'It holds.', 'formerly': ['CORE-CNT-02', 'CORE-CNT-03']}]}");
	fixture_write("f",
		      WITH("'rules': ['CORE-CNT-03'], 'machine': {'provokes': ['CORE-CNT-02']}"));
	ck_assert(vector_set_load_file(set, fixture_catalog(), "f", NULL));
	vector = set->cases->pdata[0];
	ck_assert(json_has_word(json_get(vector->json, "rules"), "CNT-ID-04"));
	ck_assert(json_has_word(json_get(json_get(vector->json, "machine"), "provokes"),
				"CNT-ID-04"));
	vector_set_free(set);
}

TEST(steps_are_found_by_number)
{
	struct vector_set *set = vector_set_new();
	const struct vector_case *vector;

	fixture_write("f", "{'format': 1, 'generated': 'by a test', 'cases': [\n"
			   "{'id': 'pt/a/b', 'about': 'A case.', 'steps': [\n"
			   "{'rdmsr': 'IA32_RTIT_CTL'},\n"
			   "{'repeat': 2, 'steps': [\n"
			   "{'rdmsr': 'IA32_RTIT_CTL'},\n"
			   "{'rdmsr': 'IA32_RTIT_CTL'}]}]}]}");
	ck_assert(vector_set_load_file(set, fixture_catalog(), "f", NULL));
	vector = set->cases->pdata[0];
	ck_assert_uint_eq(vector_case_line(vector, NULL), 2);
	ck_assert_uint_eq(vector_case_line(vector, "1"), 3);
	ck_assert_uint_eq(vector_case_line(vector, "2.2"), 6);
	ck_assert_uint_eq(vector_case_line(vector, "2.9"), 4);
	vector_set_free(set);
}
