// SPDX-License-Identifier: GPL-2.0-only
#include "tools/review/report/wording.h"

#include "tools/review/report/changes.h"

static const struct {
	const char *label;
	const char *before, *after; /* around "patch 2" */
} standings[STANDINGS] = {
	[STANDING_BREAKS_BUILD] = { "breaks the build", "the build breaks with", "" },
	[STANDING_FAILS] = { "fails", "new failures in", "" },
	[STANDING_CANNOT_JUDGE] = { "not judged", "drypmu cannot judge", "" },
	[STANDING_PARTLY_RUN] = { "partly run", "no new failures in",
				  ", but not all changed lines ran" },
	[STANDING_GOOD] = { "no new failures", "no new failures in", "" },
	[STANDING_NOT_RUN] = { "inconclusive", "no changed code of", " ran" },
	[STANDING_NOT_BUILT] = { "not built here", "nothing in", " is built here" },
};

enum standing patch_standing(const struct review_patch *patch)
{
	const struct change_reach reach = reach_of(patch);

	switch (patch->verdict) {
	case REVIEW_BREAKS_BUILD:
		return STANDING_BREAKS_BUILD;
	case REVIEW_FAILS:
		return STANDING_FAILS;
	case REVIEW_CANNOT_JUDGE:
		return STANDING_CANNOT_JUDGE;
	case REVIEW_NOT_BUILT_HERE:
		return STANDING_NOT_BUILT;
	case REVIEW_NOT_RUN:
		return STANDING_NOT_RUN;
	case REVIEW_SAME_CODE:
		return reach.not_compiled ? STANDING_PARTLY_RUN : STANDING_GOOD;
	case REVIEW_GOOD:
		break;
	}
	return reach.ran < reach.all ? STANDING_PARTLY_RUN : STANDING_GOOD;
}

enum standing review_standing(const struct review *review)
{
	enum standing heaviest = STANDING_NOT_BUILT;
	bool left_out = false;

	for (guint i = 0; i < review->patches->len; i++) {
		const struct review_patch *patch = review->patches->pdata[i];
		const enum standing standing = patch_standing(patch);

		heaviest = MIN(heaviest, standing);
		left_out |= standing == STANDING_NOT_RUN ||
			    (standing == STANDING_NOT_BUILT && reach_of(patch).all);
	}
	return heaviest == STANDING_GOOD && left_out ? STANDING_PARTLY_RUN : heaviest;
}

bool review_is_inconclusive(const struct review *review)
{
	enum review_verdict heaviest = REVIEW_NOT_BUILT_HERE, lightest = REVIEW_SAME_CODE;

	for (guint i = 0; i < review->patches->len; i++) {
		const struct review_patch *patch = review->patches->pdata[i];

		heaviest = MAX(heaviest, patch->verdict);
		lightest = MIN(lightest, patch->verdict);
	}
	return heaviest < REVIEW_GOOD && lightest < REVIEW_SAME_CODE;
}

const char *standing_label(enum standing standing)
{
	return standings[standing].label;
}

static void add_cases(GHashTable *set, const GPtrArray *cases)
{
	for (guint i = 0; i < cases->len; i++)
		g_hash_table_add(set, cases->pdata[i]);
}

/* A case may show more than one. */
static guint count_failing_cases(const GPtrArray *failures)
{
	g_autoptr(GHashTable) set = g_hash_table_new(g_str_hash, g_str_equal);

	for (guint i = 0; i < failures->len; i++)
		add_cases(set, ((const struct review_failure *)failures->pdata[i])->cases);
	return g_hash_table_size(set);
}

static guint count_fixes(const struct review_patch *patch, enum fix_kind kind, bool of_findings)
{
	guint count = 0;

	for (guint i = 0; i < patch->fixes->len; i++) {
		const struct review_fix *fix = patch->fixes->pdata[i];

		count += fix->kind == kind && !!fix->finding == of_findings;
	}
	return count;
}

static void append_reach(GString *out, const struct review_patch *patch)
{
	const struct change_reach reach = reach_of(patch);

	if (patch->verdict == REVIEW_NOT_RUN)
		g_string_append(out, "inconclusive; none of the changed code ran");
	else if (patch->verdict == REVIEW_SAME_CODE && reach.not_compiled)
		g_string_append_printf(
			out,
			"no new failures; the object code is unchanged, but %u changed line%s not compiled here",
			reach.not_compiled, reach.not_compiled == 1 ? " is" : "s are");
	else if (patch->verdict == REVIEW_SAME_CODE)
		g_string_append(out, "no new failures; the object code is unchanged");
	else if (reach.ran < reach.all)
		g_string_append_printf(out, "no new failures, but %u of %u changed line%s %s",
				       reach.all - reach.ran, reach.all, plural(reach.all),
				       reach.tables ? "may not have run" : "did not run");
	else if (reach.all)
		g_string_append_printf(out, "no new failures; %u of %u changed line%s ran",
				       reach.ran, reach.all, plural(reach.all));
	else
		g_string_append(out, "no new failures");
}

