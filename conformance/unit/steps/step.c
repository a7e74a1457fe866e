// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/unit/input/fixture.h"

TEST_FIXTURE(fixture_set_up, fixture_tear_down);

#define STEPS(steps) VECTOR(CASE("pt/a/b", "'steps': [" steps "]"))
#define OPENED(step) STEPS("{'open': 'intel_pt//u'}, " step)
#define SWEEP(disturbance, step) OPENED("{'sweep': [" disturbance "], 'steps': [" step "]}")
#define WRITE_CTL(rest) STEPS("{'wrmsr': 'IA32_RTIT_CTL'" rest "}")

static const struct refusal refusals[] = {
	{ STEPS("3"), "*a step must be an object*" },
	{ STEPS("{}"), "*a step must be an object*" },
	{ STEPS("{'wrmrs': 'IA32_RTIT_CTL', 'expect': '#GP'}"), "*did you mean 'wrmsr'?*" },
	{ STEPS("{'rdmsr': 'IA32_RTIT_CLT'}"), "*did you mean 'IA32_RTIT_CTL'?*" },
	{ STEPS("{'rdmsr': 'IA32_RTIT_CTL', 'expect': {'MTCE': 1}}"), "*did you mean 'MTCEn'?*" },
	{ WRITE_CTL(""), "*a write needs one of*" },
	{ WRITE_CTL(", 'value': 0, 'values': [0]"), "*a write needs one of*" },
	{ WRITE_CTL(", 'value': {'MTCFreq': 16}"), "*0x10 does not fit the field MTCFreq*" },
	{ WRITE_CTL(", 'values': [0, {'Magic': 1}]"), "*unknown field 'Magic'*" },
	{ WRITE_CTL(", 'bits': '64'"), "*'bits' lists bits 0 to 63*" },
	{ STEPS("{'topa': 0, 'entries': [{'Address': 1}]}"), "*does not fit the field Address*" },
	{ STEPS("{'run': {}}"), "*'run' needs exactly one measure*" },
	{ STEPS("{'run': {'cycles': 1, 'branches': 1}}"), "*'run' needs exactly one measure*" },
	{ STEPS("{'run': {'cycles': 1, 'ring': 1}}"), "*'ring' must be 0 or 3*" },
	{ STEPS("{'execute': 'hlt', 'value': 1}"), "*'hlt' takes no value*" },
	{ STEPS("{'exec': false}"), "*'exec' must be true*" },
	{ STEPS("{'repeat': 2}"), "*'steps' is missing*" },
	{ STEPS("{'repeat': 2, 'steps': [{'rnu': {'cycles': 1}}]}"), "*unknown step 'rnu'*" },
	{ STEPS("{'open': 'intel_pt'}"), "*an event is PMU/TERMS/MODIFIERS*" },
	{ STEPS("{'open': 'intel_pt//u', 'aux_page': 1}"), "*did you mean 'aux_pages'?*" },
	{ STEPS("{'enable': 'trace'}, {'open': 'intel_pt//u'}"), "*unknown event 'trace'*" },
	{ STEPS("{'switch': 'child'}, {'fork': 'child'}"), "*unknown task 'child'*" },
	{ OPENED("{'filter': [{'kernel': true}]}"), "*a filter has 'trace' or 'stop'*" },
	{ OPENED("{'filter': 'filter 1/2'}"), "*a filter in text needs 'expect'*" },
	{ OPENED("{'filter': [{'trace': {'from': 1}}]}"), "*'size' is missing*" },
	{ STEPS("{'at_each_allocation': ['ENOMEN'], 'steps': [{'exec': true}]}"),
	  "*did you mean 'ENOMEM'?*" },
	{ OPENED("{'at_each_point': [{'close': 'trace'}], 'steps': [{'exec': true}]}"),
	  "*a disturbance can be*" },
	{ STEPS("{'sweep': [], 'steps': [{'exec': true}]}"), "*'sweep' must not be empty*" },
	{ SWEEP("{'suspend': true}", "{'exec': true}"), "*a disturbance can be: pmi, *" },
	{ SWEEP("{'replug': 1, 'steps': [{'exit': true}]}", "{'exec': true}"),
	  "*a disturbance cannot have 'steps'*" },
	{ SWEEP("{'pmi': 'pts'}", "{'exec': true}"), "*did you mean 'pt'?*" },
	{ SWEEP("{'emergency_stop': 'task'}", "{'exec': true}"), "*only an 'nmi' can*" },
	{ SWEEP("{'foreign_nmi': true, 'expect': 'unclaimed'}", "{'exec': true}"),
	  "*perf may claim any NMI*" },
	{ SWEEP("{'close': 'trace'}", "{'repeat': 2, 'steps': [{'suspend': true}]}"),
	  "*only interrupts can disturb*" },
	{ SWEEP("{'close': 'new'}", "{'open': 'cycles', 'as': 'new'}"), "*unknown event 'new'*" },
	{ SWEEP("{'pmi': true}", "{'sweep': [{'pmi': true}], 'steps': [{'exec': true}]}"),
	  "*sweeps cannot be nested*" },
	{ OPENED("{'expect': {'event': 'trace'}}"), "*this step expects nothing*" },
	{ OPENED("{'expect': {'event': 'trac', 'wakeups': 1}}"), "*did you mean 'trace'?*" },
	{ STEPS("{'expect': {'pmis': {'min': 2, 'max': 1}}}"), "*admit no count*" },
	{ STEPS("{'expect': {'pmis': {'min': 0}}}"), "*admit any count*" },
	{ STEPS("{'expect': {'packets': {'PSBEN': 1}}}"), "*did you mean 'PSBEND'?*" },
};

TEST_TABLE(a_malformed_step_is_refused, refusals, assert_vector_refused);
