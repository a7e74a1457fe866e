// SPDX-License-Identifier: GPL-2.0-only
#include "tools/explore/case_state.h"

#include "conformance/generate/values.h"
#include "conformance/unit/test.h"

#define OPEN "{'open': 'cycles', 'as': 'c'}"
#define RUN "{'run': {'cycles': 1}}"

static const struct {
	const char *steps, *left;
} examples[] = {
	{ "{'enable': 'c'}," OPEN "," OPEN ",{'close': 'c'},{'drain': 'c'}," OPEN,
	  OPEN ",{'close': 'c'}," OPEN },
	{ "{'open': 'cycles', 'as': 'd', 'group': 'c'},{'period': 1, 'event': 'd'}," RUN, RUN },
	{ "{'exit': true}," RUN ",{'switch': 'app'},{'switch': 'other'},{'exit': true}," RUN,
	  "{'exit': true},{'switch': 'other'}," RUN },
	{ "{'open': 'cycles', 'as': 'c', 'by': 'app'},{'exit': true}",
	  "{'open': 'cycles', 'as': 'c', 'by': 'app'}" },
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
