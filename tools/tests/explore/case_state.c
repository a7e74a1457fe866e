// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/case_state.h"

#include "conformance/generate/values.h"
#include "conformance/unit/test.h"

#define OPEN "{'open': 'cycles', 'as': 'c'}"
#define RUN "{'run': {'cycles': 1}}"
#define OPEN_AS(event, name, rest) "{'open': '" event "', 'as': '" name "'" rest "},"
#define TRACE OPEN_AS("intel_pt//", "t", ", 'aux_pages': 2")
#define ENGINE OPEN_AS("ibs_op//", "e", "")
#define SAMPLES ", 'attr': {'sample_period': 9}"
#define SAMPLES_WITH_ID ", 'attr': {'sample_period': 9, 'sample_type': ['IDENTIFIER']}"
#define SHARE(event, owner) "{'set_output': '" owner "', 'event': '" event "'}"
#define THREAD "{'fork': 'a', 'thread': true},"

static const struct {
	const char *steps, *left;
} examples[] = {
	{ "{'enable': 'c'}," OPEN "," OPEN ",{'close': 'c'},{'drain': 'c'}," OPEN,
	  OPEN ",{'close': 'c'}," OPEN },
	{ "{'open': 'cycles', 'as': 'd', 'group': 'c'},{'period': 1, 'event': 'd'}," RUN, RUN },
	{ "{'exit': true}," RUN ",{'switch': 'app'},{'switch': 'other'},{'exit': true}," RUN,
	  "{'exit': true},{'switch': 'other'}," RUN },
	{ "{'vmx': 'off'},{'vmx': 'on'},{'vmx': 'on'},{'migrate': 2},{'execute': 'guest'}",
	  "{'vmx': 'on'},{'migrate': 2}" },
	{ "{'fork': 'a', 'expect': 'any'},{'switch': 'a'}", "{'fork': 'a', 'expect': 'any'}" },
	{ OPEN ",{'repeat': 2, 'steps': [" RUN ",{'close': 'c'}]},{'disable': 'c'}",
	  OPEN ",{'disable': 'c'}" },
	{ "{'sweep': [{'close': 'c'}], 'steps': [" OPEN "]}," RUN, RUN },
	{ "{'sweep': [{'emergency_stop': 'nmi'}], 'steps': [" RUN "]}," RUN,
	  "{'sweep': [{'emergency_stop': 'nmi'}], 'steps': [" RUN "]}" },
};

TEST_EACH(steps_that_nobody_could_take_are_dropped, examples)
{
	struct generated_case *generated_case =
		generated_case_new(json_make("{'steps': [%s]}", examples[_i].steps), NULL, 1);
	cJSON *left = json_make("{'steps': [%s]}", examples[_i].left);

	state_prune(generated_case);
	ck_assert_msg(cJSON_Compare(generated_case->json, left, true), "%s",
		      cJSON_PrintUnformatted(generated_case->json));
	cJSON_Delete(left);
	generated_case_free(generated_case);
}