static void append_good_verdict(GString *out, const struct review_patch *patch)
{
	const guint fixed = count_fixes(patch, FIX_WHOLE, true);
	const guint gone = count_fixes(patch, FIX_WHOLE, false);
	const guint partly = count_fixes(patch, FIX_PARTIAL, true);
	const guint altered = count_fixes(patch, FIX_ALTERED, true);

	append_reach(out, patch);
	if (fixed)
		g_string_append_printf(out, "; fixes %u known finding%s", fixed, plural(fixed));
	if (partly)
		g_string_append_printf(out, "; fixes %u known finding%s in some cases only", partly,
				       plural(partly));
	if (altered)
		g_string_append_printf(out, "; changes the symptom of %u known finding%s", altered,
				       plural(altered));
	if (gone)
		g_string_append_printf(out, "; %u earlier failure%s gone", gone, plural(gone));
	if (patch->differences->len)
		g_string_append(out, "; behaviour differs");
	if (patch->warnings->len)
		g_string_append_printf(out, "; %u new compiler warning%s", patch->warnings->len,
				       plural(patch->warnings->len));
}

char *say_verdict(const struct review_patch *patch)
{
	const guint failing = count_failing_cases(patch->failures);
	const guint unjudged = count_failing_cases(patch->errors);
	GString *out = g_string_new(NULL);

	switch (patch->verdict) {
	case REVIEW_BREAKS_BUILD:
		g_string_append(out, "the build breaks with this patch");
		break;
	case REVIEW_FAILS:
		g_string_append_printf(out, "%u new failure%s, in %u case%s", patch->failures->len,
				       plural(patch->failures->len), failing, plural(failing));
		break;
	case REVIEW_CANNOT_JUDGE:
		if (unjudged)
			g_string_append_printf(out,
					       "no new failures, but drypmu cannot judge %u case%s",
					       unjudged, plural(unjudged));
		else
			g_string_append(out, "not tested; drypmu cannot judge this patch");
		break;
	case REVIEW_NOT_BUILT_HERE:
		g_string_append(out, "inconclusive; it changes nothing that drypmu builds");
		break;
	case REVIEW_NOT_RUN:
	case REVIEW_SAME_CODE:
	case REVIEW_GOOD:
		append_good_verdict(out, patch);
		break;
	}
	return g_string_free(out, FALSE);
}

static void append_series_clause(GString *out, const GPtrArray *patches, enum standing standing)
{
	g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(unsigned int));
	guint limit = G_MAXUINT;

	for (unsigned int number = 1; number <= patches->len; number++)
		if (patch_standing(patches->pdata[number - 1]) == standing)
			g_array_append_val(numbers, number);
	if (!numbers->len)
		return;
	g_string_append_printf(out, "%s%s patch%s ", out->len ? "; " : "",
			       standings[standing].before, numbers->len == 1 ? "" : "es");
	append_ranges(out, numbers, &limit);
	g_string_append(out, standings[standing].after);
}

char *say_review_verdict(const struct review *review)
{
	/* If any patch fails or cannot be judged, the headline names only those. */
	const enum standing last = review_standing(review) <= STANDING_CANNOT_JUDGE
					   ? STANDING_CANNOT_JUDGE
					   : STANDING_NOT_BUILT;
	GString *out;

	if (review->patches->len == 1)
		return say_verdict(review->patches->pdata[0]);
	out = g_string_new(review_is_inconclusive(review) ? "inconclusive" : NULL);
	for (enum standing standing = 0; standing <= last; standing++)
		append_series_clause(out, review->patches, standing);
	return g_string_free(out, FALSE);
}

char *say_failures(const GPtrArray *failures)
{
	const guint cases = count_failing_cases(failures);

	if (!failures->len)
		return g_strdup("none");
	return g_strdup_printf("%u (in %u case%s)", failures->len, cases, plural(cases));
}

const char *fix_heading(enum fix_kind kind)
{
	static const char *const headings[FIX_KINDS] = {
		[FIX_WHOLE] = "Known findings fixed",
		[FIX_PARTIAL] = "Known findings fixed in some cases only",
		[FIX_ALTERED] = "Known findings with another symptom",
		[FIX_REVEALED] = "Known findings in cases that did not get so far before",
	};

	return headings[kind];
}

