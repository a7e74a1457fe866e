// SPDX-License-Identifier: GPL-2.0-only
/* One JSON object, with a line for each case. */
#include "conformance/suite/report.h"

static void append_case(GString *out, const struct result *result)
{
	static const char *const verdicts[VERDICT_COUNT] = {
		[VERDICT_PASS] = "pass", [VERDICT_FAIL] = "fail",   [VERDICT_KNOWN] = "known",
		[VERDICT_SKIP] = "skip", [VERDICT_ERROR] = "error",
	};
	cJSON *object = cJSON_CreateObject();
	char *line;

	cJSON_AddStringToObject(object, "id", result->trial->vector->id);
	cJSON_AddStringToObject(object, "cpu", result->trial->profile->name);
	cJSON_AddStringToObject(object, "verdict", verdicts[result->verdict]);
	if (result->points)
		cJSON_AddNumberToObject(object, "points", (double)result->points);
	if (result->message)
		cJSON_AddStringToObject(object, "message", result->message);
	line = cJSON_PrintUnformatted(object);
	g_string_append(out, line);
	cJSON_free(line);
	cJSON_Delete(object);
}

static void end(const struct report *report)
{
	const unsigned int *count = report->tally.of;

	g_string_append_printf(report->out,
			       "{\"passed\":%u,\"failed\":%u,\"known\":%u,\"skipped\":%u,"
			       "\"errors\":%u,\"cases\":[",
			       count[VERDICT_PASS], count[VERDICT_FAIL], count[VERDICT_KNOWN],
			       count[VERDICT_SKIP], count[VERDICT_ERROR]);
	for (guint i = 0; i < report->results->len; i++) {
		g_string_append(report->out, i ? ",\n" : "\n");
		append_case(report->out, &g_array_index(report->results, struct result, i));
	}
	g_string_append(report->out, "\n]}\n");
}

const struct format format_json = { .name = "json", .end = end };
