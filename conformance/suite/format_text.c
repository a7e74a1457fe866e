// SPDX-License-Identifier: GPL-2.0-only
/* For people: failures and errors as they come, then everything else in brief. */
#include "conformance/suite/report.h"

static const char *plural(unsigned int count)
{
	return count == 1 ? "" : "s";
}

static void add(const struct report *report, const struct result *result)
{
	if (result->verdict == VERDICT_FAIL || result->verdict == VERDICT_ERROR)
		g_string_append_printf(report->out, "%s\n", result->message);
}

static const struct result *result_at(const struct report *report, guint index)
{
	return &g_array_index(report->results, struct result, index);
}

static void append_finding(const struct report *report, const struct finding *finding,
			   const struct trial *first)
{
	unsigned int count = 0;

	for (guint i = 0; i < report->results->len; i++) {
		GPtrArray *findings = result_at(report, i)->findings;

		count += findings && g_ptr_array_find(findings, finding, NULL);
	}
	g_string_append_printf(report->out, "KNOWN %s: %u case%s, %s%s [%s]\n  %s\n", finding->id,
			       count, plural(count), count == 1 ? "" : "first ", first->vector->id,
			       first->profile->name, finding->about);
	if (finding->upstream)
		g_string_append_printf(report->out, "  upstream fix: %s\n", finding->upstream);
	g_string_append_c(report->out, '\n');
}

static void append_findings(const struct report *report)
{
	g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);

	for (guint i = 0; i < report->results->len; i++) {
		const struct result *result = result_at(report, i);

		for (guint j = 0; result->findings && j < result->findings->len; j++)
			if (g_hash_table_add(shown, result->findings->pdata[j]))
				append_finding(report, result->findings->pdata[j], result->trial);
	}
}

static void append_skips(const struct report *report)
{
	g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);

	for (guint i = 0; i < report->results->len; i++) {
		const struct result *first = result_at(report, i);
		unsigned int count = 0;

		if (first->verdict != VERDICT_SKIP || !g_hash_table_add(shown, first->gist))
			continue;
		for (guint j = i; j < report->results->len; j++)
			count += result_at(report, j)->verdict == VERDICT_SKIP &&
				 g_str_equal(result_at(report, j)->gist, first->gist);
		g_string_append_printf(report->out, "SKIP %u case%s: %s\n\n", count, plural(count),
				       first->gist);
	}
}

static void append_area(GString *out, const struct area *area)
{
	static const char *const words[VERDICT_COUNT] = {
		[VERDICT_FAIL] = "failed",
		[VERDICT_KNOWN] = "known",
		[VERDICT_SKIP] = "skipped",
		[VERDICT_ERROR] = "error",
	};
	const unsigned int *count = area->tally.of;

	g_string_append_printf(out, "%s: %u passed", area->name, count[VERDICT_PASS]);
	for (enum verdict verdict = VERDICT_FAIL; verdict < VERDICT_COUNT; verdict++)
		if (count[verdict])
			g_string_append_printf(out, ", %u %s%s", count[verdict], words[verdict],
					       verdict == VERDICT_ERROR ? plural(count[verdict])
									: "");
	g_string_append_c(out, '\n');
}

static void end(const struct report *report)
{
	const unsigned int *count = report->tally.of;

	append_findings(report);
	append_skips(report);
	for (guint i = 0; i < report->areas->len; i++)
		append_area(report->out, &g_array_index(report->areas, struct area, i));
	g_string_append_printf(report->out, "\n%u known, %u error%s\n", count[VERDICT_KNOWN],
			       count[VERDICT_ERROR], plural(count[VERDICT_ERROR]));
	g_string_append_printf(report->out, "%u passed, %u failed, %u skipped\n",
			       count[VERDICT_PASS], count[VERDICT_FAIL], count[VERDICT_SKIP]);
}

const struct format format_text = { .name = "text", .add = add, .end = end };
