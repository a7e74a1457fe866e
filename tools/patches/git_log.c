// SPDX-License-Identifier: GPL-2.0-only
#include "tools/patches/git_log.h"

#include <string.h>
#include <time.h>

#include "tools/patches/series_patch.h"
#include "tools/util/text.h"

#define COMMIT "commit [0-9a-f]{7,}[^\n]*\n(?:Merge|Author):"

size_t git_log_find_start(const GString *text)
{
	g_autofree char *start = text_find(text->str, "^(" COMMIT ")");

	return start ? (size_t)(strstr(text->str, start) - text->str) : text->len;
}

/* Whether @later starts from a version of a file that @earlier made. */
static bool builds_on(const char *later, const char *earlier)
{
	for (const char *at = later; (at = strstr(at, "\nindex ")); at++) {
		const char *id = at + strlen("\nindex ");
		int length = (int)strspn(id, "0123456789abcdef");
		g_autofree char *as_result = g_strdup_printf("..%.*s", length, id);

		if ((int)strspn(id, "0") < length && strstr(earlier, as_result))
			return true;
	}
	return false;
}

static time_t date_of(const char *commit)
{
	g_autofree char *date = text_find(commit, "^(?:Commit)?Date: +(.*)");
	struct tm parts = { 0 };
	long offset;

	if (!date || !strptime(date, "%a %b %d %T %Y %z", &parts))
		return 0;
	offset = parts.tm_gmtoff;
	return timegm(&parts) - offset;
}

/* git log starts with the newest, but not with --reverse, and git show keeps the user's order. */
static bool is_oldest_first(char **commits, unsigned int count)
{
	int evidence = 0;

	for (unsigned int i = 1; i < count; i++)
		for (unsigned int j = 0; j < i; j++)
			evidence += builds_on(commits[i], commits[j]) -
				    builds_on(commits[j], commits[i]);
	return evidence ? evidence > 0 : date_of(commits[0]) < date_of(commits[count - 1]);
}

static struct series_patch *read_commit(const char *commit)
{
	g_autofree char *id = text_find(commit, "\\A(commit [0-9a-f]{7,12})");
	g_autofree char *author = text_find(commit, "^Author: +([^\n]*)");
	g_autofree char *title = text_find(commit, "\n\n    ([^\n]*)");
	g_autofree char *name = g_strdup_printf("%s (\"%s\")", id, title ? title : "");
	g_autoptr(GString) body = g_string_new(commit);

	return series_patch_new(name, title ? title : id, author, body);
}

void git_log_read(GPtrArray *patches, const GString *text)
{
	g_auto(GStrv) commits = g_regex_split_simple("\n(?=" COMMIT ")", text->str, G_REGEX_RAW, 0);
	unsigned int count = g_strv_length(commits);
	bool oldest_first = is_oldest_first(commits, count);

	for (unsigned int i = 0; i < count; i++)
		g_ptr_array_add(patches, read_commit(commits[oldest_first ? i : count - 1 - i]));
}
