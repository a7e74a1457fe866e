// SPDX-License-Identifier: GPL-2.0-only
#include "tools/regen/findings_page.h"

#include <string.h>

#include "conformance/input/circumstance.h"
#include "tools/regen/document.h"
#include "tools/regen/error.h"
#include "tools/regen/files.h"
#include "tools/regen/markdown.h"

#define KNOWN "vectors/known"
#define TRIAL_FIXES KNOWN "/trial-fixes"

static const char introduction[] =
	"# Bugs in stock kernels\n"
	"\n"
	"These are the bugs that the suite finds in unmodified Linux, the most severe first. **They are\n"
	"seen on a model, not on silicon**, so weigh each by the grades of its rules. They do not fail a\n"
	"run: their cases get the verdict [known](verdicts.md). To watch one happen:\n"
	"\n"
	"```sh\n"
	"drypmu run bts-stop-without-update --kernel ~/src/linux --log\n"
	"```\n"
	"\n"
	"Each is confirmed: it shows, and its cases pass once its\n"
	"[trial fix](../" TRIAL_FIXES ") is applied. Those fixes are just enough to\n"
	"prove the cause, and are not meant for upstream.\n"
	"[One script](testing.md#confirming-findings) does this on any tree.\n"
	"\n"
	"| entry | meaning |\n"
	"|---|---|\n"
	"| Privilege | The least that triggers it. *Any user* holds under `perf_event_paranoid=2`. "
	"This and the next two entries are read from the source. |\n"
	"| Needs | The configuration and the conditions. A suspend is one to RAM (S3), in which the CPU "
	"loses its registers. |\n"
	"| Parts | The real CPUs that can show it. |\n"
	"| Shows on | Those of CI's kernels, Debian's 6.1, 6.12 and 7.3, that have it; the others are "
	"tested to be free of it. *Outside CI* names a release on which the script has confirmed it. |\n"
	"| Not in | Releases known to be free of it. `6.18+` is that release and all later ones, "
	"`6.12.110+` the rest of that stable series, `6.12.y` the whole series. The fix may be "
	"older than the release named. Of other releases the page says nothing. |\n"
	"| Cases | Their ids, or how those begin. |\n"
	"| Rules | The [rules](rules.md) that those cases cite, each with its grade: M the vendor's "
	"manual, I an independent implementation, S silicon, L Linux's own interface. D (only Linux "
	"says so) and R (recalled) are weak. |\n"
	"\n"
	"[`drypmu regen`](regen.md) writes this page from `vectors/`; do not edit it.\n";

#define AS_ROW(name, meaning) "| `" #name "` | " meaning " |\n"

static const char circumstances[] =
	"\n"
	"## Circumstances\n"
	"\n"
	"A finding's [cause](verdicts.md) names what the case has had by the time that it fails.\n"
	"\n"
	"| name | holds after |\n"
	"|---|---|\n" CIRCUMSTANCES(AS_ROW);

/* The series that tools/tests/findings.sh runs on. */
static const char *const tested_series[] = { "6.1", "6.12", "7.3" };

static const char *const privileges[] = { "any user", "CAP_PERFMON", "root", "none", NULL };
static const char *const severities[] = { "high", "medium", "low", NULL };
static const char *const severity_heads[] = {
	"## High severity\n\nMemory corruption, a crash, a hang or a leak of the kernel's data, on real parts and in a usual\nconfiguration.\n",
	"## Medium severity\n\nWrong or lost results, a warning, or a resource that is never freed.\n",
	"## Low severity\n\nThese need an allocation to fail, or a part or a configuration that is unusual, or do little harm.\n",
};

struct page {
	GString *out;
	const struct rules *rules;
	const char *severity; /* of the section at hand */
	const cJSON *fixes;   /* the trial fixes of the file at hand */
};

static bool is_list_of_texts(const cJSON *list)
{
	const cJSON *item;

	cJSON_ArrayForEach(item, list)
		if (!cJSON_IsString(item))
			return false;
	return cJSON_IsArray(list);
}

