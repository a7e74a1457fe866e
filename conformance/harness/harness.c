// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/harness/harness.h"

#include <execinfo.h>
#include <string.h>

#include "conformance/harness/circumstances.h"
#include "conformance/protocol/digest.h"
#include "conformance/input/part.h"
#include "models/capability.h"

/* Past this many different texts, or this many failures, the rest are consequences. */
#define MAX_TEXTS 12
#define MAX_FAILURES 64
/* A point needs only its innermost frames, and a sweep has thousands of points. */
#define POINT_FRAMES 12

static struct stack stack_of(const uintptr_t frames[LINUX_HISTORY_FRAMES])
{
	struct stack stack = { 0 };

	for (; stack.count < LINUX_HISTORY_FRAMES && frames[stack.count]; stack.count++)
		stack.frames[stack.count] = frames[stack.count];
	return stack;
}

static struct message message_of(const struct harness *harness, enum message_kind kind,
				 const struct failed_check *failed, const char *text)
{
	struct message message = {
		.kind = kind,
		.check = failed->check,
		.text = text,
		.rule = failed->rule,
		.reason = failed->reason,
		.step = harness->step->len ? harness->step->str : NULL,
		.cycle = harness->machine.clock.cycle,
		.cpu = failed->cpu,
		.symptom = failed->symptom,
		.blame = failed->blame,
		.point = harness->point.number,
		.stacks = { [STACK_HERE] = { { failed->site }, 1 } },
	};
	struct stack *here = &message.stacks[STACK_HERE];

	if (!failed->site)
		here->count = backtrace((void **)here->frames, STACK_MAX_FRAMES);
	if (kind != MESSAGE_LOG)
		message.stacks[STACK_POINT] = harness->point.stack;
	if (failed->history && failed->site) {
		/* The site is that of the allocation, and its history has the callers too. */
		if (*failed->history->allocation)
			*here = stack_of(failed->history->allocation);
	} else if (failed->history) {
		message.stacks[STACK_ALLOCATION] = stack_of(failed->history->allocation);
		message.stacks[STACK_FREE] = stack_of(failed->history->free);
	}
	return message;
}

uint64_t message_hash(const struct message *message)
{
	/* Enough to lead from a monitor, through the shim, into the kernel's code. */
	const unsigned int frames_to_a_place = 10;
	const struct stack *stack = &message->stacks[STACK_HERE];
	/* Every WARN has the same text. */
	const size_t frames = message->blame ? MIN(stack->count, frames_to_a_place) : 0;

	return digest_hash(digest_hash(0, message->text, strlen(message->text)), stack->frames,
			   frames * sizeof(*stack->frames));
}

#define FORMAT(text, format)                                  \
	do {                                                  \
		va_list arguments;                            \
		va_start(arguments, format);                  \
		(text) = g_strdup_vprintf(format, arguments); \
		va_end(arguments);                            \
	} while (0)

static const cJSON *provocations(const struct harness *harness)
{
	return json_get(harness_options(harness), "provokes");
}

static bool was_provoked(struct harness *harness, const char *rule)
{
	const cJSON *listed;

	cJSON_ArrayForEach(listed, provocations(harness)) {
		if (g_strcmp0(listed->valuestring, rule) == 0) {
			g_hash_table_add(harness->provoked, listed->valuestring);
			return true;
		}
	}
	return false;
}

void harness_check_provoked(struct harness *harness)
{
	const cJSON *listed;

	cJSON_ArrayForEach(listed, provocations(harness))
		if (!g_hash_table_contains(harness->provoked, listed->valuestring))
			harness_fail(harness,
				     (struct failed_check){ "expect", .cpu = harness->cpu },
				     "no failure cites the rule %s", listed->valuestring);
}

void harness_fail(struct harness *harness, struct failed_check failed, const char *format, ...)
{
	g_autofree char *text = NULL;
	struct message message;

	if (was_provoked(harness, failed.rule))
		return;
	FORMAT(text, format);
	if (!failed.blame && g_hash_table_contains(harness->texts, text))
		return;
	failed.symptom = failed.symptom ?: format;
	message = message_of(harness, MESSAGE_FAILURE, &failed, text);
	if (!g_hash_table_add(harness->failures, GSIZE_TO_POINTER(message_hash(&message))))
		return;
	message.circumstances = circumstances_of(harness);
	harness->report(&message);
	g_hash_table_add(harness->texts, g_steal_pointer(&text));
	if (g_hash_table_size(harness->texts) == MAX_TEXTS ||
	    g_hash_table_size(harness->failures) == MAX_FAILURES)
		case_end();
}

void harness_mark_point(struct harness *harness, uint64_t number)
{
	struct stack *stack = &harness->point.stack;

	harness->point.number = number;
	stack->count = backtrace((void **)stack->frames, POINT_FRAMES);
}

void harness_tell(struct harness *harness, const struct failed_check *about, const char *text)
{
	const struct message message = message_of(harness, MESSAGE_LOG, about, text);

	harness->report(&message);
}

void harness_log(struct harness *harness, unsigned int cpu, const char *format, ...)
{
	g_autofree char *text = NULL;

	FORMAT(text, format);
	harness_tell(harness, &(struct failed_check){ .cpu = cpu }, text);
}

void harness_give_up(struct harness *harness, enum message_kind kind, const char *format, ...)
{
	struct message message;
	char *text;

	FORMAT(text, format);
	message = message_of(harness, kind,
			     &(struct failed_check){ "harness", harness->cpu, .symptom = format },
			     text);
	harness->report(&message);
	case_end();
}

bool harness_kernel_has(const struct harness *harness, const char *feature)
{
	const struct part part = part_of(harness->job->core_types);
	char model[sizeof("model_00")];

	if (!g_str_equal(feature, FEATURE_KNOWN_CPU))
		return g_strv_contains(harness->kernel->features, feature);
	/* Linux knew Panther Lake for four releases before it could use its PEBS. */
	if (dry_capability_get(harness->job->core_types, DRY_CAP_PEBS_ARCHITECTURAL) &&
	    !g_strv_contains(harness->kernel->features, "architectural_pebs"))
		return false;
	g_snprintf(model, sizeof(model), "model_%02x", part.model);
	return part.vendor != DRY_VENDOR_INTEL ||
	       (part.family == 6 && g_strv_contains(harness->kernel->features, model));
}
