// SPDX-License-Identifier: GPL-2.0-only
#include "tools/gcov/lines.h"

#include "tools/gcov/definitions.h"
#include "tools/gcov/safe_read.h"

static enum line_status status_of_count(const struct line_count *line)
{
	return line->count ? LINE_RAN : LINE_NOT_RUN;
}

static void set_statuses(GArray *statuses, unsigned int first, unsigned int last,
			 enum line_status status)
{
	for (unsigned int line = first; line <= last; line++)
		g_array_index(statuses, guint8, line) = status;
}

/* A line without a count goes with the one before it in the statement, or else the one after. */
static void judge_statement(GArray *statuses, const struct file_counts *file,
			    const struct outline_statement *statement)
{
	enum line_status status =
		statement->kind == STATEMENT_ACTION ? LINE_NOT_COMPILED : LINE_NO_CODE;

	/* gcov may count it, but there is nothing that a test could miss. */
	if (statement->kind == STATEMENT_DECLARATION)
		return;
	for (const struct token *at = statement->end; at > statement->first; at--)
		if (!token_is_delimiter(at - 1) && counts_line(file, at[-1].line))
			status = status_of_count(counts_line(file, at[-1].line));
	for (const struct token *at = statement->first; at < statement->end; at++) {
		if (token_is_delimiter(at))
			continue;
		if (counts_line(file, at->line))
			status = status_of_count(counts_line(file, at->line));
		if (status != LINE_NO_CODE)
			set_statuses(statuses, at->line, at->line, status);
	}
}

static bool was_emitted(const struct file_counts *file, const struct outline_function *function)
{
	for (unsigned int line = function->first; line <= function->last; line++)
		if (counts_line(file, line))
			return true;
	return false;
}

static unsigned int count_lines(const char *source)
{
	unsigned int count = 1;

	for (; *source; source++)
		count += *source == '\n';
	return count;
}

static GArray *judge(const struct outline *outline, const struct file_counts *file,
		     unsigned int lines)
{
	GArray *statuses = g_array_new(false, true, sizeof(guint8));

	g_array_set_size(statuses, lines + 1);
	for (guint i = 0; i < outline->tokens.dropped->len; i++) {
		const struct line_range *range =
			&g_array_index(outline->tokens.dropped, struct line_range, i);

		set_statuses(statuses, range->first, range->last, LINE_NOT_COMPILED);
	}
	for (guint i = 0; i < outline->functions->len; i++) {
		const struct outline_function *function =
			&g_array_index(outline->functions, struct outline_function, i);

		if (!was_emitted(file, function))
			set_statuses(statuses, function->first, function->last, LINE_NOT_COMPILED);
	}
	for (guint i = 0; i < outline->statements->len; i++)
		judge_statement(statuses, file,
				&g_array_index(outline->statements, struct outline_statement, i));
	return statuses;
}

static void mark_frames(GArray *statuses, const struct outline *outline)
{
	for (guint i = 0; i < outline->tokens.code->len; i++) {
		const unsigned int line = g_array_index(outline->tokens.code, struct token, i).line;
		const struct outline_function *function =
			g_array_index(statuses, guint8, line) == LINE_NO_CODE
				? outline_function_at(outline, line)
				: NULL;

		if (function && g_array_index(statuses, guint8, function->first) == LINE_RAN)
			set_statuses(statuses, line, line, LINE_FRAME);
	}
}

/* What the preprocessor kept of @path for any of @objects. NULL if none of them has that file. */
static GArray *kept_by_any(const GPtrArray *objects, const char *path)
{
	GArray *kept = NULL;

	for (guint i = 0; i < objects->len; i++) {
		const struct object *object = objects->pdata[i];
		const GArray *ranges = g_hash_table_lookup(object->kept, path);

		if (ranges && !kept)
			kept = g_array_new(false, false, sizeof(struct line_range));
		if (ranges)
			g_array_append_vals(kept, ranges->data, ranges->len);
	}
	return kept;
}

struct reading {
	const struct counters *counters;
	const GPtrArray *objects;
	const struct counts *counts;
	struct definitions *definitions;
	GHashTable *outlines; /* by path; only the numbers of their lines outlast the source */
	GHashTable *statuses; /* from the path of each measured file to a byte for each line */
};

static void read_file(const struct reading *reading, const char *path)
{
	g_autoptr(GArray) kept = NULL;
	g_autofree char *source = NULL;
	struct outline *outline;
	GArray *statuses;

	if (g_hash_table_contains(reading->outlines, path))
		return;
	kept = kept_by_any(reading->objects, path);
	source = kept ? read_source(reading->counters->build, path) : NULL;
	if (!source)
		return;
	outline = outline_new(source, kept);
	statuses = judge(outline, counts_file(reading->counts, path), count_lines(source));
	definitions_add_file(reading->definitions, outline, statuses);
	g_hash_table_insert(reading->outlines, (char *)path, outline);
	g_hash_table_insert(reading->statuses, g_strdup(path), statuses);
}

GHashTable *lines_read(const struct counters *counters, const char *const *paths, GError **error)
{
	g_autoptr(GPtrArray) objects = objects_holding(counters->objects, paths);
	g_autoptr(Counts) counts = counters_read(counters, objects, NULL, error);
	g_autoptr(GHashTable) outlines =
		g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)outline_free);
	struct reading reading = { counters, objects, counts, .outlines = outlines };

	if (!counts)
		return NULL;
	reading.definitions = definitions_new();
	reading.statuses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
						 (GDestroyNotify)g_array_unref);
	for (const char *const *path = paths; *path; path++)
		read_file(&reading, *path);
	/* Their code may use what @paths define. */
	for (guint i = 0; i < counts->files->len; i++)
		read_file(&reading, ((const struct file_counts *)counts->files->pdata[i])->path);
	definitions_set_statuses(reading.definitions);
	definitions_free(reading.definitions);
	for (; *paths; paths++)
		if (g_hash_table_contains(outlines, *paths))
			mark_frames(g_hash_table_lookup(reading.statuses, *paths),
				    g_hash_table_lookup(outlines, *paths));
	return reading.statuses;
}

enum line_status lines_status(GHashTable *lines, const char *path, unsigned int line)
{
	const GArray *statuses = g_hash_table_lookup(lines, path);

	if (!statuses)
		return LINE_NOT_COMPILED;
	return line < statuses->len ? g_array_index(statuses, guint8, line) : LINE_NO_CODE;
}
