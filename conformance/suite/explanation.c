// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/explanation.h"

#include <inttypes.h>
#include <string.h>

#include "conformance/steps/step.h"

/* The most failures that are shown, besides those that a finding excuses. */
#define MAX_SHOWN 5

static G_GNUC_PRINTF(2, 3) void add_line(GPtrArray *lines, const char *format, ...)
{
	g_autofree char *line = NULL;
	va_list arguments;

	va_start(arguments, format);
	line = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	/* File names need not be UTF-8. */
	g_ptr_array_add(lines, g_utf8_make_valid(line, -1));
}

static void add_what_happened(GPtrArray *lines, const struct vector_case *vector,
			      const struct failure *failure)
{
	const struct message *message = &failure->message;

	if (failure_place(failure)->text)
		add_line(lines, "%s: %s", failure_place(failure)->text, message->text);
	else
		add_line(lines, "%s:%u%s%s: %s", vector->file,
			 vector_case_line(vector, message->step), message->step ? " step " : "",
			 message->step ?: "", message->text);
}

static void add_stack(GPtrArray *lines, const char *heading, const struct place *places)
{
	if (heading && places->text)
		add_line(lines, "%s %s", heading, places->text);
	for (size_t i = 1; i < FAILURE_MAX_PLACES && places[i].text; i++)
		add_line(lines, "  from %s", places[i].text);
}

static void add_rule(GPtrArray *lines, const GArray *rules, const char *id, const char *reason)
{
	const struct rule *rule = id ? rules_find(rules, id) : NULL;

	if (rule) {
		add_line(lines, "%s (%s): %s", id, rule->grade->word, reason ?: rule->summary);
		if (rule->grade->weakness)
			add_line(lines, "the evidence for %s is weak: %s", id,
				 rule->grade->weakness);
	} else if (id) {
		add_line(lines, "%s (not in vectors/rules/)%s%s", id, reason ? ": " : "",
			 reason ?: "");
	} else if (reason) {
		add_line(lines, "%s", reason);
	}
}

static void add_judgement(GPtrArray *lines, const struct failure *failure)
{
	const struct finding *finding = failure->finding;

	if (finding && failure->why_not_excused)
		add_line(lines, "this matches the known finding %s, but %s", finding->id,
			 failure->why_not_excused);
	else if (finding)
		add_line(lines, "known finding %s: %s", finding->id, finding->about);
	else if (failure->why_not_excused)
		add_line(lines, "%s", failure->why_not_excused);
	if (finding && finding->upstream)
		add_line(lines, "upstream fix: %s", finding->upstream);
	if (!failure_is_known(failure) &&
	    (failure->origin == ORIGIN_BASE || failure->origin == ORIGIN_RACE))
		add_line(lines, "the base fails in this way too");
}

/* @joint goes between @heading and the time, if the failure has one. */
static void add_failure(GPtrArray *lines, const char *heading, const char *joint,
			const struct outcome *outcome, const struct failure *failure,
			const GArray *rules)
{
	const struct message *message = &failure->message;
	const char *disturbed = failure->places[STACK_POINT]->text;

	if (message->cpu == MESSAGE_NO_CPU)
		add_line(lines, "%s", heading);
	else
		add_line(lines, "%s%s cycle %" PRIu64 ", cpu %u", heading, joint, message->cycle,
			 message->cpu);
	add_what_happened(lines, outcome->trial->vector, failure);
	add_stack(lines, NULL, failure->places[STACK_HERE]);
	add_stack(lines, "allocated at", failure->places[STACK_ALLOCATION]);
	add_stack(lines, "freed at", failure->places[STACK_FREE]);
	if (message->point)
		add_line(lines, "disturbed at point %" PRIu64 "%s%s", message->point,
			 disturbed ? ", " : "", disturbed ?: "");
	add_rule(lines, rules, outcome_rule(outcome, failure), message->reason);
	add_judgement(lines, failure);
}

static void append_word(GString *out, const char *option, const char *word)
{
	static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./:,@%=";
	g_autofree char *quoted = g_shell_quote(word);

	if (option)
		g_string_append_printf(out, " %s", option);
	g_string_append_printf(out, " %s%s", *word == '-' ? "./" : "",
			       *word && !word[strspn(word, plain)] ? word : quoted);
}