static bool check_choice(const cJSON *finding, const char *key, const char *const *choices,
			 GError **error)
{
	g_autofree char *list = g_strjoinv(", ", (char **)choices);

	return g_strv_contains(choices, text_of(finding, key) ?: "") ||
	       fail(error, "%s: \"%s\" must be one of: %s", text_of(finding, "id"), key, list);
}

/* Only as far as the page needs: the rest is for `drypmu run` to refuse. */
static bool check_finding(const cJSON *finding, GError **error)
{
	const cJSON *fixed_in = member(finding, "fixed_in");
	const char *id = text_of(finding, "id");

	if (!id || !text_of(finding, "about") || !text_of(finding, "needs") ||
	    !text_of(finding, "parts") || !is_list_of_texts(member(finding, "cases")))
		return fail(
			error,
			"each finding needs \"id\", \"about\", \"needs\", \"parts\" and \"cases\"");
	if (fixed_in && !is_list_of_texts(fixed_in))
		return fail(error, "%s: \"fixed_in\" must be a list of releases", id);
	return check_choice(finding, "severity", severities, error) &&
	       check_choice(finding, "privilege", privileges, error);
}

/* On Debian's package of @series, which has every update that the series has had. */
static bool shows_on(const cJSON *finding, const char *series)
{
	g_autofree char *stable = g_strconcat(series, ".", NULL);
	const char *since = text_of(finding, "since");
	const cJSON *release;

	cJSON_ArrayForEach(release, member(finding, "backported_to"))
		if (g_str_has_prefix(release->valuestring, stable))
			since = NULL;
	if (since && strverscmp(since, series) > 0 && !g_str_has_prefix(since, stable))
		return false;
	cJSON_ArrayForEach(release, member(finding, "fixed_in")) {
		const char *fixed = release->valuestring;

		if (g_pattern_match_simple("*.*.*", fixed) ? g_str_has_prefix(fixed, stable)
							   : strverscmp(fixed, series) <= 0)
			return false;
	}
	return true;
}

/* Returns where its items start. */
static size_t begin_entry(GString *out, const char *name)
{
	g_string_append_printf(out, "\n- **%s:** ", name);
	return out->len;
}

/* What goes between the items that began at @start. */
static void separate(GString *out, size_t start)
{
	if (out->len > start)
		g_string_append(out, ", ");
}

static void append_text_entry(GString *out, const char *name, const char *text)
{
	if (!text)
		return;
	begin_entry(out, name);
	append_cell_text(out, text);
}

static void append_shows_on(const struct page *page, const cJSON *finding)
{
	const char *outside =
		text_of(member(page->fixes, "confirmed_outside_ci"), text_of(finding, "id"));
	const size_t start = begin_entry(page->out, "Shows on");

	for (size_t i = 0; i < G_N_ELEMENTS(tested_series); i++) {
		if (!shows_on(finding, tested_series[i]))
			continue;
		separate(page->out, start);
		g_string_append(page->out, tested_series[i]);
	}
	if (page->out->len == start)
		g_string_append(page->out, "none of CI's kernels");
	if (outside)
		g_string_append_printf(page->out, "; outside CI on %s", outside);
}

static void append_not_in(GString *out, const cJSON *finding)
{
	const char *since = text_of(finding, "since");
	const cJSON *release;
	size_t start;

	if (!since && !member(finding, "fixed_in"))
		return;
	start = begin_entry(out, "Not in");
	if (since)
		g_string_append_printf(out, "before %s", since);
	cJSON_ArrayForEach(release, member(finding, "backported_to"))
		g_string_append_printf(out, " (but in %s+)", release->valuestring);
	cJSON_ArrayForEach(release, member(finding, "fixed_in")) {
		const char *text = release->valuestring;

		separate(out, start);
		if (g_pattern_match_simple("*.*.0", text))
			g_string_append_printf(out, "%.*sy", (int)strlen(text) - 1, text);
		else
			g_string_append_printf(out, "%s+", text);
	}
}

