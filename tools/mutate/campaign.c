// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/campaign.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "tools/util/progress.h"
#include "tools/util/text.h"

/* Each takes 65 MB of disk. Further jobs go to running cases. */
#define MAX_MUTANT_BUILDS 8
#define TICK (100 * G_TIME_SPAN_MILLISECOND)

static void survey_base(struct campaign *campaign)
{
	for (guint i = 0; i < campaign->base->transcripts->len; i++) {
		g_autoptr(Outcome) outcome = instance_outcome(campaign->base, i);
		const enum verdict verdict = outcome_verdict(outcome);

		campaign->failures += verdict == VERDICT_FAIL || verdict == VERDICT_ERROR;
	}
}

struct campaign *campaign_new(const struct suite_options *options, const struct plan *plan,
			      GError **error)
{
	struct scratch *scratch = scratch_new(error);
	struct kernel_build *build = scratch ? kernel_build(&options->kernel, error) : NULL;
	struct campaign *campaign;

	if (!build) {
		scratch_free(scratch);
		return NULL;
	}
	campaign = g_new(struct campaign, 1);
	*campaign = (struct campaign){
		.options = options,
		.scratch = scratch,
		.build = build,
		.base = instance_new(build, plan->jobs),
		.mutant_builds = g_ptr_array_new_with_free_func(mutant_build_free),
	};
	instance_run_as_base(campaign->base, plan);
	survey_base(campaign);
	return campaign;
}

void campaign_free(struct campaign *campaign)
{
	if (!campaign)
		return;
	g_ptr_array_unref(campaign->mutant_builds);
	instance_free(campaign->base);
	kernel_build_free(campaign->build);
	scratch_free(campaign->scratch);
	g_free(campaign);
}

void campaign_introduce(const struct campaign *campaign)
{
	const struct instance *base = campaign->base;

	printf("Linux %s%s, seed %" PRIu64 ", %u case%s\n", base->build->release,
	       base->build->base_runner ? " with the patches" : "", base->plan->seed,
	       base->plan->questions->len, plural(base->plan->questions->len));
	if (campaign->failures)
		printf("Failures or errors without any change, which catch nothing: in %u of them\n",
		       campaign->failures);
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
	/* A pool ignores it for a moment and puts it back, at which two threads would race. */
	on_broken_pipe = signal(SIGPIPE, SIG_IGN);
	shift.done = g_new0(bool, tasks->count);
	g_mutex_init(&shift.lock);
	g_cond_init(&shift.changed);
	progress_begin("%s", tasks->phase);
	for (unsigned int i = 0; i < count; i++) {
		workers[i] = (struct worker){ &shift, campaign->mutant_builds->pdata[i], NULL };
		workers[i].mutant_build->jobs = (jobs + i) / count;
		workers[i].thread = g_thread_new("workshop", work, &workers[i]);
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
