// SPDX-License-Identifier: GPL-2.0-only
/* Wraps the callbacks of each registered PMU, so that every call becomes a pair of events. */
#include <linux/file.h>
#include <linux/perf_event.h>

#include "interface.h"

static struct watched {
	const struct pmu *pmu;
	struct pmu original;
} watched[2 * SHIM_MAX_PMUS];
static unsigned int watched_count;

static const struct pmu *announce(enum linux_event_kind kind, const struct perf_event *event,
				  enum linux_callback callback, int flags, long result)
{
	const struct linux_call call = {
		.pmu = event->pmu->name ?: "software",
		.callback = callback,
		.flags = flags,
		.result = result,
		.stopped = event->hw.state & PERF_HES_STOPPED,
		.id = event->id,
		.counter = &event->hw.idx,
		.opened_id = event->parent ? event->parent->id : event->id,
	};
	const struct watched *entry = watched;

	shim_emit((struct linux_event){ kind, .call = call });
	while (entry->pmu != event->pmu)
		entry++;
	return &entry->original;
}

static int watch_add(struct perf_event *event, int flags)
{
	const int result = announce(LINUX_CALL, event, LINUX_ADD, flags, 0)->add(event, flags);

	announce(LINUX_RETURN, event, LINUX_ADD, flags, result);
	return result;
}

static void watch_del(struct perf_event *event, int flags)
{
	announce(LINUX_CALL, event, LINUX_DEL, flags, 0)->del(event, flags);
	announce(LINUX_RETURN, event, LINUX_DEL, flags, 0);
}

static void watch_start(struct perf_event *event, int flags)
{
	announce(LINUX_CALL, event, LINUX_START, flags, 0)->start(event, flags);
	announce(LINUX_RETURN, event, LINUX_START, flags, 0);
}

static void watch_stop(struct perf_event *event, int flags)
{
	announce(LINUX_CALL, event, LINUX_STOP, flags, 0)->stop(event, flags);
	announce(LINUX_RETURN, event, LINUX_STOP, flags, 0);
}

static void watch_read(struct perf_event *event)
{
	announce(LINUX_CALL, event, LINUX_READ, 0, 0)->read(event);
	announce(LINUX_RETURN, event, LINUX_READ, 0, 0);
}

static long watch_snapshot_aux(struct perf_event *event, struct perf_output_handle *handle,
			       unsigned long size)
{
	const long result = announce(LINUX_CALL, event, LINUX_SNAPSHOT_AUX, 0, 0)
				    ->snapshot_aux(event, handle, size);

	announce(LINUX_RETURN, event, LINUX_SNAPSHOT_AUX, 0, result);
	return result;
}

/* The core calls these without looking, some only on paths that few cases take. */
static const char *missing_callback(const struct pmu *pmu)
{
	const struct {
		const char *name;
		bool present;
	} callbacks[] = {
		{ "event_init", pmu->event_init },
		{ "add", pmu->add },
		{ "del", pmu->del },
		{ "start", pmu->start },
		{ "stop", pmu->stop },
		{ "read", pmu->read },
		{ "free_aux", pmu->free_aux || !pmu->setup_aux },
	};

	for (size_t i = 0; i < ARRAY_SIZE(callbacks); i++)
		if (!callbacks[i].present)
			return callbacks[i].name;
	return NULL;
}

void shim_watch_pmu(struct pmu *pmu)
{
	BUILD_BUG_ON(LINUX_EF_START != PERF_EF_START || LINUX_EF_RELOAD != PERF_EF_RELOAD ||
		     LINUX_EF_UPDATE != PERF_EF_UPDATE);
	if (missing_callback(pmu))
		shim_die(LINUX_BUG, "the PMU %s has no %s callback", pmu->name,
			 missing_callback(pmu));
	watched[watched_count++] = (struct watched){ pmu, *pmu };
	pmu->add = watch_add;
	pmu->del = watch_del;
	pmu->start = watch_start;
	pmu->stop = watch_stop;
	pmu->read = watch_read;
	if (pmu->snapshot_aux)
		pmu->snapshot_aux = watch_snapshot_aux;
}

/* The PMUs of the clocks are not on perf's bus, so only an event leads to them. */
void shim_watch_event(struct perf_event *event)
{
	if (event->pmu->add != watch_add)
		shim_watch_pmu(event->pmu);
	shim_emit((struct linux_event){ LINUX_CREATED, .id = event->id });
}

struct direct_call {
	struct perf_event *event;
	enum linux_callback callback;
	int flags;
};

static void call_directly(void *context)
{
	const struct direct_call *call = context;
	struct perf_event *event = call->event;
	struct pmu *pmu = event->pmu;
	/* The core adds and deletes only under this lock. The rest it also calls without. */
	const bool locks =
		(call->callback == LINUX_ADD || call->callback == LINUX_DEL) && !in_nmi();

	if (locks)
		raw_spin_lock(&event->ctx->lock);
	perf_pmu_disable(pmu);
	if (call->callback == LINUX_ADD)
		pmu->add(event, call->flags);
	else if (call->callback == LINUX_DEL)
		pmu->del(event, call->flags);
	else if (call->callback == LINUX_START)
		pmu->start(event, call->flags);
	else if (call->callback == LINUX_STOP)
		pmu->stop(event, call->flags);
	else
		pmu->read(event);
	perf_pmu_enable(pmu);
	if (locks)
		raw_spin_unlock(&event->ctx->lock);
}

bool shim_call_pmu(int fd, enum linux_callback callback, int flags, enum linux_context context)
{
	struct file *file = fget(fd);
	struct direct_call call = { file ? file->private_data : NULL, callback, flags };
	const bool active = call.event && call.event->state == PERF_EVENT_STATE_ACTIVE;

	if (file)
		fput(file); /* the descriptor keeps it */
	if (active)
		shim_run_in(context, call.event->oncpu, call_directly, &call);
	return active;
}
