// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/next_case.h"

#include "conformance/generate/values.h"
#include "conformance/input/catalog.h"
#include "conformance/steps/step.h"
#include "conformance/unit/test.h"
#include "tools/explore/simplify.h"

#define GENERATIONS 1500

static struct catalog *catalog;
static struct target target;
static uint64_t dice;

static void set_up(void)
{
	catalog = catalog_load(SOURCE_ROOT, NULL);
	target = (struct target){ .units = ~0U, g_ptr_array_new(), corpus_new() };
}

static void tear_down(void)
{
	corpus_free(target.corpus);
	g_ptr_array_unref(target.profiles);
	catalog_free(catalog);
}

TEST_FIXTURE(set_up, tear_down);

static void choose_unit(int row)
{
	target.pmu = pmus[row];
	for (guint i = 0; i < catalog->profiles->len; i++)
		if (profile_has_pmu(catalog->profiles->pdata[i], target.pmu))
			g_ptr_array_add(target.profiles, catalog->profiles->pdata[i]);
}

static void assert_loads(const struct generated_case *generated_case)
{
	struct json_problem problem;

	ck_assert_msg(generated_case_has_shape(generated_case) &&
			      steps_check_names(json_get(generated_case->json, "steps"), &problem),
		      "%s", cJSON_PrintUnformatted(generated_case->json));
}

static void offer(const struct generated_case *generated_case, unsigned int edge)
{
	g_autofree struct edges *edges = g_new0(struct edges, 1);

	edges->words[edge / 64] = UINT64_C(1) << edge % 64;
	corpus_offer(target.corpus, generated_case, edges, &dice);
}

TEST_RANGE(every_generation_is_a_short_vector_without_expectations, 0,
	   (int)g_strv_length((GStrv)pmu_ids))
{
	choose_unit(_i);
	for (unsigned int i = 0; i < GENERATIONS; i++) {
		struct generated_case *generated_case = next_case(&target, &dice);
		g_autoptr(GPtrArray) values = json_flatten(generated_case->json);

		assert_loads(generated_case);
		ck_assert_int_le(cJSON_GetArraySize(json_get(generated_case->json, "steps")), 64);
		for (guint j = 0; j < values->len; j++) {
			const cJSON *value = values->pdata[j];

			if (json_get(value, "callback") ||
			    !g_str_equal(json_get_string(value, "expect", "any"), "any"))
				ck_abort_msg("%s", cJSON_PrintUnformatted(value));
		}
		offer(generated_case, i);
		generated_case_free(generated_case);
	}
}

TEST(the_corpus_keeps_only_what_takes_a_new_edge)
{
	struct generated_case *generated_case = generated_case_new(cJSON_CreateObject(), NULL, 1);

	ck_assert_ptr_null(corpus_pick(target.corpus, &dice));
	offer(generated_case, 7);
	generated_case->seed = 2;
	offer(generated_case, 7);
	for (unsigned int i = 0; i < 50; i++)
		ck_assert_uint_eq(corpus_pick(target.corpus, &dice)->seed, 1);

	/* It is bounded, so it forgets the first in the end. */
	for (unsigned int edge = 8; edge < 10000; edge++) {
		generated_case->seed = edge;
		offer(generated_case, edge);
	}
	for (unsigned int i = 0; i < 1000; i++)
		ck_assert_uint_gt(corpus_pick(target.corpus, &dice)->seed, 5000);
	generated_case_free(generated_case);
}

TEST_RANGE(each_simplification_is_another_vector, 0, (int)g_strv_length((GStrv)pmu_ids))
{
	choose_unit(_i);
	for (unsigned int i = 0; i < 4; i++) {
		struct generated_case *generated_case = next_case(&target, &dice), *simpler;
		struct simplification next = { 0 };
		unsigned int count = 0;

		for (; (simpler = simplify(generated_case, &next)); next.place++, count++) {
			assert_loads(simpler);
			ck_assert(simpler->seed != generated_case->seed ||
				  !cJSON_Compare(simpler->json, generated_case->json, true));
			generated_case_free(simpler);
		}
		ck_assert_uint_gt(count, 0);
		generated_case_free(generated_case);
	}
}

TEST(what_cannot_be_dropped_is_made_plain)
{
	struct generated_case *generated_case = generated_case_new(
		json_make("{'steps': [{'open': 'dummy:u', 'as': 'd'}, {'fault': 'major'}]}"), NULL,
		1);
	cJSON *plain = json_make("[{'open': 'dummy', 'as': 'd'}, {'fault': 'minor'}]");
	struct generated_case *simpler;
	struct simplification next = { 0 };

	/* As if the failure needed both steps. */
	while ((simpler = simplify(generated_case, &next))) {
		if (cJSON_GetArraySize(json_get(simpler->json, "steps")) == 2) {
			generated_case_free(generated_case);
			generated_case = simpler;
		} else {
			generated_case_free(simpler);
			next.place++;
		}
	}
	ck_assert(cJSON_Compare(json_get(generated_case->json, "steps"), plain, true));
	cJSON_Delete(plain);
	generated_case_free(generated_case);
}
