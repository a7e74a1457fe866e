// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/bench/bench.h"

#include <execinfo.h>

/* Past this many, the rest are consequences. */
#define MAX_FAILURES 12

static void remark(struct bench *bench, enum remark_kind kind, const struct objection *objection,
		   const char *text)
{
	struct remark remark = {
		.kind = kind,
		.check = objection->check,
		.text = text,
		.rule = objection->rule,
		.reason = objection->reason,
		.step = bench->step->len ? bench->step->str : NULL,
		.cycle = bench->machine.clock.cycle,
		.cpu = objection->cpu,
		.frames = { objection->site },
		.frame_count = 1,
		.point = bench->point,
	};

	if (!objection->site)
		remark.frame_count = backtrace((void **)remark.frames, REMARK_MAX_FRAMES);
	bench->report(&remark);
}

#define FORMAT(text, format)                                  \
	do {                                                  \
		va_list arguments;                            \
		va_start(arguments, format);                  \
		(text) = g_strdup_vprintf(format, arguments); \
		va_end(arguments);                            \
	} while (0)

static const cJSON *provocations(const struct bench *bench)
{
	return json_get(bench_options(bench), "provokes");
}

static bool was_provoked(struct bench *bench, const char *rule)
{
	const cJSON *listed;

	cJSON_ArrayForEach(listed, provocations(bench)) {
		if (g_strcmp0(listed->valuestring, rule) == 0) {
			g_hash_table_add(bench->provoked, listed->valuestring);
			return true;
		}
	}
	return false;
}

void bench_check_provoked(struct bench *bench)
{
	const cJSON *listed;

	cJSON_ArrayForEach(listed, provocations(bench))
		if (!g_hash_table_contains(bench->provoked, listed->valuestring))
			bench_fail(bench, (struct objection){ "expect", .cpu = bench->cpu },
				   "nothing objected with %s", listed->valuestring);
}

void bench_fail(struct bench *bench, struct objection objection, const char *format, ...)
{
	char *text;

	if (was_provoked(bench, objection.rule))
		return;
	FORMAT(text, format);
	if (!g_hash_table_add(bench->failures, text))
		return;
	remark(bench, REMARK_FAILURE, &objection, text);
	if (g_hash_table_size(bench->failures) == MAX_FAILURES)
		case_end();
}

void bench_mark_point(struct bench *bench, uint64_t number)
{
	bench->point.number = number;
	bench->point.frame_count = backtrace((void **)bench->point.frames, POINT_MAX_FRAMES);
}

void bench_tell(struct bench *bench, const struct objection *about, const char *text)
{
	remark(bench, REMARK_LOG, about, text);
}

void bench_log(struct bench *bench, unsigned int cpu, const char *format, ...)
{
	g_autofree char *text = NULL;

	FORMAT(text, format);
	bench_tell(bench, &(struct objection){ .cpu = cpu }, text);
}

void bench_give_up(struct bench *bench, enum remark_kind kind, const char *format, ...)
{
	char *text;

	FORMAT(text, format);
	remark(bench, kind, &(struct objection){ .check = "harness", .cpu = bench->cpu }, text);
	case_end();
}
