// SPDX-License-Identifier: GPL-2.0-only
#include "tools/compare/question.h"

#include "tools/util/progress.h"

void question_fill_job(const struct question *question, struct job *job)
{
	job->vector = question->trial->vector->json;
	job->seed = question->seed;
	job->observation = question->observation;
	job->log = question->observation.kind == OBSERVE_TIMELINE;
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
	bool counting;
	unsigned int ended;
};

static void fill_job(void *data, size_t index, struct job *job)
{
	const struct asking *asking = data;

	question_fill_job(&g_array_index(asking->questions, struct question, index), job);
}

static void take_message(void *data, size_t index, const struct message *message)
{
	transcript_add(((struct asking *)data)->transcripts->pdata[index], message);
}

static void end_job(void *data, G_GNUC_UNUSED size_t index)
{
	struct asking *asking = data;

	if (asking->counting)
		progress_count(++asking->ended, asking->questions->len);
	else
		progress_tick();
}

GPtrArray *questions_ask(struct pool *pool, const GArray *questions, bool counting)
{
	struct asking asking = { questions, g_ptr_array_new_with_free_func(transcript_free),
				 counting, 0 };

	while (asking.transcripts->len < questions->len)
		g_ptr_array_add(asking.transcripts, transcript_new());
	pool_run(pool, &(struct batch){ questions->len, fill_job, take_message, end_job, &asking });
	return asking.transcripts;
}
