// SPDX-License-Identifier: GPL-2.0-only
#include "tools/stage/baseline.h"

/*
 * The first line is the name of the build. Then, for each case, come a hash of all that its job
 * holds and the remarks that it made, as the runner wrote them.
 */
#define BASELINE_FILE "baseline"
/* Some twenty seeds of the default suite. */
#define MAX_KEPT_CASES 40000

static bool parse(GHashTable *kept, char **lines)
{
	struct transcript *transcript = NULL;

	for (; *lines && **lines; lines++) {
		struct remark remark;
		cJSON *tree;

		if (**lines != '{') {
			transcript = transcript_new();
			g_hash_table_insert(kept, g_strdup(*lines), transcript);
			continue;
		}
		tree = transcript ? protocol_read_remark(*lines, &remark) : NULL;
		if (!tree)
			return false;
		transcript_add(transcript, &remark);
		cJSON_Delete(tree);
	}
	return true;
}

static GHashTable *load(const char *path, const char *build_name)
{
	GHashTable *kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, transcript_free);
	g_autofree char *text = NULL;
	g_auto(GStrv) lines = NULL;

	if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
	    !g_file_get_contents(path, &text, NULL, NULL))
		return kept;
	lines = g_strsplit(text, "\n", -1);
	if (g_strcmp0(lines[0], build_name) != 0 || !parse(kept, lines + 1) ||
	    g_hash_table_size(kept) > MAX_KEPT_CASES)
		g_hash_table_remove_all(kept);
	return kept;
}

static void append_case(void *key, void *value, void *text)
{
	const struct transcript *transcript = value;
	char line[PROTOCOL_REMARK_SIZE];

	if (!transcript_is_repeatable(transcript))
		return;
	g_string_append_printf(text, "%s\n", (char *)key);
	for (guint i = 0; i < transcript->remarks->len; i++)
		g_string_append_len(text, line,
				    protocol_write_remark(line, transcript->remarks->pdata[i]));
}

/* If this fails, the next run takes longer, and no more. */
static void save(const char *path, const char *build_name, GHashTable *kept)
{
	g_autoptr(GString) text = g_string_new(build_name);

	g_string_append_c(text, '\n');
	g_hash_table_foreach(kept, append_case, text);
	g_file_set_contents(path, text->str, text->len, NULL);
}

static bool run_missing(const struct stage *base, const GArray *questions, const GPtrArray *keys,
			GHashTable *kept)
{
	g_autoptr(GArray) missing = g_array_new(false, false, sizeof(struct question));
	g_autoptr(GPtrArray) missing_keys = g_ptr_array_new();
	g_autoptr(GPtrArray) answers = NULL;

	for (guint i = 0; i < questions->len; i++) {
		if (g_hash_table_contains(kept, keys->pdata[i]))
			continue;
		g_array_append_val(missing, g_array_index(questions, struct question, i));
		g_ptr_array_add(missing_keys, keys->pdata[i]);
	}
	answers = stage_ask(base->pool, missing);
	for (guint i = 0; i < answers->len; i++)
		g_hash_table_insert(kept, g_strdup(missing_keys->pdata[i]),
				    g_steal_pointer(&answers->pdata[i]));
	return answers->len;
}

/* Profiles that differ only in name make the same job, so a transcript may serve twice. */
static struct transcript *copy_of(const struct transcript *transcript)
{
	struct transcript *copy = transcript_new();

	for (guint i = 0; i < transcript->remarks->len; i++)
		transcript_add(copy, transcript->remarks->pdata[i]);
	return copy;
}

void baseline_run(struct stage *base)
{
	g_autofree char *path = g_build_filename(base->build->work_dir, BASELINE_FILE, NULL);
	g_autoptr(GHashTable) kept = load(path, base->build->name);
	g_autoptr(GArray) questions = stage_suite_questions(base);
	g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);

	for (guint i = 0; i < questions->len; i++)
		g_ptr_array_add(keys, question_key(&g_array_index(questions, struct question, i)));
	if (run_missing(base, questions, keys, kept))
		save(path, base->build->name, kept);

	base->transcripts = g_ptr_array_new_with_free_func(transcript_free);
	for (guint i = 0; i < keys->len; i++)
		g_ptr_array_add(base->transcripts,
				copy_of(g_hash_table_lookup(kept, keys->pdata[i])));
}