char *say_fixes(const struct review_patch *patch, enum fix_kind kind)
{
	const guint findings = count_fixes(patch, kind, true),
		    others = count_fixes(patch, kind, false);
	GString *out;

	if (!findings && !others && kind != FIX_WHOLE)
		return NULL;
	out = g_string_new("none");
	if (findings)
		g_string_printf(out, "%u", findings);
	if (others)
		g_string_append_printf(out, "; other failures: %u", others);
	return g_string_free(out, FALSE);
}

/* NULL if there are none that could run. */
static char *say_lines_run(const struct review_patch *patch, char sign, guint limit)
{
	const struct change_tally tally = tally_patch(patch, sign);
	const unsigned int ran = tally.of[LINE_RAN], not_run = tally.of[LINE_NOT_RUN];
	g_autofree char *list = list_changes(patch, sign, LINE_NOT_RUN, limit);

	if (!ran && !not_run)
		return NULL;
	return g_strdup_printf("%u of %u%s%s", ran, ran + not_run, not_run ? "; not run: " : "",
			       list);
}

void say_changes(GString *out, const struct review_patch *patch, guint limit,
		 void (*say)(GString *out, const char *heading, char *summary))
{
	static const struct {
		char sign;
		enum line_status status;
		const char *heading;
	} lists[] = {
		{ '+', LINE_TABLE, "Changed table lines not known to be used" },
		{ '-', LINE_TABLE, "Removed table lines not known to be used" },
		{ '+', LINE_NOT_COMPILED, "Changed lines not compiled here" },
		{ '-', LINE_NOT_COMPILED, "Removed lines not compiled here" },
	};
	char *added = say_lines_run(patch, '+', limit), *removed = say_lines_run(patch, '-', limit);

	if (added || (patch->cases_run && !removed))
		say(out, "Changed lines that ran", added ?: g_strdup("none"));
	if (removed)
		say(out, "Removed lines that ran on the base", removed);
	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
		if (tally_patch(patch, lists[i].sign).of[lists[i].status])
			say(out, lists[i].heading,
			    list_changes(patch, lists[i].sign, lists[i].status, limit));
}

char *say_behaviour(const struct review_patch *patch)
{
	g_autoptr(GHashTable) differing = g_hash_table_new(g_str_hash, g_str_equal);
	GString *out = g_string_new(NULL);
	guint in_sysfs = 0, in_cases, compared;

	for (guint i = 0; i < patch->differences->len; i++) {
		const struct review_difference *difference = patch->differences->pdata[i];

		if (difference->kind == DIFFERENCE_SYSFS)
			in_sysfs++;
		else
			add_cases(differing, difference->cases);
	}
	in_cases = patch->differences->len - in_sysfs;
	compared = patch->cases_identical + g_hash_table_size(differing);

	if (in_cases)
		g_string_printf(out, "%u difference%s, in %u of %u case%s", in_cases,
				plural(in_cases), g_hash_table_size(differing), compared,
				plural(compared));
	else if (compared)
		g_string_printf(out, "register traffic identical in %u case%s", compared,
				plural(compared));
	else
		g_string_append(out, "no case was compared");
	if (compared && compared < patch->cases_run)
		g_string_append_printf(out, "; %u more not compared", patch->cases_run - compared);
	if (in_sysfs)
		g_string_append_printf(out, "; %u difference%s in sysfs", in_sysfs,
				       plural(in_sysfs));
	return g_string_free(out, FALSE);
}

const char *difference_label(enum difference_kind kind)
{
	static const char *const labels[DIFFERENCE_KINDS] = {
		[DIFFERENCE_REGISTERS] = "registers",
		[DIFFERENCE_ERRNO] = "errno",
		[DIFFERENCE_SYSFS] = "sysfs",
		[DIFFERENCE_RECORDS] = "records",
	};

	return labels[kind];
}

const char *difference_unit(enum difference_kind kind)
{
	return kind == DIFFERENCE_SYSFS ? "profile" : "case";
}

char *say_list(const GPtrArray *strings, guint limit)
{
	GString *out = g_string_new(strings->len ? "" : "none");

	for (guint i = 0; i < MIN(strings->len, limit); i++)
		g_string_append_printf(out, "%s%s", i ? ", " : "", (char *)strings->pdata[i]);
	if (strings->len > limit)
		g_string_append_printf(out, " and %u more", strings->len - limit);
	return g_string_free(out, FALSE);
}
