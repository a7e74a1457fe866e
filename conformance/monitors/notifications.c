// SPDX-License-Identifier: GPL-2.0-only
/* The reader of records is woken, and gets SIGIO, when it has asked to be; and poll() agrees. */
#include <poll.h>

#include "conformance/harness/enablement.h"
#include "conformance/harness/monitor.h"

struct buffer {
	uint64_t samples, bytes;
	uint64_t polled_head; /* it moves too for a record that is too large to be read */
	bool has_news;	      /* a wakeup was due since the last poll() */
	bool changed;	      /* at all since then */
	bool written;	      /* in this interval */
	const char *cause;    /* of a wakeup that is due in this interval, or NULL */
};

/* As the current interval began. */
struct listener {
	bool polls, async, has_task;
	uint64_t wakeups, signals;
};

static struct buffer *buffer_of(const struct opened *owner)
{
	static GPtrArray *table;

	return monitor_state(&table, owner, sizeof(struct buffer));
}

static struct listener *listener_of(const struct opened *opened)
{
	static GPtrArray *table;

	return monitor_state(&table, opened, sizeof(struct listener));
}

static bool counts_samples(const struct opened *opened)
{
	return !opened->attr.watermark && opened->attr.wakeup_events;
}

/* The manual does not say how a count of samples and a watermark go together. */
static uint64_t watermark_of(const struct opened *owner)
{
	const uint64_t size = owner->records.size - SIM_PAGE_SIZE;

	for (guint i = 0; i < owner->writers->len; i++)
		if (counts_samples(owner->writers->pdata[i]))
			return UINT64_MAX;
	return owner->attr.watermark && owner->attr.wakeup_watermark
		       ? MIN(size, owner->attr.wakeup_watermark)
		       : size / 2;
}

static void see_record(const struct opened *owner, const struct perf_event_header *header)
{
	struct buffer *buffer = buffer_of(owner);
	const uint64_t watermark = watermark_of(owner);
	const uint64_t marks = buffer->bytes ? (buffer->bytes - 1) / watermark : 0;

	buffer->changed = buffer->written = true;
	buffer->bytes += header->size;
	buffer->samples += header->type == PERF_RECORD_SAMPLE;
	if (owner->attr.write_backward)
		return;
	if (header->type == PERF_RECORD_SAMPLE && owner->writers->len == 1 &&
	    counts_samples(owner) && buffer->samples % owner->attr.wakeup_events == 0)
		buffer->cause = "wakeup_events samples";
	else if ((buffer->bytes - 1) / watermark != marks)
		buffer->cause = buffer->cause ?: "a watermark";
}

static bool has_hung_up(const struct opened *opened)
{
	return opened->task && !opened->state.has.most && !opened->in_kernel &&
	       !opened->attr.pinned && !opened->untracked;
}

static void fail(struct harness *harness, const char *check, const char *symptom,
		 const struct opened *opened, const char *text)
{
	harness_fail(harness,
		     (struct failed_check){ check, harness->cpu, .rule = "PERF-REC-06",
					    .symptom = symptom },
		     "the reader of %s %s %s", opened->event, text, symptom);
}

static void check_listener(struct harness *harness, const struct opened *opened)
{
	const char *cause =
		opened->output->records.handle ? buffer_of(opened->output)->cause : NULL;
	const uint64_t signals = opened->signals[SIGNAL_POLL_IN] + opened->signals[SIGNAL_POLL_HUP];
	struct listener *before = listener_of(opened);

	if (before->polls && !harness->interval.overlaps && !harness->interval.changes_events &&
	    opened->fd >= 0) {
		if (opened->wakeups == before->wakeups && has_hung_up(opened) && before->has_task &&
		    opened->output->records.handle)
			fail(harness, "wakeup", "the end of its last task", opened,
			     "is not woken after");
		else if (opened->wakeups == before->wakeups && cause)
			fail(harness, "wakeup", cause, opened, "is not woken after");
		if (cause && before->async && opened->async && opened->attr.sample_period &&
		    signals == before->signals && opened->output->writers->len == 1)
			fail(harness, "sigio", cause, opened, "gets no SIGIO after");
	}
	*before = (struct listener){ before->polls, opened->async, opened->state.has.least,
				     opened->wakeups, signals };
}

static void end_interval(struct harness *harness)
{
	if (!harness->interval.in_kernel)
		return;
	for_each_live(opened, harness)
		check_listener(harness, opened);
	for_each_live(owner, harness) {
		struct buffer *buffer = buffer_of(owner);

		buffer->has_news |= buffer->cause && !harness->interval.overlaps &&
				    !harness->interval.changes_events;
		buffer->cause = NULL;
		buffer->written = false;
	}
}

/* Without a buffer, Linux gives POLLHUP. An error is for a pinned event that has no counter. */
static const char *problem_with_poll(const struct harness *harness, const struct opened *opened,
				     long result)
{
	const struct buffer *buffer = buffer_of(opened->output);
	const bool is_mapped = opened->output->records.handle;

	if (opened->in_kernel || harness->interval.overlaps ||
	    (result & POLLERR && opened->attr.pinned))
		return NULL;
	if (result & POLLHUP)
		return is_mapped && opened->state.has.least && !opened->untracked
			       ? "POLLHUP, although a task has the event"
			       : NULL;
	if (has_hung_up(opened))
		return "no POLLHUP, although no task has the event";
	if (!(result & POLLIN))
		return is_mapped && buffer->has_news ? "no POLLIN after a wakeup" : NULL;
	if (!(result & POLLRDNORM))
		return "POLLIN without POLLRDNORM";
	if (buffer->changed || buffer->polled_head != opened->output->watched_head ||
	    opened->output->aux.handle)
		return NULL;
	return "POLLIN, although nothing is new";
}

static void see_poll(struct harness *harness, struct opened *opened, long result)
{
	const char *problem;

	reader_watch_records(harness, opened->output);
	problem = problem_with_poll(harness, opened, result);
	if (problem)
		harness_fail(harness,
			     (struct failed_check){ "poll", harness->cpu, .rule = "PERF-POLL-01",
						    .symptom = problem },
			     "poll() of %s gives %s", opened->event, problem);
	listener_of(opened)->polls = !opened->in_kernel;
	if (result & (POLLHUP | POLLERR))
		return;
	buffer_of(opened->output)->has_news = false;
	buffer_of(opened->output)->polled_head = opened->output->watched_head;
	buffer_of(opened->output)->changed = buffer_of(opened->output)->written;
	buffer_of(opened->output)->cause = NULL;
}

static void see_user(struct harness *harness, const struct user_event *event)
{
	if (event->kind == USER_NEW_RECORDS)
		*buffer_of(event->opened) = (struct buffer){ 0 };
	else if (event->kind == USER_RECORD)
		see_record(event->opened, event->header);
	else if (event->kind == USER_POLL)
		see_poll(harness, event->opened, event->result);
}

const struct monitor monitor_notifications = { .user = see_user, .interval = end_interval };
