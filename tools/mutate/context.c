// SPDX-License-Identifier: GPL-2.0-only
#include "tools/mutate/context.h"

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

struct mutate_context *mutate_context_new(const struct suite_options *options,
					  const struct plan *plan, GError **error)
{
	struct mutate_context *context = g_new0(struct mutate_context, 1);
	struct work *scratch = context->scratch = open_unused(error);

	context->options = options;
	context->mutant_builds = g_ptr_array_new_with_free_func(mutant_build_free);
	if (scratch && eviction_empty(scratch, error))
		context->temp_cleaner = temp_cleaner_start(scratch->dir, scratch->lock_fd, error);
	if (context->temp_cleaner) {
		/* For what a killed compiler leaves. No other thread runs yet, so this is safe. */
		g_setenv("TMPDIR", scratch->dir, true);
		context->build = kernel_build(&options->kernel, error);
	}
	if (!context->build) {
		mutate_context_free(context);
		return NULL;
	}
	context->base = instance_new(context->build, plan->jobs);
	instance_run_as_base(context->base, plan);
	return context;
}

void mutate_context_free(struct mutate_context *context)
{
	g_ptr_array_unref(context->mutant_builds);
	instance_free(context->base);
	kernel_build_free(context->build);
	temp_cleaner_finish(context->temp_cleaner);
	if (context->scratch)
		work_close(context->scratch);
	g_free(context);
}

void mutate_print_heading(const struct mutate_context *context)
{
	struct instance *base = context->base;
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

struct task_queue {
	const struct tasks *tasks;
	GMutex lock; /* for all below */
	GCond changed;
	unsigned int started, ended;
	bool *done;
	GError *error;
};

struct worker {
	struct task_queue *queue;
	struct mutant_build *mutant_build;
	GThread *thread;
};

static void *work(void *data)
{
	const struct worker *worker = data;
	struct task_queue *queue = worker->queue;

	g_mutex_lock(&queue->lock);
	while (!queue->error && queue->started < queue->tasks->count) {
		const unsigned int index = queue->started++;
		g_autoptr(GError) error = NULL;
		bool done;

		g_mutex_unlock(&queue->lock);
		done = queue->tasks->run(queue->tasks->data, index, worker->mutant_build, &error);
		g_mutex_lock(&queue->lock);
		queue->done[index] = done;
		queue->ended++;
		if (!queue->error)
			queue->error = g_steal_pointer(&error);
		g_cond_signal(&queue->changed);
	}
	g_mutex_unlock(&queue->lock);
	return NULL;
}

static void supervise(struct task_queue *queue)
{
	const struct tasks *tasks = queue->tasks;
	unsigned int finished = 0;

	g_mutex_lock(&queue->lock);
	while (finished < tasks->count && !queue->error) {
		progress_count(queue->ended, tasks->count);
		if (!queue->done[finished]) {
			g_cond_wait_until(&queue->changed, &queue->lock,
					  g_get_monotonic_time() + TICK);
			continue;
		}
		if (tasks->finish) {
			progress_clear();
			tasks->finish(tasks->data, finished);
		}
		finished++;
		if (fflush(stdout) != 0)
			g_set_error(&queue->error, G_FILE_ERROR, G_FILE_ERROR_IO,
				    "stopping, as the report cannot be written");
	}
	g_mutex_unlock(&queue->lock);
}

static bool open_mutant_builds(struct mutate_context *context, unsigned int count, GError **error)
{
	while (context->mutant_builds->len < count) {
		struct mutant_build *mutant_build = mutant_build_new(
			context->scratch, context->mutant_builds->len, context->base->build, error);

		if (!mutant_build)
			return false;
		g_ptr_array_add(context->mutant_builds, mutant_build);
	}
	return true;
}

bool mutate_run_tasks(struct mutate_context *context, const struct tasks *tasks, GError **error)
{
	const unsigned int jobs = context->options->jobs;
	const unsigned int count = MIN(MIN(jobs, tasks->count), MAX_MUTANT_BUILDS);
	struct task_queue queue = { .tasks = tasks };
	struct worker workers[MAX_MUTANT_BUILDS];
	sighandler_t on_broken_pipe;

	if (!open_mutant_builds(context, count, error))
		return false;
	/* A pool of runners ignores it for a moment and restores it, at which threads would race.
	 */
	on_broken_pipe = signal(SIGPIPE, SIG_IGN);
	queue.done = g_new0(bool, tasks->count);
	g_mutex_init(&queue.lock);
	g_cond_init(&queue.changed);
	progress_begin("%s", tasks->phase);
	for (unsigned int i = 0; i < count; i++) {
		workers[i] = (struct worker){ &queue, context->mutant_builds->pdata[i], NULL };
		workers[i].mutant_build->jobs = (jobs + i) / count;
		workers[i].thread = g_thread_new("mutant", work, &workers[i]);
	}
	supervise(&queue);
	for (unsigned int i = 0; i < count; i++)
		g_thread_join(workers[i].thread);
	progress_end();
	g_cond_clear(&queue.changed);
	g_mutex_clear(&queue.lock);
	g_free(queue.done);
	signal(SIGPIPE, on_broken_pipe);
	if (!queue.error)
		return true;
	g_propagate_error(error, queue.error);
	return false;
}
