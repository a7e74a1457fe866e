// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/suite/message.h"

#include <inttypes.h>
#include <string.h>

#include "conformance/steps/step.h"

static void append_place(GString *out, const struct vector_case *vector, const struct note *note)
{
	if (note->site) {
		g_string_append(out, note->site);
		return;
	}
	g_string_append_printf(out, "%s:%u", vector->file, vector_case_line(vector, note->step));
	if (note->step)
		g_string_append_printf(out, " step %s", note->step);
}

static const char *cited_rule(const struct vector_case *vector, const struct note *note)
{
	if (note->rule || g_strcmp0(note->check, "expect") != 0)
		return note->rule;
	return cJSON_GetStringValue(cJSON_GetArrayItem(json_get(vector->json, "rules"), 0));
}

static void append_rule(GString *out, const GArray *rules, const char *id, const char *reason)
{
	const struct rule *rule = id ? rules_find(rules, id) : NULL;

	if (rule) {
		g_string_append_printf(out, "  %s (%s): %s\n", id, rule->grade->word,
				       reason ? reason : rule->summary);
		if (rule->grade->weakness)
			g_string_append_printf(out, "  the evidence for %s is weak: %s\n", id,
					       rule->grade->weakness);
	} else if (id) {
		g_string_append_printf(out, "  %s (not in vectors/rules/)%s%s\n", id,
				       reason ? ": " : "", reason ? reason : "");
	} else if (reason) {
		g_string_append_printf(out, "  %s\n", reason);
	}
}

static void append_finding(GString *out, const struct note *note)
{
	const struct finding *finding = note->finding;

	if (note->objection)
		g_string_append_printf(out, "  this matches the known finding %s, but %s\n",
				       finding->id, note->objection);
	else
		g_string_append_printf(out, "  known finding %s: %s\n", finding->id,
				       finding->about);
	if (finding->upstream)
		g_string_append_printf(out, "  upstream fix: %s\n", finding->upstream);
}

/* Finishes the line that the caller began. */
static void append_note(GString *out, const struct vector_case *vector, const struct note *note,
			const GArray *rules)
{
	if (note->cpu != REMARK_NO_CPU)
		g_string_append_printf(out, " cycle %" PRIu64 ", cpu %u", note->cycle, note->cpu);
	g_string_append(out, "\n  ");
	append_place(out, vector, note);
	g_string_append_printf(out, ": %s\n", note->text);
	if (note->point)
		g_string_append_printf(out, "  disturbed at point %" PRIu64 "%s%s\n", note->point,
				       note->point_site ? ", " : "",
				       note->point_site ? note->point_site : "");
	append_rule(out, rules, cited_rule(vector, note), note->reason);
	if (note->finding)
		append_finding(out, note);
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

static void append_rerun(GString *out, const struct outcome *outcome,
			 const struct message_context *context)
{
	g_autoptr(GPtrArray) notes = outcome_notes(outcome);
	const struct note *first = notes->pdata[0];
	const struct trial *trial = outcome->trial;
	const struct vector_case *vector = trial->vector;

	g_string_append(out, "  rerun: drypmu run");
	if (!vector->in_suite)
		append_word(out, NULL, vector->file);
	append_word(out, NULL, vector->id);
	append_word(out, "--cpu", trial->profile->argument);
	if (context->seed != DEFAULT_SEED)
		g_string_append_printf(out, " --seed %" PRIu64, context->seed);
	if (first->point)
		g_string_append_printf(out, " --point %" PRIu64, first->point);
	if (steps_need_kernel(json_get(vector->json, "steps"))) {
		if (context->kernel)
			append_word(out, "--kernel", context->kernel);
		if (context->commit)
			append_word(out, "--commit", context->commit);
		for (const char *const *patch = context->patches; patch && *patch; patch++)
			append_word(out, "--patch", *patch);
		if (context->sanitize)
			g_string_append(out, " --sanitize");
		if (context->no_sandbox)
			g_string_append(out, " --no-sandbox");
	}
	g_string_append(out, " --log\n");
}

static void append_notes(GString *out, const struct outcome *outcome, const GArray *rules)
{
	g_autoptr(GPtrArray) notes = outcome_notes(outcome);

	for (guint i = 0; i < notes->len; i++) {
		const struct note *note = notes->pdata[i];

		if (i)
			g_string_append_printf(out, "  also %s%s",
					       note->kind == REMARK_ERROR ? "an error"
									  : "a failure",
					       note->cpu == REMARK_NO_CPU ? "" : " at");
		append_note(out, outcome->trial->vector, note, rules);
	}
	if (outcome->omitted)
		g_string_append_printf(out, "  and %lu more\n", outcome->omitted);
}

char *message_compose(const struct outcome *outcome, const struct message_context *context)
{
	static const char *const headings[VERDICT_COUNT] = {
		[VERDICT_FAIL] = "FAIL",
		[VERDICT_KNOWN] = "KNOWN",
		[VERDICT_SKIP] = "SKIP",
		[VERDICT_ERROR] = "ERROR",
	};
	const enum verdict verdict = outcome_verdict(outcome);
	const struct trial *trial = outcome->trial;
	g_autoptr(GString) out = NULL;

	if (verdict == VERDICT_PASS)
		return NULL;
	out = g_string_new(NULL);
	g_string_printf(out, "%s %s [%s]", headings[verdict], trial->vector->id,
			trial->profile->name);
	if (verdict == VERDICT_SKIP) {
		const struct note *note = outcome->skips->pdata[0];

		g_string_append_printf(out, ": %s\n", note->text);
	} else {
		append_notes(out, outcome, context->rules);
		append_rerun(out, outcome, context);
	}
	/* File names need not be UTF-8. */
	return g_utf8_make_valid(out->str, out->len);
}
