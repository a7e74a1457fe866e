// SPDX-License-Identifier: GPL-2.0-only
#include "conformance/input/finding.h"

#include <string.h>

#include "conformance/input/circumstance.h"
#include "models/capability.h"

static bool check_release(const cJSON *value, struct json_problem *problem)
{
	return g_regex_match_simple("^\\d{1,4}(\\.\\d{1,4}){1,2}\\z", value->valuestring, 0, 0) ||
	       json_reject(problem, value, "a release reads \"6.17\" or \"6.12.50\"");
}

static const struct shape shape_release = { .kind = SHAPE_STRING, .check = check_release };

static bool check_capability(const cJSON *name, struct json_problem *problem)
{
	return dry_capability_named(name->valuestring) != DRY_CAP_COUNT ||
	       json_reject(problem, name, "unknown capability \"%s\"", name->valuestring);
}

static const struct shape shape_capabilities = {
	SHAPE_LIST, .element = SHAPE(SHAPE_STRING, .check = check_capability)
};
static const struct shape shape_when = {
	SHAPE_LIST, .element = SHAPE(SHAPE_STRING, .choices = circumstance_names)
};

bool is_kernels_own_report(const char *check)
{
	static const char *const checks[] = { "asan",  "bug",	  "crash", "lockdep",
					      "ubsan", "warning", NULL };

	return g_strv_contains(checks, check);
}

/* Else it would excuse the same report from any line, such as one that a patch adds. */
static bool check_symptom(const cJSON *symptom, struct json_problem *problem)
{
	const char *check = json_get_string(symptom, "check", "");

	return json_get(symptom, "in") || !is_kernels_own_report(check) ||
	       json_reject(problem, symptom, "the check \"%s\" needs its functions, as \"in\"",
			   check);
}

static const struct shape shape_symptom = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("check", &shape_string), OPTIONAL("rule", &shape_string),
			   OPTIONAL("as", &shape_strings), OPTIONAL("in", &shape_strings),
			   OPTIONAL("when", &shape_when)),
	.check = check_symptom,
};

static const struct shape shape_finding = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(
		REQUIRED("id", &shape_string), REQUIRED("about", &shape_string),
		/* Only docs/findings.md has these four, and `drypmu regen` checks them. */
		OPTIONAL("severity", &shape_string), OPTIONAL("privilege", &shape_string),
		OPTIONAL("needs", &shape_string), OPTIONAL("parts", &shape_string),
		REQUIRED("cases", &shape_strings), OPTIONAL("when", &shape_when),
		OPTIONAL("has", &shape_capabilities), OPTIONAL("lacks", &shape_capabilities),
		REQUIRED("symptoms", LIST_OF(&shape_symptom)),
		OPTIONAL("consequences", LIST_OF(&shape_symptom)),
		OPTIONAL("upstream", &shape_string), OPTIONAL("since", &shape_release),
		OPTIONAL("backported_to", LIST_OF(&shape_release)),
		OPTIONAL("fixed_in", LIST_OF(&shape_release))),
};

const struct shape shape_finding_file = {
	.kind = SHAPE_OBJECT,
	.members = MEMBERS(REQUIRED("format", &shape_number),
			   REQUIRED("findings", LIST_OF(&shape_finding))),
};

static bool has_finding(const GArray *findings, const char *id)
{
	for (guint i = 0; i < findings->len; i++)
		if (strcmp(g_array_index(findings, struct finding, i).id, id) == 0)
			return true;
	return false;
}

bool findings_add(GArray *findings, const struct document *document, GError **error)
{
	const cJSON *entry;

	cJSON_ArrayForEach(entry, json_get(document->root, "findings")) {
		const struct finding finding = {
			.id = json_get_string(entry, "id", ""),
			.about = json_get_string(entry, "about", ""),
			.upstream = json_get_string(entry, "upstream", NULL),
			.cases = json_get(entry, "cases"),
			.since = json_get_string(entry, "since", NULL),
			.backported_to = json_get(entry, "backported_to"),
			.fixed_in = json_get(entry, "fixed_in"),
			.when = json_get(entry, "when"),
			.has = json_get(entry, "has"),
			.lacks = json_get(entry, "lacks"),
			.symptoms = json_get(entry, "symptoms"),
			.consequences = json_get(entry, "consequences"),
		};
		struct json_problem problem;

		if (has_finding(findings, finding.id)) {
			json_reject(&problem, json_get(entry, "id"), "another finding has this id");
			return document_reject(document, &problem, error);
		}
		g_array_append_val(findings, finding);
	}
	return true;
}

struct release {
	guint64 series; /* the first two numbers, in a form that compares */
	guint64 update;
	bool stable; /* it has a third number */
	bool candidate;
};

static struct release parse_release(const char *text)
{
	struct release release = { 0 };
	char *end;

	release.series = g_ascii_strtoull(text, &end, 10) << 32;
	if (*end == '.')
		release.series += g_ascii_strtoull(end + 1, &end, 10);
	release.stable = *end == '.';
	if (release.stable)
		release.update = g_ascii_strtoull(end + 1, &end, 10);
	release.candidate = g_str_has_prefix(end, "-rc");
	return release;
}

static bool has_fix(const struct release *kernel, const struct release *fixed)
{
	if (kernel->series != fixed->series)
		return !fixed->stable && kernel->series > fixed->series;
	/* The fix may have come after this release candidate. */
	return kernel->update > fixed->update ||
	       (kernel->update == fixed->update && !kernel->candidate);
}

const char *finding_fixed_since(const struct finding *finding, const char *release)
{
	const struct release kernel = parse_release(release ? release : "");
	const cJSON *entry;

	cJSON_ArrayForEach(entry, finding->fixed_in) {
		const struct release fixed = parse_release(entry->valuestring);

		if (has_fix(&kernel, &fixed))
			return entry->valuestring;
	}
	return NULL;
}

static bool is_older_than_bug(const struct finding *finding, const struct release *kernel)
{
	const struct release first = parse_release(finding->since);
	const cJSON *entry;

	cJSON_ArrayForEach(entry, finding->backported_to) {
		const struct release backport = parse_release(entry->valuestring);

		if (kernel->series == backport.series)
			return kernel->update < backport.update;
	}
	return kernel->series < first.series ||
	       (kernel->series == first.series && kernel->update < first.update);
}

bool finding_is_absent(const struct finding *finding, const char *release)
{
	const struct release kernel = parse_release(release ? release : "");

	return (release && finding->since && is_older_than_bug(finding, &kernel)) ||
	       finding_fixed_since(finding, release);
}
