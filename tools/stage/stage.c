// SPDX-License-Identifier: GPL-2.0-only
#include "tools/stage/stage.h"

#include "tools/progress.h"
#include "tools/run/site.h"
#include "tools/stage/warnings.h"

struct stage *stage_new(const struct plan *plan, struct kernel_build *build)
{
	struct stage *stage = g_new(struct stage, 1);

	*stage = (struct stage){
		.plan = plan,
		.build = build,
		.launcher = launcher_for(build),
		.pool = pool_new(&stage->launcher.launcher, build->runner, plan->jobs),
		.judge = { plan->findings, build->release, sites_find, sites_new(build->runner) },
		.warnings = warnings_read(build->work_dir),
	};
	return stage;
}

void stage_free(struct stage *stage)
{
	if (!stage)
		return;
	if (stage->transcripts)
		g_ptr_array_unref(stage->transcripts);
	g_ptr_array_unref(stage->warnings);
	sites_free(stage->judge.sites);
	pool_free(stage->pool);
	kernel_build_free(stage->build);
	g_free(stage);
}

void question_fill_job(const struct question *question, struct job *job)
{
	job->vector = question->trial->vector->json;
	job->seed = question->seed;
	job->watch = question->watch;
	job->log = question->watch.kind == WATCH_TIMELINE;
	trial_core_types(question->trial, job->core_types);
}

char *question_key(const struct question *question)
{
	g_autoptr(GString) line = g_string_new(NULL);
	struct job job = { 0 };

	question_fill_job(question, &job);
	protocol_write_job(line, &job);
	return g_compute_checksum_for_string(G_CHECKSUM_SHA256, line->str, line->len);
}

struct asking {
	const GArray *questions;
	GPtrArray *transcripts;
	unsigned int ended;
};

static void fill_job(void *data, size_t index, struct job *job)
{
	const struct asking *asking = data;

	question_fill_job(&g_array_index(asking->questions, struct question, index), job);
}

static void take_remark(void *data, size_t index, const struct remark *remark)
{
	transcript_add(((struct asking *)data)->transcripts->pdata[index], remark);
}

static void end_job(void *data, G_GNUC_UNUSED size_t index)
{
	struct asking *asking = data;

	progress_count(++asking->ended, asking->questions->len);
}

GPtrArray *stage_ask(struct pool *pool, const GArray *questions)
{
	struct asking asking = { questions, g_ptr_array_new_with_free_func(transcript_free), 0 };

	while (asking.transcripts->len < questions->len)
		g_ptr_array_add(asking.transcripts, transcript_new());
	pool_run(pool, &(struct batch){ questions->len, fill_job, take_remark, end_job, &asking });
	return asking.transcripts;
}

GArray *stage_suite_questions(const struct stage *stage)
{
	const struct plan *plan = stage->plan;
	GArray *questions = g_array_new(false, false, sizeof(struct question));

	for (guint i = 0; i < plan->trials->len; i++) {
		const struct question question = {
			&g_array_index(plan->trials, struct trial, i),
			plan->seed,
			{ .kind = WATCH_DIGEST },
		};

		g_array_append_val(questions, question);
	}
	return questions;
}

const char *stage_site(const struct stage *stage, const struct remark *remark)
{
	return sites_find(stage->judge.sites, remark);
}
