// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/mutants.h"

#include <stdio.h>

#include "conformance/harness/pmu.h"
#include "conformance/suite/report.h"
#include "models/random.h"
#include "tools/common/command.h"
#include "tools/mutate/mutant_test.h"
#include "tools/mutate/target.h"
#include "tools/util/text.h"

#define DEFAULT_COUNT 50

struct mutant {
	bool tried, viable, reached;
	struct mutant_result result;
};

struct file_run {
	const struct mutate_context *context;
	const struct target *target;
	struct mutant *mutants; /* for each of its mutations */
	guint *order;		/* their indexes, shuffled */
	int drawn;		/* atomic */
};

struct score {
	unsigned int mutants, verdicts[MUTANT_CAUGHT + 1], unreached, discarded;
};

static guint *shuffle(guint count, uint64_t seed)
{
	guint *order = g_new0(guint, count);

	for (guint i = 0; i < count; i++) {
		const guint other = dry_random_between(&seed, 0, i);

		order[i] = order[other];
		order[other] = i;
	}
	return order;
}

static bool try_mutation(const struct file_run *run, guint index, struct mutant_build *mutant_build,
			 GError **error)
{
	const struct target *target = run->target;
	const struct mutation *mutation = &g_array_index(target->mutations, struct mutation, index);
	g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
	g_autoptr(GHashTable) cases = target_cases(target, mutation);
	const struct test_focus focus = { .pmu = pmu_of_driver(target->path), .cases = cases };
	struct mutant *mutant = &run->mutants[index];
	g_autoptr(GError) failure = NULL;
	enum mutant_build_result result;

	g_hash_table_insert(texts, target->path, mutation_apply(mutation, target->source));
	result = mutant_build_make(mutant_build, texts, &failure);
	if (result == MUTANT_BUILD_TROUBLE) {
		g_propagate_error(error, g_steal_pointer(&failure));
		return false;
	}
	mutant->tried = true;
	mutant->viable = result == MUTANT_BUILD_BUILT;
	mutant->reached = g_hash_table_size(cases);
	if (mutant->viable && mutant->reached)
		mutant->result = mutant_test(run->context, mutant_build, &focus);
	return true;
}

/* Each task takes mutations until one builds, so the same mutants are tested at any -j. */
static bool draw_mutant(void *data, G_GNUC_UNUSED unsigned int task,
			struct mutant_build *mutant_build, GError **error)
{
	struct file_run *run = data;
	guint next;

	while ((next = g_atomic_int_add(&run->drawn, 1)) < run->target->mutations->len) {
		if (!try_mutation(run, run->order[next], mutant_build, error))
			return false;
		if (run->mutants[run->order[next]].viable)
			break;
	}
	return true;
}

static void print_mutant(const struct target *target, const struct mutation *mutation,
			 const struct mutant *mutant)
{
	static const char *const headings[] = {
		[MUTANT_SURVIVED] = "SURVIVED", [MUTANT_ERROR] = "ERROR",   [MUTANT_HUNG] = "hung",
		[MUTANT_CRASHED] = "crashed",	[MUTANT_CAUGHT] = "caught",
	};
	const struct mutant_result *result = &mutant->result;
	const unsigned int line = mutation->replaced.first_line;
	g_autofree char *path = text_printable(target->path);
	g_autofree char *function =
		text_printable(outline_function_at(target->outline, line)->name);
	g_autofree char *before = mutation_before(mutation), *after = mutation_after(mutation);
	g_autofree char *trial = result->trial ? trial_name(result->trial) : NULL;

	printf("%s %s:%u %s\n  - %s\n  + %s\n", headings[result->verdict], path, line, function,
	       before, after);
	if (result->evidence)
		printf("  %s: %s\n", trial, result->evidence);
	else if (!mutant->reached)
		puts("  not reached");
	else
		printf("  %u case%s ran; it changes what the kernel does in %s\n", result->trials,
		       plural(result->trials), trial ? trial : "none");
}

static struct score report_mutants(const struct file_run *run)
{
	const GArray *mutations = run->target->mutations;
	struct score score = { 0 };

