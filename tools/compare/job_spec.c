// SPDX-License-Identifier: GPL-2.0-only
#include "tools/compare/job_spec.h"

#include "tools/util/progress.h"

void job_spec_fill_job(const struct job_spec *spec, struct job *job)
{
	job->vector = spec->trial->vector->json;
	job->seed = spec->seed;
	job->observation = spec->observation;
	job->log = spec->observation.kind == OBSERVE_TIMELINE;
	trial_core_types(spec->trial, job->core_types);
}

char *job_spec_key(const struct job_spec *spec)
{
	g_autoptr(GString) line = g_string_new(NULL);
	struct job job = { 0 };

	job_spec_fill_job(spec, &job);
	protocol_write_job(line, &job);
	return g_compute_checksum_for_string(G_CHECKSUM_SHA256, line->str, line->len);
}

struct spec_batch {
	const GArray *specs;
	GPtrArray *transcripts;
	bool counting;
	unsigned int ended;
};

static void fill_job(void *data, size_t index, struct job *job)
{
	const struct spec_batch *batch = data;

	job_spec_fill_job(&g_array_index(batch->specs, struct job_spec, index), job);
}

static void take_message(void *data, size_t index, const struct message *message)
{
	transcript_add(((struct spec_batch *)data)->transcripts->pdata[index], message);
}

static void end_job(void *data, G_GNUC_UNUSED size_t index)
{
	struct spec_batch *batch = data;

	if (batch->counting)
		progress_count(++batch->ended, batch->specs->len);
	else
		progress_tick();
}

GPtrArray *job_specs_run(struct pool *pool, const GArray *specs, bool counting)
{
	struct spec_batch batch = { specs, g_ptr_array_new_with_free_func(transcript_free),
				    counting, 0 };

	while (batch.transcripts->len < specs->len)
		g_ptr_array_add(batch.transcripts, transcript_new());
	pool_run(pool, &(struct batch){ specs->len, fill_job, take_message, end_job, &batch });
	return batch.transcripts;
}
