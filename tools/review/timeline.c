// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/timeline.h"

#define MOMENTS_BEFORE 300
#define MOMENTS_AFTER 12

struct recording {
	const struct instance *instance;
	struct job_spec spec;
	const struct message *awaited;
	struct review_failure *failure;
	bool has_booted, has_failed;
	unsigned int moments_after;
};

static enum moment_kind kind_of(const struct message *message)
{
	if (message->kind != MESSAGE_LOG)
		return MOMENT_FAILURE;
	if (g_str_equal(message->check, TAG_ACCESS))
		return MOMENT_ACCESS;
	if (g_str_equal(message->check, TAG_INTERRUPT))
		return MOMENT_INTERRUPT;
	return g_str_equal(message->check, TAG_FILL) ? MOMENT_FILL : MOMENT_OTHER;
}

static void read_fill(struct moment *moment, const char *text)
{
	char *rest;

	moment->fill = g_ascii_strtoull(text, &rest, 10);
	moment->capacity = g_ascii_strtoull(rest, &rest, 10);
	moment->text = g_strdup_printf("%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
				       " bytes unread in the buffer of%s",
				       moment->fill, moment->capacity, rest);
}

static struct moment moment_of(const struct instance *instance, const struct message *message)
{
	struct moment moment = { .kind = kind_of(message),
				 .cpu = message->cpu,
				 .cycle = message->cycle };

	if (moment.kind == MOMENT_FILL) {
		read_fill(&moment, message->text);
		return moment;
	}
	moment.text = g_strdup(message->text);
	if (moment.kind != MOMENT_INTERRUPT)
		moment.site = g_strdup(instance_site(instance, message));
	return moment;
}

static void keep_last(struct review_failure *failure, guint count)
{
	const guint surplus = MAX(failure->timeline->len, count) - count;

	g_array_remove_range(failure->timeline, 0, surplus);
	failure->moments_omitted += surplus;
}

static void take_message(void *data, G_GNUC_UNUSED size_t index, const struct message *message)
{
	struct recording *recording = data;
	struct review_failure *failure = recording->failure;
	const bool is_awaited =
		message->kind == MESSAGE_FAILURE &&
		g_str_equal(message->text, recording->awaited->text) &&
		(!message->blame || instance_site(recording->instance, message) ==
					    instance_site(recording->instance, recording->awaited));
	struct moment moment;

	if ((message->kind != MESSAGE_LOG && !is_awaited) ||
	    (recording->has_failed && recording->moments_after++ >= MOMENTS_AFTER))
		return;
	if (is_awaited || (!recording->has_failed && failure->timeline->len == 2 * MOMENTS_BEFORE))
		keep_last(failure, MOMENTS_BEFORE);
	/* The hundreds of accesses at boot would crowd out the case's own. */
	if (message->step && !recording->has_booted && !recording->has_failed)
		keep_last(failure, 0);
	recording->has_booted |= message->step != NULL;
	recording->has_failed |= is_awaited;
	moment = moment_of(recording->instance, message);
	g_array_append_val(failure->timeline, moment);
}

static void fill_job(void *data, G_GNUC_UNUSED size_t index, struct job *job)
{
	const struct recording *recording = data;

	job_spec_fill_job(&recording->spec, job);
	job->point = recording->awaited->point;
}

static void end_job(void *data, G_GNUC_UNUSED size_t index)
{
	const struct recording *recording = data;

	if (recording->has_failed)
		return;
	g_array_set_size(recording->failure->timeline, 0);
	recording->failure->moments_omitted = 0;
}

void timeline_record(const struct instance *instance, const struct trial *trial,
		     const struct message *message, struct review_failure *failure)
{
	struct recording recording = {
		.instance = instance,
		.spec = { trial, instance->plan->seed, { .kind = OBSERVE_TIMELINE } },
		.awaited = message,
		.failure = failure,
	};

	/* The runner's own message about a case that died has no cycle to show. */
	if (message->cpu != MESSAGE_NO_CPU)
		pool_run(instance->pool,
			 &(struct batch){ 1, fill_job, take_message, end_job, &recording });
}
