// SPDX-License-Identifier: GPL-2.0-only
#include "tools/record/filter.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tools/record/symbols.h"

#define PLACE "([^\\s,/@#]+)(?:\\s*#(\\d{1,6}))?"
#define FILTER                                                                     \
	"[\\s,]*(filter|start|stop|tracestop)\\s+" PLACE "(?:\\s*/\\s*" PLACE ")?" \
	"(?:\\s*@\\s*([^\\s,]+))?[\\s,]*"

enum group {
	ACTION = 1,
	FROM,
	FROM_NTH,
	TO,
	TO_NTH,
	FILE_NAME
};

struct place {
	enum {
		ABSENT,
		NUMBER,
		FUNCTION
	} kind;
	struct file_range range;
};

static char *group_text(const GMatchInfo *match, enum group group)
{
	char *text = g_match_info_fetch(match, group);

	return text ? text : g_strdup("");
}

static bool read_place(struct place *place, const GMatchInfo *match, enum group group,
		       const char *path, GError **error)
{
	g_autofree char *text = group_text(match, group), *nth = group_text(match, group + 1);
	struct stat status = { 0 };
	char *end;

	*place = (struct place){ *text ? FUNCTION : ABSENT, { 0 } };
	if (!*text)
		return true;
	if (g_str_equal(text, "*")) {
		stat(path, &status);
		place->range.size = status.st_size;
		return true;
	}
	place->range.offset = g_ascii_strtoull(text, &end, 0);
	if (*end)
		return symbols_find(path, text, strtoul(nth, NULL, 10), &place->range, error);
	place->kind = NUMBER;
	return true;
}

/* The kernel and perf both end a file's name at a space or a comma. */
static char *file_of(const GMatchInfo *match, const char *program, GError **error)
{
	g_autofree char *name = group_text(match, FILE_NAME);
	g_autofree char *path = realpath(*name ? name : program, NULL);

	if (!path)
		g_set_error(error, INPUT_ERROR, 0, "%s: %s", name, g_strerror(errno));
	else if (strpbrk(path, " ,\n"))
		g_set_error(error, INPUT_ERROR, 0,
			    "Linux takes no space or comma in a filter's path: %s", path);
	else
		return g_steal_pointer(&path);
	return NULL;
}

static uint64_t size_between(const struct place *from, const struct place *to, bool is_range)
{
	const uint64_t end = to->range.offset + to->range.size;

	if (to->kind == ABSENT)
		return is_range ? from->range.size : 0;
	if (to->kind == NUMBER)
		return to->range.offset;
	return end > from->range.offset ? end - from->range.offset : 0;
}

static bool add_filter(GString *filter, GStrvBuilder *files, const GMatchInfo *match,
		       const char *program, GError **error)
{
	g_autofree char *action = group_text(match, ACTION);
	g_autofree char *path = file_of(match, program, error);
	const bool stops = g_str_equal(action, "tracestop");
	const bool is_range = stops || g_str_equal(action, "filter");
	struct place from, to;
	uint64_t size;

	if (!path || !read_place(&from, match, FROM, path, error) ||
	    !read_place(&to, match, TO, path, error))
		return false;
	size = size_between(&from, &to, is_range);
	if (!size && (is_range || to.kind != ABSENT))
		return input_fail(error, "the range is empty; give a size after a slash");
	g_string_append_printf(filter, "%s%s 0x%" G_GINT64_MODIFIER "x", filter->len ? "," : "",
			       stops ? "stop" : action, from.range.offset);
	if (size)
		g_string_append_printf(filter, "/0x%" G_GINT64_MODIFIER "x", size);
	g_string_append_printf(filter, "@%s", path);
	g_strv_builder_add(files, path);
	return true;
}

static bool add_filters(GString *filter, GStrvBuilder *files, const char *text, const char *program,
			GError **error)
{
	g_autoptr(GRegex) syntax = g_regex_new(FILTER, G_REGEX_ANCHORED | G_REGEX_RAW, 0, NULL);

	do {
		g_autoptr(GMatchInfo) match = NULL;
		int end;

		if (!g_regex_match(syntax, text, 0, &match))
			return input_fail(
				error,
				"a filter is `filter` or `tracestop`, then FUNCTION, FUNCTION / "
				"FUNCTION, OFFSET / SIZE or *, then perhaps @ FILE");
		if (!add_filter(filter, files, match, program, error))
			return false;
		g_match_info_fetch_pos(match, 0, NULL, &end);
		text += end;
	} while (*text);
	return true;
}

bool filter_resolve(struct record_request *request, char **texts, const char *program,
		    GError **error)
{
	g_autoptr(GStrvBuilder) files = g_strv_builder_new();
	g_autoptr(GString) filter = g_string_new(NULL);

	if (!texts)
		return true;
	for (; *texts; texts++) {
		if (!add_filters(filter, files, *texts, program, error)) {
			g_prefix_error(error, "--filter '%s': ", *texts);
			return false;
		}
	}
	request->filter = g_strdup(filter->str);
	request->filter_files = g_strv_builder_end(files);
	return true;
}
