// SPDX-License-Identifier: GPL-2.0-only
/* A user gets only the events that perf_event_paranoid allows, and nothing of a kernel it hides. */
#include "conformance/harness/monitor.h"

#define KERNEL_HALF (UINT64_C(1) << 63)

static const char *forbidden_part(const struct harness *harness, const struct opened *opened)
{
	const struct perf_event_attr *attr = &opened->attr;
	const bool is_others = opened->task && opened->task->setuid && !harness->interval.overlaps;

	/* CAP_PERFMON gives the right to watch, but not to signal. */
	if (harness->settings.perfmon)
		return is_others && attr->sigtrap ? "a setuid program by signals" : NULL;
	if (opened->unprivileged && !attr->exclude_kernel)
		return "the kernel";
	if (opened->unprivileged && attr->sample_type & PERF_SAMPLE_BRANCH_STACK &&
	    attr->branch_sample_type & PERF_SAMPLE_BRANCH_KERNEL)
		return "the kernel's branches";
	if (opened->unprivileged && attr->sample_type & PERF_SAMPLE_PHYS_ADDR)
		return "physical addresses";
	if (!opened->task && harness->settings.paranoid >= 1)
		return "a whole CPU";
	if (is_others)
		return "a setuid program";
	return attr->namespaces ? "namespaces" : NULL;
}

static void see_call(struct harness *harness, const struct user_call *call)
{
	const char *part;

	if (call->kind != CALL_OPEN || !call->returned || call->failed || call->task->root ||
	    call->opened->in_kernel)
		return;
	part = forbidden_part(harness, call->opened);
	if (part)
		harness_fail(harness,
			     (struct failed_check){ "permission", call->cpu, .rule = "PERF-OPEN-02",
						    .symptom = part },
			     "a user without privilege may watch %s with %s", part,
			     call->opened->event);
}

/* The highest values mark the contexts of a call chain, or a register that was not saved. */
static bool has_kernel_address(const uint64_t *words, uint64_t count)
{
	for (uint64_t i = 0; i < count; i++)
		if (words[i] >= KERNEL_HALF && words[i] < PERF_CONTEXT_MAX)
			return true;
	return false;
}

static const char *leaked_part(const struct record *record)
{
	const struct sample *sample = &record->sample;

	if (record->type == PERF_RECORD_KSYMBOL || record->type == PERF_RECORD_TEXT_POKE)
		return record_name(record->type);
	if (record->type != PERF_RECORD_SAMPLE)
		return NULL;
	if (has_kernel_address(sample->callchain, sample->callchain_length))
		return "CALLCHAIN";
	if (has_kernel_address(sample->user.values, __builtin_popcountll(sample->user.mask)))
		return "REGS_USER";
	if (has_kernel_address(sample->interrupt.values,
			       __builtin_popcountll(sample->interrupt.mask)))
		return "REGS_INTR";
	for (uint64_t i = 0; i < sample->branches; i++)
		if (has_kernel_address((const uint64_t *)&sample->branch_stack[i], 2))
			return "BRANCH_STACK";
	return has_kernel_address(&sample->ip, 1) ? "IP" : NULL;
}

/* In a shared buffer, the record may be that of any event whose layout it has. */
static void see_user(struct harness *harness, const struct user_event *event)
{
	const struct opened *owner = event->opened;
	const char *part;
	struct record record;

	if (event->kind != USER_RECORD)
		return;
	for (guint i = 0; i < owner->writers->len; i++)
		if (!((const struct opened *)owner->writers->pdata[i])->unprivileged)
			return;
	part = reader_parse(owner, event->header, NULL, &record) ? leaked_part(&record) : NULL;
	if (part)
		harness_fail(harness,
			     (struct failed_check){ "kernel-leak", harness->cpu,
						    .rule = "PERF-OPEN-03", .symptom = part },
			     "%s gives a user without privilege a kernel address in %s",
			     owner->event, part);
}

const struct monitor monitor_privilege = { .user = see_user, .call = see_call };