/* Of the cases that begin with @prefix, the file that sorts first; or NULL. */
static const char *file_of(const struct rules *rules, const char *prefix)
{
	const char *first = NULL;
	GHashTableIter cases;
	void *id, *path;

	g_hash_table_iter_init(&cases, rules->case_files);
	while (g_hash_table_iter_next(&cases, &id, &path))
		if (g_str_has_prefix(id, prefix) && (!first || strcmp(path, first) < 0))
			first = path;
	return first;
}

static bool append_cases(const struct page *page, const cJSON *finding, GError **error)
{
	const size_t start = begin_entry(page->out, "Cases");
	const cJSON *prefix;

	cJSON_ArrayForEach(prefix, member(finding, "cases")) {
		const char *path = file_of(page->rules, prefix->valuestring);

		if (!path)
			return fail(error, "%s: no case begins with \"%s\"", text_of(finding, "id"),
				    prefix->valuestring);
		separate(page->out, start);
		g_string_append_printf(page->out, "[`%s`](../%s)", prefix->valuestring, path);
	}
	return true;
}

static bool is_cited(const struct rule *rule, const cJSON *finding)
{
	const cJSON *prefix;

	cJSON_ArrayForEach(prefix, member(finding, "cases"))
		for (guint i = 0; i < rule->cases->len; i++)
			if (g_str_has_prefix(rule->cases->pdata[i], prefix->valuestring))
				return true;
	return false;
}

static void append_rules(const struct page *page, const cJSON *finding)
{
	const size_t start = begin_entry(page->out, "Rules");

	for (guint i = 0; i < page->rules->all->len; i++) {
		const struct rule *rule = page->rules->all->pdata[i];

		if (!is_cited(rule, finding))
			continue;
		separate(page->out, start);
		g_string_append_printf(page->out, "%s (%s)", rule->id, rule->grade);
	}
}

static bool append_finding(const struct page *page, const cJSON *finding, GError **error)
{
	GString *out = page->out;

	if (!g_str_equal(text_of(finding, "severity"), page->severity))
		return true;
	g_string_append_printf(out, "\n### %s\n\n", text_of(finding, "id"));
	append_cell_text(out, text_of(finding, "about"));
	g_string_append_c(out, '\n');
	append_text_entry(out, "Privilege", text_of(finding, "privilege"));
	append_text_entry(out, "Needs", text_of(finding, "needs"));
	append_text_entry(out, "Parts", text_of(finding, "parts"));
	append_shows_on(page, finding);
	append_not_in(out, finding);
	append_text_entry(out, "Upstream fix", text_of(finding, "upstream"));
	if (!append_cases(page, finding, error))
		return false;
	append_rules(page, finding);
	g_string_append_c(out, '\n');
	return true;
}

static bool append_file(struct page page, const char *file, GError **error)
{
	g_autofree char *fixes_path = g_build_filename(TRIAL_FIXES, file, NULL);
	g_autofree char *path = g_build_filename(KNOWN, file, NULL);
	g_autoptr(cJSON) fixes = document_load(fixes_path, error);
	g_autoptr(cJSON) json = fixes ? document_load(path, error) : NULL;
	const cJSON *list = member(json, "findings"), *finding;

	if (!json)
		return false;
	if (!cJSON_IsArray(list))
		return fail(error, "%s: \"findings\" must be a list", path);
	page.fixes = fixes;
	cJSON_ArrayForEach(finding, list) {
		if (!check_finding(finding, error) || !append_finding(&page, finding, error)) {
			g_prefix_error(error, "%s: ", path);
			return false;
		}
	}
	return true;
}

char *findings_page(const struct rules *rules, GError **error)
{
	g_autoptr(GString) out = g_string_new(introduction);
	g_autoptr(GPtrArray) files = NULL;

	if (!g_file_test(KNOWN, G_FILE_TEST_EXISTS))
		return g_strdup(introduction);
	files = files_list(KNOWN, error);
	if (!files)
		return NULL;
	for (size_t rank = 0; severities[rank]; rank++) {
		const struct page page = { out, rules, .severity = severities[rank] };

		g_string_append_printf(out, "\n%s", severity_heads[rank]);
		for (guint i = 0; i < files->len; i++)
			if (!append_file(page, files->pdata[i], error))
				return NULL;
	}
	return g_strconcat(out->str, circumstances, NULL);
}