/* The steps @before are all possible, and @last may be after them. */
static const struct {
	const char *before, *last;
	bool is_possible;
} endings[] = {
	{ OPEN_AS("cycles", "c", ", 'by': 'app'") "{'exit': true},", "{'disable': 'c'}", true },
	{ THREAD, "{'exec': true}", false },
	{ THREAD, "{'map': 'library'}", false },
	{ THREAD, "{'map': 'heap'}", true },
	{ THREAD "{'switch': 'a'},{'exit': true},{'switch': 'app'},", "{'exec': true}", true },
	{ THREAD "{'exit': true},{'switch': 'a'},", "{'exec': true}", false },
	{ "{'fork': 'a', 'thread': true, 'expect': 'any'},", "{'exec': true}", false },
	{ "{'fork': 'a'},{'switch': 'a'},", "{'exec': true}", true },
	{ "{'exit': true},", "{'fault': 'minor'}", false },
	{ "{'switch': 'nobody'},{'exit': true},", "{'memlock_kb': 0}", false },
	{ "", "{'open': 'ibs_op//', 'as': 'e', 'open_enabled': true}", false },
	{ "", "{'open': 'cycles:p', 'as': 'e', 'records': 'unmapped'}", false },
	{ "", "{'open': 'intel_pt//', 'as': 't', 'records': 'unmapped'}", true },
	{ "", "{'open': 'intel_pt//', 'as': 't', 'records': 'manual'}", false },
	{ OPEN_AS("cycles", "c", ", 'in_kernel': true"), "{'poll': 'c'}", false },
	{ OPEN_AS("cycles", "c", ", 'in_kernel': true"),
	  "{'open': 'dummy', 'as': 'd', 'group': 'c'}", false },
	{ OPEN_AS("branches", "c", SAMPLES), "{'period': 1, 'event': 'c'}", false },
	{ OPEN_AS("page-faults", "c", SAMPLES), "{'period': 1, 'event': 'c'}", true },
	{ ENGINE OPEN ",", "{'reset_count': 'c'}", true },
	{ ENGINE OPEN ",", "{'reset_count': 'c', 'whole_group': true}", false },
	{ ENGINE OPEN ",", SHARE("c", "e"), false },
	{ TRACE OPEN ",", SHARE("c", "t"), true },
	{ TRACE OPEN ",", "{'pause_output': true, 'event': 'c'}", true },
	{ TRACE OPEN "," SHARE("t", "c") ",", "{'pause_output': true, 'event': 'c'}", false },
	{ TRACE OPEN_AS("dummy", "d", ", 'data_pages': 1"), SHARE("t", "d"), false },
	{ OPEN_AS("cpu-clock", "a", SAMPLES) OPEN_AS("page-faults", "b", SAMPLES), SHARE("a", "b"),
	  true },
	{ OPEN_AS("cycles", "a", SAMPLES_WITH_ID) OPEN_AS("cpu-clock", "b", SAMPLES),
	  SHARE("a", "b"), false },
	{ OPEN_AS("cycles", "a", SAMPLES_WITH_ID) OPEN_AS("cycles", "b", SAMPLES_WITH_ID),
	  SHARE("a", "b"), true },
	{ OPEN "," OPEN_AS("cycles", "a", SAMPLES ", 'output': 'c'") "{'close': 'a'}," OPEN_AS(
		  "cycles", "b", SAMPLES),
	  SHARE("b", "c"), false },
	{ TRACE, "{'mremap': 't', 'from_page': 1}", true },
	{ TRACE, "{'unmap': 't', 'from_page': 2}", false },
	{ TRACE, "{'mremap': 't', 'area': 'second'}", false },
	{ TRACE "{'unmap': 't', 'area': 'records'},", "{'mremap': 't'}", false },
	{ OPEN_AS("cycles", "c", ", 'mapped_by': 'app'") "{'exec': true},",
	  "{'mremap': 'c', 'area': 'records'}", false },
	{ TRACE, "{'sweep': [{'unmap': 't'}], 'steps': [{'mremap': 't'}]}", false },
	{ TRACE, "{'remap': 't', 'aux_pages': 1}", false },
};

TEST_EACH(a_step_is_kept_only_if_the_harness_can_judge_it, endings)
{
	cJSON *steps = json_make("[%s%s]", endings[_i].before, endings[_i].last);
	cJSON *taken = cJSON_CreateArray();
	struct case_state state = state_at_boot(NULL);

	while (steps->child->next)
		ck_assert(state_append(&state, taken, cJSON_DetachItemFromArray(steps, 0)));
	ck_assert_int_eq(state_append(&state, taken, cJSON_DetachItemFromArray(steps, 0)),
			 endings[_i].is_possible);
	cJSON_Delete(steps);
	cJSON_Delete(taken);
}
