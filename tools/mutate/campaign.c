// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/campaign.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "tools/kernel/eviction.h"
#include "tools/process/temp_cleaner.h"
#include "tools/util/progress.h"
#include "tools/util/text.h"

/* Each takes 65 MB of disk. Further jobs go to running cases. */
#define MAX_MUTANT_BUILDS 8
#define MAX_RUNS 1000
#define TICK (100 * G_TIME_SPAN_MILLISECOND)

/* The first that no other run has. So one that a power cut has left is used, and removed. */
static struct work *open_unused(GError **error)
{
	struct work *work = NULL;

	for (unsigned int i = 0; !work && i < MAX_RUNS; i++) {
		g_autofree char *name = g_strdup_printf("mutate-%u", i);

		work = work_try_open(name);
	}
	return work ? work : work_open("mutate-0", error);
}

struct campaign *campaign_new(const struct suite_options *options, const struct plan *plan,
			      GError **error)
{
	g_autoptr(Campaign) campaign = g_new0(struct campaign, 1);
	struct work *scratch = campaign->scratch = open_unused(error);

	campaign->options = options;
	campaign->mutant_builds = g_ptr_array_new_with_free_func(mutant_build_free);
	if (!scratch || !eviction_empty(scratch, error))
		return NULL;
	campaign->temp_cleaner = temp_cleaner_start(scratch->dir, scratch->lock_fd, error);
	if (!campaign->temp_cleaner)
		return NULL;
	/* For what a killed compiler leaves. No other thread runs yet, so this is safe. */
	g_setenv("TMPDIR", scratch->dir, true);
	campaign->build = kernel_build(&options->kernel, error);
	if (!campaign->build)
		return NULL;
	campaign->base = instance_new(campaign->build, plan->jobs);
	instance_run_as_base(campaign->base, plan);
	return g_steal_pointer(&campaign);
}

void campaign_free(struct campaign *campaign)
{
	g_ptr_array_unref(campaign->mutant_builds);
	instance_free(campaign->base);
	kernel_build_free(campaign->build);
	temp_cleaner_finish(campaign->temp_cleaner);
	g_clear_pointer(&campaign->scratch, work_close);
	g_free(campaign);
}

void campaign_introduce(const struct campaign *campaign)
{
	struct instance *base = campaign->base;
	const guint cases = base->transcripts->len;
	unsigned int failures = 0;

	for (guint i = 0; i < cases; i++) {
		g_autoptr(Outcome) outcome = instance_outcome(base, i);
		const enum verdict verdict = outcome_verdict(outcome);

		failures += verdict == VERDICT_FAIL || verdict == VERDICT_ERROR;
	}
	printf("Linux %s%s, seed %" PRIu64 ", %u case%s\n", base->build->release,
	       base->build->base_runner ? " with the patches" : "", base->plan->seed, cases,
	       plural(cases));
	if (failures)
		printf("Failures or errors without any change, which catch nothing: in %u of them\n",
		       failures);
	putchar('\n');
	fflush(stdout);
}

struct shift {
	const struct tasks *tasks;
	GMutex lock; /* for all below */
	GCond changed;
	unsigned int started, ended;
	bool *done;
	GError *error;
};

struct worker {
	struct shift *shift;
	struct mutant_build *mutant_build;
	GThread *thread;
};

static void *work(void *data)
{
	const struct worker *worker = data;
	struct shift *shift = worker->shift;

	g_mutex_lock(&shift->lock);
	while (!shift->error && shift->started < shift->tasks->count) {
		const unsigned int index = shift->started++;
		g_autoptr(GError) error = NULL;
		bool done;

		g_mutex_unlock(&shift->lock);
		done = shift->tasks->run(shift->tasks->data, index, worker->mutant_build, &error);
		g_mutex_lock(&shift->lock);
		shift->done[index] = done;
		shift->ended++;
		if (!shift->error)
			shift->error = g_steal_pointer(&error);
		g_cond_signal(&shift->changed);
	}
	g_mutex_unlock(&shift->lock);
	return NULL;
}

static void supervise(struct shift *shift)
{
	const struct tasks *tasks = shift->tasks;
	unsigned int finished = 0;

	g_mutex_lock(&shift->lock);
	while (finished < tasks->count && !shift->error) {
		progress_count(shift->ended, tasks->count);
		if (!shift->done[finished]) {
			g_cond_wait_until(&shift->changed, &shift->lock,
					  g_get_monotonic_time() + TICK);
			continue;
		}
		if (tasks->finish) {
			progress_clear();
			tasks->finish(tasks->data, finished);
		}
		finished++;
		if (fflush(stdout) != 0)
			g_set_error(&shift->error, G_FILE_ERROR, G_FILE_ERROR_IO,
				    "stopping, as the report cannot be written");
	}
	g_mutex_unlock(&shift->lock);
}

static bool open_mutant_builds(struct campaign *campaign, unsigned int count, GError **error)
{
	while (campaign->mutant_builds->len < count) {
		struct mutant_build *mutant_build =
			mutant_build_new(campaign->scratch, campaign->mutant_builds->len,
					 campaign->base->build, error);

		if (!mutant_build)
			return false;
		g_ptr_array_add(campaign->mutant_builds, mutant_build);
	}
	return true;
}

bool campaign_run(struct campaign *campaign, const struct tasks *tasks, GError **error)
{
	const unsigned int jobs = campaign->options->jobs;
	const unsigned int count = MIN(MIN(jobs, tasks->count), MAX_MUTANT_BUILDS);
	struct shift shift = { .tasks = tasks };
	struct worker workers[MAX_MUTANT_BUILDS];
	sighandler_t on_broken_pipe;

	if (!open_mutant_builds(campaign, count, error))
		return false;
	/* A pool of runners ignores it for a moment and restores it, at which threads would race.
	 */
	on_broken_pipe = signal(SIGPIPE, SIG_IGN);
	shift.done = g_new0(bool, tasks->count);
	g_mutex_init(&shift.lock);
	g_cond_init(&shift.changed);
	progress_begin("%s", tasks->phase);
	for (unsigned int i = 0; i < count; i++) {
		workers[i] = (struct worker){ &shift, campaign->mutant_builds->pdata[i], NULL };
		workers[i].mutant_build->jobs = (jobs + i) / count;
		workers[i].thread = g_thread_new("mutant", work, &workers[i]);
	}
	supervise(&shift);
	for (unsigned int i = 0; i < count; i++)
		g_thread_join(workers[i].thread);
	progress_end();
	g_cond_clear(&shift.changed);
	g_mutex_clear(&shift.lock);
	g_free(shift.done);
	signal(SIGPIPE, on_broken_pipe);
	if (!shift.error)
		return true;
	g_propagate_error(error, shift.error);
	return false;
}