	for (guint i = 0; i < mutations->len; i++) {
		const struct mutant *mutant = &run->mutants[i];

		score.discarded += mutant->tried && !mutant->viable;
		if (!mutant->viable)
			continue;
		score.mutants++;
		score.verdicts[mutant->result.verdict]++;
		score.unreached += !mutant->reached;
		if (mutant->result.verdict != MUTANT_CAUGHT || run->target->narrowed)
			print_mutant(run->target, &g_array_index(mutations, struct mutation, i),
				     mutant);
	}
	if (score.mutants > (run->target->narrowed ? 0 : score.verdicts[MUTANT_CAUGHT]))
		putchar('\n');
	fflush(stdout);
	return score;
}

static void summarise(GString *summary, const struct target *target, const struct score *score)
{
	const unsigned int *ended = score->verdicts;
	const unsigned int noticed =
		ended[MUTANT_CAUGHT] + ended[MUTANT_CRASHED] + ended[MUTANT_HUNG];
	g_autofree char *path = text_printable(target->path);

	g_string_append_printf(summary, "%s: %u of %u caught", path, ended[MUTANT_CAUGHT],
			       score->mutants);
	if (score->mutants)
		g_string_append_printf(summary, " (%u%%)",
				       100 * ended[MUTANT_CAUGHT] / score->mutants);
	g_string_append_printf(
		summary,
		"\n  %u crashed, %u hung, %u error%s, %u survived, of which %u not reached\n"
		"  %u changes are possible; %u that were drawn do not compile or change no code\n",
		ended[MUTANT_CRASHED], ended[MUTANT_HUNG], ended[MUTANT_ERROR],
		plural(ended[MUTANT_ERROR]), ended[MUTANT_SURVIVED], score->unreached,
		target->mutations->len, score->discarded);
	if (score->mutants)
		g_string_append_printf(summary,
				       "  with crashes and hangs, %u of %u are noticed (%u%%)\n",
				       noticed, score->mutants, 100 * noticed / score->mutants);
}

static unsigned int mutants_wanted(const struct mutate_context *context,
				   const struct target *target, unsigned int count)
{
	if (!count)
		count = target->narrowed || context->base->build->base_dir ? G_MAXINT
									   : DEFAULT_COUNT;
	return MIN(count, target->mutations->len);
}

static bool mutate_file(struct mutate_context *context, const struct target *target,
			unsigned int count, struct score *score, GError **error)
{
	const guint possible = target->mutations->len;
	g_autofree struct mutant *mutants = g_new0(struct mutant, possible);
	g_autofree guint *order = shuffle(possible, context->options->seed);
	g_autofree char *path = text_printable(target->path);
	g_autofree char *phase = g_strconcat("Mutating ", path, NULL);
	struct file_run run = { context, target, mutants, order, 0 };
	const struct tasks tasks = { phase, mutants_wanted(context, target, count), draw_mutant,
				     NULL, &run };
	const bool whole = mutate_run_tasks(context, &tasks, error);

	if (whole)
		*score = report_mutants(&run);
	for (guint i = 0; i < possible; i++)
		g_free(mutants[i].result.evidence);
	return whole;
}

int try_mutants(struct mutate_context *context, const GArray *sources, unsigned int count)
{
	g_autoptr(GString) summary = g_string_new(NULL);
	g_autoptr(GError) error = NULL;
	struct targets *targets = targets_new(context, sources, &error);
	unsigned int judged = 0;

	if (!targets)
		return command_fail(error);
	mutate_print_heading(context);
	for (guint i = 0; i < targets->list->len; i++) {
		struct score score;

		if (!mutate_file(context, targets->list->pdata[i], count, &score, &error))
			break;
		summarise(summary, targets->list->pdata[i], &score);
		judged += score.mutants - score.verdicts[MUTANT_ERROR];
	}
	fputs(summary->str, stdout);
	targets_free(targets);
	if (error)
		return command_fail(error);
	return judged ? STATUS_GOOD : STATUS_CANNOT_JUDGE;
}
