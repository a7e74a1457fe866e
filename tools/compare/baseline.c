// SPDX-License-Identifier: GPL-2.0-only
#include "tools/compare/baseline.h"

#include <string.h>

/*
 * The first line is the name of the build. Then, for each case, come a hash of all that its job
 * holds, the messages that it made as the runner wrote them, and an empty line.
 */
#define BASELINE_FILE "baseline"
/* Some twenty seeds of the default suite. */
#define MAX_KEPT_CASES 40000

struct baseline {
	char *path, *build_name;
	GHashTable *kept; /* from a job spec's key to the lines of its messages */
	bool grown;
};

/* Messages are parsed only when they are asked for: `run` wants few. */
static void load(struct baseline *baseline)
{
	g_autofree char *text = NULL;
	char *rest, *end;

	if (!g_file_test(baseline->path, G_FILE_TEST_IS_REGULAR) ||
	    !g_file_get_contents(baseline->path, &text, NULL, NULL))
		return;
	rest = text;
	if (!g_str_equal(strsep(&rest, "\n"), baseline->build_name))
		return;
	for (char *key; (key = strsep(&rest, "\n")) && rest && (end = strstr(rest, "\n\n"));
	     rest = end + 2)
		g_hash_table_insert(baseline->kept, g_strdup(key), g_strndup(rest, end + 1 - rest));
	if (g_hash_table_size(baseline->kept) > MAX_KEPT_CASES)
		g_hash_table_remove_all(baseline->kept);
}

struct baseline *baseline_open(const struct kernel_build *build)
{
	struct baseline *baseline = g_new(struct baseline, 1);

	*baseline = (struct baseline){
		.path = g_build_filename(build->work_dir, BASELINE_FILE, NULL),
		.build_name = g_strdup(build->name),
		.kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
	};
	load(baseline);
	return baseline;
}

static void append_case(void *key, void *lines, void *text)
{
	g_string_append_printf(text, "%s\n%s\n", (char *)key, (char *)lines);
}

/* A failure here only makes the next run slower. */
static void save(struct baseline *baseline)
{
	g_autoptr(GString) text = g_string_new(baseline->build_name);

	g_string_append_c(text, '\n');
	g_hash_table_foreach(baseline->kept, append_case, text);
	g_file_set_contents_full(baseline->path, text->str, (gssize)text->len,
				 G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL);
}

void baseline_close(struct baseline *baseline)
{
	if (!baseline)
		return;
	if (baseline->grown)
		save(baseline);
	g_hash_table_unref(baseline->kept);
	g_free(baseline->build_name);
	g_free(baseline->path);
	g_free(baseline);
}

void baseline_keep(struct baseline *baseline, const struct job_spec *spec,
		   const struct transcript *transcript)
{
	char line[PROTOCOL_MESSAGE_SIZE];
	GString *lines;

	if (!transcript->is_repeatable)
		return;
	lines = g_string_new(NULL);
	for (guint i = 0; i < transcript->messages->len; i++)
		g_string_append_len(lines, line,
				    protocol_write_message(line, transcript->messages->pdata[i]));
	g_hash_table_insert(baseline->kept, job_spec_key(spec), g_string_free(lines, false));
	baseline->grown = true;
}

/* NULL if it is not kept, or damaged. */
static struct transcript *recall(const struct baseline *baseline, const struct job_spec *spec)
{
	g_autofree char *key = job_spec_key(spec);
	const char *kept = g_hash_table_lookup(baseline->kept, key);
	g_auto(GStrv) lines = kept ? g_strsplit(kept, "\n", -1) : NULL;
	struct transcript *transcript = kept ? transcript_new() : NULL;

	for (char **line = lines; transcript && *line && **line; line++) {
		struct message message;
		cJSON *tree = protocol_read_message(*line, &message);

		if (tree)
			transcript_add(transcript, &message);
		else
			transcript_free(g_steal_pointer(&transcript));
		cJSON_Delete(tree);
	}
	return transcript;
}

GPtrArray *baseline_run(struct baseline *baseline, struct pool *pool, const GArray *specs,
			bool counting)
{
	const struct job_spec *spec = (const struct job_spec *)specs->data;
	GPtrArray *transcripts = g_ptr_array_new_with_free_func(transcript_free);
	g_autoptr(GArray) missing = g_array_new(false, false, sizeof(struct job_spec));
	g_autoptr(GPtrArray) results = NULL;

	for (guint i = 0; i < specs->len; i++) {
		g_ptr_array_add(transcripts, recall(baseline, &spec[i]));
		if (!transcripts->pdata[i])
			g_array_append_val(missing, spec[i]);
	}
	results = job_specs_run(pool, missing, counting);
	for (guint i = 0, next = 0; i < specs->len; i++) {
		if (transcripts->pdata[i])
			continue;
		transcripts->pdata[i] = g_steal_pointer(&results->pdata[next++]);
		baseline_keep(baseline, &spec[i], transcripts->pdata[i]);
	}
	return transcripts;
}
