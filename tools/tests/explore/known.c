// SPDX-License-Identifier: GPL-2.0-only
/* With a made-up finding, whose case traces with PT across a suspend. */
#include "conformance/suite/selection.h"
#include "conformance/unit/suites.h"
#include "tools/explore/reading.h"
#include "tools/explore/values.h"

#define WITH_SUSPEND "[{'open': 'intel_pt//u'}, {'fork': 'child'}, {'suspend': true}]"
#define COMPLAINT(name, words, function)                                    \
	{                                                                   \
		.check = (name), .text = (words), .outline = name function, \
		.cause = name function words                                \
	}

static const struct complaint expectation = COMPLAINT("expect", "too few", ""),
			      loss = COMPLAINT("silent-loss", "a gap", ""),
			      other_loss = COMPLAINT("silent-loss", "no start", ""),
			      warning = COMPLAINT("warning", "WARNING: one", "pt_start"),
			      reworded = COMPLAINT("warning", "WARNING: two", "pt_start"),
			      elsewhere = COMPLAINT("warning", "WARNING: one", "pt_stop"),
			      crash = COMPLAINT("crash", "crash", "pt_stop");

#define LIST(...) ((const struct complaint *const[]){ __VA_ARGS__, NULL })

static const struct example {
	const struct complaint *const *of_finding, *const *of_sketch;
	const char *steps, *release;
	bool known;
	const struct complaint *news;
} examples[] = {
	{ LIST(&expectation, &warning), LIST(&reworded), WITH_SUSPEND, "6.12", true, NULL },
	{ LIST(&warning), LIST(&elsewhere), WITH_SUSPEND, "6.12", false, &elsewhere },
	/* "*" takes only the text that the finding has. */
	{ LIST(&loss), LIST(&loss), WITH_SUSPEND, "6.12", true, NULL },
	{ LIST(&loss), LIST(&other_loss), WITH_SUSPEND, "6.12", false, &other_loss },
	/* A later symptom is excused only after the first, and anything else never. */
	{ LIST(&warning, &loss), LIST(&loss), WITH_SUSPEND, "6.12", false, &loss },
	{ LIST(&warning, &loss), LIST(&warning, &other_loss), WITH_SUSPEND, "6.12", true, NULL },
	{ LIST(&warning), LIST(&warning, &crash), WITH_SUSPEND, "6.12", true, &crash },
	{ LIST(&warning), LIST(&crash, &warning), WITH_SUSPEND, "6.12", false, &crash },
	/* The case lacks a circumstance, or the kernel the bug. */
	{ LIST(&warning), LIST(&warning), "[{'open': 'intel_pt//u'}]", "6.12", false, &warning },
	{ LIST(&warning), LIST(&warning), "[{'open': 'intel_bts//'}, {'suspend': true}]", "6.12",
	  false, &warning },
	{ LIST(&warning), LIST(&warning), WITH_SUSPEND, "6.18", false, &warning },
	{ LIST(NULL), LIST(&warning), WITH_SUSPEND, "6.12", false, &warning },
};

static const struct example *example;

static struct experiment experiment_of(const struct sketch *sketch,
				       const struct complaint *const *complaints)
{
	struct experiment experiment = { sketch, .complaints = g_ptr_array_new() };

	for (; *complaints; complaints++)
		g_ptr_array_add(experiment.complaints, (void *)*complaints);
	return experiment;
}

static void clear_experiment(void *experiment)
{
	g_ptr_array_unref(((struct experiment *)experiment)->complaints);
}

GArray *lab_run(G_GNUC_UNUSED struct lab *lab, const GPtrArray *sketches,
		G_GNUC_UNUSED bool with_edges)
{
	GArray *experiments = g_array_new(false, false, sizeof(struct experiment));
	const struct experiment first = experiment_of(sketches->pdata[0], example->of_finding);

	g_array_set_clear_func(experiments, clear_experiment);
	return g_array_append_val(experiments, first);
}

START_TEST(a_finding_explains_what_its_own_case_shows_first)
{
	cJSON *json = json_make("{'cases': ['pt/a/b'], 'fixed_in': ['6.18'], 'symptoms':"
				" {'warning': 'WARNING*', 'silent-loss': '*', 'expect': '*'},"
				" 'steps': [{'open': 'intel_pt//u'}, {'suspend': true}]}");
	const struct finding finding = {
		.id = "made-up",
		.cases = json_get(json, "cases"),
		.symptoms = json_get(json, "symptoms"),
		.fixed_in = json_get(json, "fixed_in"),
	};
	const struct vector_case its_case = { "pt/a/b-longer", .json = json };
	const struct trial trial = { .vector = &its_case };
	const GArray findings = { (char *)&finding, 1 }, trials = { (char *)&trial, 1 };
	struct sketch *sketch = sketch_new(json_make("{'steps': %s}", examples[_i].steps), NULL, 1);
	struct experiment experiment = experiment_of(sketch, examples[_i].of_sketch);
	struct known *known = known_new(&findings, &trials, NULL, examples[_i].release);
	struct reading reading;

	example = &examples[_i];
	reading = reading_of(known, &experiment);
	ck_assert_int_eq(reading.finding != NULL, example->known);
	ck_assert_ptr_eq(reading.news, example->news);

	known_free(known);
	clear_experiment(&experiment);
	sketch_free(sketch);
	cJSON_Delete(json);
}
END_TEST

Suite *unit_suite(void)
{
	Suite *suite = suite_create("known");
	TCase *tests = tcase_create("known");

	tcase_add_loop_test(tests, a_finding_explains_what_its_own_case_shows_first, 0,
			    G_N_ELEMENTS(examples));
	suite_add_tcase(suite, tests);
	return suite;
}
