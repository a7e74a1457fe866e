// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/put_back.h"

#include <stdio.h>

#include "conformance/harness/pmu.h"
#include "conformance/suite/report.h"
#include "tools/common/command.h"
#include "tools/gcov/safe_read.h"
#include "tools/mutate/edit.h"
#include "tools/mutate/mutant_test.h"
#include "tools/util/error.h"
#include "tools/util/text.h"

struct attempt {
	char *not_applicable; /* why it is not applicable, or NULL */
	struct mutant_result result;
};

struct put_back {
	const struct mutate_context *context;
	const struct bug *bugs;
	struct attempt *attempts;
	unsigned int verdicts[MUTANT_CAUGHT + 1], not_applicable;
};

/* From the path of each file to its new text. The error says why the bug does not fit. */
static GHashTable *apply_edits(const struct bug *bug, const struct kernel_build *build,
			       GError **error)
{
	g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
	const cJSON *edit;

	cJSON_ArrayForEach(edit, bug->edits) {
		const char *path = json_get_string(edit, "file", "");
		const char *so_far = g_hash_table_lookup(texts, path);
		g_autofree char *before = so_far ? g_strdup(so_far) : read_source(build, path);
		char *after = before ? edit_apply(edit, before, error) : NULL;

		if (!before)
			bad_input(error, "%s is not among the files built", path);
		if (!after)
			return NULL;
		g_hash_table_insert(texts, (char *)path, after);
	}
	return g_steal_pointer(&texts);
}

static char *explain_breakage(const GError *failure)
{
	g_autofree char *cause = text_find(failure->message, "\\berror: (.*)$");

	return g_strconcat("it does not compile", cause ? ": " : NULL, cause, NULL);
}

static bool try_bug(void *data, unsigned int index, struct mutant_build *mutant_build,
		    GError **error)
{
	const struct put_back *run = data;
	const struct bug *bug = &run->bugs[index];
	struct attempt *attempt = &run->attempts[index];
	const struct test_focus focus = {
		.pmu = pmu_of_driver(json_get_string(bug->edits->child, "file", "")),
		.check = bug->check,
		.rule = bug->rule,
	};
	g_autoptr(GError) failure = NULL;
	g_autoptr(GHashTable) texts = apply_edits(bug, mutant_build->build, &failure);

	if (failure) {
		attempt->not_applicable = text_printable(failure->message);
		return true;
	}
	switch (mutant_build_make(mutant_build, texts, &failure)) {
	case MUTANT_BUILD_BUILT:
		attempt->result = mutant_test(run->context, mutant_build, &focus);
		break;
	case MUTANT_BUILD_SAME_CODE:
		attempt->not_applicable = g_strdup("it leaves the object code as it is");
		break;
	case MUTANT_BUILD_DOES_NOT_COMPILE:
		attempt->not_applicable = explain_breakage(failure);
		break;
	case MUTANT_BUILD_TROUBLE:
		g_propagate_error(error, g_steal_pointer(&failure));
		return false;
	}
	return true;
}

static void print_expectation(const struct bug *bug)
{
	g_autofree char *about = text_printable(bug->about);
	g_autofree char *check = text_printable(bug->check ? bug->check : "");

	printf("  expected %s%s%s: %s\n", check, bug->check && bug->rule ? ", " : "",
	       bug->rule ? bug->rule : "", about);
}

static void report_bug(void *data, unsigned int index)
{
	static const char *const headings[] = {
		[MUTANT_SURVIVED] = "MISSED",
		[MUTANT_ERROR] = "ERROR",
		[MUTANT_HUNG] = "HUNG",
		[MUTANT_CRASHED] = "CRASHED",
		[MUTANT_CAUGHT_OTHERWISE] = "CAUGHT OTHERWISE",
		[MUTANT_CAUGHT] = "caught",
	};
	struct put_back *run = data;
	const struct bug *bug = &run->bugs[index];
	const struct attempt *attempt = &run->attempts[index];
	const struct mutant_result *result = &attempt->result;
	g_autofree char *trial = result->trial ? trial_name(result->trial) : NULL;

	if (attempt->not_applicable) {
		run->not_applicable++;
		printf("not applicable %s\n  %s\n", bug->id, attempt->not_applicable);
		return;
	}
	run->verdicts[result->verdict]++;
	if (result->evidence)
		printf("%s %s in %s\n  %s\n", headings[result->verdict], bug->id, trial,
		       result->evidence);
	else
		printf("%s %s\n  it changes what the kernel does in %s\n",
		       headings[result->verdict], bug->id, trial ? trial : "no case");
	if (result->verdict != MUTANT_CAUGHT)
		print_expectation(bug);
}

static int print_totals(const struct put_back *run, unsigned int count)
{
	const unsigned int *ended = run->verdicts;

	printf("\n%u crashed, %u hung, %u error%s, %u not applicable\n", ended[MUTANT_CRASHED],
	       ended[MUTANT_HUNG], ended[MUTANT_ERROR], plural(ended[MUTANT_ERROR]),
	       run->not_applicable);
	printf("%u caught, %u caught otherwise, %u missed\n", ended[MUTANT_CAUGHT],
	       ended[MUTANT_CAUGHT_OTHERWISE], ended[MUTANT_SURVIVED]);
	if (ended[MUTANT_CAUGHT] + ended[MUTANT_ERROR] + run->not_applicable < count)
		return STATUS_FAILURE;
	return ended[MUTANT_ERROR] || !ended[MUTANT_CAUGHT] ? STATUS_CANNOT_JUDGE : STATUS_GOOD;
}

int put_back(struct mutate_context *context, const GArray *bugs)
{
	g_autofree struct attempt *attempts = g_new0(struct attempt, bugs->len);
	struct put_back run = { context, (struct bug *)bugs->data, .attempts = attempts };
	const struct tasks tasks = { "Putting bugs back", bugs->len, try_bug, report_bug, &run };
	g_autoptr(GError) error = NULL;
	bool whole;

	mutate_print_heading(context);
	whole = mutate_run_tasks(context, &tasks, &error);
	for (guint i = 0; i < bugs->len; i++) {
		g_free(attempts[i].not_applicable);
		g_free(attempts[i].result.evidence);
	}
	return whole ? print_totals(&run, bugs->len) : command_fail(error);
}