static char *rerun_command(const struct outcome *outcome, uint64_t point,
			   const struct explanation_context *context)
{
	const struct trial *trial = outcome->trial;
	const struct vector_case *vector = trial->vector;
	g_autoptr(GString) out = g_string_new("drypmu run");

	if (!vector->in_suite)
		append_word(out, NULL, vector->file);
	append_word(out, NULL, vector->id);
	append_word(out, "--cpu", trial->profile->argument);
	if (outcome->seed != DEFAULT_SEED)
		g_string_append_printf(out, " --seed %" PRIu64, outcome->seed);
	if (point)
		g_string_append_printf(out, " --point %" PRIu64, point);
	if (steps_need_kernel(json_get(vector->json, "steps"))) {
		if (context->kernel)
			append_word(out, "--kernel", context->kernel);
		if (context->commit)
			append_word(out, "--commit", context->commit);
		for (unsigned int i = 0; context->patches && context->patches[i]; i++)
			append_word(out, i < context->base_patches ? "--base-patch" : "--patch",
				    context->patches[i]);
		if (context->sanitize)
			g_string_append(out, " --sanitize");
		if (context->no_sandbox)
			g_string_append(out, " --no-sandbox");
	}
	return g_utf8_make_valid(g_string_append(out, " --log")->str, -1);
}

static void add_further(struct explanation *explanation, const struct outcome *outcome,
			const GPtrArray *shown, const struct failure *lead, const GArray *rules)
{
	unsigned long room = MAX_SHOWN - !failure_is_known(lead), omitted = 0;

	for (guint i = 0; i < shown->len; i++) {
		const struct failure *failure = shown->pdata[i];

		if (failure == lead)
			continue;
		explanation->further_count++;
		if (!failure_is_known(failure) && !room) {
			omitted++;
			continue;
		}
		room -= !failure_is_known(failure);
		add_failure(explanation->further,
			    failure->message.kind == MESSAGE_ERROR ? "also an error"
								   : "also a failure",
			    " at", outcome, failure, rules);
	}
	if (!omitted)
		return;
	explanation->further_count += outcome->omitted;
	add_line(explanation->further, "and %lu more", omitted + outcome->omitted);
}

/* The verdict of a rerun that tries only the point of this failure. */
static enum verdict verdict_of(const struct failure *failure)
{
	if (failure->message.kind == MESSAGE_ERROR)
		return VERDICT_ERROR;
	return failure_is_known(failure) ? VERDICT_KNOWN : VERDICT_FAIL;
}

struct explanation *explanation_new(const struct outcome *outcome, const struct failure *lead,
				    const struct explanation_context *context)
{
	static const char *const verdicts[VERDICT_COUNT] = {
		[VERDICT_FAIL] = "FAIL",
		[VERDICT_KNOWN] = "KNOWN",
		[VERDICT_SKIP] = "SKIP",
		[VERDICT_ERROR] = "ERROR",
	};
	const enum verdict verdict = outcome_verdict(outcome);
	g_autoptr(GPtrArray) shown = NULL;
	g_autofree char *heading = NULL;
	struct explanation *explanation;

	if (verdict == VERDICT_PASS)
		return NULL;
	heading = g_strdup_printf("%s %s [%s]", verdicts[verdict], outcome->trial->vector->id,
				  outcome->trial->profile->name);
	explanation = g_new0(struct explanation, 1);
	explanation->first = g_ptr_array_new_with_free_func(g_free);
	explanation->further = g_ptr_array_new_with_free_func(g_free);
	if (verdict == VERDICT_SKIP) {
		add_line(explanation->first, "%s: %s", heading, outcome->skip);
		return explanation;
	}
	shown = outcome_shown(outcome);
	lead = lead ?: shown->pdata[0];
	add_failure(explanation->first, heading, "", outcome, lead, context->rules);
	add_further(explanation, outcome, shown, lead, context->rules);
	explanation->command = rerun_command(
		outcome, verdict_of(lead) == verdict ? lead->message.point : 0, context);
	return explanation;
}

void explanation_free(struct explanation *explanation)
{
	g_ptr_array_unref(explanation->first);
	g_ptr_array_unref(explanation->further);
	g_free(explanation->command);
	g_free(explanation);
}

char *explanation_compose(const struct outcome *outcome, const struct explanation_context *context)
{
	struct explanation *explanation = explanation_new(outcome, NULL, context);
	GString *out;

	if (!explanation)
		return NULL;
	out = g_string_new(NULL);
	for (guint i = 0; i < explanation->first->len; i++)
		g_string_append_printf(out, "%s%s\n", i ? "  " : "",
				       (char *)explanation->first->pdata[i]);
	for (guint i = 0; i < explanation->further->len; i++)
		g_string_append_printf(out, "  %s\n", (char *)explanation->further->pdata[i]);
	if (explanation->command)
		g_string_append_printf(out, "  rerun: %s\n", explanation->command);
	explanation_free(explanation);
	return g_string_free(out, false);
}
