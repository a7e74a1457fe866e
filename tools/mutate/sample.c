// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/sample.h"

#include <stdio.h>

#include "conformance/harness/pmu.h"
#include "conformance/suite/report.h"
#include "models/random.h"
#include "tools/common/command.h"
#include "tools/mutate/hunt.h"
#include "tools/mutate/target.h"
#include "tools/util/text.h"

#define DEFAULT_COUNT 50

struct mutant {
	bool tried, viable, reached;
	struct mutant_result result;
};

struct sample {
	const struct campaign *campaign;
	const struct target *target;
	struct mutant *mutants; /* for each of its mutations */
	guint *order;		/* their indexes, shuffled */
	int drawn;		/* atomic */
};

struct score {
	unsigned int mutants, endings[ENDING_CAUGHT + 1], unreached, discarded;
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

static bool try_mutation(const struct sample *sample, guint index,
			 struct mutant_build *mutant_build, GError **error)
{
	const struct target *target = sample->target;
	const struct mutation *mutation = &g_array_index(target->mutations, struct mutation, index);
	g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
	g_autoptr(GHashTable) cases = target_cases(target, mutation);
	const struct search_target sought = { .pmu = pmu_of_driver(target->path), .cases = cases };
	struct mutant *mutant = &sample->mutants[index];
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
		mutant->result = hunt(sample->campaign, mutant_build, &sought);
	return true;
}

/* Each task draws until it has a viable one, so together they get the first such, at any -j. */
static bool draw_mutant(void *data, G_GNUC_UNUSED unsigned int task,
			struct mutant_build *mutant_build, GError **error)
{
	struct sample *sample = data;
	guint next;

	while ((next = g_atomic_int_add(&sample->drawn, 1)) < sample->target->mutations->len) {
		if (!try_mutation(sample, sample->order[next], mutant_build, error))
			return false;
		if (sample->mutants[sample->order[next]].viable)
			break;
	}
	return true;
}

static void print_mutant(const struct target *target, const struct mutation *mutation,
			 const struct mutant *mutant)
{
	static const char *const headings[] = {
		[ENDING_SURVIVED] = "SURVIVED", [ENDING_ERROR] = "ERROR",   [ENDING_HUNG] = "hung",
		[ENDING_CRASHED] = "crashed",	[ENDING_CAUGHT] = "caught",
	};
	const struct mutant_result *result = &mutant->result;
	const unsigned int line = mutation->replaced.first_line;
	g_autofree char *path = text_printable(target->path);
	g_autofree char *function =
		text_printable(outline_function_at(target->outline, line)->name);
	g_autofree char *before = mutation_before(mutation), *after = mutation_after(mutation);
	g_autofree char *trial = result->trial ? trial_name(result->trial) : NULL;

	printf("%s %s:%u %s\n  - %s\n  + %s\n", headings[result->ending], path, line, function,
	       before, after);
	if (result->evidence)
		printf("  %s: %s\n", trial, result->evidence);
	else if (!mutant->reached)
		puts("  not reached");
	else
		printf("  %u case%s ran; it changes what the kernel does in %s\n", result->trials,
		       plural(result->trials), trial ? trial : "none");
}

static struct score report_sample(const struct sample *sample)
{
	const GArray *mutations = sample->target->mutations;
	struct score score = { 0 };

	for (guint i = 0; i < mutations->len; i++) {
		const struct mutant *mutant = &sample->mutants[i];

		score.discarded += mutant->tried && !mutant->viable;
		if (!mutant->viable)
			continue;
		score.mutants++;
		score.endings[mutant->result.ending]++;
		score.unreached += !mutant->reached;
		if (mutant->result.ending != ENDING_CAUGHT || sample->target->narrowed)
			print_mutant(sample->target, &g_array_index(mutations, struct mutation, i),
				     mutant);
	}
	if (score.mutants > (sample->target->narrowed ? 0 : score.endings[ENDING_CAUGHT]))
		putchar('\n');
	fflush(stdout);
	return score;
}

static void summarise(GString *summary, const struct target *target, const struct score *score)
{
	const unsigned int *ended = score->endings;
	const unsigned int noticed =
		ended[ENDING_CAUGHT] + ended[ENDING_CRASHED] + ended[ENDING_HUNG];
	g_autofree char *path = text_printable(target->path);

	g_string_append_printf(summary, "%s: %u of %u caught", path, ended[ENDING_CAUGHT],
			       score->mutants);
	if (score->mutants)
		g_string_append_printf(summary, " (%u%%)",
				       100 * ended[ENDING_CAUGHT] / score->mutants);
	g_string_append_printf(
		summary,
		"\n  %u crashed, %u hung, %u error%s, %u survived, of which %u not reached\n"
		"  %u changes are possible; %u that were drawn do not compile or change no code\n",
		ended[ENDING_CRASHED], ended[ENDING_HUNG], ended[ENDING_ERROR],
		plural(ended[ENDING_ERROR]), ended[ENDING_SURVIVED], score->unreached,
		target->mutations->len, score->discarded);
	if (score->mutants)
		g_string_append_printf(summary,
				       "  with crashes and hangs, %u of %u are noticed (%u%%)\n",
				       noticed, score->mutants, 100 * noticed / score->mutants);
}

static unsigned int size_of_sample(const struct campaign *campaign, const struct target *target,
				   unsigned int count)
{
	if (!count)
		count = target->narrowed || campaign->base->build->base_dir ? G_MAXINT
									    : DEFAULT_COUNT;
	return MIN(count, target->mutations->len);
}

static bool sample_file(struct campaign *campaign, const struct target *target, unsigned int count,
			struct score *score, GError **error)
{
	const guint possible = target->mutations->len;
	g_autofree struct mutant *mutants = g_new0(struct mutant, possible);
	g_autofree guint *order = shuffle(possible, campaign->options->seed);
	g_autofree char *path = text_printable(target->path);
	g_autofree char *phase = g_strconcat("Mutating ", path, NULL);
	struct sample sample = { campaign, target, mutants, order, 0 };
	const struct tasks tasks = { phase, size_of_sample(campaign, target, count), draw_mutant,
				     NULL, &sample };
	const bool whole = campaign_run(campaign, &tasks, error);

	if (whole)
		*score = report_sample(&sample);
	for (guint i = 0; i < possible; i++)
		g_free(mutants[i].result.evidence);
	return whole;
}

int sample_mutants(struct campaign *campaign, const GArray *sources, unsigned int count)
{
	g_autoptr(GString) summary = g_string_new(NULL);
	g_autoptr(GError) error = NULL;
	struct targets *targets = targets_new(campaign, sources, &error);
	unsigned int judged = 0;

	if (!targets)
		return command_fail(error);
	campaign_introduce(campaign);
	for (guint i = 0; i < targets->list->len; i++) {
		struct score score;

		if (!sample_file(campaign, targets->list->pdata[i], count, &score, &error))
			break;
		summarise(summary, targets->list->pdata[i], &score);
		judged += score.mutants - score.endings[ENDING_ERROR];
	}
	fputs(summary->str, stdout);
	targets_free(targets);
	if (error)
		return command_fail(error);
	return judged ? STATUS_GOOD : STATUS_CANNOT_JUDGE;
}
